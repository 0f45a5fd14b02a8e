"""Grades a program by letting it talk to the task's interactor. See docs/reference/interactive.md."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from multi_lcb.judge.graders import jury_verdicts as verdicts
from multi_lcb.judge.graders import tests as tests_grader
from multi_lcb.judge.graders.checker_program import CheckerProgram, checker_of, files_of
from multi_lcb.judge.graders.jury import JuryCompileError, JuryProgram, jury_program_of
from multi_lcb.judge.graders.jury_verdicts import ANSWER, FEEDBACK, INPUT, OUTPUT
from multi_lcb.judge.graders.tests import EXCERPT, excerpt
from multi_lcb.judge.sandbox.container import Execution, Partner
from multi_lcb.judge.sandbox.runner import Executable
from multi_lcb.judge.scores import Progress
from multi_lcb.model.graders import Interactor, TestsGrader, rules_for
from multi_lcb.model.limits import TaskLimits
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import RIGHT, Failure, Grading, Mark, TestResult, Verdict

if TYPE_CHECKING:
    from multi_lcb.judge.jobs import GradingJob
    from multi_lcb.judge.worker import Worker

_ROLE = "interactor"
# What the Kattis format guarantees a validator. It is stretched on a slow host.
_INTERACTOR_SECONDS = 60.0
# With these an interactor reports a fault of the jury on purpose, or a result that is no verdict.
_DELIBERATE_STATUSES = {"kattis": (0,), "testlib": (verdicts.TESTLIB_FAIL, verdicts.TESTLIB_POINTS)}
# Frontier-CS's packages, which are in the layout of LiveCodeBench-Pro, state the share of full marks so.
RATIO_LABEL = "Ratio: "
_RATIO = re.compile(rf"\b{RATIO_LABEL}(\d+(?:\.\d+)?)")
_ENDED_EARLY = "the program ended or closed its output while the interactor expected more"


def grade(job: "GradingJob", worker: "Worker") -> Grading:
    """Grade by interaction. If an erratum brought the interactor, `paper` still runs on stored tests."""
    asking = tuple(score for score in job.scores if score.asks_checker_program)
    others = tuple(score for score in job.scores if not score.asks_checker_program)
    if not others:
        return _by_interaction(job, worker)
    plain_job = replace(job, task=replace(job.task, grader=TestsGrader()), scores=others, strict=None)
    plain = tests_grader.grade(plain_job, worker)
    if not asking:
        return plain
    grading = _by_interaction(replace(job, scores=asking), worker)
    by_index = {test.index: test for test in plain.tests}
    for test in grading.tests:
        plain_marks = by_index[test.index].marks if test.index in by_index else {}
        by_index[test.index] = replace(test, marks={**plain_marks, **test.marks})
    return replace(grading, tests=tuple(by_index[index] for index in sorted(by_index)))


def _by_interaction(job: "GradingJob", worker: "Worker") -> Grading:
    """Run the program against the interactor on each test that an undecided score counts."""
    assert job.tests is not None
    limits = worker.rules.limits_of(job)
    executable = job.compile(worker, limits)
    try:
        interaction = Interaction.of(job.task, job.tests, worker)
    except JuryCompileError as error:
        return job.failed(str(error))

    progress, results = Progress(job.scores), []
    for test in worker.tests(job.tests, job.task):
        counting = progress.counting(test)
        if job.scores and not counting:
            continue
        execution, mark = interaction.judge(executable, limits, test)
        if execution.way != "cold" and not mark.accepted and mark != execution.error:
            execution, mark = interaction.judge(executable.cold, limits, test)
        marks = progress.note(test, {score.name: mark for score in counting})
        transcript = execution.stdout.decode(errors="replace")
        results.append(
            TestResult(
                index=test.index,
                cpu_seconds=execution.cpu_seconds,
                memory_mb=execution.memory_mb,
                marks=marks,
                group=test.group,
                excluded=test.excluded,
                error=mark if mark == execution.error else None,
                failure=_failure(test, transcript) if marks and not mark.accepted else None,
                output=transcript if job.keep_output else None,
            )
        )
    return Grading(tuple(results))


@dataclass(frozen=True)
class Interaction:
    """A task's compiled interactor, and the checker that reads what it leaves, if there is one."""

    worker: "Worker"
    interactor: JuryProgram
    stored: Interactor
    checker: CheckerProgram | None
    gives_ratio: bool
    """It ends with testlib's points even at full marks, and the program must then be left to finish."""

    @classmethod
    def of(cls, task: Task, store: TestSource, worker: "Worker") -> Self:
        """Compile an interactive task's programs, or take them from the cache. Raises JuryCompileError."""
        stored = task.grader.interactor
        assert stored is not None
        interactor = jury_program_of(worker, task, store, stored, _ROLE)
        gives_ratio = RATIO_LABEL in task.asset(stored.program).source
        return cls(worker, interactor, stored, checker_of(task, store, worker), gives_ratio)

    def judge(self, executable: Executable, limits: TaskLimits, test: Test) -> tuple[Execution, Mark]:
        """Run a program on one test."""
        execution = self.worker.runner.run(executable, b"", limits, partner=self._partner(test))
        return execution, self._mark(execution, test)

    def mark_of_output(self, test: Test, output: bytes) -> Mark:
        """Return the mark of a program that prints this output and ends, without reading anything."""
        partner = self._partner(test)
        printing = replace(
            partner.command, arguments=["cat", OUTPUT], files={OUTPUT: output}, partner=partner
        )
        return self._mark(self.worker.pool.run(partner.toolchain, printing), test)

    def _mark(self, execution: Execution, test: Test) -> Mark:
        """Decide which side's ending gives the verdict."""
        theirs = execution.partner
        assert theirs is not None
        if theirs.stop == "partner":  # the program failed first
            return execution.error or verdicts.failed(_ROLE, "lost its link to the program", "")
        mark = self._interactors_mark(theirs, test)
        if execution.error and (mark.accepted or theirs.saw_end_of_input):
            return execution.error
        if not mark.verdict.scored and self._may_be_programs_fault(theirs):
            return Mark(Verdict.WRONG_ANSWER, f"{_ENDED_EARLY}\n{mark.detail}")
        return self.checker(test, theirs.files.get(OUTPUT, b"")) if mark.accepted and self.checker else mark

    def _partner(self, test: Test) -> Partner:
        files = files_of(test)
        if self.stored.convention == "kattis":
            arguments, status = (INPUT, ANSWER, FEEDBACK), verdicts.KATTIS_RIGHT
            files |= verdicts.EMPTY_FEEDBACK
        else:
            arguments = (INPUT, OUTPUT, ANSWER)
            status = verdicts.TESTLIB_POINTS if self.gives_ratio else verdicts.TESTLIB_RIGHT
        flags = rules_for(self.stored.groups, test.index).flags
        command = self.interactor.command([*arguments, *flags], files)
        seconds = _INTERACTOR_SECONDS * self.worker.rules.time_factor
        return Partner(self.interactor.toolchain, replace(command, cpu_seconds=seconds, collect=True), status)

    def _interactors_mark(self, theirs: Execution, test: Test) -> Mark:
        if self.stored.convention == "kattis":
            return verdicts.kattis_mark(theirs, rules_for(self.stored.groups, test.index), _ROLE)
        status, said = verdicts.exit_status(theirs), verdicts.shortened(theirs.messages)
        ratio = _RATIO.search(theirs.stderr)
        if ratio and status in (verdicts.TESTLIB_RIGHT, verdicts.TESTLIB_POINTS):
            return RIGHT if float(ratio[1]) >= 1 else Mark(Verdict.WRONG_ANSWER, said)
        if status == verdicts.TESTLIB_POINTS:
            return verdicts.failed(_ROLE, "gives points, and does not say what full marks are", said)
        return verdicts.testlib_mark(theirs, _ROLE)

    def _may_be_programs_fault(self, theirs: Execution) -> bool:
        """Whether the interactor broke on reading past the end of the program's output."""
        meant = (*_DELIBERATE_STATUSES[self.stored.convention], verdicts.KATTIS_RIGHT)
        return theirs.saw_end_of_input and verdicts.exit_status(theirs) not in meant


def _failure(test: Test, transcript: str) -> Failure:
    """Show the test that the interactor read, and the end of what the two sides said."""
    if len(transcript) > EXCERPT:
        transcript = f"[...] {transcript[-EXCERPT:]}"
    return Failure(
        test.index,
        test.public,
        excerpt(test.input),
        expected="",
        actual=transcript,
        actual_sha256="",
        interaction=True,
    )
