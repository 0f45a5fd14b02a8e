"""What every example has and no constraint denies. Generated inputs keep it, in case it was meant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from multi_lcb.generators.planning.expressions import MIRRORED
from multi_lcb.generators.planning.layout import Level, values_at
from multi_lcb.model.signature import Field
from multi_lcb.validators.constraints.properties import Property
from multi_lcb.validators.constraints.relations import Relation, relations_in
from multi_lcb.validators.constraints.terms import Term, constant, term_at
from multi_lcb.validators.constraints.values import Check, Place


@dataclass(frozen=True)
class Habits:
    rectangular: frozenset[Level]
    widths: dict[Level, int]
    """The length that all the rows or strings of a level have, in every example."""
    checks: list[Check]


def habits_of(fields: Sequence[Field], checks: Sequence[Check], examples: Sequence[Sequence[Any]]) -> Habits:
    rectangular, widths = set(), {}
    kept: list[Check] = []
    for level, length in _lengths(fields):
        seen = [set(map(len, values_at(level, example))) for example in examples]
        everywhere = set().union(*seen)
        stated = list(_bounds_on(level, checks))
        if 0 not in everywhere and not any(symbol in (">", ">=", "==") for symbol, _ in stated):
            kept.append(Relation(length, ">=", constant(1)))
        if len(everywhere) == 1:
            widths[level] = min(everywhere)
        has_limit = any(symbol in ("<", "<=", "==") for symbol, _ in stated)
        if everywhere == {1} and not level[1] and not has_limit:
            kept.append(Relation(length, "==", constant(1)))
        if not level[1] or not everywhere or any(len(lengths) > 1 for lengths in seen):
            continue
        if any(symbol == "==" and _varies_by_row(other) for symbol, other in stated):
            continue
        rectangular.add(level)
        kept.append(Relation(length, "==", length.first()))
        if level in widths and not has_limit:
            kept.append(Relation(length, "==", constant(widths[level])))
    return Habits(frozenset(rectangular), widths, kept)


def places_in(checks: Sequence[Check]) -> Iterator[Place]:
    def within(term: Term) -> Iterator[Place]:
        if term.place:
            yield term.place
        for operand in term.operands:
            yield from within(operand)

    for check in checks:
        sides = [side for relation in relations_in(check) for side in (relation.left, relation.right)]
        for term in check.subjects if isinstance(check, Property) else sides:
            yield from within(term)


def _lengths(fields: Sequence[Field]) -> Iterator[tuple[Level, Term]]:
    for argument, field in enumerate(fields):
        term = term_at(field.name, Place(argument), field.scalar == "str", field.depth)
        for depth in range(field.depth + term.textual):
            yield (argument, depth), term.length()
            term = term.items()


def _bounds_on(level: Level, checks: Sequence[Check]) -> Iterator[tuple[str, Term]]:
    """Each comparison of the level's lengths, as `length <symbol> other`."""

    def is_length(term: Term) -> bool:
        return bool(
            term.place and term.place.length and (term.place.argument, len(term.place.steps)) == level
        )

    for check in checks:
        if isinstance(check, Relation) and is_length(check.left) != is_length(check.right):
            if is_length(check.right):
                check = replace(check, left=check.right, symbol=MIRRORED[check.symbol], right=check.left)
            yield check.symbol, check.right
        elif isinstance(check, Property) and check.kind == "among":
            place = check.subjects[0].place
            if place and (place.argument, len(place.steps)) == level:
                yield "==", check.subjects[0]


def _varies_by_row(term: Term) -> bool:
    return bool(term.axes) and not (term.place and term.place.length)
