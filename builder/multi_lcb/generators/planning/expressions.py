"""The numbers that make up an input, and formulas over them. Characters are numbers too."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, repeat
from typing import Any, TypeAlias

from multi_lcb.validators.constraints.relations import OPERATORS

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
MAX_EXPONENT = 256


@dataclass(frozen=True, eq=False)
class Variable:
    """One number or, inside lists, a flat column of them."""

    name: str
    levels: tuple["Variable", ...] = ()
    """The lengths of the lists around it, outermost first."""
    is_length: bool = False
    textual: bool = False
    summary: "Formula | None" = None
    """Set if it is not drawn, but is the sum, least, most, count or one item of a column."""


@dataclass(frozen=True)
class Formula:
    operator: str
    operands: tuple["Expression", ...]


@dataclass(frozen=True)
class Position:
    """The index along a column, from 0."""

    column: Variable


Expression: TypeAlias = int | Fraction | Variable | Formula | Position
Drawn: TypeAlias = Mapping[Variable, list[int]]


@dataclass(frozen=True)
class Rule:
    left: Expression
    symbol: str
    right: Expression

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(dict.fromkeys((*variables_of(self.left), *variables_of(self.right))))

    def is_said_by_range(self, variable: Variable) -> bool:
        """It bounds the variable alike at every position, once the others have their values."""
        symbol, other = self.solved.get(variable, ("!=", 0))
        return symbol != "!=" and not varies(other)

    def negated(self) -> "Rule":
        return Rule(self.left, NEGATED[self.symbol], self.right)

    @cached_property
    def solved(self) -> dict[Variable, tuple[str, Expression]]:
        """As `variable <symbol> expression`, for each that only sums and differences keep from it."""
        return {variable: found for variable in self.variables if (found := self._solved_for(variable))}

    def _solved_for(self, variable: Variable) -> tuple[str, Expression] | None:
        side, symbol, rest = self.left, self.symbol, self.right
        if variable in variables_of(rest):
            side, symbol, rest = rest, MIRRORED[symbol], side
        if [*variables_of(side), *variables_of(rest)].count(variable) != 1:
            return None
        while side is not variable:
            if not isinstance(side, Formula) or side.operator not in ("+", "-"):
                return None
            (first, second), adds = side.operands, side.operator == "+"
            if variable in variables_of(first):
                side, rest = first, Formula("-" if adds else "+", (rest, second))
            elif adds:
                side, rest = second, Formula("-", (rest, first))
            else:
                side, symbol, rest = second, MIRRORED[symbol], Formula("-", (first, rest))
        return symbol, rest

    def outcomes(self, drawn: Drawn, rows: Sequence[int]) -> list[bool]:
        sides = (evaluate(side, drawn, rows) for side in (self.left, self.right))
        return list(map(OPERATORS[self.symbol], *sides))


@dataclass(frozen=True)
class Choice:
    """At each position, all the rules of one alternative hold."""

    alternatives: tuple[tuple[Rule, ...], ...]

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        rules = chain.from_iterable(self.alternatives)
        return tuple(dict.fromkeys(variable for rule in rules for variable in rule.variables))

    def outcomes(self, drawn: Drawn, rows: Sequence[int]) -> list[bool]:
        return list(
            map(any, zip(*(all_hold(rules, drawn, rows) for rules in self.alternatives), strict=True))
        )


def all_hold(rules: Sequence[Rule], drawn: Drawn, rows: Sequence[int]) -> list[bool]:
    if not rules:
        return [True] * len(rows)
    return list(map(all, zip(*(rule.outcomes(drawn, rows) for rule in rules), strict=True)))


def variables_of(expression: Expression) -> Iterator[Variable]:
    if isinstance(expression, Variable):
        yield expression
    elif isinstance(expression, Formula):
        for operand in expression.operands:
            yield from variables_of(operand)


def varies(expression: Expression) -> bool:
    """Whether it has a value for each position."""
    if isinstance(expression, Formula):
        return any(map(varies, expression.operands))
    return isinstance(expression, Position) or (isinstance(expression, Variable) and bool(expression.levels))


def count_of(variable: Variable, drawn: Drawn) -> int:
    """How many values the variable has."""
    count = 1
    for length in variable.levels:
        count = sum(drawn[length]) if length.levels else count * drawn[length][0]
    return count


def row_lengths(variable: Variable, drawn: Drawn) -> list[int]:
    """The length of each innermost list or string that the column is cut into."""
    *outer, length = variable.levels
    return drawn[length] if length.levels else drawn[length] * count_of(Variable("", tuple(outer)), drawn)


def evaluate(expression: Expression, drawn: Drawn, rows: Sequence[int]) -> Sequence[Any]:
    """Its value at each of the positions `rows`."""
    if isinstance(expression, Position):
        return rows
    if isinstance(expression, Variable):
        column = drawn[expression]
        return _at(column, rows) if expression.levels else column * len(rows)
    if not isinstance(expression, Formula):
        return [expression] * len(rows)
    if expression.operator == "repeat":
        per_row, lengths = expression.operands
        outer = range(count_of(next(variables_of(per_row)), drawn))
        cells = map(repeat, evaluate(per_row, drawn, outer), evaluate(lengths, drawn, outer))
        return _at(list(chain.from_iterable(cells)), rows)
    operands = (evaluate(operand, drawn, rows) for operand in expression.operands)
    return list(map(FUNCTIONS[expression.operator], *operands))


def _at(column: list[int], rows: Sequence[int]) -> list[int]:
    return column if rows == range(len(column)) else list(map(column.__getitem__, rows))


def _power(base: Any, exponent: Any) -> Any:
    return base ** min(max(int(exponent), 0), MAX_EXPONENT)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "%": operator.mod,
    "/": Fraction,
    "//": operator.floordiv,
    "^": _power,
    "pow": _power,
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "sqrt": lambda number: math.isqrt(max(int(number), 0)),
}
