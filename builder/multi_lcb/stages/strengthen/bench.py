"""Runs many programs on one task, each compiled once."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from multi_lcb.benchmarks.scores import model_job
from multi_lcb.judge.checkers import TaskComparison
from multi_lcb.judge.graders.tests import as_given
from multi_lcb.judge.jobs import Program
from multi_lcb.judge.sandbox.container import Execution
from multi_lcb.judge.sandbox.runner import CompileError, Executable
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.judge.worker import Worker
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.tests import Test
from multi_lcb.stages.references.records import Reference


class Bench:
    def __init__(self, worker: Worker, task: Task, tests: TestSource) -> None:
        self._worker, self.task = worker, task
        self.upstream = worker.tests(tests, task)
        self._corrected = model_job(task, Program("", ""), tests).scores[0]
        self.compare = self._corrected.compare

    @cached_property
    def public(self) -> list[Test]:
        return [test for test in self.upstream if test.public and self._corrected.counts(test)]

    @cached_property
    def hidden(self) -> list[Test]:
        return [test for test in self.upstream if not test.public and self._corrected.counts(test)]

    def runtime_of(self, reference: Reference) -> Runtime:
        return self._worker.toolchains.runtimes.get(reference.language)

    def compile(self, reference: Reference) -> Executable | None:
        toolchain = self._worker.toolchains.get(reference.language, self.task.libraries)
        self._worker.prepare(toolchain)
        try:
            source = reference.program(self.task, toolchain.runtime)
            return self._worker.runner.compile(toolchain, source, self.task.limits)
        except CompileError:
            return None

    def run(self, executable: Executable, test: Test, seconds: float) -> Execution:
        limits = replace(self.task.limits, cpu_seconds=seconds)
        return self._worker.runner.run(executable, as_given(test), limits)

    def objection(self, test: Test) -> str | None:
        """What the task's own checker has against a test's input or answer."""
        return self.compare.objection(test) if isinstance(self.compare, TaskComparison) else None

    def passes(self, executable: Executable, tests: Iterable[Test], seconds: float) -> bool:
        for test in tests:
            execution = self.run(executable, test, seconds)
            if execution.error or not self.compare(test, execution.stdout).accepted:
                return False
        return True
