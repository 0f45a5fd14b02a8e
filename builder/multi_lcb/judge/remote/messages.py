"""What our own client and the server send each other. Both must be of one version of multi-lcb."""

from dataclasses import dataclass, replace
from typing import Self

from multi_lcb.judge.checkers import FixedComparison
from multi_lcb.judge.fingerprint import Rules
from multi_lcb.judge.jobs import GradingJob, Program
from multi_lcb.judge.scores import Score
from multi_lcb.model.fingerprint import Fingerprint, ToolchainFacts
from multi_lcb.model.graders import HeaderSource
from multi_lcb.model.limits import TaskLimits
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Group

PING, ABOUT, JOBS, TESTS = "/v1/ping", "/v1/about", "/v1/jobs", "/v1/tests"
BUSY_HEADER = "X-Multi-LCB-Busy"
"""Tells the server's own overload from a proxy's report that the server is down."""
LACKS_TESTS = 424
"""The status of a job whose tests the client must send first."""


@dataclass(frozen=True)
class OfferedToolchain:
    language: str
    task_libraries: tuple[str, ...]
    """It is for the tasks that name just these, each as `language:spec`."""
    facts: ToolchainFacts


@dataclass(frozen=True)
class About:
    """What a server judges with."""

    version: str
    judge: str
    """The judge's part of the fingerprint."""
    sandbox: str
    cold: bool
    workers: int
    host_speed: float | None
    time_factor: float
    highest_limits: TaskLimits
    toolchains: tuple[OfferedToolchain, ...]


@dataclass(frozen=True)
class SentScore:
    """A `Score` whose comparison is named, since code cannot be sent."""

    name: str
    papers_comparison: bool
    """Otherwise it is the task's own."""
    groups: tuple[Group, ...]
    counts_excluded: bool
    spare_wrong_answers: int | None
    first_tests: int | None
    asks_checker_program: bool

    @classmethod
    def of(cls, score: Score) -> Self:
        rules = {name: value for name, value in vars(score).items() if name != "compare"}
        return cls(papers_comparison=isinstance(score.compare, FixedComparison), **rules)


@dataclass(frozen=True)
class SentJob:
    """A program and its task. The task names its tests by their digest, so they are sent only once."""

    fingerprint: Fingerprint
    """The rules that the client expects, and may have recorded."""
    task: Task
    """Its limits are the final ones, with the client's own and the language's allowance applied."""
    exact_time_limit: bool
    """A slow host must not stretch it."""
    program: Program
    scores: tuple[SentScore, ...]
    strict: SentScore | None
    headers: tuple[str, ...]
    """The files that the task's checker includes, with a character for each byte."""
    reuse: bool
    """A cached verdict will do."""

    @classmethod
    def of(cls, job: GradingJob, rules: Rules, *, reuse: bool) -> Self:
        task, source = job.task, job.tests
        headers: list[bytes] = (
            list(map(source.header, task.headers)) if isinstance(source, HeaderSource) else []
        )
        return cls(
            fingerprint=rules.fingerprint_of(job),
            task=replace(
                task,
                limits=rules.stated_limits_of(job),
                own_limits=False,
                question_content="",
                statement="",
                public_tests=(),
            ),
            exact_time_limit=rules.limits.cpu_seconds is not None or task.has_exact_time_limit,
            program=job.program,
            scores=tuple(map(SentScore.of, job.scores)),
            strict=SentScore.of(job.strict) if job.strict else None,
            headers=tuple(header.decode("latin-1") for header in headers),
            reuse=reuse,
        )


def tested_parts(job: GradingJob) -> list[Task]:
    """Return the job's task once for each list of tests that the job may read from a `TestSource`."""
    parts = [job.task, job.task.with_generated_tests()] if job.strict else [job.task]
    return [part for part in parts if part.test_count]
