"""Counts what a build would ask of a model, without asking."""

from collections import Counter
from dataclasses import dataclass, field

from multi_lcb.authoring.replies import SavedReplies
from multi_lcb.authoring.settings import Authoring
from multi_lcb.model.task import Messages
from multi_lcb.support.wording import counted

_BYTES_A_TOKEN = 3.5


@dataclass
class RequestEstimate:
    """The first request of each conversation. Tokenisers differ, so the tokens are approximate."""

    missing: Counter[str] = field(default_factory=Counter)
    """How many tasks no reference solves, by language."""
    generators: int = 0
    """How many tasks lack a validator or a generator of inputs."""
    brute_forces: int = 0
    """How many tasks have references from one source, and no brute force to check them."""
    requests: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0

    def add(self, messages: Messages, reply_bytes: int, replies: SavedReplies) -> bool:
        """Count a request, unless its reply is saved. Return whether it was counted."""
        if replies.has(messages):
            return False
        prompt_bytes = sum(len(message["content"].encode()) for message in messages)
        self.requests += 1
        self.prompt_tokens += round(prompt_bytes / _BYTES_A_TOKEN)
        self.reply_tokens += round(reply_bytes / _BYTES_A_TOKEN)
        return True

    def __add__(self, other: "RequestEstimate") -> "RequestEstimate":
        return RequestEstimate(
            missing=self.missing + other.missing,
            generators=self.generators + other.generators,
            brute_forces=self.brute_forces + other.brute_forces,
            requests=self.requests + other.requests,
            prompt_tokens=self.prompt_tokens + other.prompt_tokens,
            reply_tokens=self.reply_tokens + other.reply_tokens,
        )

    def fits(self, settings: Authoring) -> bool:
        """Tell whether the budget covers the first requests. Repairs and thinking come on top."""
        tokens = self.prompt_tokens + self.reply_tokens
        return self.requests <= settings.max_requests and tokens <= settings.max_tokens

    def describe(self, settings: Authoring) -> list[str]:
        """Return the lines that tell a user what is missing, what it costs, and what the budget is."""
        lines = [f"{language:<12}{tasks:>6} missing" for language, tasks in self.missing.items()]
        if self.generators:
            lines.append(f"{'generators':<12}{self.generators:>6} missing, with their validators")
        if self.brute_forces:
            lines.append(f"{'brute forces':<12}{self.brute_forces:>6} missing")
        with_repairs = self.requests * (1 + settings.repairs)
        with_thinking = self.requests * settings.max_reply_tokens
        return [
            *lines,
            f"{counted(self.requests, 'request')}, and up to {with_repairs:,} with repairs",
            f"about {self.prompt_tokens} prompt tokens and {self.reply_tokens} reply tokens, "
            f"without repairs. A model that thinks may use up to {with_thinking} for its replies.",
            f"the budget is {settings.max_requests} requests and {settings.max_tokens} tokens",
        ]
