"""`generate` and `eval`: ask a model for every chosen task, language and sample."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue

from multi_lcb.asking.client import ChatClient
from multi_lcb.evaluate.attempts import Attempt
from multi_lcb.evaluate.runs import judging
from multi_lcb.evaluate.runs.agenda import Agenda, Subject
from multi_lcb.evaluate.runs.asker import Asker
from multi_lcb.evaluate.runs.cuts import advice_on_cut_replies
from multi_lcb.evaluate.runs.folder import Run, reading, writing
from multi_lcb.evaluate.runs.growth import continuing
from multi_lcb.evaluate.runs.guard import ModelGuard, OtherModelError
from multi_lcb.evaluate.runs.libraries import install_before_asking
from multi_lcb.evaluate.runs.plan import Plan, Request
from multi_lcb.evaluate.runs.rules import Judging
from multi_lcb.evaluate.runs.served import when_and_where
from multi_lcb.model.runs import Sampling
from multi_lcb.model.verdicts import Grading
from multi_lcb.store import runs
from multi_lcb.support.errors import InputError
from multi_lcb.support.progress import track
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)

_SECONDS_FOR_A_REFUSAL = 5


def generate(
    plan: Plan,
    client: ChatClient,
    out: Path,
    concurrency: int,
    how: Judging | None = None,
    *,
    label: str | None = None,
    same_model: bool = False,
) -> int:
    """Ask for what `out` lacks and, if told `how`, judge meanwhile. Returns the exit status."""
    if concurrency < 1:
        raise InputError(f"concurrency must be at least 1, not {concurrency}")
    plan = continuing(reading(out), plan)
    requests = plan.requests()
    if plan.samples > 1 and "seed" in client.sampling.extra_body:
        log.warning("every sample is sent the same seed, so they may all be the same")
    with writing(out) as run, _undone_if_refused(run):
        if how:
            install_before_asking(run, how.settings, requests)
        agenda = Agenda.of(run, plan, requests, Subject(client.model, client.sampling, label), how)
        pending = agenda.pending
        guard = ModelGuard(run, client, same_model=same_model)
        if pending:
            guard.check_listing()
        agenda.tell()
        agenda.begin(run)
        _tell_of_saved_replies(run, len(agenda.answered), len(pending))
        events: judging.Events = SimpleQueue()
        save_scripts = plan.questions.dataset is None
        asker = Asker(client, pending, run.replies, guard, events.put, concurrency, save_scripts=save_scripts)
        try:
            with asker:
                if how:
                    # Before toolchains take minutes to install.
                    asker.raise_if_refused(_SECONDS_FOR_A_REFUSAL)
                    to_come = [request.key for request in pending]
                    judging.judge_attempts(run, plan.questions, how, _ready(run, agenda), to_come, events)
                else:
                    for _ in track(_arrivals(events, len(pending)), "generating", len(pending)):
                        pass
        finally:
            if pending:
                _take_back_drafts(run, plan)
            run.record_replies()
        _sum_up(run)
        if how:
            return judging.finish(run, plan.questions, agenda.extent.requests, how.settings)
        errors = _errors(run, pending)
        judging.warn_of_errors(errors)
        return 1 if errors else 0


def _ready(run: Run, agenda: Agenda) -> list[Attempt]:
    """Read the programs of the command's saved replies, and of any others that a move has brought back."""
    returned = agenda.move.returning.keys() - {request.key for request in agenda.pending}
    wanted = returned | {request.key for request in agenda.answered}
    return [
        run.replies.attempt(key, each.task, each.runtime, run.results.get(key))
        for key, each in agenda.extent.requests.items()
        if key in wanted
    ]


@contextmanager
def _undone_if_refused(run: Run) -> Iterator[None]:
    """Put the record back if another model is refused before anything is saved: the run has not grown."""
    record, sizes = run.saved, _sizes(run.folder)
    try:
        yield
    except OtherModelError:
        if record and _sizes(run.folder) == sizes:
            runs.RUN_FORMAT.write(run.folder / runs.RECORD, record)
        raise


def _sizes(folder: Path) -> list[int]:
    paths = (folder / runs.COMPLETIONS, folder / runs.RESULTS)
    return [path.stat().st_size if path.exists() else 0 for path in paths]


def _tell_of_saved_replies(run: Run, answered: int, pending: int) -> None:
    if not answered:
        return
    log.info("%s already in %s", counted(answered, "completion"), run.completions.path)
    replies = sum(not outline.line.error for outline in run.replies.outlines.values())
    origin = when_and_where(run.replies.served_by() or [], replies)
    if pending:
        log.info("the run holds %s", origin)
    else:
        log.warning(
            "nothing is left to ask, so the endpoint was not called. The run holds %s. "
            "For what the endpoint serves now, give another --out.",
            origin,
        )


def _arrivals(events: judging.Events, count: int) -> Iterator[object]:
    for _ in range(count):
        event = events.get()
        if isinstance(event, Exception):
            raise event
        yield event


def _take_back_drafts(run: Run, plan: Plan) -> None:
    """Withdraw the verdicts of cut replies that were judged before another showed that the model thinks."""
    for key, outline in run.replies.outlines.items():
        saved = run.results.get(key) if outline.may_end_in_thought else None
        task, runtime = plan.questions.tasks.get(key.question_id), plan.known.find(key.language)
        if saved and saved.code and task and runtime:
            attempt = run.replies.attempt(key, task, runtime, saved)
            if attempt.without_code:
                grading = Grading((), attempt.without_code)
                run.results.append(attempt.result(grading, saved.fingerprint, saved.max_tests))


def _errors(run: Run, sent: list[Request]) -> judging.Errors:
    errors: judging.Errors = {}
    for request in sent:
        if failure := run.replies.failure(request.key, request.task, request.runtime):
            errors.setdefault(failure, []).append(request.key)
    return errors


def _sum_up(run: Run) -> None:
    tokens = run.replies.tokens()
    log.info(
        "%s: %d prompt tokens, %d completion tokens", run.completions.path, tokens.prompt, tokens.completion
    )
    lines = [outline.line for outline in run.replies.outlines.values()]
    for advice in advice_on_cut_replies(lines, run.record.sampling or Sampling()):
        log.warning("%s", advice)
