"""What a maintainer should read after validating: references that failed, and tests that they dispute."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from multi_lcb.benchmarks.trials import Trial
from multi_lcb.model.task import Task
from multi_lcb.model.verdicts import Failure, Verdict
from multi_lcb.stages.references.records import Reference
from multi_lcb.stages.validate.evidence import Cell, by_task
from multi_lcb.support.documents import Format

log = logging.getLogger(__name__)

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
class ValidationReview:
    disputed_tests: dict[str, list[Dispute]]
    rejected_references: dict[str, list[Rejection]]


REVIEW_FORMAT = Format(
    "validate-review", ValidationReview, "validate-review.json: what to read after validating", closed=True
)


def write_review(work: Path, cells: Sequence[Cell]) -> dict[str, list[int]]:
    """Write the review, and warn of each disputed test. Return those tests by task."""
    review, path = _review_of(cells), work / "validate-review.json"
    REVIEW_FORMAT.write(path, review)
    disputed = {task: [each.test for each in disputes] for task, disputes in review.disputed_tests.items()}
    for task, tests in disputed.items():
        listed = ", ".join(map(str, tests))
        log.warning(
            "task %s: reference solutions dispute the stored answer of test %s: see %s", task, listed, path
        )
    return disputed


def _review_of(cells: Sequence[Cell]) -> ValidationReview:
    review = ValidationReview({}, {})
    for own in by_task(cells):
        task = own[0].task
        tried = {reference: trial for cell in own for reference, trial in cell.tried.items()}
        for cell in own:
            for first, again in cell.second_tries().items():
                if again.libraries:  # that it fails without them says nothing, even if it got no second try
                    tried.pop(first, None)
        if disputes := list(_disputes(task, tried)):
            review.disputed_tests[task.question_id] = disputes
        if rejections := [
            _rejection(reference, trial) for reference, trial in tried.items() if not trial.passed
        ]:
            review.rejected_references[task.question_id] = rejections
    return review


def _rejection(reference: Reference, trial: Trial) -> Rejection:
    test = trial.failure.test if trial.failure else None
    return Rejection(
        reference.source, reference.language, trial.verdict, test, trial.detail[:_LONGEST_DETAIL]
    )


def _disputes(task: Task, tried: Mapping[Reference, Trial]) -> Iterator[Dispute]:
    """Find the tests on which two or more references fail with the same answer, and pass all others."""
    all_but_one = task.test_count - task.excluded_count - 1
    sources_by_answer = defaultdict(list)
    failures: dict[tuple[int, str], Failure] = {}
    for reference, trial in tried.items():
        nearly_right = trial.verdict is Verdict.WRONG_ANSWER and 0 < trial.tests_passed == all_but_one
        if nearly_right and trial.failure and not trial.failure.interaction:
            answer = trial.failure.test, trial.failure.actual_sha256
            sources_by_answer[answer].append(reference.source)
            failures.setdefault(answer, trial.failure)
    agreeing = sum(trial.passed for trial in tried.values())
    for answer, sources in sources_by_answer.items():
        if len(sources) > 1:
            failure = failures[answer]
            yield Dispute(failure.test, failure.expected, failure.actual, sources, agreeing)
