"""What either reader has made of a statement."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from multi_lcb.validators.constraints import Constraints
from multi_lcb.validators.constraints.terms import Scope
from multi_lcb.validators.constraints.values import Check


@dataclass(frozen=True)
class Statement:
    constraints: Constraints
    prose: str
    """The description and the Input section's sentences, without examples."""
    scope: Scope
    read_line: Callable[[str], list[Check]]
    """Raises UnreadableError."""
    examples: Sequence[Sequence[Any]]
