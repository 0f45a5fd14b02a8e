"""Checks that only STDIN statements ask for."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from multi_lcb.validators.constraints.properties import Property, require
from multi_lcb.validators.constraints.terms import Term
from multi_lcb.validators.constraints.values import Check, Values, show


def within_alphabet_after_first(subject: Term, alphabet: frozenset[str]) -> Check:
    return _each_string(subject, lambda string: alphabet.issuperset(string[1:]))


def affix(subject: Term, part: str, *, at_end: bool, wanted: bool) -> Check:
    has = str.endswith if at_end else str.startswith
    return _each_string(subject, lambda string: has(string, part) == wanted)


def _each_string(subject: Term, accepts: Callable[[str], bool]) -> Check:
    require(subject.textual and not subject.depth)

    def check(values: Values) -> str | None:
        rejected = (string for string in subject.column(values) if not accepts(string))
        return next((f"{subject.text} is {show(string)}" for string in rejected), None)

    return check


def each_occurs(items: Term, first: int, last: Term, times: int | None) -> Check:
    """Each integer from `first` to `last` occurs so many times or, with None, at least once."""
    require(items.numeric and bool(items.axes) and last.numeric and not last.axes)

    def check(values: Values) -> str | None:
        counts = Counter(items.column(values))
        for number in range(first, last.evaluate(values) + 1):
            if counts[number] != times if times else not counts[number]:
                return f"{number} occurs {counts[number]} times"
        return None

    return Property("each occurs", (items, last), check, frozenset([first]), times or 1)


def not_all_equal(items: Term) -> Check:
    require(bool(items.axes) and not items.depth)
    return lambda values: None if len(set(items.column(values))) > 1 else "they are"


def symmetric(table: Term) -> Check:
    require(table.depth + table.textual == 2 and not table.axes)

    def check(values: Values) -> str | None:
        rows = table.evaluate(values)
        same = list(map(tuple, rows)) == list(zip(*rows, strict=True))
        return None if same else f"{table.text} is not symmetric"

    return Property("symmetric", (table,), check)


def disjoint(one: Sequence[Term], other: Sequence[Term]) -> Check:
    """No row of some columns is also a row of the others."""
    require(len(one) == len(other) and not any(term.depth for term in (*one, *other)))
    require(all(len({term.axes for term in side}) == 1 for side in (one, other)))

    def check(values: Values) -> str | None:
        shared = set(_rows(one, values)).intersection(_rows(other, values))
        return f"{show(min(shared))} is in both" if shared else None

    return check


def distinct_unordered(starts: Term, ends: Term) -> Check:
    def check(values: Values) -> str | None:
        pairs = list(map(frozenset, _rows((starts, ends), values)))
        return None if len(set(pairs)) == len(pairs) else "a pair is repeated"

    return Property("simple", (starts, ends), check)


def reachable(starts: Term, ends: Term, source: Term, target: Term, *, directed: bool) -> Check:
    def check(values: Values) -> str | None:
        following = defaultdict(list)
        for start, end in _rows((starts, ends), values):
            following[start].append(end)
            if not directed:
                following[end].append(start)
        waiting, goal = [source.evaluate(values)], target.evaluate(values)
        while waiting:
            if (vertex := waiting.pop()) == goal:
                return None
            waiting += following.pop(vertex, ())
        return "there is no path"

    return Property("reachable", (starts, ends, target), check)


def _rows(columns: Sequence[Term], values: Values) -> "zip[tuple[Any, ...]]":
    return zip(*(column.column(values) for column in columns), strict=True)
