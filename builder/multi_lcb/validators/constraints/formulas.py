"""Checks for lines that are formulas: chains of comparisons, alternatives and conditions."""

import math
import operator
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from multi_lcb.validators.constraints.syntax import (
    Comparison,
    Operation,
    UnreadableError,
    Variable,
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
_ORDERINGS = ("<", "<=", ">", ">=")
_CONDITIONAL = re.compile(r"[Ii]f (.+?),? then (.+)|(?:[Ii]f )?([^:'\"]+): (.+)")
_ALL_BUT_FIRST = re.compile(r"(.+?),? for (?:all )?(?:i >= 1|i > 0|i != 0|1 <= i < n|1 <= i <= n - 1)")


@dataclass(frozen=True)
class Relation:
    """One comparison. Called with a test's values, it is a check."""

    left: Term
    symbol: str
    right: Term
    shown: tuple[bool, bool] = (True, True)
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
        if pair is None or _OPERATORS[self.symbol](*pair) or self._is_doubtful(*pair):
            return None
        sides = zip((self.left, self.right), pair, self.shown, strict=True)
        return ", ".join(f"{term.text} is {show(value)}" for term, value, shown in sides if shown)

    def _is_doubtful(self, left: Any, right: Any) -> bool:
        """A float that misses by a rounding error, or a whole string held to a range of characters."""
        if self.left.textual:
            return self.symbol in _ORDERINGS and (len(left), len(right)) != (1, 1)
        return float in (type(left), type(right)) and math.isclose(left, right)

    def _closest_pair(self, values: Values) -> tuple[Any, Any] | None:
        """Two values that break the comparison if any do."""
        if self.symbol in _ORDERINGS and not (self.left.axes and self.right.axes):
            left, right = self.left.column(values), self.right.column(values)
            if len(left) == 0 or len(right) == 0:
                return None
            if self.symbol in ("<", "<="):
                return max(left), min(right)
            return min(left), max(right)
        outcomes = self.outcomes(values)
        if all(outcomes):
            return None
        position = outcomes.index(False)
        left, right = (
            next(islice(column, position, None)) for column in aligned((self.left, self.right), values)
        )
        return left, right


def read_formula(text: str, scope: Scope) -> list[Check]:
    if match := _ALL_BUT_FIRST.fullmatch(text):
        return _skipping_first(_relations(match[1], scope))
    if match := _CONDITIONAL.fullmatch(text):
        condition, consequence = (group for group in match.groups() if group)
        return [
            _only_where([(_relations(condition, scope), True)], relation)
            for relation in _relations(consequence, scope)
        ]
    *alternatives, last = re.split(r",? or ", text)
    if not alternatives:
        return list(_relations(text, scope))
    if " and " in text:
        raise UnreadableError
    failed = [(_relations(alternative, scope), False) for alternative in alternatives]
    return [_only_where(failed, relation) for relation in _relations(last, scope)]


def read_existence(text: str, scope: Scope) -> Check:
    """The comparisons hold at one position at least."""
    relations = _relations(text, scope)
    if not _only_axes(relations):
        raise UnreadableError
    return lambda values: None if any(_all_hold(relations, values)) else "there is none"


def _only_axes(relations: list[Relation]) -> tuple[str, ...]:
    """The index variables, which must be the same in every relation."""
    found = {relation.axes for relation in relations}
    if len(found) != 1:
        raise UnreadableError
    return found.pop()


def _all_hold(relations: list[Relation], values: Values) -> Iterator[bool]:
    return map(all, zip(*(relation.outcomes(values) for relation in relations), strict=True))


def _relations(text: str, scope: Scope) -> list[Relation]:
    comparisons = parse_comparisons(text)
    numerals = any(_exceeds_any_length(comparison, scope) for comparison in comparisons)
    relations = [
        relation for comparison in comparisons for relation in _compare(comparison, scope, numerals=numerals)
    ]
    return [relation for relation in relations if not _is_tautology(relation, scope)]


def _compare(comparison: Comparison, scope: Scope, *, numerals: bool) -> list[Relation]:
    if isinstance(comparison.right, Operation) and comparison.right.operator == "[]":
        return [_row_length(comparison, comparison.right, scope)]
    shown = (not is_constant(comparison.left), not is_constant(comparison.right))
    sides = _sides(comparison, scope)
    if numerals:
        sides = [_as_number(side) if side.textual else side for side in sides]
    left, right = sides
    ordered_lists = left.depth > 0 and comparison.operator in _ORDERINGS
    if (left.textual, left.depth) != (right.textual, right.depth) or ordered_lists:
        raise UnreadableError
    # Strings longer than a character could be ordered as text or as numbers.
    if left.textual and comparison.operator in _ORDERINGS and not any(map(_is_quoted_character, sides)):
        raise UnreadableError
    shared_axes(sides)  # raises if the two columns do not go together
    return [Relation(left, comparison.operator, right, shown)] if any(shown) else []


def _sides(comparison: Comparison, scope: Scope) -> list[Term]:
    left = scope.term(comparison.left)
    right = scope.term(comparison.right)
    lengths = all(side.place and side.place.length and side.axes for side in (left, right))
    if lengths and comparison.operator == "==" and left.axes != right.axes:
        # `a[i].length == b[j].length`: with the next comparison of the chain, one row of b speaks for all.
        right = right.first()
    return [left, right]


def _row_length(comparison: Comparison, row: Operation, scope: Scope) -> Relation:
    """`edges[i] == [u_i, v_i]` says that a row has two items."""
    subject, size = scope.term(comparison.left), len(row.operands)
    if comparison.operator != "==" or not subject.depth:
        raise UnreadableError
    if not all(isinstance(item, Variable) for item in row.operands):
        raise UnreadableError
    return Relation(subject.length(), "==", Term(str(size), lambda _: size), shown=(True, False))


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


def _is_tautology(relation: Relation, scope: Scope) -> bool:
    """The comparison that defines a name, as `n == nums.length` does, cannot fail."""
    if relation.symbol != "==":
        return False
    same_place = relation.left.place is not None and relation.left.place == relation.right.place
    return same_place or frozenset((relation.left.text, relation.right.text)) in scope.identities


def _only_where(conditions: list[tuple[list[Relation], bool]], relation: Relation) -> Check:
    """Check `relation` only at the positions where each condition has the outcome paired with it."""
    if not all(relations for relations, _ in conditions):
        raise UnreadableError
    axes = _only_axes([premise for relations, _ in conditions for premise in relations])
    if axes and relation.axes != axes:
        raise UnreadableError

    def check(values: Values) -> str | None:
        for relations, wanted in conditions:
            holds = _all_hold(relations, values)
            keep = list(holds if wanted else map(operator.not_, holds))
            if not any(keep):
                return None
            if axes:
                values = values.where(axes, keep)
        return relation(values)

    return check


def _skipping_first(relations: list[Relation]) -> list[Check]:
    def without_first(relation: Relation) -> Check:
        if relation.axes != ("i",):
            raise UnreadableError
        column = relation.left if relation.left.axes else relation.right

        def check(values: Values) -> str | None:
            keep = [True] * len(column.evaluate(values))
            if keep:
                keep[0] = False
            return relation(values.where(relation.axes, keep))

        return check

    return [without_first(relation) for relation in relations]
