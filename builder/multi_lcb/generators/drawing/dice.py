"""The only source of chance, and a stand-in that goes through every outcome in turn."""

import math
import random
from collections.abc import Sequence
from itertools import cycle
from typing import TypeVar

T = TypeVar("T")

_FINE_ENOUGH = 1 << 32
TILE = 2999
"""How many items a large input has before it repeats them."""


class Dice:
    """Built on `random()` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def below(self, bound: int) -> int:
        if bound < _FINE_ENOUGH:
            return int(self._random() * bound)
        return (int(self._random() * 2**53) << 32 | int(self._random() * 2**32)) % bound

    def many(self, bound: int, count: int) -> list[int]:
        if bound >= _FINE_ENOUGH:
            return [self.below(bound) for _ in range(count)]
        draw = self._random
        return [int(draw() * bound) for _ in range(count)]

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def by_chance(self, one_in: int) -> bool:
        """For a choice of style, which an exhaustive search need not go through."""
        return not self.below(one_in)

    def one_of(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def different(self, bound: int, count: int) -> list[int]:
        """That many different numbers below `bound`, ascending."""
        gaps = sorted(self.many(bound - count + 1, count))
        return [gap + place for place, gap in enumerate(gaps)]


class LoopingDice(Dice):
    """Repeats its outcomes after a while, so that a large input compresses well."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self._random = cycle([self._random() for _ in range(TILE)]).__next__


class TooManyError(Exception):
    """There are more outcomes than are worth going through."""


class Odometer(Dice):
    """After each input, `advance` moves to the next sequence of outcomes."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._outcomes: list[int] = []
        self._bounds: list[int] = []

    def below(self, bound: int) -> int:
        self._bounds.append(bound)
        if math.prod(self._bounds) > self._most:
            raise TooManyError
        if len(self._outcomes) < len(self._bounds):
            self._outcomes.append(0)
        return self._outcomes[len(self._bounds) - 1]

    def many(self, bound: int, count: int) -> list[int]:
        return [self.below(bound) for _ in range(count)] if bound > 1 else [0] * count

    def shuffled(self, items: Sequence[T]) -> list[T]:
        rest = list(items)
        return [rest.pop(self.below(len(rest))) for _ in items]

    def by_chance(self, one_in: int) -> bool:
        return True

    def advance(self) -> bool:
        while self._outcomes and self._outcomes[-1] + 1 >= self._bounds[len(self._outcomes) - 1]:
            self._outcomes.pop()
        self._bounds = []
        if self._outcomes:
            self._outcomes[-1] += 1
        return bool(self._outcomes)
