"""The validators of LiveCodeBench's tasks: a statement's constraints, and checks for reported faults."""

from collections import Counter
from collections.abc import Callable

from multi_lcb.judge.checkers.reader import Reader, RejectedError
from multi_lcb.validators import Input, Validator
from multi_lcb.validators.constraints import Constraints

CONSTRAINTS = "constraints"
"""The name of the validator that every converted task gets from its statement."""


def holding_to(constraints: Constraints) -> Validator:
    def validate(given: Input) -> str | None:
        violation = constraints.violation(given.values)
        return f"breaks the constraint {violation}" if violation else None

    return validate


def _by_tokens(check: Callable[[Reader], None]) -> Validator:
    def validate(given: Input) -> str | None:
        try:
            check(Reader(given.text.encode(errors="surrogatepass")))
        except RejectedError as error:
            return f"the input breaks the statement: {error}"
        return None

    return validate


def insert_positions(given: Reader) -> None:
    for step, position in enumerate(given.integers(given.integer(1)), 1):
        if not 1 <= position <= step:
            given.reject(f"P_{step} is {position}, against 1 <= P_i <= i")


def never_negative_counts(given: Reader) -> None:
    given.require(given.remaining % 2 == 0, "nums and freq differ in length")
    steps = given.remaining // 2
    counts: Counter[int] = Counter()
    for identifier, change in zip(given.integers(steps), given.integers(steps), strict=True):
        counts[identifier] += change
        if counts[identifier] < 0:
            given.reject(f"ID {identifier} comes to occur {counts[identifier]} times")


VALIDATORS: dict[str, Validator] = {
    "3363": _by_tokens(never_negative_counts),
    "abc392_f": _by_tokens(insert_positions),
}
