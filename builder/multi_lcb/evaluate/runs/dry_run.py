"""`--dry-run`: counts what `generate` or `eval` would send. It sends nothing and writes nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

from multi_lcb.evaluate.runs.agenda import Agenda, Subject
from multi_lcb.evaluate.runs.changes import asks_the_same
from multi_lcb.evaluate.runs.folder import reading
from multi_lcb.evaluate.runs.growth import continuing
from multi_lcb.evaluate.runs.plan import Plan, Request
from multi_lcb.evaluate.runs.rules import Judging
from multi_lcb.support.wording import counted

# About what a tokenizer makes one token of: a word or a part of a long one, a digit, signs, or line breaks.
_TOKEN = re.compile(r" ?[A-Za-z]{1,10}| ?[!-/:-@\[-`{-~]{1,2}\n*|\s+|.")
_TOKENS_AROUND_A_MESSAGE = 5


@dataclass(frozen=True)
class Cost:
    requests: int
    prompt_tokens: int
    """An estimate, since only the endpoint has the model's tokenizer."""
    answered: int
    """How many more requests the run already has replies to."""

    @classmethod
    def of(cls, pending: Sequence[Request], answered: int) -> Self:
        tokens = sum(estimate_tokens(message["content"]) for each in pending for message in each.messages)
        return cls(len(pending), tokens, answered)

    def __str__(self) -> str:
        tokens = counted(self.prompt_tokens, "prompt token")
        said = f"{counted(self.requests, 'request')} to send, with about {tokens}."
        if self.answered:
            said += f" The run has the replies to {self.answered:,} more."
        return said


def count_requests(plan: Plan, subject: Subject, out: Path, how: Judging | None = None) -> Cost:
    """Count what is left to ask. A command that the run would refuse is refused here too."""
    run = reading(out)
    plan = continuing(run, plan)
    agenda = Agenda.of(run, plan, plan.requests(), subject, how)
    # Problems that were read without running their programs have another digest, though nothing has changed.
    if run.saved and (agenda.move.leaving or not asks_the_same(run.record.dataset, plan.questions.origin)):
        agenda.tell()
    return Cost.of(agenda.pending, len(agenda.answered))


@lru_cache(maxsize=64)  # a prompt's samples follow each other
def estimate_tokens(message: str) -> int:
    return len(_TOKEN.findall(message)) + _TOKENS_AROUND_A_MESSAGE
