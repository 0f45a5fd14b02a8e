"""Checks of the input alone, for tasks with a hidden test that is reported to break a constraint."""

from collections import Counter

from multi_lcb.judge.checkers.reader import Reader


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
