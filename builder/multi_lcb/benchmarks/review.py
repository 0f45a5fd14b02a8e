"""What a conversion says of each task, and the file in which a maintainer reads it."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from multi_lcb.benchmarks.trials import PassedSolution
from multi_lcb.model.task import Task
from multi_lcb.model.verdicts import Verdict
from multi_lcb.support.documents import Format

log = logging.getLogger(__name__)

_MOST_WARNINGS = 3  # for one task; review.json has them all


@dataclass(frozen=True)
class MissedVerdict:
    """A solution that came with its problem, and did not get the verdict that it was filed under."""

    solution: str
    language: str
    filed_under: list[Verdict]
    """Any one of these was expected."""
    verdict: Verdict
    detail: str
    test: int | None
    """The first test that it failed. The three texts are that test's, and are cut short."""
    input: str | None
    expected: str | None
    actual: str | None


@dataclass(frozen=True)
class Overlap:
    """The problem of another dataset that a task seems to be a copy of."""

    dataset: str
    question_id: str
    similarity: float
    """Of the two statements, from 0 to 1."""


@dataclass
class Notes:
    """What a maintainer should know of one task's conversion."""

    set_aside: str | None = None
    """Why the task could not be converted."""
    set_aside_kind: str | None = None
    """The part of that reason that other tasks share, for a benchmark that counts them."""
    unsettled: str | None = None
    """Why the task gets no score until an erratum settles it."""
    review: list[str] = field(default_factory=list)
    format_read: bool | None = None
    """Whether its statement's input format was read. None where no format was looked for."""
    constraints_read: int = 0
    constraints_unread: list[str] = field(default_factory=list)
    constraints_dropped: list[str] = field(default_factory=list)
    missed_verdicts: list[MissedVerdict] = field(default_factory=list)
    overlaps: list[Overlap] = field(default_factory=list)


@dataclass(frozen=True)
class ConvertedTask:
    """A task whose tests are stored."""

    task: Task
    notes: Notes
    passed: tuple[PassedSolution, ...] = ()
    """Its own solutions, where the conversion has judged them. Later stages do not judge them again."""


@dataclass(frozen=True)
class StdinReview:
    """The tasks that upstream gives as STDIN. The lines are those of the tasks whose format is read."""

    formats_read: int = 0
    formats_unread: list[str] = field(default_factory=list)
    """The ids of the tasks."""
    lines_read: int = 0
    lines_unread: int = 0
    lines_dropped: int = 0


@dataclass(frozen=True)
class ConversionReview:
    """Each map is by task."""

    set_aside: dict[str, str]
    review: dict[str, list[str]]
    constraints_read: int = 0
    constraints_unread: dict[str, list[str]] = field(default_factory=dict)
    constraints_dropped: dict[str, list[str]] = field(default_factory=dict)
    stdin: StdinReview = field(default_factory=StdinReview)
    unsettled: dict[str, str] = field(default_factory=dict)
    """The tasks that are left out of `corrected` until an erratum settles them."""
    withdrawn: dict[str, str] = field(default_factory=dict)
    """The tasks that an erratum leaves out of `corrected` on purpose."""
    set_aside_kinds: dict[str, str] = field(default_factory=dict)
    """The kind of each reason in `set_aside`, where the benchmark sorts them into kinds."""
    missed_verdicts: dict[str, list[MissedVerdict]] = field(default_factory=dict)
    overlaps: dict[str, list[Overlap]] = field(default_factory=dict)


REVIEW_FORMAT = Format(
    "convert-review", ConversionReview, "convert/review.json: what to read after converting", closed=True
)


def review_of(converted: Sequence[ConvertedTask], withdrawn: Mapping[str, str]) -> ConversionReview:
    """Gather the tasks' notes. A task that an erratum has withdrawn counts as settled."""
    tasks = [(each.task.question_id, each.notes) for each in converted]
    read = [notes for _, notes in tasks if notes.format_read]
    return ConversionReview(
        set_aside={task: notes.set_aside for task, notes in tasks if notes.set_aside},
        set_aside_kinds={task: notes.set_aside_kind for task, notes in tasks if notes.set_aside_kind},
        unsettled={
            task: notes.unsettled for task, notes in tasks if notes.unsettled and task not in withdrawn
        },
        withdrawn=dict(withdrawn),
        missed_verdicts={task: notes.missed_verdicts for task, notes in tasks if notes.missed_verdicts},
        overlaps={task: notes.overlaps for task, notes in tasks if notes.overlaps},
        review={task: notes.review for task, notes in tasks if notes.review},
        constraints_read=sum(notes.constraints_read for _, notes in tasks),
        constraints_unread={task: lines for task, notes in tasks if (lines := notes.constraints_unread)},
        constraints_dropped={task: lines for task, notes in tasks if (lines := notes.constraints_dropped)},
        stdin=StdinReview(
            formats_read=len(read),
            formats_unread=[task for task, notes in tasks if notes.format_read is False],
            lines_read=sum(notes.constraints_read for notes in read),
            lines_unread=sum(len(notes.constraints_unread) for notes in read),
            lines_dropped=sum(len(notes.constraints_dropped) for notes in read),
        ),
    )


def warn_of_notes(converted: Iterable[ConvertedTask]) -> None:
    """Log why each task is set aside, and its last few notes."""
    for each in converted:
        for line in filter(None, [each.notes.set_aside, *each.notes.review[-_MOST_WARNINGS:]]):
            log.warning("task %s: %r", each.task.question_id, line[:300])  # it may quote the source's text
