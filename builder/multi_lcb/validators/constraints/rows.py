"""Checks that hold within each row of a table, or across several columns."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain

from multi_lcb.validators.constraints.properties import Property, distinct, require
from multi_lcb.validators.constraints.terms import Term, term_at
from multi_lcb.validators.constraints.values import Check, Place, Values


def within_rows(rows: Term, make: Callable[[Term], Check]) -> Check:
    """What `make` asks of one list or string, asked of each of `rows`, such as `A[i]`."""
    require(len(rows.axes) == 1 and not rows.numeric)
    of_one = make(term_at(rows.text, Place(0), rows.textual, rows.depth))
    assert isinstance(of_one, Property)

    def check(values: Values) -> str | None:
        offences = (of_one(Values([row], strictest=values.strictest)) for row in rows.column(values))
        return next(filter(None, offences), None)

    return replace(of_one, subjects=(rows.items(),), check=check, per_row=True)


def distinct_across(columns: list[Term]) -> Check:
    """No value occurs twice in all of the columns together."""
    require(all(column.axes and not column.depth for column in columns))

    def joined(values: Values) -> list[object]:
        return list(chain.from_iterable(column.column(values) for column in columns))

    return Property("distinct across", tuple(columns), distinct(Term("", joined, axes=("i",))))
