"""Put a check on one case to all cases at once, since an input may have 200,000 of them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from multi_lcb.validators.constraints import Constraints
from multi_lcb.validators.constraints.derived import repeated_along
from multi_lcb.validators.constraints.properties import Property, among, require, within_alphabet
from multi_lcb.validators.constraints.relations import Relation
from multi_lcb.validators.constraints.syntax import UnreadableError
from multi_lcb.validators.constraints.terms import Term, apply, shared_axes, term_at
from multi_lcb.validators.constraints.values import UNDECIDED, Check, Each, Place, Values

_CASE = Each("case")
_IN_EACH_POSITION = frozenset(("+", "-", "*", "%", "abs"))


def not_yet_passed(constraints: Constraints, cases: Sequence[Sequence[Any]]) -> Constraints:
    """Without the checks that every case is shown to pass. The rest go case by case, and give the reason."""
    columns = Values(list(zip(*cases, strict=True)))
    left = tuple(pair for pair in constraints.quoted_checks if not _passes_everywhere(pair[1], columns))
    return Constraints(constraints.read, constraints.unread, constraints.dropped, left)


def _passes_everywhere(check: Check, columns: Values) -> bool:
    with suppress(UnreadableError, *UNDECIDED):
        return _of_all_cases(check)(columns) is None
    return False


def _of_all_cases(check: Check) -> Check:
    if isinstance(check, Property) and check.kind in ("alphabet", "among") and not check.per_row:
        return (among if check.kind == "among" else within_alphabet)(
            _lifted(check.subjects[0]), check.members
        )
    if not isinstance(check, Relation):
        raise UnreadableError
    sides = [_lifted(check.left), _lifted(check.right)]
    left, right = _spread(sides[0], sides[1]), _spread(sides[1], sides[0])
    shared_axes((left, right))
    return replace(check, left=left, right=right)


def _spread(term: Term, other: Term) -> Term:
    """A case's single value goes with each item of its list."""
    if len(term.axes) != 1 or len(other.axes) != 2 or other.place is None or other.place.length:
        return term
    return repeated_along(term, term_at("", Place(other.place.argument, (_CASE,)), depth=1))


def _lifted(term: Term) -> Term:
    if place := term.place:
        require(all(isinstance(step, Each) and not step.skip for step in place.steps))
        require(len(place.axes) == len(place.steps))
        return term_at(term.text, replace(place, steps=(_CASE, *place.steps)), term.textual, term.depth)
    operands = list(map(_lifted, term.operands))
    if not term.axes and not any(operand.axes for operand in operands):
        return term  # a constant
    require(term.operator in _IN_EACH_POSITION)
    return apply(term.operator, operands)
