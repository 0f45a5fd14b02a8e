"""No input is made unless every condition is known, and the reason quotes the one that is not."""

import pytest

from multi_lcb.validators.constraints import Restatement
from tests.support.inputs import candidates, components, leetcode_task, made, stdin_task

LINES = "1 <= a.length <= 20\n-9 <= a[i] <= 99"


def array(description="Count them.", more="", example=(1, 2, 3)):
    return leetcode_task("a: List[int]", f"{LINES}\n{more}", [list(example)], description=description)


@pytest.mark.parametrize(
    "sentence",
    [
        "It is guaranteed that a can be split evenly.",
        "The input is generated such that the answer fits.",
        "You may assume that there is a way out.",
        "An answer always exists.",
        "It is always possible to get home.",
        "The answer is uniquely determined.",
        "You are given the state of a after the thief has left.",
        "You are given a valid schedule a.",
        "You are given a tree as the array a.",
        "You are given an array a with exactly one peak.",
        "You are given non-overlapping shifts a.",
        "There is a convex polygon with the corners a.",
        "The array is balanced.",
        # The example is none of these, so we have not found what the word is about.
        "You are given a binary array a.",
        "You are given an array a of even length.",
    ],
)
def test_a_promise_that_no_check_covers_stops_generation(sentence):
    found = candidates(array(f"Count them. {sentence} Return the count."))

    assert found.why_none == f"a promise is not read: {sentence}"
    assert list(found) == []


@pytest.mark.parametrize(
    ("sentence", "example", "holds"),
    [
        ("You are given an array a of distinct integers.", (1, 2), lambda a: len(set(a)) == len(a)),
        ("All integers in a are unique.", (1, 2), lambda a: len(set(a)) == len(a)),
        ("You are given a sorted array a.", (1, 2), lambda a: a == sorted(set(a))),
        ("You are given a non-increasing array a.", (2, 2), lambda a: a == sorted(a)[::-1]),
        ("You are given a permutation a.", (1, 2), lambda a: sorted(a) == list(range(1, len(a) + 1))),
        ("You are given a binary array a.", (1, 0), lambda a: set(a) <= {0, 1}),
        ("Given an array a of positive integers, return its sum.", (1, 2), lambda a: min(a) > 0),
        ("You are given an array a of even length.", (1, 2), lambda a: len(a) % 2 == 0),
        ("It is guaranteed that the sum of a is at most 30.", (1, 2), lambda a: sum(a) <= 30),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_promise_that_is_understood_is_kept(sentence, example, holds):
    assert all(holds(a) for _, [a] in made(array(sentence, example=example)))
    assert not all(holds(a) for _, [a] in made(array(example=example)))


@pytest.mark.parametrize(
    "sentence",
    [
        "Given an array a, return the number of distinct sorted subarrays.",
        "You have to split a into valid parts.",
        "An array is called good if it is a permutation.",
        "It can be shown that an answer always exists.",
        "Assume that both play optimally.",
    ],
)
def test_words_about_the_answer_are_no_promise(sentence):
    assert [each.text for each in candidates(array(sentence))] == [each.text for each in candidates(array())]


def test_a_graph_is_as_its_description_says():
    description = (
        "You are given a simple connected graph with N vertices. Edge i connects vertices u_i and v_i."
    )
    parts = (
        "N M / u_1 v_1 / \\vdots / u_M v_M",
        "2 1 / 1 2",
        "2 <= N <= 9",
        "1 <= M <= 30",
        "1 <= u_i, v_i <= N",
    )

    for _, ((vertices, _), *edges) in made(stdin_task(*parts, description=description)):
        assert len({frozenset(edge) for edge in edges if edge[0] != edge[1]}) == len(edges)
        assert components(range(1, vertices + 1), edges) == 1


@pytest.mark.parametrize(
    ("task", "reason"),
    [
        (array(more="a has a majority."), "a constraint is not read: a has a majority."),
        (array(more="a[i] <= 2"), "an example breaks a constraint: a[i] <= 2"),
        (leetcode_task("a: List[int]", "1 <= a[i] <= 9", [[1, 2]]), "no bound is known for a.length"),
        (leetcode_task("a: List[int]", "a.length == 2\na[i] <= 9", [[1, 2]]), "no bound is known for a[i]"),
        (leetcode_task("s: str", "1 <= s.length <= 9", ["ab"]), "no alphabet is known for s[i]"),
        (
            leetcode_task("a: List[List[int]]", "a.length == 2\n0 <= a[i][j] <= 9", [[[1], [1, 2]]]),
            "no bound is known for a[i].length",
        ),
        (leetcode_task("x: float", "0 <= x <= 1", [0.5]), "no values are made for x, of the type float"),
        (
            leetcode_task("x: int", "200 <= x <= 105", [500]),
            "no input meets the constraints under every reading of them",
        ),
        (leetcode_task("x: int", "1 <= x <= 9"), "it has no example to hold the reading of its statement to"),
        (stdin_task("Some numbers, as many as you like.", "1 2"), "its input format is not read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_reason_names_what_is_not_known(task, reason):
    assert candidates(task).why_none == reason


def test_a_promise_that_repeats_a_constraint_changes_nothing():
    def texts(description):
        lines = "1 <= s.length <= 20\ns contains only digits and exactly one '*'"
        return [
            each.text for each in candidates(leetcode_task("s: str", lines, ["1*"], description=description))
        ]

    assert texts("It is guaranteed that s contains exactly one '*'.") == texts("Fill in the '*'.")


def test_parents_that_come_first_are_a_tree():
    def why_none(bound):
        parts = ("N / P_2 \\ldots P_N", "3 / 1 2", "2 <= N <= 9", f"1 <= P_i < {bound}")
        return candidates(stdin_task(*parts, description="There is a rooted tree.")).why_none

    assert (why_none("i"), why_none("N")) == (None, "a promise is not read: There is a rooted tree.")


def test_a_name_that_nothing_uses_stops_nothing():
    assert candidates(array(more="n == a.length")).why_none is None


@pytest.mark.parametrize("key", ["means", "implied_by"])
@pytest.mark.parametrize("place", ["description", "more"])
def test_an_erratum_covers_a_line_or_a_promise(key, place):
    task = array(**{place: "It is guaranteed that nobody is in debt."})
    restated = Restatement("nobody is in debt", **{key: ("0 <= a[i]",)})

    assert candidates(task).why_none
    assert min(min(a) for _, [a] in made(task, restated)) == 0


def test_an_erratum_that_cannot_be_read_covers_nothing():
    task = array("It is guaranteed that nobody is in debt.")

    assert "so to say" in candidates(task, Restatement("in debt", implied_by=("so to say",))).why_none
    assert "in debt" in candidates(task, Restatement("in debt", means=("so to say",))).why_none


def test_inputs_pass_the_validators_that_an_erratum_names():
    task = stdin_task("N / P_1 \\ldots P_N", "2 / 1 2", "1 <= N <= 9", "1 <= P_i <= N")
    rows = [lines[1] for _, lines in made(task, validators=("abc392_f",))]

    assert len(rows) > 20
    assert all(each <= place for row in rows for place, each in enumerate(row, 1))
