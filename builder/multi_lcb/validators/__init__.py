"""A validator takes a test's input, and gives a reason why it is invalid, or None. A task may have many."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Input:
    text: str
    values: Sequence[Any] = ()
    """The same as typed values, where the task's format is known. They spare each validator the parsing."""


Validator = Callable[[Input], str | None]


def first_objection(validators: Sequence[Validator], given: Input) -> str | None:
    return next(filter(None, (validator(given) for validator in validators)), None)
