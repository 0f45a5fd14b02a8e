"""Checks for what a formula cannot say: allowed values, distinct, sorted, a permutation, a tree."""

import math
import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, filterfalse, islice, repeat
from typing import Any, Literal

from multi_lcb.validators.constraints.syntax import UnreadableError
from multi_lcb.validators.constraints.terms import Term, aligned, shared_axes
from multi_lcb.validators.constraints.values import Check, Values, show

SIEVE_LIMIT = 1 << 12
"""A number with no prime factor below this passes for a prime."""

_LEADING_ZERO = re.compile("0.")


Kind = Literal[
    "alphabet", "among", "no leading zeros", "power of two", "prime", "distinct", "same digits", "ascending",
    "descending", "occurs", "permutation", "rearrangement", "subsequence", "tree", "connected", "simple",
    "distinct across", "each occurs", "symmetric", "reachable",
]  # fmt: skip


@dataclass(frozen=True)
class Property:
    """A check that also says what it asks for, so that an input can be built to pass it."""

    kind: Kind
    subjects: tuple[Term, ...]
    check: Check
    members: frozenset[Any] = frozenset()
    """The characters or values allowed, the value that occurs, or where a permutation may start."""
    times: int = 1
    strictly: bool = False
    """No ties in an order, or no more occurrences than `times`."""
    per_row: bool = False

    def __call__(self, values: Values) -> str | None:
        return self.check(values)


def within_alphabet(subject: Term, alphabet: frozenset[str]) -> Check:
    strings = subject.leaves()
    require(strings.textual)
    deletions = dict.fromkeys(map(ord, alphabet))

    def check(values: Values) -> str | None:
        foreign = "".join(strings.column(values)).translate(deletions)
        return f"{strings.text} holds {show(foreign[0])}" if foreign else None

    return Property("alphabet", (strings,), check, alphabet)


def among(subject: Term, choices: frozenset[Any]) -> Check:
    # With a built-in as the predicate, no Python code runs for each value.
    check = _rejecting(subject, lambda column: filterfalse(choices.__contains__, column))
    return Property("among", (subject.leaves(),), check, choices)


def no_leading_zeros(subject: Term) -> Check:
    require(subject.textual)
    check = _rejecting(subject, lambda column: filter(_LEADING_ZERO.match, column))
    strictest = _rejecting(subject, lambda column: filter(operator.methodcaller("startswith", "0"), column))
    return Property("no leading zeros", (subject.leaves(),), _by_reading(check, strictest))


def powers_of_two(subject: Term) -> Check:
    require(not subject.textual)
    # Zero passes, since "non-negative powers" can be taken to allow it.
    check = _each_distinct_value(subject, lambda number: number >= 0 and number & (number - 1) == 0)
    strictest = _each_distinct_value(subject, lambda number: number > 0 and number & (number - 1) == 0)
    return Property("power of two", (subject.leaves(),), _by_reading(check, strictest))


def primes(subject: Term) -> Check:
    require(not subject.textual)
    check, strictest = (_each_distinct_value(subject, test) for test in (_may_be_prime, is_prime))
    return Property("prime", (subject.leaves(),), _by_reading(check, strictest))


def distinct(items: Term, at_most: int = 1) -> Check:
    require(bool(items.axes) and items.depth < 2)

    def check(values: Values) -> str | None:
        column = items.column(values)
        if items.depth:
            column = list(map(tuple, column))
        if len(set(column)) == len(column):
            return None
        [(item, times)] = Counter(column).most_common(1)
        return f"{show(item)} occurs {times} times" if times > at_most else None

    return Property("distinct", (items,), check, times=at_most)


def distinct_together(fields: list[Term]) -> Check:
    require(all(len(field.axes) == 1 and not field.depth for field in fields))

    def tuples(values: Values) -> list[tuple[Any, ...]]:
        return list(zip(*aligned(fields, values), strict=False))

    return Property("distinct", tuple(fields), distinct(Term("", tuples, axes=shared_axes(fields))))


def equally_many_digits(subjects: list[Term]) -> Check:
    numbers = [subject.leaves() for subject in subjects]
    require(all(term.numeric for term in numbers) and (len(numbers) > 1 or bool(numbers[0].axes)))

    def check(values: Values) -> str | None:
        sizes = list(map(abs, chain.from_iterable(term.column(values) for term in numbers)))
        least, most = min(sizes, default=0), max(sizes, default=0)
        return None if len(str(least)) == len(str(most)) else f"{show(least)} and {show(most)} differ"

    return Property("same digits", tuple(numbers), check)


def ordered(items: Term, *, descending: bool, strictly: bool | None) -> Check:
    """`strictly` is None where the statement does not say whether there are ties."""
    require(len(items.axes) == 1 and items.numeric)

    def check(values: Values) -> str | None:
        no_ties = values.strictest if strictly is None else strictly
        if descending:
            out_of_order = operator.le if no_ties else operator.lt
        else:
            out_of_order = operator.ge if no_ties else operator.gt
        column = items.column(values)
        inversions = list(map(out_of_order, column, islice(column, 1, None)))
        if not any(inversions):
            return None
        position = inversions.index(True)
        return f"{show(column[position])} comes before {show(column[position + 1])}"

    return Property(
        "descending" if descending else "ascending", (items,), check, strictly=strictly is not False
    )


def occurrences(subject: Term, wanted: int | str, times: int, *, exactly: bool) -> Check:
    require(not subject.axes and subject.textual == isinstance(wanted, str))
    require(not subject.textual or len(str(wanted)) == 1)
    items = subject.leaves().items() if subject.textual else subject.leaves()
    require(bool(items.axes))

    def check(values: Values) -> str | None:
        found = operator.countOf(items.column(values), wanted)
        fits = found == times if exactly else found >= times
        return None if fits else f"{show(wanted)} occurs {found} times"

    return Property("occurs", (items,), check, frozenset([wanted]), times, exactly)


def permutation(subject: Term, firsts: Sequence[int]) -> Check:
    """Consecutive integers in any order, from one of `firsts`."""
    require(subject.depth == 1 and not subject.textual and not subject.axes)

    def check(values: Values) -> str | None:
        numbers = subject.evaluate(values)
        present = set(numbers)
        if any(present.issuperset(range(first, first + len(numbers))) for first in firsts):
            return None
        return f"{subject.text} is {show(numbers)}"

    return Property("permutation", (subject,), check, frozenset(firsts))


def rearrangement(subject: Term, original: Term) -> Check:
    check = _related(subject, original, lambda first, second: Counter(first) == Counter(second))
    return Property("rearrangement", (subject, original), check)


def subsequence(subject: Term, whole: Term) -> Check:
    def occurs(part: Any, sequence: Any) -> bool:
        # Each search uses up the iterator as far as its match, so the next one starts after it.
        rest = iter(sequence)
        return all(map(operator.contains, repeat(rest), part))

    return Property("subsequence", (subject, whole), _related(subject, whole, occurs))


def perhaps(demand: Check) -> Check:
    """For what a line may or may not mean: it binds generated inputs, and excludes no test."""
    assert isinstance(demand, Property)
    return replace(demand, check=_by_reading(lambda _: None, demand.check))


def require(condition: bool) -> None:
    """A sentence that does not fit its subject's type has been misunderstood."""
    if not condition:
        raise UnreadableError


def is_prime(number: int) -> bool:
    """Miller-Rabin with these bases is exact for 64 bits."""
    if number < SIEVE_LIMIT**2 or not _may_be_prime(number):
        return _may_be_prime(number)
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    odd = (number - 1) >> twos
    return all(
        pow(base, odd, number) == 1 or any(pow(base, odd << k, number) == number - 1 for k in range(twos))
        for base in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    )


def _by_reading(loosest: Check, strictest: Check) -> Check:
    return lambda values: strictest(values) if values.strictest else loosest(values)


def _related(first: Term, second: Term, holds: Callable[[Any, Any], bool]) -> Check:
    require(not first.axes and not second.axes and not first.numeric)
    require((first.textual, first.depth) == (second.textual, second.depth) and first.depth < 2)

    def check(values: Values) -> str | None:
        one, other = first.evaluate(values), second.evaluate(values)
        return None if holds(one, other) else f"{first.text} is {show(one)}, {second.text} is {show(other)}"

    return check


def _rejecting(subject: Term, rejects: Callable[[Sequence[Any]], Iterable[Any]]) -> Check:
    leaves = subject.leaves()

    def check(values: Values) -> str | None:
        for rejected in rejects(leaves.column(values)):
            return f"{leaves.text} is {show(rejected)}"
        return None

    return check


def _each_distinct_value(subject: Term, accepts: Callable[[Any], bool]) -> Check:
    """For a test written in Python, which is slow: ask it once a value."""
    return _rejecting(subject, lambda column: filterfalse(accepts, dict.fromkeys(column)))


def _may_be_prime(number: int) -> bool:
    small_primes, their_product = _small_primes()
    if number < SIEVE_LIMIT:
        return number in small_primes
    return math.gcd(number, their_product) == 1


@cache
def _small_primes() -> tuple[frozenset[int], int]:
    factors = range(2, math.isqrt(SIEVE_LIMIT) + 1)
    composite = chain.from_iterable(range(factor * factor, SIEVE_LIMIT, factor) for factor in factors)
    found = frozenset(range(2, SIEVE_LIMIT)).difference(composite)
    return found, math.prod(found)
