"""The inputs that a benchmark offers for a task's generated tests."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Candidate:
    kind: str
    large: bool
    """It has the largest sizes, or a tenth of them. Any other may still be slow, by a large value."""
    text: str


@dataclass(frozen=True)
class InputShape:
    """One shape of large input. What is slow on its reduced input is likely slow on the full one."""

    reduced: Candidate
    make_full: Callable[[], Candidate | None]


@dataclass(frozen=True)
class Candidates:
    """Iterating makes the inputs one by one, the same each time: the small ones first, then the large."""

    why_none: str | None = None
    _make: Callable[[], Iterator[Candidate]] = lambda: iter(())
    shapes: Callable[[], Iterator[InputShape]] = lambda: iter(())
    """Makes the shapes among which the inputs that slow a program down are sought."""

    def __iter__(self) -> Iterator[Candidate]:
        return self._make()
