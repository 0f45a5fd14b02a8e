"""The settings of a build. params.yaml is this record, and the options of `multi-lcb build` make one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, PlainValidator, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema

from multi_lcb.authoring.budget import Spent
from multi_lcb.authoring.settings import Authoring
from multi_lcb.benchmarks.catalog import DEFAULT_BENCHMARK, benchmark_named
from multi_lcb.benchmarks.interface import Benchmark
from multi_lcb.judge.settings import SANDBOXES, JudgeSettings
from multi_lcb.judge.toolchains.runtime import Runtime, Runtimes, load_runtimes
from multi_lcb.model.fields import Commit, Count, Text
from multi_lcb.support.documents import Format
from multi_lcb.support.errors import InputError

SUBMISSIONS = "LiveCodeBench-submissions"
"""The default collection's name."""

_USUAL_GENERATED_TESTS = 30

Concern = Literal["failed", "unsolved", "unproven", "dropped", "unsettled", "unfinished"]

PARAMS = Path("params.yaml")
_Name = Annotated[str, Field(pattern=r"^\w[\w.-]*$")]
# A dataset is validated at the standard limits, so params.yaml sets only where the judging runs.
_JUDGE_KEYS = {
    "type": "object",
    "additionalProperties": False,
    "properties": {
        "workers": {"type": ["integer", "null"], "minimum": 1},
        "sandbox": {"enum": list(SANDBOXES)},
        "scheduler": {"type": ["string", "null"]},
    },
}


@dataclass(frozen=True)
class Publishing:
    """Where `dvc repro` releases the build. It is off until both the repository and the tag are set."""

    repo: str | None = None
    tag: str | None = None
    private: bool = False
    allow_sample: bool = False
    allow_unlicensed: bool = False
    refuse: Sequence[Concern] | None = None
    """The gate's checks that stop a release. By default all but `unsolved` do."""
    overwrite: Commit | None = None
    """The commit of `main` whose edited files the release may replace."""
    source_url: str | None = None
    """Where the card sends a visitor for the pipeline's code."""


@dataclass(frozen=True)
class Submissions:
    """LiveCodeBench's published results, as references."""

    use: bool | None = None
    """By default they are used only with the source `hub`, and a failed download only warns."""
    mirror: str | None = None
    """An address in place of GitHub's for raw files, or the folder of a clone."""


@dataclass(frozen=True)
class Repository:
    git: Text
    commit: Commit


def _benchmark(name: str) -> Benchmark:
    try:
        return benchmark_named(name)
    except InputError as error:
        raise ValueError(str(error)) from None  # so that the reader of the file names the key


@dataclass(frozen=True)
class BuildSettings:
    """What a build is told."""

    source: Text
    """`sample`, `hub`, or a folder in upstream's layout."""
    out: SkipJsonSchema[Path] = Path("multi-lcb")
    languages: list[str] | str | None = None
    references: Mapping[_Name, Path] = field(default_factory=dict)
    """Each folder or file, under the name that the evidence calls it."""
    repositories: Mapping[_Name, Repository] = field(default_factory=dict)
    submissions: Submissions = field(default_factory=Submissions)
    benchmark: Annotated[Benchmark, PlainValidator(_benchmark), WithJsonSchema({"type": "string"})] = field(
        default_factory=lambda: benchmark_named(DEFAULT_BENCHMARK)
    )
    errata: Path | None = None
    testlib: Path | None = None
    """Your copy of testlib.h, for the checker programs that include it."""
    overlap: Sequence[Text] = ()
    """Other datasets. A task that one of them has too gets no score."""
    validate: bool = True
    generated_tests: Count | None = None
    """The most for a task. By default some, where the benchmark can have them and the build validates."""
    judge: Annotated[JudgeSettings, WithJsonSchema(_JUDGE_KEYS)] = field(default_factory=JudgeSettings)
    own_runtimes: Annotated[Mapping[_Name, Path], Field(alias="runtimes")] = field(default_factory=dict)
    """The folders of the user's own languages, by name."""
    libraries: Sequence[str] = ()
    """Extra libraries, such as python:scipy."""
    reference_libraries: Sequence[str] = ()
    """Libraries for the references that fail without them, such as cpp:./ac-library. Models get none."""
    retry_slow_references: bool = True
    """Try a Python reference that passes the time limit again under PyPy."""
    authoring: Authoring = field(default_factory=Authoring)
    publish: Publishing = field(default_factory=Publishing)

    # Like `out`, these have no key in params.yaml.
    revision: SkipJsonSchema[str | None] = None
    """For `hub`: a commit or `latest`, in place of the pin."""
    work: SkipJsonSchema[Path | None] = None
    spent: SkipJsonSchema[Spent] = field(default_factory=Spent, compare=False)

    def __post_init__(self) -> None:
        if self.generated_tests and not self.benchmark.generates_inputs:
            raise InputError(f"no tests can be generated for {self.benchmark.name}")
        if self.revision and self.source != "hub":
            raise InputError(f"a revision goes with the source `hub`, not with {self.source}")
        collections = [SUBMISSIONS, *self.reference_paths, *self.repositories]
        if twice := [name for name in collections if collections.count(name) > 1]:
            raise InputError(f"two sources of reference solutions have the name {twice[0]}")
        if self.work_folder.resolve().is_relative_to(self.out.resolve()):
            raise InputError(f"the work folder {self.work_folder} must lie outside {self.out}")

    @property
    def work_folder(self) -> Path:
        out = self.out.resolve()
        return self.work or out.with_name(f".{out.name}.work")

    @property
    def reference_paths(self) -> dict[str, Path]:
        """The user's references, after those that come with the sample."""
        shipped = {}
        if self.source == "sample":
            shipped = self.benchmark.sample_references(self.most_generated_tests > 0)
        return shipped | dict(self.references)

    @property
    def uses_submissions(self) -> bool:
        by_default = self.source == "hub" and self.benchmark.has_submissions
        return by_default if self.submissions.use is None else self.submissions.use

    @property
    def most_generated_tests(self) -> int:
        by_default = _USUAL_GENERATED_TESTS if self.validate and self.benchmark.generates_inputs else 0
        return by_default if self.generated_tests is None else self.generated_tests

    @property
    def all_runtimes(self) -> Runtimes:
        return load_runtimes(self.judge.runtime_folders)

    @property
    def runtimes(self) -> list[Runtime]:
        """The chosen languages. Unless some are named, the twelve and the user's own."""
        own = [Path(folder).resolve().name for folder in self.judge.runtime_folders]
        names = ["default", *own] if self.languages is None else self.languages
        return self.all_runtimes.select(names)


PARAMS_FORMAT = Format("params", BuildSettings, "params.yaml", closed=True)


def read_params() -> BuildSettings:
    """Read params.yaml in the current folder, for a stage of dvc.yaml."""
    settings = PARAMS_FORMAT.load(PARAMS)
    if bool(settings.authoring.base_url) != bool(settings.authoring.model):
        raise InputError(f"{PARAMS}: authoring: set both base_url and model, or neither")
    if bool(settings.publish.repo) != bool(settings.publish.tag):
        raise InputError(f"{PARAMS}: publish: set both repo and tag, or neither")
    folders = tuple(folder.resolve() for folder in settings.own_runtimes.values())
    judge = replace(
        settings.judge,
        runtime_folders=folders,
        libraries=tuple(settings.libraries),
        reference_libraries=tuple(settings.reference_libraries),
    )
    settings = replace(settings, judge=judge, work=Path("build"))
    try:
        settings.runtimes  # noqa: B018 (an unknown language should stop the first stage)
    except InputError as error:
        raise InputError(f"{PARAMS}: languages: {error}") from None
    return settings
