"""Finds out what was asked in a run of an earlier version, whose lines do not record their prompts."""

import logging
from collections.abc import Collection, Iterator
from dataclasses import replace

from multi_lcb.evaluate.attempts import digest_statement
from multi_lcb.evaluate.questions import Questions, open_questions
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.evaluate.runs.plan import Plan, Request, digest_prompts
from multi_lcb.model.runs import CompletionLine, Key, RunRecord, Step
from multi_lcb.support.errors import InputError, MultiLcbError

log = logging.getLogger(__name__)


def lines_with_prompts(run: Run, plan: Plan) -> list[CompletionLine]:
    """Return the outlines of a run's lines, each with the digests of its prompt and statement.

    An earlier version recorded one digest of all prompts of a command. Prompts that give it are the ones.
    """
    lines = [outline.line for outline in run.replies.outlines.values()] if run.generated else []
    if all(line.prompt_digest or line.error for line in lines):
        return lines
    asked = _requests_if_same(run, plan)
    datasets = _earlier_datasets(run.record, plan.questions)
    while asked is None and (questions := next(datasets, None)):
        asked = _requests_if_same(run, replace(plan, questions=questions))
    if asked is None:
        raise InputError(
            f"{run.folder} was saved by an earlier version, which did not record each reply's prompt, and "
            f"{run.record.dataset.location} no longer gives the prompts that it was asked. Run its command "
            "once with --dataset naming the dataset as it was then: that records the prompts, and asks "
            "nothing twice. Then repeat this command. To ask everything again, give another --out."
        )
    return [
        asked[line.key].noted_in(line) if line.key in asked and not line.prompt_digest else line
        for line in lines
    ]


def earlier_statements(record: RunRecord, questions: Questions) -> dict[str, str] | None:
    """Return the digest of each statement of a run's dataset, or None if that dataset cannot be had."""
    for earlier in _earlier_datasets(record, questions):
        if earlier.origin.content_sha256 == record.dataset.content_sha256 or (
            record.dataset.questions_sha256
            and earlier.origin.questions_sha256 == record.dataset.questions_sha256
        ):
            return {name: digest_statement(task) for name, task in earlier.tasks.items()}
    return None


def _earlier_datasets(record: RunRecord, present: Questions) -> Iterator[Questions]:
    locations = dict.fromkeys(each.location for each in (record.dataset, *(record.moved_from or ())))
    locations.pop(present.origin.location, None)
    for location in locations:
        try:
            yield open_questions(location, statements_only=True)
        except MultiLcbError as error:
            log.warning("the run's earlier dataset cannot be opened: %s", error)


def _requests_if_same(run: Run, plan: Plan) -> dict[Key, Request] | None:
    found: dict[Key, Request] = {}
    for step in run.record.history:
        requests = plan.requests_of(step)
        if not _gave_digest(requests, step, run.replies.outlines):
            return None
        found |= {request.key: request for request in requests}
    return found


def _gave_digest(requests: list[Request], step: Step, saved: Collection[Key]) -> bool:
    # The second try is for a dataset that has only gained tasks.
    return step.prompt_sha256 in (
        digest_prompts(requests),
        digest_prompts([request for request in requests if request.key in saved]),
    )
