"""Sizes, values and shapes for code that builds one task's inputs by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Literal, TypeVar

from multi_lcb.generators.drawing.dice import Dice, LoopingDice
from multi_lcb.generators.drawing.graphs import Edge, parents, renumbered
from multi_lcb.generators.drawing.recipes import LARGEST

T = TypeVar("T")
Spread = Literal["low", "whole", "top"]

_SMALL_DRAWS = 240
_SMALL_SIZES = (1, 4, 8, 2, 12, 6, 3, 24, 5, 10, 120)
_SHAPES = ("random", "path", "random", "star", "binary", "caterpillar", "broom")
_KINDS: dict[Spread, str] = {"whole": "random", "low": "ties", "top": "overflow"}
_NARROW = 3


@dataclass(frozen=True)
class Draw:
    """The style of one input, and its source of chance."""

    kind: str
    dice: Dice
    size: int
    spread: Spread
    """The part of a range that numbers and letters come from."""
    shape: str
    """The shape of trees."""
    divisor: int = 1
    """What the largest sizes are divided by."""

    @property
    def large(self) -> bool:
        return self.size == LARGEST

    @property
    def _is_largest(self) -> bool:
        return self.large and self.divisor == 1

    def length(self, low: int, high: int) -> int:
        if self.large:
            return max(low, high // self.divisor)
        return min(high, low + self.dice.between(self.size // 2, self.size - 1))

    def number(self, low: int, high: int) -> int:
        if self.spread == "low":
            high = min(high, low + _NARROW)
        elif self.spread == "top":
            low = max(low, high - _NARROW)
        return self.dice.between(low, high)

    def numbers(self, count: int, low: int, high: int) -> list[int]:
        return [self.number(low, high) for _ in range(count)]

    def letters(self, count: int, alphabet: str) -> str:
        return "".join(alphabet[place] for place in self.numbers(count, 0, len(alphabet) - 1))

    def order(self, items: Sequence[T]) -> list[T]:
        """Shuffle the items. The largest inputs keep their order, so that they compress."""
        return list(items) if self._is_largest else self.dice.shuffled(items)

    def tree(self, count: int) -> list[Edge]:
        """Return a tree on the vertices from 0. Each edge is a parent and its child, parents first."""
        edges = list(zip(parents(count, self.shape, self.dice), range(1, count), strict=True))
        if self._is_largest:
            return edges
        return renumbered(edges, count, self.dice, keep_root=True)


def small_draws(seed: str) -> Iterator[Draw]:
    dice = Dice(seed)
    styles = zip(cycle(_SMALL_SIZES), cycle(_KINDS), cycle(_SHAPES))
    for size, spread, shape in islice(styles, _SMALL_DRAWS):
        yield Draw(_KINDS[spread] if size > 1 else "boundary", dice, size, spread, shape)


def large_draws(seed: str) -> Iterator[Draw]:
    yield Draw("ties", LoopingDice(f"{seed} 1"), LARGEST, "low", "path")
    yield Draw("random", Dice(f"{seed} 2"), LARGEST, "whole", "random", divisor=10)
    yield Draw("largest values", LoopingDice(f"{seed} 3"), LARGEST, "top", "star")
    yield Draw("random", LoopingDice(f"{seed} 4"), LARGEST, "whole", "broom")
    yield Draw("ties", Dice(f"{seed} 5"), LARGEST, "low", "caterpillar", divisor=10)
