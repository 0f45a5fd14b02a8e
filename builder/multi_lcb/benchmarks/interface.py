"""What the pipeline asks of a benchmark. See docs/internals/adding-a-benchmark.md."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from multi_lcb.authoring.budget import Spent
from multi_lcb.authoring.estimate import RequestEstimate
from multi_lcb.authoring.settings import Authoring
from multi_lcb.benchmarks.candidates import Candidates
from multi_lcb.benchmarks.errata import Erratum, read_errata
from multi_lcb.benchmarks.hub_upstream import HubRepo
from multi_lcb.benchmarks.review import ConvertedTask
from multi_lcb.benchmarks.sources import IndexedFile, Pulled, SourceFiles, local_files, on_hub
from multi_lcb.benchmarks.storing import Converted, Description
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.manifest import SourceKind
from multi_lcb.model.task import ONLY_RELEASE, Task
from multi_lcb.store.dataset import Dataset
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_file

Exports = Mapping[str, Callable[[Path], int]]
"""For each file's name, a function that writes the file at a path and returns its number of rows."""


@dataclass(frozen=True, kw_only=True)
class ConversionSettings:
    """The part of a build's settings that a benchmark is given."""

    source: str
    """`sample`, `hub` or a path."""
    revision: str | None
    """For `hub`: a commit or `latest`, in place of the pin."""
    work: Path
    errata: Path | None
    testlib: Path | None
    validate: bool
    judge: JudgeSettings
    authoring: Authoring
    spent: Spent

    @property
    def store(self) -> Converted:
        """The folder that takes the converted tasks' tests and headers."""
        return Converted.in_work_folder(self.work)


@dataclass(frozen=True)
class Benchmark(ABC):
    """A benchmark lists its source, converts it to tasks, exports them and describes itself.

    A subclass must give the two titles and `convert`. All else has a default.
    """

    name: str
    """Its key in the catalogue."""

    title: ClassVar[str]
    """The title of the dataset that is built."""
    upstream_title: ClassVar[str]
    licence: ClassVar[str | None] = None
    """The licence of upstream's data, as the Hub names it. Without one, `publish` asks for consent."""
    repos: ClassVar[tuple[HubRepo, ...]] = ()
    """Upstream's repositories, for the source `hub`. A local folder has their layout."""
    takes_a_file: ClassVar[bool] = False
    """Whether a source may be one file."""
    sample: ClassVar[Path | None] = None
    """Problems of our own, for the source `sample`."""
    libraries: ClassVar[tuple[str, ...]] = ()
    """What every task gets, each as `language:spec`."""
    has_submissions: ClassVar[bool] = False
    """Whether the published results that hub/submissions.yaml pins are its default references."""
    translates_references: ClassVar[bool] = True
    """Whether a model that fills a language is shown a passing program, or the statement alone."""
    generates_inputs: ClassVar[bool] = False
    """Whether its tasks can get generated tests."""
    paid_folders: ClassVar[Mapping[str, str]] = {}
    """Its folders in the work folder that a model was paid for, each with the text of its README.txt."""
    edited_files: ClassVar[Mapping[str, str]] = {}
    """Its files in the work folder that a maintainer edits, each with the text that it starts with."""

    def check_settings(self, settings: ConversionSettings) -> None:
        """Raise an InputError if the build is bound to fail. It is called before anything is downloaded."""
        self.load_errata(settings.errata)

    def locate(self, settings: ConversionSettings, commits: Mapping[str, str]) -> SourceFiles:
        """Find the source's files, and download them if need be. `commits` are those pulled before."""
        if settings.source == "hub" and self.repos:
            return on_hub(self.repos, settings.revision, commits)
        path = self.source_path(settings)
        return SourceFiles(
            self.source_kind(path), {}, local_files(path, self.repos, takes_a_file=self.takes_a_file)
        )

    def source_path(self, settings: ConversionSettings) -> Path:
        """Return the folder or the file of a source that is on this machine."""
        if settings.source == "sample" and self.sample:
            return self.sample
        if settings.source in ("hub", "sample"):
            raise InputError(f"source: {self.name} has no source `{settings.source}`: give a path")
        return Path(settings.source).expanduser()

    def source_kind(self, path: Path) -> SourceKind:
        return "sample" if path.resolve() == self.sample else "folder"

    def files_beside_source(self, settings: ConversionSettings) -> list[Path]:
        """List the other files that `convert` reads, so that DVC runs it again when one is edited."""
        return []

    def list_source(self, files: Mapping[str, Path], settings: ConversionSettings) -> list[IndexedFile]:
        """Give each of the source's files its release and its digest."""
        return [IndexedFile(name, ONLY_RELEASE, sha256_file(path), []) for name, path in files.items()]

    def load_errata(self, path: Path | None) -> dict[str, Erratum]:
        """Return the errata that apply, by task. `path` is the user's file."""
        return read_errata(path) if path else {}

    @abstractmethod
    def convert(self, pulled: Pulled, settings: ConversionSettings) -> list[ConvertedTask]:
        """Return every task, with its erratum applied and its tests and headers in `settings.store`."""

    def describe(self, tasks: Sequence[Task], settings: ConversionSettings) -> Description:
        """Return the title and the licence of the dataset that these tasks make."""
        return Description(self.title, self.licence)

    def estimate(self, pulled: Pulled, settings: ConversionSettings) -> RequestEstimate:
        """Count what `convert` would ask of a model."""
        return RequestEstimate()

    def sample_references(self, generates_tests: bool) -> dict[str, Path]:
        """Return the folders that solve the sample's problems, by the name that the dataset shows."""
        return {}

    @staticmethod
    def candidate_inputs(task: Task, erratum: Erratum | None, seed: int) -> Candidates:
        """Make valid inputs for a task, or say why there are none."""
        return Candidates("its benchmark has no generator of inputs")

    def exports(self, dataset: Dataset, valid_only: bool) -> Exports:
        """Return the files that hold a dataset as upstream's rows."""
        raise InputError(f"{dataset.location} has nothing to export: its tasks are upstream's as they are")

    @property
    def card(self) -> Path | None:
        """The template beside the benchmark's module that fills in the blocks of hf_card/README.md.j2."""
        path = Path(inspect.getfile(type(self))).with_name("card.md.j2")
        return path if path.exists() else None

    def card_facts(self, tasks: list[Task]) -> dict[str, object]:
        """Return the variables that only its own template uses."""
        return {}
