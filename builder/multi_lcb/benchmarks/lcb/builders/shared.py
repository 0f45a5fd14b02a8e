"""What the builders of several tasks need."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, TypeVar

from multi_lcb.generators.draws import Draw

T = TypeVar("T")

Parts = list[Any]
"""A function's arguments, or the lines of a STDIN task's input. A line is a value or a sequence of values."""

Builder = Callable[[Draw], Parts | None]
"""Returns None where chance did not give a valid input."""

BILLION = 10**9
MOST_ITEMS = 200_000
"""AtCoder's usual bound on a length."""


def as_text(lines: Parts) -> str:
    rows = ([line] if isinstance(line, int | str) else line for line in lines)
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def take_one(items: list[T], draw: Draw) -> T:
    """Remove any one item, in constant time."""
    place = draw.number(0, len(items) - 1)
    items[place], items[-1] = items[-1], items[place]
    return items.pop()


def two_different(count: int, draw: Draw) -> tuple[int, int]:
    """Draw two different numbers from 1 to `count`."""
    first = draw.dice.below(count)
    return first + 1, (first + draw.dice.between(1, count - 1)) % count + 1


def disjoint_boxes(draw: Draw, sides: Sequence[int], most: int) -> list[list[int]]:
    """Place up to `most` boxes in a space with these sides. A box is its least and its greatest corner."""
    taken: set[tuple[int, ...]] = set()
    boxes = []
    longest = 2 if draw.large else max(sides)
    starts = list(product(*(range(0, side, 2 if draw.large else 1) for side in sides)))
    for start in draw.order(starts):
        lengths = [draw.dice.between(1, draw.dice.between(1, longest)) for _ in sides]
        end = [min(low + length, side) for low, length, side in zip(start, lengths, sides, strict=True)]
        cells = set(product(*map(range, start, end)))
        if taken.isdisjoint(cells):
            taken |= cells
            boxes.append([*start, *end])
        if len(boxes) == most:
            break
    return boxes
