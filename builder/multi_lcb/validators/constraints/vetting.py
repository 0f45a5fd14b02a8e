"""Keep the constraint lines that a statement's examples agree with, and hold tests to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from multi_lcb.validators.constraints.properties import Property
from multi_lcb.validators.constraints.relations import relations_in
from multi_lcb.validators.constraints.terms import NUMBERED_INDEX
from multi_lcb.validators.constraints.values import UNDECIDED, Check, Values


@dataclass(frozen=True)
class Constraints:
    """Each constraint line of a statement is in one of `read`, `unread` and `dropped`."""

    read: tuple[str, ...]
    unread: tuple[str, ...]
    dropped: tuple[str, ...]
    """Lines that a public example breaks, so that we or the statement's author got them wrong."""
    _checks: tuple[tuple[str, Check], ...] = field(repr=False, compare=False)

    @property
    def checks(self) -> list[Check]:
        return [check for _, check in self._checks]

    @property
    def quoted_checks(self) -> tuple[tuple[str, Check], ...]:
        """Each check with its line."""
        return self._checks

    def violation(self, arguments: Sequence[Any]) -> str | None:
        """The first constraint that a test breaks, as the statement has it, and then the offending value."""
        readings = Values(arguments).readings()
        for line, check in self._checks:
            try:
                if offence := _offence(check, readings):
                    return f"{line} ({offence})"
            except UNDECIDED:
                continue
        return None


@dataclass(frozen=True)
class ParsedLine:
    checks: list[Check]
    uses: frozenset[str]
    """The statement's own names that the checks rest on."""
    needs_no_check: bool = False
    """It is understood, and the types say it already."""


def surely_hold(checks: Sequence[Check], arguments: Sequence[Any]) -> bool:
    """Whether an input passes under every reading, with nothing left undecided."""
    values = Values(arguments, strictest=True)
    try:
        return not any(
            check(reading)
            for check in checks
            for reading in (values.readings() if _is_ambiguous(check) else [values])
        )
    except UNDECIDED:
        return False


def _is_ambiguous(check: Check) -> bool:
    relations = relations_in(check)
    return any(each.is_ambiguous for each in relations) if relations else not isinstance(check, Property)


def examples_fit(checks: Sequence[Check], examples: Sequence[Sequence[Any]]) -> bool:
    readings = [Values(example).readings() for example in examples]
    return all(_fits(check, readings) for check in checks)


def vet_lines(
    lines: Sequence[str],
    parsed: Mapping[int, ParsedLine],
    defined_on: Mapping[str, int],
    examples: Sequence[Sequence[Any]],
) -> Constraints:
    """Sort a statement's lines into read, unread and dropped.

    A line's number is its position in `lines`. `parsed` holds the lines that the reader understood, and
    `defined_on` the line that defines each of the statement's own names.
    """
    example_readings = [Values(example).readings() for example in examples]
    dropped = {
        number
        for number, line in parsed.items()
        if not all(_fits(check, example_readings) for check in line.checks)
    }
    doubtful = {name for name, number in defined_on.items() if number in dropped}
    # If `a[2]` is past the end, the statement counts from 1, and its `a[1]` is not ours either.
    doubtful |= {name for number in dropped for name in parsed[number].uses if name.endswith(NUMBERED_INDEX)}
    kept = {
        number: line
        for number, line in parsed.items()
        if (line.checks or line.needs_no_check) and number not in dropped and line.uses.isdisjoint(doubtful)
    }
    # A definition such as `n == nums.length` is part of every check that uses its name.
    used = {name for line in kept.values() for name in line.uses}
    read = kept.keys() | {number for name, number in defined_on.items() if name in used and number in parsed}
    unread = set(range(len(lines))) - read - dropped

    def quote(numbers: set[int]) -> tuple[str, ...]:
        return tuple(lines[number] for number in sorted(numbers))

    checks = tuple((lines[number], check) for number, line in kept.items() for check in line.checks)
    return Constraints(quote(read), quote(unread), quote(dropped), checks)


def _offence(check: Check, readings: list[Values]) -> str | None:
    """A test is invalid only if it is so under every reading."""
    offence = check(readings[0])
    if offence and all(check(reading) for reading in readings[1:]):
        return offence
    return None


def _fits(check: Check, example_readings: list[list[Values]]) -> bool:
    """No example breaks the check, and it makes sense for one at least."""
    if not example_readings:
        return True
    decided = False
    for readings in example_readings:
        try:
            if _offence(check, readings):
                return False
        except UNDECIDED:
            continue
        decided = True
    return decided
