"""A score names the tests that count and the comparison. A judgement is folded from single tests' marks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from multi_lcb.judge.checkers import Comparison
from multi_lcb.model.scores import CORRECTED, PAPER, STRICT, Passes, ScoreName, as_public_fields
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Group, Test
from multi_lcb.model.verdicts import Grading, Judgement, Mark, TestResult, Verdict


@dataclass(frozen=True)
class Score:
    """The rules of one score: which tests count, how an output is compared, and when to stop."""

    name: str
    compare: Comparison
    groups: tuple[Group, ...] = ("public", "hidden")
    counts_excluded: bool = False
    spare_wrong_answers: int | None = 0
    """How many wrong answers its tests go on past. With None they go on past every failure."""
    first_tests: int | None = None
    """In a quick run only so many count, from the start. Public tests always do."""
    asks_checker_program: bool = True
    """A task's checker program takes the place of `compare`."""

    def counts(self, test: Test) -> bool:
        if self.first_tests is not None and test.index >= self.first_tests and not test.public:
            return False
        return test.group in self.groups and (self.counts_excluded or not test.excluded)

    def is_decided_by(self, failures: Sequence[Verdict]) -> bool:
        """Whether these failures end the score's tests."""
        if self.spare_wrong_answers is None:
            return False
        crashed = any(verdict is not Verdict.WRONG_ANSWER for verdict in failures)
        return crashed or len(failures) > self.spare_wrong_answers


class Progress:
    """Follows some scores through a program's tests, to tell which of them still need a test."""

    def __init__(self, scores: Sequence[Score]) -> None:
        self._scores = scores
        self._failures: dict[str, list[Verdict]] = {score.name: [] for score in scores}

    def counting(self, test: Test) -> list[Score]:
        """Return the scores that count this test, and that are not yet decided."""
        undecided = (score for score in self._scores if not score.is_decided_by(self._failures[score.name]))
        return [score for score in undecided if score.counts(test)]

    def note(self, test: Test, marks: Mapping[str, Mark]) -> dict[str, Mark]:
        """Take a test's marks, by the names of their scores, and return those that count."""
        # A test that is known to be invalid, and that a checker cannot judge, says nothing of the program.
        counted = {name: mark for name, mark in marks.items() if mark.verdict.scored or not test.excluded}
        for name, mark in counted.items():
            if not mark.accepted:
                self._failures[name].append(mark.verdict)
        return counted


def fold(task: Task, grading: Grading) -> Judgement:
    """Sum up a grading as the public `Judgement`. Generated tests move only the fields of `strict`."""
    upstream = replace(grading, tests=tuple(test for test in grading.tests if test.group != "generated"))
    judgement = _verdict_and_measurements(task, upstream)
    if failed := _first_failed(grading, STRICT):
        mark = failed.marks[STRICT]
        detail = f"generated test {failed.index} is a {mark.verdict}\n{mark.detail}".strip()
        judgement = replace(judgement, detail_strict=detail, failure_strict=failed.failure)
    fields = as_public_fields(_passes(task, grading, judgement.verdict))
    return replace(judgement, **fields)  # type: ignore[arg-type]  # each of them takes a bool


def _passes(task: Task, grading: Grading, verdict: Verdict) -> Passes:
    """Decide each score. One that has marked no test is not passed."""
    passed_every_test = bool(_marked(grading, PAPER)) and _first_failed(grading, PAPER) is None
    passes: dict[ScoreName, bool] = {
        CORRECTED: task.gradable and verdict is Verdict.ACCEPTED,
        PAPER: verdict.scored and passed_every_test,
    }
    if task.has_strict:
        failed = _first_failed(grading, STRICT)
        if failed is None:
            passes[STRICT] = passes[CORRECTED]
        elif failed.marks[STRICT].verdict.scored:
            passes[STRICT] = False
    return passes


def _verdict_and_measurements(task: Task, grading: Grading) -> Judgement:
    """Make a judgement that has no score yet. Its verdict is that of `corrected`."""
    if grading.error:
        return Judgement(grading.error.verdict, detail=grading.error.detail)
    counted = _marked(grading, CORRECTED)
    if not counted:
        return Judgement(Verdict.HARNESS_ERROR, detail=f"data error: no test of {task.question_id} counts")
    failed, failed_paper = _first_failed(grading, CORRECTED), _first_failed(grading, PAPER)
    if failed:
        mark = failed.marks[CORRECTED]
    else:
        mark = Mark(Verdict.ACCEPTED, _why_only_paper_fails(failed_paper) if failed_paper else "")
    return Judgement(
        verdict=mark.verdict,
        detail=mark.detail,
        failure=failed.failure if failed else None,
        tests_run=len(grading.tests),
        tests_passed=sum(test.marks[CORRECTED].accepted for test in counted),
        cpu_seconds=round(max(test.cpu_seconds for test in grading.tests), 3),
        peak_memory_mb=round(max(test.memory_mb for test in grading.tests), 1),
    )


def _marked(grading: Grading, score: str) -> list[TestResult]:
    return [test for test in grading.tests if score in test.marks]


def _first_failed(grading: Grading, score: str) -> TestResult | None:
    return next((test for test in _marked(grading, score) if not test.marks[score].accepted), None)


def _why_only_paper_fails(test: TestResult) -> str:
    spared = f"the test is excluded: {test.excluded}" if test.excluded else "the task's checker accepts it"
    return f"for `paper`, test {test.index} is a {test.marks[PAPER].verdict}; for `corrected`, {spared}"
