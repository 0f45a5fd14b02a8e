"""manifest.json: what a dataset holds, and the SHA-256 of each file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from multi_lcb.model.evidence import ReferenceSource, Votes
from multi_lcb.model.fields import ABSENT_IF_NONE, Count, Sha256
from multi_lcb.model.fingerprint import Fingerprint, ToolchainFacts
from multi_lcb.model.task import Task
from multi_lcb.model.validation import StatusCounts

FORMAT_VERSION: Literal[2] = 2
"""Of datasets and of runs."""

FormatVersion = Literal[1, 2]
SourceKind = Literal["sample", "hub", "folder"]
Splits = dict[str, list[str]]
"""The files of each split."""

_PathInside = Annotated[str, Field(pattern=r"^\w[\w.-]*(/\w[\w.-]*)*$")]


class Upstream(TypedDict):
    source: SourceKind
    repo: str | None
    revision: str | None
    files: dict[str, Sha256]
    commits: NotRequired[dict[str, str]]
    """By repository, where upstream has more than one."""


class TaskCounts(TypedDict):
    tasks: Count
    converted: Count
    gradable: Count
    tests: Count
    excluded_tests: Count


def count_tasks(tasks: Sequence[Task]) -> TaskCounts:
    """Count tasks and their tests, for a manifest and for DVC's metrics."""
    return TaskCounts(
        tasks=len(tasks),
        converted=sum(task.signature is not None for task in tasks),
        gradable=sum(task.gradable for task in tasks),
        tests=sum(task.test_count for task in tasks),
        excluded_tests=sum(task.excluded_count for task in tasks),
    )


class Counts(TaskCounts):
    tasks_by_release: dict[str, Count]
    validation: StatusCounts
    generated_tests: NotRequired[Count]
    """They are not among `tests`."""
    tasks_with_generated_tests: NotRequired[Count]


class ListedFile(TypedDict):
    sha256: Sha256
    bytes: Count


@dataclass(frozen=True)
class Manifest:
    format_version: FormatVersion
    runner_version: str
    sample: bool
    """Built from the project's own sample problems: not the benchmark."""
    content_sha256: Sha256
    """Covers tasks, tests and prompts as values, so it does not depend on the Parquet writer."""
    upstream: Upstream
    releases: list[str]
    languages: list[str]
    toolchains: dict[str, ToolchainFacts]
    counts: Counts
    set_aside: dict[str, str]
    """The tasks that could not be converted, each with its reason."""
    validation_complete: bool
    configs: dict[str, Splits]
    files: dict[_PathInside, ListedFile]
    fingerprint: Annotated[Fingerprint | None, ABSENT_IF_NONE] = None
    """Of the rules that validated it. Format 1 has none."""
    benchmark: str = "lcb"
    """Its name in the catalogue. The default is for format 1, which has no such field."""
    unsettled: dict[str, str] = field(default_factory=dict)
    """The tasks that are left out of `corrected` until an erratum settles them, each with its reason."""
    withdrawn: dict[str, str] = field(default_factory=dict)
    """The tasks that an erratum leaves out of `corrected` on purpose, each with its reason."""
    title: str | None = None
    """None in a dataset that has its benchmark's title and licence, and does not record them."""
    licence: str | None = None
    """As the Hub names it. Without one, `publish` asks for consent."""
    references: list[ReferenceSource] = field(default_factory=list)
    """Where the reference solutions came from, in the order in which they were tried."""
    votes: dict[str, Votes] = field(default_factory=dict)
    """By task, where its references differed on generated inputs."""
    unfinished: list[str] = field(default_factory=list)
    """The stages in which the authoring model's budget ran out, or its endpoint failed."""
    canary: str | None = None
    """A string that marks text about this dataset, so that it can be kept out of training data."""
