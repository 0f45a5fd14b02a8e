"""Checks for lines that are formulas: chains of comparisons, alternatives and conditions."""

import math
import operator
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress, count, islice
from typing import Any

from multi_lcb.validators.constraints.syntax import (
    Comparison,
    Operation,
    Reference,
    UnreadableError,
    is_constant,
    parse_comparisons,
)
from multi_lcb.validators.constraints.terms import Scope, Term, aligned, apply, shared_axes
from multi_lcb.validators.constraints.values import UNDECIDED, Check, Values, show

_BEYOND_ANY_LENGTH = 10**10
_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_CONDITIONAL = re.compile(r"[Ii]f (.+?),? then (.+)|(?:[Ii]f )?([^:'\"]+): (.+)")
_FROM_SECOND = re.compile(r"(.+?),? for (?:all )?(?:i >= 1|i > 0|i != 0|1 <= i < n|1 <= i <= n - 1)")


@dataclass(frozen=True)
class Link:
    """One comparison. Called with a test's values, it is a check."""

    left: Term
    symbol: str
    right: Term
    named: tuple[bool, bool] = (True, True)
    """Which sides are worth showing: a constant is not."""

    @property
    def axes(self) -> tuple[str, ...]:
        return shared_axes((self.left, self.right))

    def outcomes(self, values: Values) -> list[bool]:
        if not self.axes:
            return [_OPERATORS[self.symbol](self.left.evaluate(values), self.right.evaluate(values))]
        return list(map(_OPERATORS[self.symbol], *aligned((self.left, self.right), values)))

    def __call__(self, values: Values) -> str | None:
        pair = self._closest_pair(values)
        if pair is None or _OPERATORS[self.symbol](*pair) or self._arguable(*pair):
            return None
        sides = compress(zip((self.left, self.right), pair, strict=True), self.named)
        return ", ".join(f"{term.text} is {show(value)}" for term, value in sides)

    def _arguable(self, left: Any, right: Any) -> bool:
        """A float that misses by a rounding error, or a whole string held to a range of characters."""
        if self.left.textual:
            return self.symbol[0] in "<>" and (len(left), len(right)) != (1, 1)
        return float in (type(left), type(right)) and math.isclose(left, right)

    def _closest_pair(self, values: Values) -> tuple[Any, Any] | None:
        """Two values that break the comparison if any do."""
        if self.symbol[0] in "<>" and not (self.left.axes and self.right.axes):
            left, right = self.left.column(values), self.right.column(values)
            if not len(left) or not len(right):
                return None
            return (max(left), min(right)) if self.symbol[0] == "<" else (min(left), max(right))
        outcomes = self.outcomes(values)
        if all(outcomes):
            return None
        position = outcomes.index(False)
        left, right = (
            next(islice(column, position, None)) for column in aligned((self.left, self.right), values)
        )
        return left, right


def read_formula(text: str, scope: Scope) -> list[Check]:
    if match := _FROM_SECOND.fullmatch(text):
        return _from_second(_links(match[1], scope))
    if match := _CONDITIONAL.fullmatch(text):
        condition, consequence = filter(None, match.groups())
        return [_given([(_links(condition, scope), True)], link) for link in _links(consequence, scope)]
    *alternatives, last = re.split(r",? or ", text)
    if not alternatives:
        return list(_links(text, scope))
    if " and " in text:
        raise UnreadableError
    failed = [(_links(alternative, scope), False) for alternative in alternatives]
    return [_given(failed, link) for link in _links(last, scope)]


def read_existence(text: str, scope: Scope) -> Check:
    """The comparisons hold at one position at least."""
    links = _links(text, scope)
    if len({link.axes for link in links}) != 1 or not links[0].axes:
        raise UnreadableError
    return lambda values: None if any(_all_hold(links, values)) else "there is none"


def _all_hold(links: list[Link], values: Values) -> Iterator[bool]:
    return map(all, zip(*(link.outcomes(values) for link in links), strict=True))


def _links(text: str, scope: Scope) -> list[Link]:
    comparisons = parse_comparisons(text)
    numerals = any(_exceeds_any_length(comparison, scope) for comparison in comparisons)
    links = [link for comparison in comparisons for link in _compare(comparison, scope, numerals=numerals)]
    return [link for link in links if not _is_tautology(link, scope)]


def _compare(comparison: Comparison, scope: Scope, *, numerals: bool) -> list[Link]:
    if isinstance(comparison.right, Operation) and comparison.right.operator == "[]":
        return [_row_length(comparison, comparison.right, scope)]
    named = (not is_constant(comparison.left), not is_constant(comparison.right))
    sides = _sides(comparison, scope)
    if numerals:
        sides = [_as_number(side) if side.textual else side for side in sides]
    left, right = sides
    ordered_lists = left.depth and comparison.operator not in ("==", "!=")
    if (left.textual, left.depth) != (right.textual, right.depth) or ordered_lists:
        raise UnreadableError
    # Strings longer than a character could be ordered as text or as numbers.
    if left.textual and comparison.operator[0] in "<>" and not any(map(_is_quoted_character, sides)):
        raise UnreadableError
    shared_axes(sides)
    return [Link(left, comparison.operator, right, named)] if any(named) else []


def _sides(comparison: Comparison, scope: Scope) -> list[Term]:
    left = scope.term(comparison.left)
    right = scope.term(comparison.right)
    lengths = all(side.path and side.path.length and side.axes for side in (left, right))
    if lengths and comparison.operator == "==" and left.axes != right.axes:
        # `a[i].length == b[j].length`: with the next comparison of the chain, one row of b speaks for all.
        right = right.first()
    return [left, right]


def _row_length(comparison: Comparison, row: Operation, scope: Scope) -> Link:
    """`edges[i] == [u_i, v_i]` says that a row has two items."""
    subject, size = scope.term(comparison.left), len(row.operands)
    if comparison.operator != "==" or not subject.depth:
        raise UnreadableError
    if not all(isinstance(item, Reference) for item in row.operands):
        raise UnreadableError
    return Link(subject.length(), "==", Term(str(size), lambda _: size), (True, False))


def _exceeds_any_length(comparison: Comparison, scope: Scope) -> bool:
    """In `1 <= s <= 10^22` the string is a numeral. In `1 <= s <= 100`, `.length` may have been left out."""
    with suppress(UnreadableError, *UNDECIDED):
        if is_constant(comparison.right):
            return bool(scope.term(comparison.right).evaluate(Values(())) >= _BEYOND_ANY_LENGTH)
    return False


def _as_number(term: Term) -> Term:
    number = apply("int", [term])
    return Term(term.text, number.evaluate, axes=number.axes)


def _is_quoted_character(term: Term) -> bool:
    return len(term.text) == 3 and term.text[0] in "'\""


def _is_tautology(link: Link, scope: Scope) -> bool:
    """The comparison that defines a name, as `n == nums.length` does, cannot fail."""
    if link.symbol != "==":
        return False
    same_place = link.left.path is not None and link.left.path == link.right.path
    return same_place or frozenset((link.left.text, link.right.text)) in scope.identities


def _given(conditions: list[tuple[list[Link], bool]], link: Link) -> Check:
    """Check `link` only at the positions where each condition has the outcome paired with it."""
    tests = [test for links, _ in conditions for test in links]
    if not all(links for links, _ in conditions) or len({test.axes for test in tests}) > 1:
        raise UnreadableError
    axes = tests[0].axes
    if axes and link.axes != axes:
        raise UnreadableError

    def check(values: Values) -> str | None:
        for links, wanted in conditions:
            holds = _all_hold(links, values)
            keep = list(holds if wanted else map(operator.not_, holds))
            if not any(keep):
                return None
            values = values.where(axes, keep) if axes else values
        return link(values)

    return check


def _from_second(links: list[Link]) -> list[Check]:
    def without_first(link: Link) -> Check:
        if link.axes != ("i",):
            raise UnreadableError
        column = link.left if link.left.axes else link.right

        def check(values: Values) -> str | None:
            keep = list(map(bool, islice(count(), len(column.evaluate(values)))))
            return link(values.where(link.axes, keep))

        return check

    return [without_first(link) for link in links]
