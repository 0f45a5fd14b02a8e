"""Narrow each variable's range by the rules, with interval arithmetic."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any, TypeAlias

from multi_lcb.generators.planning.expressions import (
    FUNCTIONS,
    Expression,
    Formula,
    Position,
    Rule,
    Variable,
)

ENDLESS = 1 << 200
"""Stands in for a bound that nothing gives."""
LARGEST_CONSTANT = 1 << 100
"""A statement's larger numbers count as this one. No value that is drawn comes near it."""

Range: TypeAlias = tuple[Any, Any]
Ranges: TypeAlias = dict[Variable, Range]

_VISITS_PER_RULE = 8
"""`a < b < a` would take ages to run dry."""


class DeadEndError(Exception):
    """What has been drawn so far leaves no value for something else."""


class UnboundedError(Exception):
    """Nothing says which values a variable may take."""

    def __init__(self, variable: Variable) -> None:
        lacking = "alphabet" if variable.textual else "bound"
        super().__init__(f"no {lacking} is known for {variable.name}")


def is_bounded(low: Any, high: Any) -> bool:
    return bool(max(-low, high) < ENDLESS >> 40)


def narrow(ranges: Ranges, rules: Iterable[Rule], about: Mapping[Variable, Sequence[Rule]]) -> None:
    """Apply the rules, and again those `about` each variable whose range shrinks."""
    pending = deque(rules)
    visits: dict[int, int] = {}
    while pending:
        rule = pending.popleft()
        visits[id(rule)] = visits.get(id(rule), 0) + 1
        if visits[id(rule)] > _VISITS_PER_RULE:
            continue
        for variable in rule.variables:
            before = ranges[variable]
            ranges[variable] = _narrowed(variable, rule, ranges)
            if ranges[variable] != before:
                pending.extend(other for other in about.get(variable, ()) if other is not rule)


def range_of(expression: Expression, ranges: Ranges) -> Range:
    if isinstance(expression, Variable):
        return ranges[expression]
    if isinstance(expression, Position):
        return 0, math.prod(ranges[length][1] for length in expression.column.levels) - 1
    if not isinstance(expression, Formula):
        return expression, expression
    operands = [range_of(operand, ranges) for operand in expression.operands]
    return _range_of_call(expression.operator, operands)


def allowed_by(symbol: str, low: Any, high: Any) -> Range:
    """The integers that can stand in `symbol` to some number from `low` to `high`."""
    least = {">": math.floor(low) + 1, ">=": math.ceil(low), "==": math.ceil(low)}
    most = {"<": math.ceil(high) - 1, "<=": math.floor(high), "==": math.floor(high)}
    return least.get(symbol, -ENDLESS), most.get(symbol, ENDLESS)


def _range_of_call(name: str, operands: list[Range]) -> Range:
    low, high = operands[0]
    if name == "repeat":
        return low, high
    if name == "abs":
        return max(low, -high, 0), max(-low, high)
    exact = all(least == most for least, most in operands)
    if name in ("%", "/", "//") and operands[1][0] <= 0 <= operands[1][1]:
        return -ENDLESS, ENDLESS
    if name in ("%", "^", "pow") and not exact and (name == "%" or low < 0):
        return -ENDLESS, ENDLESS
    # Every other function is monotonic in each operand, so its extremes are at the corners.
    corners = [FUNCTIONS[name](*corner) for corner in product(*operands)]
    return min(corners), max(corners)


def _narrowed(variable: Variable, rule: Rule, ranges: Ranges) -> Range:
    low, high = ranges[variable]
    solved = rule.solved.get(variable)
    if solved and solved[0] != "!=":
        least, most = allowed_by(solved[0], *range_of(solved[1], ranges))
        low, high = max(low, least), min(high, most)
    else:
        low, high = _shaved(variable, rule, dict(ranges))
    if low > high:
        raise DeadEndError
    return low, high


def _shaved(variable: Variable, rule: Rule, ranges: Ranges) -> Range:
    """Cut off the longest stretch at each end in which the rule cannot hold."""
    low, high = ranges[variable]

    def possible(least: int, most: int) -> bool:
        ranges[variable] = least, most
        return _may_hold(rule, ranges)

    if not possible(low, high):
        raise DeadEndError
    if not possible(low, low):
        low += _first(high - low, lambda step: possible(low, low + step))
    if not possible(high, high):
        high -= _first(high - low, lambda step: possible(high - step, high))
    return low, high


def _first(last: int, holds: Callable[[int], bool]) -> int:
    """The least number up to `last` for which `holds`, which stays true from there on."""
    found = 0
    while found < last:  # the bisect module takes machine integers only
        middle = (found + last) // 2
        found, last = (found, middle) if holds(middle) else (middle + 1, last)
    return found


def _may_hold(rule: Rule, ranges: Ranges) -> bool:
    (left_low, left_high), (right_low, right_high) = range_of(rule.left, ranges), range_of(rule.right, ranges)
    outcomes: dict[str, bool] = {
        "<": left_low < right_high,
        "<=": left_low <= right_high,
        ">": left_high > right_low,
        ">=": left_high >= right_low,
        "==": left_low <= right_high and left_high >= right_low,
        "!=": not left_low == left_high == right_low == right_high,
    }
    return outcomes[rule.symbol]
