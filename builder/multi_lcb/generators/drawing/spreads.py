"""Choose the values that a column is filled from, and arrange them."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, cycle, islice, repeat

from multi_lcb.generators.drawing.dice import TILE, Dice

Domain = Sequence[int]
"""Ascending, without repeats: a range, or the members of an alphabet."""

_MODEST = 100
_POOL = 12
_EDGE = 50
_ODD_ONES = 3
_LOWER_CASE_FIRST = ord("a")


@dataclass(frozen=True)
class DrawContext:
    dice: Dice
    size: int
    sample: Sequence[int]
    """The variable's values in the examples."""
    quoted: Sequence[int]
    """Numbers from the statement, or from what is drawn so far."""
    palettes: dict[tuple[int, ...], Domain] | None = None
    """For characters: those chosen so far, so that the strings of one input have some in common."""


def pool(spread: str, domain: Domain, setting: DrawContext) -> Sequence[int]:
    """The values to choose from. One may be listed twice."""
    dice = setting.dice
    widths = {"lowest": 1, "two": 2, "few": 3, "small": setting.size + 1, "counting": setting.size}
    if spread in widths:
        return window(domain, widths[spread], setting, from_zero=spread != "lowest")
    if spread == "modest":
        return window(domain, _MODEST, setting)
    edge, half = (
        max(min(setting.size // 10, len(domain) // 10, _EDGE), min(3, len(domain) // 2), 1),
        len(domain) // 2,
    )
    parts = {
        "bottom": slice(edge),
        "top": slice(-edge, None),
        "highest": slice(-1, None),
        "middle": slice(half, half + 1),
    }
    if spread in parts:
        return domain[parts[spread]]
    if spread == "nearest":
        return within(domain, domain[0], setting.quoted[0])[-1:] or domain[:1]
    if spread == "ends":
        return [*domain[:2], *domain[-2:], domain[0], domain[-1], *window(domain, 1, setting)]
    if spread == "any size":
        bits = dice.between(1, len(domain).bit_length())
        return window(domain, 1 << bits, setting)
    wanted = _wanted(spread, domain, setting)
    return [value for value in wanted if contains(domain, value)] or domain


def window(domain: Domain, width: int, setting: DrawContext, *, from_zero: bool = True) -> Domain:
    """That many neighbouring values, around zero or the letter a."""
    if not from_zero:
        return domain[:width]
    if setting.palettes is not None:
        if (width, *domain) not in setting.palettes:
            setting.palettes[width, *domain] = _mixed_characters(domain, width, setting)
        return setting.palettes[width, *domain]
    start = _index(domain, 0) - width // 2
    start = max(0, min(start, len(domain) - width))
    return domain[start : start + width]


def contains(domain: Domain, value: int) -> bool:
    return domain[0] <= value <= domain[-1] and domain[_index(domain, value)] == value


def within(domain: Domain, low: int, high: int) -> Domain:
    return domain[_index(domain, low) : _index(domain, high + 1)]


def arranged(pattern: str, values: Sequence[int], count: int, dice: Dice) -> list[int]:
    """`count` of the values, in a pattern."""

    def some(number: int) -> list[int]:
        return list(map(values.__getitem__, dice.many(len(values), number)))

    if pattern == "equal" or len(values) == 1:
        return some(1) * count
    if pattern == "in turn":
        return list(islice(cycle(values[:TILE]), count))
    if pattern == "tiled":
        return list(islice(cycle(some(min(count, TILE))), count))
    if pattern == "periodic":
        return list(islice(cycle(some(dice.between(2, 4))), count))
    if pattern == "runs":
        longest = math.isqrt(count) + 1
        runs = (repeat(value, dice.between(1, longest)) for value in some(count))
        return list(islice(chain.from_iterable(runs), count))
    if pattern == "one odd":
        return dice.shuffled(some(1) * (count - 1) + some(min(count, 1)))
    if pattern == "few odd":
        column = [values[0]] * count
        for place in dice.many(count, min(count, _ODD_ONES)):
            column[place] = values[-1]
        return column
    if pattern == "mirrored":
        half = some((count + 1) // 2)
        return half + half[: count // 2][::-1]
    if pattern != "random" and len(values) >= count:
        return in_order(pattern, list(map(values.__getitem__, dice.different(len(values), count))), dice)
    return some(count) if pattern == "random" else in_order(pattern, some(count), dice)


def in_order(pattern: str, values: list[int], dice: Dice) -> list[int]:
    if pattern in ("ascending", "descending"):
        return sorted(values, reverse=pattern == "descending")
    if pattern in ("equal", "few odd", "tiled") and len(values) > TILE:
        # Whole stretches change places, which compresses better than a shuffle.
        starts = dice.shuffled(range(0, len(values), _MODEST))
        return [value for start in starts for value in values[start : start + _MODEST]]
    if pattern == "peak":
        rising = sorted(values)
        return rising[::2] + rising[1::2][::-1]
    return dice.shuffled(values)


def _index(domain: Domain, value: int) -> int:
    """Where the value is, or would go."""
    if isinstance(domain, range):
        return max(0, min(-((domain.start - value) // domain.step), len(domain)))
    return bisect_left(domain, value)


def _mixed_characters(domain: Domain, width: int, setting: DrawContext) -> Domain:
    """The first letters, or else any few characters: `a` and `b` alone never meet `z`, a vowel or a `*`."""
    if width >= len(domain):
        return domain
    plain = domain[-1] - domain[0] == len(domain) - 1
    if plain and setting.dice.by_chance(2):
        return domain[:width]
    favoured = [value for value in (*setting.sample, *setting.quoted) if contains(domain, value)]
    signs = [value for value in domain if not chr(min(value, _LOWER_CASE_FIRST)).isalnum()]
    chosen: dict[int, None] = {}
    for _ in range(width):
        options = setting.dice.one_of([favoured or domain, signs or domain, domain, domain[:1], domain[-1:]])
        chosen[setting.dice.one_of(options)] = None
    others = (value for value in domain if value not in chosen)
    return sorted([*chosen, *islice(others, width - len(chosen))])


def _wanted(spread: str, domain: Domain, setting: DrawContext) -> Sequence[int]:
    dice = setting.dice
    if spread == "sample":
        return setting.sample
    if spread == "quoted" and setting.quoted:
        centres = [dice.one_of(setting.quoted) for _ in range(3)]
    elif spread == "round":
        largest = max(abs(domain[0]), abs(domain[-1]), 2)
        centres = [_round_number(largest, dice) * dice.one_of((1, 1, -1)) for _ in range(_POOL)]
    else:
        return ()
    return [centre + offset for centre in centres for offset in (-1, 0, 0, 1)]


def _round_number(largest: int, dice: Dice) -> int:
    """A power of two or ten, or a square."""
    powers = (1 << dice.below(largest.bit_length()), 10 ** dice.below(len(str(largest))))
    return int(dice.one_of((*powers, dice.between(1, math.isqrt(largest)) ** 2)))
