"""The engine's units of work, and the usual one: a program on a task."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

from multi_lcb.judge.checkers import BuiltIn
from multi_lcb.judge.graders import interactive as interactive_grader
from multi_lcb.judge.graders import script as script_grader
from multi_lcb.judge.graders import tests as tests_grader
from multi_lcb.judge.sandbox.runner import CompileError, Executable
from multi_lcb.judge.scores import Score
from multi_lcb.judge.toolchains.drivers import with_driver
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.calls import Call, Function
from multi_lcb.model.limits import TaskLimits
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.verdicts import Grading, Mark, Verdict

if TYPE_CHECKING:
    from multi_lcb.judge.worker import Worker


class Finding(Protocol):
    """A job's result: a record."""

    @property
    def verdicts(self) -> set[Verdict]: ...


Found = TypeVar("Found", bound=Finding, covariant=True)


@dataclass(frozen=True)
class Program:
    language: str
    source: str
    call: Call | None = None
    """Set where the source is a function with its driver."""

    @classmethod
    def calling(cls, runtime: Runtime, code: str, function: Function, *, for_lcb: bool = False) -> Self:
        """Make the program that calls a function which `code` defines."""
        return cls(runtime.name, *with_driver(runtime, code, function, for_lcb=for_lcb))


class Job(Protocol[Found]):
    """A unit of work for the engine. It can be pickled, and sent to another machine."""

    @property
    def result_type(self) -> type[Found]: ...

    @property
    def task(self) -> Task: ...

    @property
    def program(self) -> Program: ...

    @property
    def built_ins(self) -> Sequence[BuiltIn[Any]]:
        """The code from outside the judge that decides its result."""

    @property
    def rules(self) -> tuple[object, ...]:
        """The data that decides its result, besides the program and the limits. Its `repr` is digested."""

    def run(self, worker: "Worker") -> Found: ...

    def failed(self, cause: str) -> Found:
        """Return the result for when the harness could not run the job."""


@dataclass(frozen=True, eq=False)
class GradingJob:
    """Grades one program on one task, for some scores."""

    task: Task
    program: Program
    scores: tuple[Score, ...]
    tests: TestSource | None = None
    """Where the task's stored tests are, if it has any."""
    keep_output: bool = False
    """Return all that the program prints on each stored test."""
    strict: Score | None = None
    """For the task's generated tests. They run once the first of `scores` is passed, or if it never stops."""

    result_type = Grading

    @property
    def built_ins(self) -> list[BuiltIn[Any]]:
        if not self.task.test_count:
            return []
        comparisons = [score.compare for score in self.scores if not self._asks_checker_program(score)]
        return [compare.built_in for compare in comparisons if compare.built_in]

    @property
    def rules(self) -> tuple[object, ...]:
        task = self.task
        assets = [(asset.name, asset.sha256) for asset in task.assets]
        tested = (task.grader, assets, task.tests_sha256, task.signature, task.gradable)
        upstream = (*tested, self.scores, self.keep_output)
        return (*upstream, self.strict, task.generated.sha256) if self.strict and task.generated else upstream

    def failed(self, cause: str) -> Grading:
        return Grading((), Mark(Verdict.HARNESS_ERROR, cause))

    def run(self, worker: "Worker") -> Grading:
        task = self.task
        if not task.testable:
            return self.failed(f"data error: {task.question_id} has no tests ({task.ungradable_reason})")
        try:
            return _GRADERS[task.grader.kind](self, worker)
        except CompileError as error:
            return Grading((), Mark(Verdict.COMPILE_ERROR, str(error)))

    def compile(self, worker: "Worker", limits: TaskLimits) -> Executable:
        """Compile the program, with the task's libraries. Raises CompileError."""
        toolchain = worker.toolchains.get(self.program.language, self.task.libraries)
        return worker.compile(toolchain, self.program.source, limits, interactive=self.task.interactive)

    def _asks_checker_program(self, score: Score) -> bool:
        return score.asks_checker_program and self.task.checker_program is not None


_GRADERS: dict[str, Callable[[GradingJob, "Worker"], Grading]] = {
    "tests": tests_grader.grade,
    "script": script_grader.grade,
    "interactive": interactive_grader.grade,
}
"""The `grade()` for each `kind` of grader that a task can have."""
