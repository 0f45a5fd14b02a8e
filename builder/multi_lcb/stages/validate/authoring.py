"""Has a model write the references that are missing: it translates a passing one, or solves the task."""

import logging
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from multi_lcb import progress
from multi_lcb.evaluate.asking.client import ChatClient, ModelError, Reply
from multi_lcb.evaluate.asking.extraction import extract_code
from multi_lcb.evaluate.asking.prompts import build_messages
from multi_lcb.judge.cache import RecordCache
from multi_lcb.judge.engine import Engine
from multi_lcb.model.runs import Sampling
from multi_lcb.model.task import Messages
from multi_lcb.model.verdicts import Judgement, Verdict
from multi_lcb.resources import cache_folder
from multi_lcb.stages.references.stage import Reference, style_of
from multi_lcb.stages.settings import Authoring
from multi_lcb.stages.validate.evidence import Cell, Evidence, judgement_of, solved

log = logging.getLogger(__name__)

_TASKS_AT_ONCE = 8
_TOKENS_A_MESSAGE = 16


class _BudgetedModel:
    """Sends a request only if its worst case fits in what is left. A cached reply costs nothing."""

    def __init__(self, settings: Authoring) -> None:
        self._settings = settings
        self._client = ChatClient(
            settings.base_url or "", settings.model or "", Sampling(max_tokens=settings.max_reply_tokens)
        )
        self._replies = RecordCache(cache_folder() / "replies")
        self._settled = threading.Condition()
        self._reserved = 0
        self.requests = self.tokens = self.refused = 0
        self.stopped = False

    def ask(self, messages: Messages) -> Reply | None:
        key = [self._settings.model, self._client.sampling.body(), messages]
        if cached := self._replies.get(key, Reply):
            return cached
        # A token is at least one byte.
        prompt = sum(len(message["content"].encode()) + _TOKENS_A_MESSAGE for message in messages)
        cost = worst = prompt + self._settings.max_reply_tokens
        if not self._reserve(worst):
            return None
        try:
            reply = self._client.complete(messages)
            if reply.prompt_tokens is not None and reply.completion_tokens is not None:
                cost = reply.prompt_tokens + reply.completion_tokens
        except ModelError as error:
            log.warning("authoring: %s", error)
            return None
        finally:
            with self._settled:
                self._reserved -= worst
                self.tokens += cost
                self._settled.notify_all()
        self._replies.put(key, reply)
        return reply

    def _reserve(self, tokens: int) -> bool:
        def fits() -> bool:
            return self.tokens + self._reserved + tokens <= self._settings.max_tokens

        with self._settled:
            self._settled.wait_for(lambda: fits() or not self._reserved)
            if self.stopped or self.requests >= self._settings.max_requests or not fits():
                self.refused += 1
                return False
            self.requests += 1
            self._reserved += tokens
            return True


class Author:
    def __init__(self, settings: Authoring, engine: Engine) -> None:
        self._settings = settings
        self._engine = engine
        self._model = _BudgetedModel(settings)

    def fill_gaps(self, tasks: Sequence[Sequence[Cell]], evidence: dict[Cell, Evidence]) -> None:
        """Turn rows of the evidence to `solved` where a model-written program passes."""

        def fill(cells: Sequence[Cell]) -> None:
            self._fill(cells, evidence)

        gradable = [cells for cells in tasks if cells[0].task.gradable]
        threads = ThreadPoolExecutor(_TASKS_AT_ONCE)
        try:
            for _ in progress.track(threads.map(fill, gradable), "authoring", len(gradable)):
                pass
        finally:
            self._model.stopped = True
            threads.shutdown(wait=False, cancel_futures=True)
        log.info("authoring: %d requests, %d tokens", self._model.requests, self._model.tokens)
        if self._model.refused:
            log.warning("authoring: the budget is spent, and %d requests were not sent", self._model.refused)

    def _fill(self, cells: Sequence[Cell], evidence: dict[Cell, Evidence]) -> None:
        passed = {evidence[cell].row.reference_sha256 for cell in cells}
        original = next((each for cell in cells for each in cell.references if each.sha256 in passed), None)
        for cell in cells:
            if evidence[cell].row.status == "solved":
                continue
            if written := self._write(cell, original):
                evidence[cell] = replace(evidence[cell], row=solved(*written))
                original = original or written[0]
            elif original is None:
                return  # it cannot solve the task, and other languages would spend the budget alike

    def _write(self, cell: Cell, original: Reference | None) -> tuple[Reference, Judgement] | None:
        task, runtime = cell.task, cell.runtime
        messages = build_messages(task, runtime)
        source = f"translated from {original.source}" if original else "model-written"
        if original:
            other = self._engine.rules.toolchains.runtimes.get(original.language)
            messages[-1]["content"] += (
                f"\n\nThis {other.title} solution is correct. Translate it into a whole "
                f"{runtime.title} program for standard input.\n\n```{other.fence}\n{original.code}\n```"
            )
        for _ in range(1 + self._settings.repairs):
            if (reply := self._model.ask(messages)) is None:
                return None
            code = extract_code(reply.text, runtime, reply.truncated)
            if isinstance(code, Verdict):
                complaint: str | None = "The reply holds no complete code block."
            else:
                style = style_of(code, task, runtime)
                reference = Reference(
                    task.question_id, runtime.name, source, code, style, self._settings.model
                )
                judgement = judgement_of(
                    reference, task, self._engine.submit(cell.job_for(reference)).result()
                )
                if judgement.passed:
                    return reference, judgement
                complaint = _complaint(judgement)
            if complaint is None:
                return None
            repair = f"{complaint}\n\nReply with the whole corrected program in one code block."
            messages = [*messages, {"role": "assistant", "content": reply.text or ""}]
            messages.append({"role": "user", "content": repair})
        return None


def _complaint(judgement: Judgement) -> str | None:
    """None for a hidden test: nothing of one, not even the error that it caused, goes into a prompt."""
    failure = judgement.failure
    if failure is None:
        return f"It does not compile:\n{judgement.detail}"
    if not failure.public:
        return None
    return (
        f"On a sample, the verdict is {judgement.verdict}. {judgement.detail}\n"
        f"Input:\n{failure.input}\nExpected:\n{failure.expected}\nPrinted:\n{failure.actual}"
    )
