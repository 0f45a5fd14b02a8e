"""Terms that no formula spells with an operator: a position, a count, and a row's value in each cell."""

import operator
from itertools import chain, repeat
from typing import Any

from multi_lcb.validators.constraints.properties import require
from multi_lcb.validators.constraints.terms import Term, constant
from multi_lcb.validators.constraints.values import Values


def position_in(column: Term, first: int = 0) -> Term:
    """The index itself, as in `1 <= P_i <= i`, counted from `first` along a column."""
    require(len(column.axes) == 1 and column.place is not None)

    def evaluate(values: Values) -> Any:
        count = len(column.evaluate(values.everywhere()))
        return values.selected(column.axes, list(range(first, first + count)))

    operands = (column, constant(first))
    return Term(column.axes[0], evaluate, axes=column.axes, operator="position", operands=operands)


def count_of(column: Term, wanted: int | str) -> Term:
    """How often a value occurs in a column."""
    require(bool(column.axes))
    return Term(
        f"count({column.text}, {wanted})",
        lambda values: operator.countOf(column.evaluate(values.everywhere()), wanted),
        operator="count",
        operands=(column, constant(wanted)),
    )


def repeated_along(per_row: Term, rows: Term) -> Term:
    """`C[i]` once for each item of `S[i]`, so that it can be compared with `S[i][j]`."""
    require(len(rows.axes) == 1 and per_row.axes == rows.axes)
    axes, lengths = rows.items().axes, rows.length()

    def evaluate(values: Values) -> Any:
        whole = values.everywhere()
        cells = chain.from_iterable(map(repeat, per_row.evaluate(whole), lengths.evaluate(whole)))
        return values.selected(axes, list(cells))

    return Term(
        per_row.text, evaluate, per_row.textual, axes=axes, operator="repeat", operands=(per_row, lengths)
    )
