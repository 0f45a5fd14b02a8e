"""Copies of a problem are found by their words, or by their tests where the words are new."""

import pytest

from multi_lcb.benchmarks.overlap.similarity import Likeness, find_copies
from multi_lcb.model.tests import Example

FERRY = "Cars wait in a line for a ferry, which carries a limited weight. How many trips does the ferry make?"
FERRY_TESTS = [Example("4 10\n4 5 3 6\n", "2\n"), Example("1\n", "1\n")]
OTHERS = [
    Likeness.of("books", "Put all the books on two shelves, so that each holds an odd number.", []),
    Likeness.of(
        "ferry", f"{FERRY}\n\nExample 1:\nThe first two weigh nine together, and go first.", FERRY_TESTS
    ),
    Likeness.of("parcel", "Find the weight of a parcel with a pair of scales.", []),
]


@pytest.mark.slow
def test_copies_are_told_from_problems_on_the_same_subject():
    own = [
        Likeness.of("same", FERRY, []),
        Likeness.of("edited", FERRY.replace("Cars", "Trucks").replace("trips", "crossings"), []),
        Likeness.of(
            "retold",
            "A boat loads lorries in order, up to a limited weight. How many crossings are needed?",
            [Example("4, 10, [4, 5, 3, 6]", "2")],
        ),
        Likeness.of("related", "A ferry leaves each hour. How many cars wait at noon?", FERRY_TESTS[1:]),
        Likeness.of("wordless", "?", []),
    ]

    found = [(copy, original) for copy, original, _ in find_copies(own, OTHERS)]

    assert found == [("same", "ferry"), ("edited", "ferry"), ("retold", "ferry")]
