"""`generate` and `eval`: ask a model for every chosen task, language and sample."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from multi_lcb.errors import InputError
from multi_lcb.evaluate.asking.asker import Asker, Request
from multi_lcb.evaluate.asking.client import ChatClient
from multi_lcb.evaluate.attempts import Program
from multi_lcb.evaluate.questions import Questions
from multi_lcb.evaluate.runs import folder as runs
from multi_lcb.evaluate.runs import judging as grading
from multi_lcb.evaluate.runs.journal import key_of
from multi_lcb.evaluate.selection import Selection, count_and_dates
from multi_lcb.files import sha256_json
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.verdicts import Verdict
from multi_lcb.progress import track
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

    def requests(self) -> list[Request]:
        """A task's requests are together, so that its programs arrive together and share its tests."""
        chosen = self.selection.choose(self.questions)
        messages = {r.name: self.questions.messages(chosen, r, self.template) for r in self.runtimes}
        requests = [
            Request(question, runtime, sample, messages[runtime.name][question.question_id])
            for question in chosen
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
    plan: Plan, client: ChatClient, out: Path, concurrency: int, judging: JudgeSettings | None = None
) -> int:
    """Ask for what `out` lacks and, given `judging`, judge meanwhile. Returns the exit status."""
    requests = plan.requests()
    if plan.samples > 1 and "seed" in client.sampling.extra_body:
        log.warning("every sample is sent the same seed, so they may all be the same")
    with runs.writing(out) as run:
        if (out / runs.COMPLETIONS).exists() and not run.generated:
            raise InputError(f"{out / runs.COMPLETIONS} was not written by this runner: give another --out")
        run.settle(_settings(plan, client, requests) | (grading.limits_of(judging) if judging else {}))
        ready, pending = _split(run, requests)
        to_judge = grading.still_to_judge(run, ready) if judging else []
        run.note(generated=True, expected=len(requests))
        if pending or to_judge:
            run.note(finished=False)
        events: grading.Events = SimpleQueue()
        with Asker(client, pending, run.completions, events.put, concurrency) as asker:
            if judging:
                asker.raise_if_refused(_SECONDS_FOR_A_REFUSAL)  # before toolchains take minutes to install
                languages = [runtime.name for runtime in plan.runtimes]
                grading.grade(run, plan.questions, judging, languages, to_judge, events, len(pending))
            else:
                for _ in track(_arrivals(events, len(pending)), "generating", len(pending)):
                    pass
        order = [request.key for request in requests]
        run.completions.tidy(order)
        errors = _sum_up(run)
        if judging:
            return grading.finish(run, order)
        grading.warn_of_errors(errors)
        return 1 if errors else 0


def _settings(plan: Plan, client: ChatClient, requests: list[Request]) -> dict[str, Any]:
    prompts = {str(request.key): sha256_json(request.messages) for request in requests if not request.sample}
    return {
        "model": client.model,
        "dataset": plan.questions.record(),
        "sampling": asdict(client.sampling),
        "samples": plan.samples,
        "selection": {"languages": sorted(r.name for r in plan.runtimes), **plan.selection.record()},
        "prompt": {"template": plan.template and plan.template.name, "sha256": sha256_json(prompts)},
    }


def _split(run: runs.Run, requests: list[Request]) -> tuple[list[Program], list[Request]]:
    """The programs of the saved replies, and the requests to send: those that failed before go last."""
    ready, fresh, failed = [], [], []
    for request in requests:
        row = run.completions.get(request.key)
        if row is None:
            fresh.append(request)
        elif row.get("error"):
            failed.append(request)
        else:
            ready.append(request.program(row))
    if ready:
        log.info("%s already in %s", counted(len(ready), "completion"), run.completions.path)
    return ready, fresh + failed


def _arrivals(events: grading.Events, count: int) -> Iterator[object]:
    for _ in range(count):
        event = events.get()
        if isinstance(event, Exception):
            raise event
        yield event


def _sum_up(run: runs.Run) -> dict[tuple[str, str], list[str]]:
    """Record the token counts, and return the failed requests by cause."""
    tokens = {"prompt": 0, "completion": 0}
    errors: dict[tuple[str, str], list[str]] = {}
    cut = 0
    for row in run.completions.rows():
        for kind in tokens:
            tokens[kind] += row.get(f"{kind}_tokens") or 0
        cut += row.get("finish_reason") == "length"
        if row.get("error"):
            errors.setdefault((Verdict.MODEL_ERROR, row["error"]), []).append(str(key_of(row)))
    run.note(tokens=tokens)
    log.info("%s: %d prompt tokens, %d completion tokens", run.completions.path, *tokens.values())
    if cut:
        log.warning("%d of %d replies reached the token limit (--max-tokens)", cut, len(run.completions))
    return errors
