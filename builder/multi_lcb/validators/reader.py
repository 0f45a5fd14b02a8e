"""Read a statement's constraint lines, and keep those that its examples agree with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from multi_lcb.model.signature import Signature
from multi_lcb.validators import names
from multi_lcb.validators.lines import Line, flattened_powers, split_statement
from multi_lcb.validators.sentences import read_line
from multi_lcb.validators.syntax import UnreadableError
from multi_lcb.validators.terms import NUMBERED, Scope
from multi_lcb.validators.values import UNDECIDED, Check, Values


@dataclass(frozen=True)
class Constraints:
    """Each constraint line of a statement is in one of `read`, `unread` and `dropped`."""

    read: tuple[str, ...]
    unread: tuple[str, ...]
    dropped: tuple[str, ...]
    """Lines that a public example breaks, so that we or the statement's author got them wrong."""
    _checks: tuple[tuple[str, Check], ...] = field(repr=False, compare=False)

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
class _Parsed:
    checks: list[Check]
    uses: frozenset[str]
    """The statement's own names that the checks rest on."""


def read_constraints(
    question_content: str, signature: Signature, examples: Sequence[Sequence[Any]]
) -> Constraints:
    """`examples` holds the argument values of each public test."""
    description, lines = split_statement(question_content)
    scope = Scope(signature, flattened_powers(question_content))
    names.define_described_fields(description, scope)
    defined_on = names.define_sizes([line.text for line in lines], description, scope)
    parsed = {number: found for number, line in enumerate(lines) if (found := _parse(line, scope))}

    samples = [Values(example).readings() for example in examples]
    dropped = {
        number for number, line in parsed.items() if not all(_fits(check, samples) for check in line.checks)
    }
    doubtful = {name for name, number in defined_on.items() if number in dropped}
    # If `a[2]` is past the end, the statement counts from 1, and its `a[1]` is not ours either.
    doubtful |= {name for number in dropped for name in parsed[number].uses if name.endswith(NUMBERED)}
    kept = {
        number: line
        for number, line in parsed.items()
        if line.checks and number not in dropped and not line.uses & doubtful
    }
    # A definition such as `n == nums.length` is part of every check that uses its name.
    used = {name for line in kept.values() for name in line.uses}
    read = kept.keys() | {number for name, number in defined_on.items() if name in used and number in parsed}

    def quote(numbers: set[int]) -> tuple[str, ...]:
        return tuple(lines[number].quoted for number in sorted(numbers))

    checks = tuple((lines[number].quoted, check) for number, line in kept.items() for check in line.checks)
    return Constraints(quote(read), quote(set(range(len(lines))) - read - dropped), quote(dropped), checks)


def _parse(line: Line, scope: Scope) -> _Parsed | None:
    names.define_listed_fields(line.text, scope)
    scope.used.clear()
    try:
        checks = read_line(line.text, scope)
    except UnreadableError:
        return None
    return _Parsed(checks, frozenset(scope.used))


def _offence(check: Check, readings: list[Values]) -> str | None:
    """A test is invalid only if it is so under every reading."""
    first = check(readings[0])
    return first if first and all(map(check, readings[1:])) else None


def _fits(check: Check, samples: list[list[Values]]) -> bool:
    """No example breaks the check, and it makes sense for one at least."""
    decided = not samples
    for readings in samples:
        try:
            if _offence(check, readings):
                return False
        except UNDECIDED:
            continue
        decided = True
    return decided
