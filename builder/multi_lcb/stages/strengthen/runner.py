"""Compiles programs for one task, and runs them on inputs that are not stored tests."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from multi_lcb.benchmarks.scores import model_job
from multi_lcb.judge.checkers import TaskComparison
from multi_lcb.judge.graders.calls import Caller
from multi_lcb.judge.graders.comparing import as_given
from multi_lcb.judge.graders.tests import comparisons_of
from multi_lcb.judge.jobs import Program
from multi_lcb.judge.sandbox.container import Execution
from multi_lcb.judge.sandbox.runner import CompileError, Executable
from multi_lcb.judge.time_factor import limits_on_host
from multi_lcb.judge.worker import Worker
from multi_lcb.model.allowance import Allowance
from multi_lcb.model.limits import Limits, TaskLimits
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import Mark, Verdict
from multi_lcb.stages.references.records import Reference

_OTHER_TYPE = Mark(Verdict.WRONG_ANSWER, "the function returned no value of the task's type")
_OVERRUNS = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)


def passed_a_limit(execution: Execution) -> bool:
    return execution.error is not None and execution.error.verdict in _OVERRUNS


@dataclass(frozen=True)
class _Function(Executable):
    caller: Caller


class TaskRunner:
    """Runs programs under the task's limits and its checker. A slow host stretches every time."""

    def __init__(self, worker: Worker, task: Task, tests: TestSource) -> None:
        self._worker = worker
        self.task = task
        self._limits = limits_on_host(task, Allowance(), Limits(), worker.rules.time_factor)
        job = model_job(task, Program("", ""), tests)
        corrected = job.scores[0]
        self._compare = comparisons_of(job, worker)[corrected]
        self.stored_tests = worker.tests(tests, task)
        self.public_tests = [test for test in self.stored_tests if test.public and corrected.counts(test)]

    def compile(self, reference: Reference) -> Executable | None:
        """Return the program, or None if it does not compile."""
        toolchain = self._worker.toolchains.get(reference.language, reference.libraries_on(self.task))
        self._worker.prepare(toolchain)
        try:
            program = reference.program(self.task, toolchain.runtime)
            executable = self._worker.compile(toolchain, program.source, self._limits)
        except CompileError:
            return None
        if program.call is None:
            return executable
        return _Function(**vars(executable), caller=Caller(program.call, self.task.signature))

    def run(self, executable: Executable, text: str, share_of_time_limit: float) -> Execution:
        limits = replace(self._limits, cpu_seconds=self._limits.cpu_seconds * share_of_time_limit)
        return _run_as_program(self._worker.runner.run, executable, Test(0, text, ""), limits)

    def seems_to_pass(self, executable: Executable, tests: Iterable[Test], seconds: float) -> bool:
        """Run a wrong program on tests. Such programs fail too often to be given a cold run each time."""
        return all(self.is_right(test, self._probe(executable, test, seconds)) for test in tests)

    def seconds_on(self, executable: Executable, text: str, most: float) -> float:
        """Time a wrong program on an input. A run that passes a limit or crashes counts as `most`."""
        execution = self._probe(executable, Test(0, text, ""), most)
        return most if execution.error else self.seconds_of(execution)

    def seconds_of(self, execution: Execution) -> float:
        """Return a run's CPU time as the reference machine would have measured it."""
        return execution.cpu_seconds / self._worker.rules.time_factor

    def _probe(self, executable: Executable, test: Test, seconds: float) -> Execution:
        limits = replace(self._limits, cpu_seconds=seconds * self._worker.rules.time_factor)
        return _run_as_program(self._worker.runner.probe, executable, test, limits)

    def is_right(self, test: Test, execution: Execution) -> bool:
        return not execution.error and self._compare(test, execution.stdout).accepted

    def checker_objects_to(self, test: Test) -> bool:
        """Tell whether the task's own checker finds the test's input or answer invalid."""
        return isinstance(self._compare, TaskComparison) and bool(self._compare.objection(test))


def _run_as_program(
    run: Callable[[Executable, bytes, TaskLimits], Execution],
    executable: Executable,
    test: Test,
    limits: TaskLimits,
) -> Execution:
    """Run a test. A function's result comes back as a whole program would have printed it."""
    if not isinstance(executable, _Function):
        return run(executable, as_given(test), limits)
    caller = executable.caller
    execution = caller.with_result(run(executable, caller.stdin(test), limits))
    printed = caller.as_stored(execution.stdout)
    if printed is None:
        return replace(execution, error=execution.error or _OTHER_TYPE)
    return replace(execution, stdout=printed)
