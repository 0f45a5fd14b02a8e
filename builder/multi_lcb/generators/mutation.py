"""Small changes to the examples, which keep much of whatever made their answers interesting."""

import copy
from collections.abc import Iterator, Sequence
from typing import Any

from multi_lcb.generators.drawing.dice import Dice

_MOST_CHANGES = 3


def mutated(example: Sequence[Any], dice: Dice) -> list[Any]:
    """It has yet to pass the checks."""
    arguments = copy.deepcopy(list(example))
    for _ in range(dice.between(1, _MOST_CHANGES)):
        if dice.by_chance(4):
            arguments = _resized(arguments, dice)
        else:
            place = dice.below(len(arguments))
            arguments[place] = _changed(arguments[place], list(_atoms(arguments[place])), dice)
    return arguments


def _atoms(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for item in value:
            yield from _atoms(item)
    elif isinstance(value, str):
        yield from value
    else:
        yield value


def _changed(value: Any, atoms: list[Any], dice: Dice) -> Any:
    if isinstance(value, int):
        return dice.one_of((value - 1, value + 1, value + 1, value * 2, value // 2, dice.one_of(atoms)))
    if not value:
        return value
    items = list(value)
    one, other = dice.below(len(items)), dice.below(len(items))
    if dice.by_chance(4):
        items[one], items[other] = items[other], items[one]
    elif isinstance(value, str):
        items[one] = dice.one_of(atoms)
    elif dice.by_chance(4):
        items[one] = copy.deepcopy(items[other])
    else:
        items[one] = _changed(items[one], atoms, dice)
    return "".join(items) if isinstance(value, str) else items


def _resized(arguments: list[Any], dice: Dice) -> list[Any]:
    """Drop or repeat one position in every list of some length, and count it in the numbers that say so."""
    lengths = [len(value) for value in arguments if isinstance(value, list | str) and value]
    if not lengths:
        return arguments
    length = dice.one_of(lengths)
    place, times = dice.below(length), dice.one_of((0, 2))

    def resize(value: Any) -> Any:
        if isinstance(value, int):
            return value + times - 1 if value == length else value
        if len(value) != length:
            return value
        return value[:place] + value[place : place + 1] * times + value[place + 1 :]

    return [resize(value) for value in arguments]
