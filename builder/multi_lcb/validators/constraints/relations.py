"""Comparisons as checks, which also say what they compare, and where."""

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from multi_lcb.validators.constraints.terms import Term, aligned, shared_axes
from multi_lcb.validators.constraints.values import UNDECIDED, Check, Values, show

OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
ORDERINGS = ("<", "<=", ">", ">=")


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

    @cached_property
    def is_ambiguous(self) -> bool:
        """Whether readings may differ on it."""
        return _is_ambiguous(self.left) or _is_ambiguous(self.right)

    def outcomes(self, values: Values) -> list[bool]:
        if not self.axes:
            return [OPERATORS[self.symbol](self.left.evaluate(values), self.right.evaluate(values))]
        return list(map(OPERATORS[self.symbol], *aligned((self.left, self.right), values)))

    def __call__(self, values: Values) -> str | None:
        pair = self._closest_pair(values)
        if pair is None or OPERATORS[self.symbol](*pair):
            return None
        if not values.strictest and self._is_doubtful(*pair):
            return None
        sides = zip((self.left, self.right), pair, self.shown, strict=True)
        return ", ".join(f"{term.text} is {show(value)}" for term, value, shown in sides if shown)

    def _is_doubtful(self, left: Any, right: Any) -> bool:
        """A float that misses by a rounding error, or a whole string held to a range of characters."""
        if self.left.textual:
            return self.symbol in ORDERINGS and (len(left), len(right)) != (1, 1)
        return float in (type(left), type(right)) and math.isclose(left, right)

    def _closest_pair(self, values: Values) -> tuple[Any, Any] | None:
        """Two values that break the comparison if any do."""
        if self.symbol in ORDERINGS and not (self.left.axes and self.right.axes):
            left, right = self.left.with_extremes(values), self.right.with_extremes(values)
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


@dataclass(frozen=True)
class Conditional:
    """`relation` holds at the positions where each condition has the outcome paired with it."""

    conditions: list[tuple[list[Relation], bool]]
    relation: Relation

    def __call__(self, values: Values) -> str | None:
        for relations, wanted in self.conditions:
            holds = _all_hold(relations, values)
            keep = list(holds if wanted else map(operator.not_, holds))
            if not any(keep):
                return None
            if axes := relations[0].axes:
                values = values.where(axes, keep)
        return self.relation(values)


@dataclass(frozen=True)
class ExceptFirst:
    """`relation` holds from the second position on."""

    relation: Relation

    @property
    def column(self) -> Term:
        return self.relation.left if self.relation.left.axes else self.relation.right

    def __call__(self, values: Values) -> str | None:
        keep = [True] * len(self.column.evaluate(values))
        if keep:
            keep[0] = False
        return self.relation(values.where(self.relation.axes, keep))


@dataclass(frozen=True)
class Somewhere:
    """All of `relations` hold at one position at least."""

    relations: list[Relation]

    def __call__(self, values: Values) -> str | None:
        return None if any(_all_hold(self.relations, values)) else "there is none"


def relations_in(check: Check) -> list[Relation]:
    if isinstance(check, Conditional):
        return [*(premise for premises, _ in check.conditions for premise in premises), check.relation]
    if isinstance(check, ExceptFirst):
        return [check.relation]
    if isinstance(check, Somewhere):
        return check.relations
    return [check] if isinstance(check, Relation) else []


def _is_ambiguous(term: Term) -> bool:
    if term.place or term.operands:
        return term.operator == "/" or any(map(_is_ambiguous, term.operands))
    try:
        return len(set(map(term.evaluate, Values(()).readings()))) > 1
    except UNDECIDED:
        return True


def _all_hold(relations: list[Relation], values: Values) -> Iterator[bool]:
    return map(all, zip(*(relation.outcomes(values) for relation in relations), strict=True))
