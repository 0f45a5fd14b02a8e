"""Inputs that hold several cases."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import Any

from multi_lcb.generators.generator import Generator, Made

_Cases = Sequence[Sequence[Any]]

_CASES_PER_INPUT = 8
_MANY_CASES = 20_000
_LONGEST_REPEATED = 200


def bundled(generator: Generator, allowed: Callable[[_Cases], bool]) -> Iterator[tuple[Made, _Cases]]:
    """Each input, with the case that gives it its kind. `allowed` knows the bounds on counts and sums."""
    small = list(generator.small())
    cases = [made.arguments for made in small]
    # State that one case leaves behind shows only in the next, so each is followed by others.
    for place, made in enumerate(small):
        following = islice(cycle(cases), place, place + _CASES_PER_INPUT)
        yield made, _longest_allowed(list(following), allowed)
    for made in generator.large():
        yield made, [made.arguments]
    if short := [case for case in cases if len(repr(case)) <= _LONGEST_REPEATED]:
        many = list(islice(cycle(short), _MANY_CASES))
        yield Made("many cases", True, many[0]), _longest_allowed(many, allowed)


def _longest_allowed(cases: _Cases, allowed: Callable[[_Cases], bool]) -> _Cases:
    while len(cases) > 1 and not allowed(cases):
        cases = cases[: len(cases) // 2]
    return cases
