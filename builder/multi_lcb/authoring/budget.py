"""Keeps a command's requests within `max_requests` and `max_tokens`."""

import threading
from dataclasses import dataclass

from multi_lcb.asking.client import Reply
from multi_lcb.authoring.settings import Authoring
from multi_lcb.model.task import Messages

_TOKENS_A_MESSAGE = 16


@dataclass
class Spent:
    """What a command has used of its budget. All the stages that it runs share one record."""

    requests: int = 0
    tokens: int = 0
    longest_reply: int = 0
    """In tokens. Some endpoints do not hold a model's thinking to the token limit."""
    unanswered: int = 0
    """The requests that did not fit the budget, or that the endpoint failed."""


class Budget:
    """Allows a request only if its worst case fits in what is left. Threads may use it at once."""

    def __init__(self, settings: Authoring, spent: Spent) -> None:
        self._settings = settings
        self._spent = spent
        self._changed = threading.Condition()
        self._reserved = 0
        self.refused = 0
        """How many requests did not fit."""

    def reserve(self, messages: Messages) -> int | None:
        """Set aside the most tokens that a request can cost, and return them. None if they do not fit."""
        # A token is at least one byte.
        prompt = sum(len(message["content"].encode()) + _TOKENS_A_MESSAGE for message in messages)

        def worst_case() -> int:
            return prompt + max(self._settings.max_reply_tokens, self._spent.longest_reply)

        def fits() -> bool:
            return self._spent.tokens + self._reserved + worst_case() <= self._settings.max_tokens

        with self._changed:
            # A request in flight usually costs less than it reserved, which can make room for this one.
            self._changed.wait_for(lambda: fits() or not self._reserved)
            if self._spent.requests >= self._settings.max_requests or not fits():
                self.refused += 1
                return None
            self._spent.requests += 1
            self._reserved += worst_case()
            return worst_case()

    def charge(self, reserved: int, reply: Reply | None) -> None:
        """Replace a reservation with the real cost. Without token counts, all of it is charged."""
        with self._changed:
            self._reserved -= reserved
            if reply and reply.prompt_tokens is not None and reply.completion_tokens is not None:
                self._spent.tokens += reply.prompt_tokens + reply.completion_tokens
                self._spent.longest_reply = max(self._spent.longest_reply, reply.completion_tokens)
            else:
                self._spent.tokens += reserved
            self._changed.notify_all()
