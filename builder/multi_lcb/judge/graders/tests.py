"""Runs a program on a task's tests, for both scores at once."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from multi_lcb.judge.checkers import accepts, accepts_paper
from multi_lcb.judge.sandbox.runner import Execution, Fault
from multi_lcb.model.task import Task, TestCase
from multi_lcb.model.verdicts import Failure, Judgement, Verdict

_EXCERPT = 1000


@dataclass
class _Tally:
    paper: bool = True
    paper_cause: str = ""
    run: int = 0
    passed: int = 0
    cpu_seconds: float = 0.0
    memory_mb: float = 0.0
    failures: list[tuple[Fault, Failure]] = field(default_factory=list)


def grade(
    task: Task, tests: Sequence[TestCase], run: Callable[[TestCase], Execution], *, survey: bool = False
) -> Judgement:
    """Stop as soon as both scores are known.

    A survey is for references: it leaves the paper's score out, and goes on past one wrong answer to
    learn whether that test is the only one that the program fails.
    """
    tally = _Tally(paper=not survey)
    for test in tests:
        counts = not (task.gradable and test.excluded) and not _is_decided(tally, survey=survey)
        if counts or tally.paper:
            _record(tally, task, test, run(test), counts=counts)
    fault, failure = (
        tally.failures[0] if tally.failures else (Fault(Verdict.ACCEPTED, tally.paper_cause), None)
    )
    return Judgement(
        verdict=fault.verdict,
        passed=task.gradable and failure is None,
        passed_paper=tally.paper,
        detail=fault.detail,
        failure=failure,
        tests_run=tally.run,
        tests_passed=tally.passed,
        cpu_seconds=round(tally.cpu_seconds, 3),
        peak_memory_mb=round(tally.memory_mb, 1),
    )


def _is_decided(tally: _Tally, *, survey: bool) -> bool:
    verdicts = [fault.verdict for fault, _ in tally.failures]
    return bool(verdicts) and not (survey and verdicts == [Verdict.WRONG_ANSWER])


def _record(tally: _Tally, task: Task, test: TestCase, execution: Execution, *, counts: bool) -> None:
    outcome, fault = execution.outcome, execution.fault
    tally.run += 1
    tally.cpu_seconds = max(tally.cpu_seconds, outcome.cpu_seconds)
    tally.memory_mb = max(tally.memory_mb, outcome.memory_mb)
    if tally.paper and not (fault is None and accepts_paper(test, outcome.stdout)):
        tally.paper, tally.paper_cause = False, _paper_cause(test, fault)
    if not counts:
        return
    if fault is None and _is_right(task, test, outcome.stdout):
        tally.passed += 1
        return
    failure = Failure(
        test=test.index,
        public=test.public,
        input=_excerpt(test.input),
        expected=_excerpt(test.output),
        actual=_excerpt(outcome.stdout[: 4 * _EXCERPT + 4].decode(errors="replace")),
        actual_sha256="" if fault else hashlib.sha256(b" ".join(outcome.stdout.split())).hexdigest(),
    )
    tally.failures.append((fault or Fault(Verdict.WRONG_ANSWER, ""), failure))


def _paper_cause(test: TestCase, fault: Fault | None) -> str:
    """Explains an accepted program that does not pass `paper`."""
    spared = f"the test is excluded: {test.excluded}" if test.excluded else "the task's checker accepts it"
    verdict = fault.verdict if fault else Verdict.WRONG_ANSWER
    return f"for `paper`, test {test.index} is a {verdict}; for `corrected`, {spared}"


def _is_right(task: Task, test: TestCase, output: bytes) -> bool:
    return (
        accepts(task.checker, task.signature, test, output) if task.gradable else accepts_paper(test, output)
    )


def _excerpt(text: str) -> str:
    return text if len(text) <= _EXCERPT else f"{text[:_EXCERPT]} [...]"
