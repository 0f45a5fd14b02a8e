"""`generate` and `eval`: ask a model for every chosen task, language and sample."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from queue import SimpleQueue

from multi_lcb.errors import InputError
from multi_lcb.evaluate.asking.client import ChatClient
from multi_lcb.evaluate.attempts import Attempt
from multi_lcb.evaluate.questions import Questions
from multi_lcb.evaluate.runs import judging
from multi_lcb.evaluate.runs.asker import Asker, Request
from multi_lcb.evaluate.runs.folder import Run, writing
from multi_lcb.evaluate.selection import Selection, count_and_dates
from multi_lcb.files import sha256_json
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.runs import PromptUsed, RunRecord, Tokens
from multi_lcb.model.verdicts import Mark, Verdict
from multi_lcb.progress import track
from multi_lcb.store import runs
from multi_lcb.wording import counted

log = logging.getLogger(__name__)

_SECONDS_FOR_A_REFUSAL = 5


@dataclass(frozen=True)
class Plan:
    """What to ask."""

    questions: Questions
    selection: Selection
    runtimes: Sequence[Runtime]
    samples: int = 1
    template: Path | None = None
    languages_named: bool = True
    """False where `runtimes` are only the default."""

    def requests(self) -> list[Request]:
        """A task's requests are together, so that its programs arrive together and share its tests."""
        chosen = self.selection.choose(self.questions)
        messages = {r.name: self.questions.messages(chosen, r, self.template) for r in self.runtimes}
        requests = [
            Request(task, runtime, sample, messages[runtime.name][task.question_id])
            for task in chosen
            for runtime in self.runtimes
            for sample in range(self.samples)
        ]
        log.info("%s (%s)", count_and_dates(chosen), self.selection)
        log.info(
            "%s x %s: %s",
            counted(len(self.runtimes), "language"),
            counted(self.samples, "sample"),
            counted(len(requests), "request"),
        )
        return requests


def generate(
    plan: Plan, client: ChatClient, out: Path, concurrency: int, settings: JudgeSettings | None = None
) -> int:
    """Ask for what `out` lacks and, given `settings`, judge meanwhile. Returns the exit status."""
    plan = _in_the_runs_languages(plan, out)
    requests = plan.requests()
    if plan.samples > 1 and "seed" in client.sampling.extra_body:
        log.warning("every sample is sent the same seed, so they may all be the same")
    with writing(out) as run:
        if (out / runs.COMPLETIONS).exists() and not run.generated:
            raise InputError(f"{out / runs.COMPLETIONS} was not written by this runner: give another --out")
        run.begin(_record(plan, client, requests, settings))
        ready, pending = _split(run, requests)
        run.note(generated=True, expected=len(requests), finished=False if pending else run.record.finished)
        events: judging.Events = SimpleQueue()
        with Asker(client, pending, run.completions, events.put, concurrency) as asker:
            if settings:
                asker.raise_if_refused(_SECONDS_FOR_A_REFUSAL)  # before toolchains take minutes to install
                to_come = [request.key for request in pending]
                judging.judge_attempts(run, plan.questions, settings, ready, to_come, events)
            else:
                for _ in track(_arrivals(events, len(pending)), "generating", len(pending)):
                    pass
        order = [request.key for request in requests]
        run.completions.tidy(order)
        errors = _sum_up(run)
        if settings:
            return judging.finish(run, order)
        judging.warn_of_errors(errors)
        return 1 if errors else 0


def _in_the_runs_languages(plan: Plan, out: Path) -> Plan:
    """By default a run has its dataset's languages. It keeps them when the dataset gains another."""
    chosen = runs.read_record(out).selection if runs.is_run(out) else None
    if plan.languages_named or chosen is None:
        return plan
    kept = [runtime for runtime in plan.runtimes if runtime.name in chosen.languages]
    return replace(plan, runtimes=kept) if len(kept) == len(chosen.languages) else plan


def _record(
    plan: Plan, client: ChatClient, requests: list[Request], settings: JudgeSettings | None
) -> RunRecord:
    prompts = {str(request.key): sha256_json(request.messages) for request in requests if not request.sample}
    return RunRecord(
        model=client.model,
        dataset=plan.questions.origin,
        sampling=client.sampling,
        samples=plan.samples,
        selection=plan.selection.record(runtime.name for runtime in plan.runtimes),
        prompt=PromptUsed(plan.template.name if plan.template else None, sha256_json(prompts)),
        limits=settings.limits if settings else None,
    )


def _split(run: Run, requests: list[Request]) -> tuple[list[Attempt], list[Request]]:
    """The attempts of the saved replies, and the requests to send: those that failed before go last."""
    ready, fresh, failed = [], [], []
    for request in requests:
        line = run.completions.get(request.key)
        if line is None:
            fresh.append(request)
        elif line.error:
            failed.append(request)
        else:
            ready.append(request.attempt(line))
    if ready:
        log.info("%s already in %s", counted(len(ready), "completion"), run.completions.path)
    return ready, fresh + failed


def _arrivals(events: judging.Events, count: int) -> Iterator[object]:
    for _ in range(count):
        event = events.get()
        if isinstance(event, Exception):
            raise event
        yield event


def _sum_up(run: Run) -> judging.Errors:
    """Record the token counts, and return the failed requests by cause."""
    prompt = completion = cut = 0
    errors: judging.Errors = {}
    for line in run.completions.rows():
        prompt += line.prompt_tokens or 0
        completion += line.completion_tokens or 0
        cut += line.finish_reason == "length"
        if line.error:
            errors.setdefault(Mark(Verdict.MODEL_ERROR, line.error), []).append(line.key)
    run.note(tokens=Tokens(prompt, completion))
    log.info("%s: %d prompt tokens, %d completion tokens", run.completions.path, prompt, completion)
    if cut:
        log.warning("%d of %d replies reached the token limit (--max-tokens)", cut, len(run.completions))
    return errors
