"""What a maintainer should read after validating: references that failed, and tests that they dispute."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from multi_lcb.documents import Format
from multi_lcb.model.task import Task
from multi_lcb.model.verdicts import Failure, Verdict
from multi_lcb.stages.validate.evidence import Evidence

_LONGEST_DETAIL = 500


@dataclass(frozen=True)
class Dispute:
    """A test on which different programs, right on all the others, give one and the same other answer."""

    test: int
    stored: str
    answered: str
    against: list[str]
    references_that_agree: int


@dataclass(frozen=True)
class Rejection:
    source: str
    language: str
    verdict: Verdict
    test: int | None
    detail: str


@dataclass(frozen=True)
class Review:
    disputed_tests: dict[str, list[Dispute]]
    rejected_references: dict[str, list[Rejection]]


REVIEW_FORMAT = Format(
    "validate-review", Review, "validate-review.json: what to read after validating", closed=True
)


def review_of(tasks: Sequence[Task], evidence: Mapping[str, Sequence[Evidence]]) -> Review:
    review = Review({}, {})
    for task in tasks:
        if disputes := list(_disputes(task, evidence[task.question_id])):
            review.disputed_tests[task.question_id] = disputes
        if rejections := list(_rejections(evidence[task.question_id])):
            review.rejected_references[task.question_id] = rejections
    return review


def _rejections(evidence: Sequence[Evidence]) -> Iterator[Rejection]:
    for found in evidence:
        for trial in found.trials:
            judgement = trial.judgement
            if not judgement.passed:
                test = judgement.failure.test if judgement.failure else None
                detail = judgement.detail[:_LONGEST_DETAIL]
                yield Rejection(trial.source, found.row.language, judgement.verdict, test, detail)


def _disputes(task: Task, evidence: Sequence[Evidence]) -> Iterator[Dispute]:
    trials = [trial for found in evidence for trial in found.trials]
    all_but_one = task.test_count - task.excluded_count - 1
    camps = defaultdict(list)
    failures: dict[tuple[int, str], Failure] = {}
    for trial in trials:
        judgement = trial.judgement
        nearly_right = judgement.verdict is Verdict.WRONG_ANSWER and 0 < judgement.tests_passed == all_but_one
        if nearly_right and judgement.failure:
            answer = judgement.failure.test, judgement.failure.actual_sha256
            camps[answer].append(trial.source)
            failures.setdefault(answer, judgement.failure)
    agreeing = sum(trial.judgement.passed for trial in trials)
    for answer, sources in camps.items():
        if len(sources) > 1:
            failure = failures[answer]
            yield Dispute(failure.test, failure.expected, failure.actual, sources, agreeing)
