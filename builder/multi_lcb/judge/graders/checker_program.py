"""Asks a task's own checker program whether an output is right. See docs/reference/checkers.md."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from multi_lcb.judge.checkers.difference import Places, first_difference
from multi_lcb.judge.graders import jury_verdicts as verdicts
from multi_lcb.judge.graders.comparing import as_given
from multi_lcb.judge.graders.jury import JuryProgram, jury_program_of
from multi_lcb.judge.graders.jury_verdicts import ANSWER, FEEDBACK, INPUT, OUTPUT, ending, failed, shortened
from multi_lcb.judge.sandbox.container import Execution
from multi_lcb.model.graders import Checker, rules_for
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import RIGHT, Mark, Verdict

if TYPE_CHECKING:
    from multi_lcb.judge.worker import Worker

_ROLE = "checker"
_OPEN_R1_RIGHT, _OPEN_R1_WRONG = (b"1", b"100"), b"0"


@dataclass(frozen=True, eq=False)
class CheckerProgram:
    """A comparison that asks the compiled checker."""

    program: JuryProgram
    checker: Checker

    def __call__(self, test: Test, output: bytes) -> Mark:
        conventions = {"testlib": self._ask_testlib, "kattis": self._ask_kattis, "open-r1": self._ask_open_r1}
        return conventions[self.checker.convention](test, output)

    def difference(self, test: Test, output: bytes) -> Places:
        return first_difference(test.output.encode(), output, operator.eq)

    def _ask_testlib(self, test: Test, output: bytes) -> Mark:
        def run(checked: bytes) -> Execution:
            return self._run(test, (INPUT, OUTPUT, ANSWER), {OUTPUT: checked})

        execution = run(output)
        if verdicts.exit_status(execution) != verdicts.TESTLIB_POINTS:
            return verdicts.testlib_mark(execution, _ROLE)
        # Points are less than a pass, but only where the checker has a pass to give.
        said, stored = shortened(execution.messages), test.output.encode()
        if output == stored or not run(stored).succeeded:
            return failed(_ROLE, "gives points, and no pass even to the stored answer", said)
        return Mark(Verdict.WRONG_ANSWER, said or "the checker gives only points")

    def _ask_kattis(self, test: Test, output: bytes) -> Mark:
        execution = self._run(test, (INPUT, ANSWER, FEEDBACK), verdicts.EMPTY_FEEDBACK, output, collect=True)
        return verdicts.kattis_mark(execution, rules_for(self.checker.groups, test.index), _ROLE)

    def _ask_open_r1(self, test: Test, output: bytes) -> Mark:
        execution = self._run(test, (INPUT, ANSWER, OUTPUT), {OUTPUT: output})
        if not execution.succeeded:
            return failed(_ROLE, ending(execution), shortened(execution.messages))
        score = execution.stdout.strip().removesuffix(b".0")
        if score in _OPEN_R1_RIGHT:
            return RIGHT
        if score == _OPEN_R1_WRONG:
            return Mark(Verdict.WRONG_ANSWER, shortened(execution.stderr.strip()))
        return failed(_ROLE, "printed something other than 0, 1 or 100", shortened(execution.messages))

    def _run(
        self,
        test: Test,
        arguments: Sequence[str],
        files: Mapping[str, bytes],
        stdin: bytes = b"",
        *,
        collect: bool = False,
    ) -> Execution:
        """Run the checker on a test, with these files beside the test's own."""
        flags = rules_for(self.checker.groups, test.index).flags
        return self.program.run([*arguments, *flags], stdin, {**files_of(test), **files}, collect=collect)


def files_of(test: Test) -> dict[str, bytes]:
    """Return a test as the files that a checker or an interactor reads."""
    return {INPUT: as_given(test), ANSWER: test.output.encode()}


def checker_of(task: Task, store: TestSource, worker: "Worker") -> CheckerProgram | None:
    """Return the task's checker program, if it has one. Raises JuryCompileError."""
    checker = task.grader.checker
    if checker.program is None:
        return None
    return CheckerProgram(jury_program_of(worker, task, store, checker, _ROLE), checker)
