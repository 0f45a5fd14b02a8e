"""Long lists of integers are checked without being parsed. Every result is that of the plain way."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from multi_lcb.benchmarks.lcb import long_lists
from multi_lcb.benchmarks.lcb.conversion import convert_row
from multi_lcb.benchmarks.lcb.upstream import UpstreamRow
from multi_lcb.validators.constraints.integers import LONG_TEXT, read_integers
from multi_lcb.validators.stdin.layout import parsing
from tests.support.statements import atcoder
from tests.support.upstreams import sample_row

LARGEST = 2**63 - 1
NUMBERS = st.integers(-30, 30) | st.integers(-LARGEST, LARGEST)
ODD_WORDS = [
    "",
    "-",
    "-0",
    "00",
    "07",
    "-07",
    "+7",
    "1-2",
    "--1",
    "0x1f",
    "1.0",
    "1e3",
    "true",
    "1,",
    ",1",
    "1\t",
    "1\r",
    "1\n",
    "\N{ARABIC-INDIC DIGIT ONE}",
    "[1]",
    str(LARGEST + 1),
    str(-(10**19)),
    "9" * 70_000,
]
WORDS = st.lists(NUMBERS.map(str) | st.integers(1, 9).map(str) | st.sampled_from(ODD_WORDS), max_size=4)

PAIRS = atcoder(
    r"N / A_1 B_1 / \vdots / A_N B_N / K",
    r"1 \leq N \leq 5",
    r"-3 \leq A_i < B_i \leq 20",
    r"B_i \leq K",
    "A_i are distinct.",
)


@given(st.lists(NUMBERS, min_size=1), st.slices(12))
@example([-19, -12, -101, -100, 0, 10, 19], slice(4))
def test_any_part_has_the_values_and_extremes_of_a_list(numbers, part):
    read, wanted = read_integers(" ".join(map(str, numbers)).encode())[part], numbers[part]

    assert list(read) == [read[place] for place in range(len(read))] == wanted
    assert read.extremes == ([min(wanted), max(wanted)] if wanted else [])


@pytest.mark.parametrize("word", ODD_WORDS, ids=lambda word: ascii(word[:25]))
def test_any_other_spelling_is_left_to_the_plain_way(word):
    for words in ([word], [word, "1"], ["1", word], ["1", word, "1"]):
        assert read_integers(" ".join(words).encode()) is None


@pytest.mark.parametrize("separator", [", ", ","])
def test_a_long_json_list_is_taken(separator):
    numbers = list(range(-LONG_TEXT, LONG_TEXT))

    assert long_lists.read(json.dumps(numbers, separators=(separator, ":"))).text == " ".join(
        map(str, numbers)
    )


def convert_both_ways(row):
    results = []
    for long_text in (2, 10**9):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(long_lists, "LONG_TEXT", long_text)
            patch.setattr(parsing, "LONG_TEXT", long_text)
            results.append(convert_row(UpstreamRow(**row), "v1", "here", None))
    return results


@settings(max_examples=25)
@given(st.lists(st.tuples(WORDS, st.sampled_from([", ", ",", " ", " , "])), min_size=5, max_size=10))
def test_a_function_task_is_converted_alike(lists):
    hidden = [[f"[{separator.join(words)}]\n5", "0"] for words, separator in lists]

    quick, plain = convert_both_ways(sample_row("9001", hidden=hidden))

    assert quick == plain


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 4), WORDS), min_size=5, max_size=10))
def test_a_line_of_numbers_is_checked_alike(inputs):
    hidden = [[f"{count}\n{' '.join(words)}\n", "0"] for count, words in inputs]

    quick, plain = convert_both_ways(sample_row("sample1_a", hidden=hidden))

    assert quick == plain


def test_columns_are_checked_alike():
    inputs = [
        "2\n1 2\n-3 9\n9",
        "2\n1 2\n-4 9\n9",
        "2\n1 21\n3 4\n30",
        "1\n2 2\n9",
        "2\n1 2\n1 3\n9",
        "1\n1 5\n4",
    ]
    public = json.dumps([{"input": inputs[0], "output": "0", "testtype": "stdin"}])
    hidden = [[text, "0"] for text in inputs]

    quick, plain = convert_both_ways(
        sample_row("sample1_a", hidden=hidden, question_content=PAIRS, public_test_cases=public)
    )

    assert quick == plain
    assert [bool(test.excluded) for test in quick[1]] == [False, False, *[True] * 5]
