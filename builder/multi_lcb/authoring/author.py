"""The loop that asks a model, checks its reply and asks for a repair."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

from multi_lcb.asking.client import ChatClient, ModelError, Reply
from multi_lcb.authoring.budget import Budget, Spent
from multi_lcb.authoring.estimate import RequestEstimate
from multi_lcb.authoring.replies import SavedReplies
from multi_lcb.authoring.settings import Authoring
from multi_lcb.model.task import Message, Messages
from multi_lcb.support.progress import map_in_threads
from multi_lcb.support.wording import counted

Item = TypeVar("Item")
T = TypeVar("T")

log = logging.getLogger(__name__)

_EMPTY_REPLY: Message = {"role": "assistant", "content": "(no answer)"}


@dataclass(frozen=True)
class Draft(Generic[T]):
    """What a check made of one reply."""

    result: T | None = None
    """None if the reply cannot be used."""
    fault: str | None = None
    """What the model is asked to repair. Without a fault the conversation ends, with or without a result."""


class Author:
    """A model that one stage asks within the budget. Threads may use it at once."""

    def __init__(self, settings: Authoring, replies_folder: Path, spent: Spent) -> None:
        self.settings = settings
        self._replies = SavedReplies(settings, replies_folder)
        self._client = ChatClient(
            settings.base_url or "",
            settings.model or "",
            self._replies.sampling,
            token_limit_field=settings.token_limit_field,
        )
        self._budget = Budget(settings, spent)
        self._spent = spent
        self._spent_before = replace(spent)
        self._cut_off = 0
        """How many conversations ended without a result, on a reply that reached the token limit."""

    def write(
        self, request: Messages, check: Callable[[Reply], Draft[T]], repair_order: str
    ) -> Draft[T] | None:
        """Ask, and send each fault back with `repair_order`, until a draft has none or the repairs run out.

        Return the last draft that has a result, or else the last draft.
        Return None if a request got no reply: the budget was spent, or the endpoint failed.
        """
        messages = list(request)
        # A fault's text can hold a temporary path, so a reply is saved under the messages without the faults.
        saved_as = list(request)
        old_request: Messages | None = request
        drafts: list[Draft[T]] = []
        for _ in range(1 + self.settings.repairs):
            reply = self._replies.get(saved_as) or self._send(messages, saved_as)
            if reply is None:
                self._spent.unanswered += 1
                return None
            draft = check(reply)
            drafts.append(draft)
            if not draft.fault:
                break
            answer: Message = {"role": "assistant", "content": reply.text or ""}
            # A model that thinks up to its limit leaves no text, and many endpoints refuse an empty message.
            sent = answer if answer["content"].strip() else _EMPTY_REPLY
            messages = [*messages, sent, {"role": "user", "content": f"{draft.fault}\n\n{repair_order}"}]
            saved_as = [*saved_as, answer]
            if old_request:
                old_request = self._replies.adopt_old_repair(
                    [*old_request, answer], draft.fault, repair_order, saved_as
                )
        usable = [draft for draft in drafts if draft.result is not None]
        if not usable and reply and reply.truncated:
            self._cut_off += 1
        return (usable or drafts)[-1]

    def map(
        self,
        work: Callable[[Item], T],
        items: Sequence[Item],
        label: str,
        name_of: Callable[[Item], str],
        estimate: RequestEstimate | None = None,
    ) -> list[T]:
        """Run `work`, which holds conversations, on `concurrency` items at once. Earlier items start first.

        The `estimate` is logged before the first request.
        Afterwards nothing more is sent, also after an error or Ctrl-C. A reply in flight is still saved.
        """
        if estimate and estimate.requests:
            log.info("%s will ask %s:", label, self.settings.model)
            for line in estimate.describe(self.settings):
                log.info("  %s", line)
        try:
            return map_in_threads(work, items, self.settings.concurrency, label, name_of)
        finally:
            self._client.pacer.stop()

    def report(self, stage: str, outcome: str) -> None:
        """Log what the stage has achieved and what it cost, and warn if a limit held it back."""
        requests = self._spent.requests - self._spent_before.requests
        tokens = self._spent.tokens - self._spent_before.tokens
        log.info("%s: %s, with %s and %d tokens", stage, outcome, counted(requests, "request"), tokens)
        if self._budget.refused:
            log.warning(
                "%s: the budget is spent, and %d requests were not sent. "
                "Raise max_requests or max_tokens, and build again. Saved replies cost nothing.",
                stage,
                self._budget.refused,
            )
        if self._cut_off:
            log.warning(
                "%s: %s failed because the reply was cut off at %d tokens. "
                "Raise max_reply_tokens: a model that thinks needs more.",
                stage,
                counted(self._cut_off, "attempt"),
                self.settings.max_reply_tokens,
            )

    def _send(self, messages: Messages, saved_as: Messages) -> Reply | None:
        reserved = self._budget.reserve(messages)
        if reserved is None:
            return None
        reply = None
        try:
            reply = self._client.complete(messages)
        except ModelError as error:
            log.warning("the model gave no reply: %s", error)
            return None
        finally:
            self._budget.charge(reserved, reply)
        self._replies.keep(saved_as, reply)
        return reply
