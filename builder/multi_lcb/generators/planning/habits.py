"""What every example has and no constraint denies. Generated inputs keep it, in case it was meant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from multi_lcb.generators.planning.expressions import MIRRORED
from multi_lcb.generators.planning.layout import Level, values_at
from multi_lcb.model.signature import Field
from multi_lcb.validators.constraints.properties import Property, permutation, within_alphabet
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
    kept = list(_narrowed_properties(fields, checks, examples))
    for level, length in _lengths(fields):
        field, depth = fields[level[0]], level[1]
        seen = [set(map(len, values_at(level, example))) for example in examples]
        everywhere = set().union(*seen)
        stated = list(_bounds_on(level, checks))
        symbols = {symbol for symbol, _ in stated}
        between_spaces = field.inline and depth == field.depth
        if between_spaces or (0 not in everywhere and symbols.isdisjoint((">", ">=", "=="))):
            kept.append(Relation(length, ">=", constant(1)))
        varies = any(symbol == "==" and _varies_by_row(other) for symbol, other in stated)
        if depth and everywhere and not varies and all(len(lengths) <= 1 for lengths in seen):
            rectangular.add(level)
            kept.append(Relation(length, "==", length.first()))
        if len(everywhere) == 1:
            widths[level] = min(everywhere)
            is_character = depth == field.depth and everywhere == {1}
            has_limit = not symbols.isdisjoint(("<", "<=", "==")) or _is_in_a_formula(level, checks)
            if (level in rectangular or is_character) and not has_limit:
                kept.append(Relation(length, "==", constant(widths[level])))
    return Habits(frozenset(rectangular), widths, kept)


def places_in(checks: Sequence[Check]) -> Iterator[Place]:
    for check in checks:
        for term in check.subjects if isinstance(check, Property) else _sides(check):
            yield from _places(term)


def _places(term: Term) -> Iterator[Place]:
    if term.place:
        yield term.place
    for operand in term.operands:
        yield from _places(operand)


def _sides(check: Check) -> list[Term]:
    return [side for relation in relations_in(check) for side in (relation.left, relation.right)]


def _narrowed_properties(
    fields: Sequence[Field], checks: Sequence[Check], examples: Sequence[Sequence[Any]]
) -> Iterator[Check]:
    """A permutation starts where the examples' do. Strings that spaces separate hold none."""
    for check in checks:
        if not isinstance(check, Property) or not (place := check.subjects[0].place):
            continue
        subject = check.subjects[0]
        if check.kind == "permutation" and len(check.members) > 1:
            yield permutation(subject, [min(min(example[place.argument], default=1) for example in examples)])
        if check.kind == "alphabet" and " " in check.members and fields[place.argument].inline:
            yield within_alphabet(subject, check.members - {" "})


def _is_length_at(level: Level, place: Place | None) -> bool:
    return place is not None and place.length and (place.argument, len(place.steps)) == level


def _is_in_a_formula(level: Level, checks: Sequence[Check]) -> bool:
    formulas = [side for check in checks for side in _sides(check) if side.operands]
    return any(_is_length_at(level, place) for formula in formulas for place in _places(formula))


def _lengths(fields: Sequence[Field]) -> Iterator[tuple[Level, Term]]:
    for argument, field in enumerate(fields):
        term = term_at(field.name, Place(argument), field.scalar == "str", field.depth)
        for depth in range(field.depth + term.textual):
            yield (argument, depth), term.length()
            term = term.items()


def _bounds_on(level: Level, checks: Sequence[Check]) -> Iterator[tuple[str, Term]]:
    """Each comparison of the level's lengths, as `length <symbol> other`."""

    def is_length(term: Term) -> bool:
        return _is_length_at(level, term.place)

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
