"""A brute force: a slow and plain program that is the second source of a task which has only one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from multi_lcb.benchmarks.candidates import Candidate
from multi_lcb.benchmarks.scores import model_job
from multi_lcb.judge.checkers import BuiltIn
from multi_lcb.judge.jobs import Program
from multi_lcb.judge.sandbox.container import Execution
from multi_lcb.judge.sandbox.runner import Executable
from multi_lcb.judge.worker import Worker
from multi_lcb.model.task import Task, TestSource
from multi_lcb.stages.references.records import Reference
from multi_lcb.stages.strengthen.runner import TaskRunner, passed_a_limit
from multi_lcb.stages.strengthen.written_job import UnfitError, WrittenResult

_SHARE_OF_THE_TIME_LIMIT = 1 / 12
_MOST_OVERRUNS_ON_TESTS = 3
_MOST_OVERRUNS_ON_INPUTS = 10
_EXCERPT = 1000


@dataclass(frozen=True, eq=False)
class BruteForceJob:
    """Tries a brute force on the public tests, so its fault may be shown to a model."""

    task: Task
    tests: TestSource
    brute_force: Reference

    result_type = WrittenResult

    @property
    def program(self) -> Program:
        return Program(self.brute_force.language, self.brute_force.code)

    @property
    def built_ins(self) -> list[BuiltIn[Any]]:
        return model_job(self.task, self.program, self.tests).built_ins

    @property
    def rules(self) -> tuple[object, ...]:
        return (model_job(self.task, self.program, self.tests).rules, self.brute_force)

    def failed(self, cause: str) -> WrittenResult:
        return WrittenResult(harness_error=cause)

    def run(self, worker: Worker) -> WrittenResult:
        try:
            _pass_public_tests(TaskRunner(worker, self.task, self.tests), self.brute_force)
        except UnfitError as error:
            return WrittenResult(fault=str(error))
        return WrittenResult()


def answer_small_inputs(
    runner: TaskRunner, brute_force: Reference, inputs: Iterable[Candidate]
) -> dict[Candidate, Execution]:
    """Return its run on each small input that it answers. Raises an UnfitError if it fails a stored test."""
    executable = _pass_public_tests(runner, brute_force)
    hidden = {test.input: test for test in runner.stored_tests if not (test.public or test.excluded)}
    for text, execution in _shortest_first(runner, executable, hidden, _MOST_OVERRUNS_ON_TESTS):
        if not (execution.error or runner.is_right(hidden[text], execution)):
            raise UnfitError(f"It gives a wrong answer on test {hidden[text].index}.")
    small = {candidate.text: candidate for candidate in inputs if not candidate.large}
    runs = _shortest_first(runner, executable, small, _MOST_OVERRUNS_ON_INPUTS)
    # A crash is no answer: it may only have recursed too deeply on a large value.
    return {small[text]: execution for text, execution in runs if not execution.error}


def _pass_public_tests(runner: TaskRunner, brute_force: Reference) -> Executable:
    """Raise an UnfitError unless it passes a public test, and each other one on which it ends in time."""
    executable = runner.compile(brute_force)
    if executable is None:
        raise UnfitError("It does not compile.")
    public = {test.input: test for test in runner.public_tests}
    passed = 0
    for text, execution in _shortest_first(runner, executable, public, _MOST_OVERRUNS_ON_TESTS):
        if passed_a_limit(execution):
            continue
        if execution.error:
            raise UnfitError(f"It fails on a sample.\n{execution.error.detail}\nInput:\n{text}")
        if not runner.is_right(public[text], execution):
            printed = execution.stdout[:_EXCERPT].decode(errors="replace")
            shown = f"Input:\n{text}\nExpected:\n{public[text].output}\nIt printed:\n{printed}"
            raise UnfitError(f"It gives a wrong answer on a sample.\n{shown}")
        passed += 1
    if not passed:
        raise UnfitError("It is too slow even for the smallest sample.")
    return executable


def _shortest_first(
    runner: TaskRunner, executable: Executable, texts: Iterable[str], most_overruns: int
) -> Iterator[tuple[str, Execution]]:
    """Run it on ever longer inputs, until it has passed a limit too often."""
    overruns = 0
    for text in sorted(texts, key=len):
        execution = runner.run(executable, text, _SHARE_OF_THE_TIME_LIMIT)
        yield text, execution
        overruns += passed_a_limit(execution)
        if overruns >= most_overruns:
            return


def can_be_checked(voters: Sequence[Reference]) -> bool:
    """Tell whether a brute force is independent of some voter. The authoring model cannot check itself."""
    return any(voter.model is None for voter in voters)
