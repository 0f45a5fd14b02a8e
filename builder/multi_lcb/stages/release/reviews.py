"""The questions that a build's reviews left open, as the card lists them."""

from dataclasses import dataclass

from multi_lcb.benchmarks.review import ConversionReview
from multi_lcb.model.manifest import Manifest
from multi_lcb.stages.validate.matrix import Matrix


@dataclass(frozen=True)
class OpenReview:
    question: str
    notes: dict[str, list[str]]
    """By task."""


def open_reviews(manifest: Manifest, converted: ConversionReview, matrix: Matrix) -> list[OpenReview]:
    """List each kind of question that some task has. A task that an erratum has withdrawn has none."""
    questions = {
        "The build cannot tell how to grade the task, so it has no score": {
            task: [reason] for task, reason in converted.unsettled.items()
        },
        "Reference solutions agree on an answer that differs from a test's stored answer": {
            task: [f"test {test}" for test in tests] for task, tests in matrix.disputed_tests.items()
        },
        "Reference solutions disagree on a generated input, and the vote was undecided": {
            task: [_answers(votes.undecided[0].answers)]
            for task, votes in manifest.votes.items()
            if votes.undecided
        },
        "A problem's own solution does not get its expected verdict": {
            task: [f"{each.solution} gets {each.verdict}" for each in missed]
            for task, missed in converted.missed_verdicts.items()
        },
        "The conversion found something that is worth a look": converted.review,
        "A constraint was not read, so the tests were not checked against it": converted.constraints_unread,
    }
    reviews = [
        OpenReview(question, {task: notes[task] for task in notes if task not in manifest.withdrawn})
        for question, notes in questions.items()
    ]
    return [review for review in reviews if review.notes]


def _answers(answers: dict[str, list[str]]) -> str:
    return " against ".join(", ".join(references) for references in answers.values())
