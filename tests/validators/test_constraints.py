"""Each kind of constraint line, on statements written for these tests."""

import random
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from multi_lcb.benchmarks.lcb.starter_code import parse_signature
from multi_lcb.validators.leetcode import read_constraints

INTS, TABLE, WORDS = "a: List[int]", "a: List[List[int]]", "a: List[str]"
TEXT, TWO_INTS = "s: str", "x: int, y: int"


def read(parameters, lines, examples=(), description="Count them, the i^th first."):
    signature = parse_signature(f"def solve({parameters}) -> int:")
    statement = f"{description}\n\xa0\nExample 1:\n\nInput: omitted\n\xa0\nConstraints:\n\n{lines}"
    return read_constraints(statement, signature, examples)


# Parameters, lines, a valid test at the edge, and a test that breaks only the last line.
KINDS = [
    (TWO_INTS, "1 <= x <= 2 * 10^5", [200_000, 0], [200_001, 0]),
    (TWO_INTS, "-2^31 <= x <= 2^31 - 1", [-(2**31), 0], [2**31, 0]),
    (TWO_INTS, "0 < x < 10^30", [10**30 - 1, 0], [10**30, 0]),
    (TWO_INTS, "9 >= x > y", [9, 8], [8, 8]),
    (TWO_INTS, "1 <= x, y <= 50", [50, 1], [1, 51]),
    (TWO_INTS, "1 <= x <= y <= 50", [7, 7], [8, 7]),
    (TWO_INTS, "0 <= x <= 5, 1 <= y <= 9", [5, 9], [5, 10]),
    (TWO_INTS, "1 <= x <= 10,000", [10_000, 0], [10_001, 0]),
    (TWO_INTS, "1 ≤ x ≤ 10⁴", [10_000, 0], [10_001, 0]),
    (TWO_INTS, "1 &lt;= `x` &lt;= 10<sup>4</sup>", [10_000, 0], [10_001, 0]),
    (TWO_INTS, "1 <= x * y <= 1e3", [10, 100], [11, 100]),
    (TWO_INTS, "|x - y| <= 3", [1, 4], [1, 5]),
    (TWO_INTS, "x <= min(20, y * (y - 1) / 2).", [10, 5], [11, 5]),
    (TWO_INTS, "x <= floor(log_10(y)) + 1", [3, 999], [4, 999]),
    (TWO_INTS, "y / 2 <= x", [2, 5], [1, 5]),
    (TWO_INTS, "x < y / 2", [2, 5], [3, 5]),
    (TWO_INTS, "x is odd.", [-3, 0], [4, 0]),
    (TWO_INTS, "x is a multiple of y.", [8, 4], [9, 4]),
    (TWO_INTS, "x divides y.", [4, 8], [8, 4]),
    (TWO_INTS, "x and y have the same number of digits.", [10, 99], [9, 10]),
    (TWO_INTS, "If x == 1, then y >= 5", [2, 0], [1, 4]),
    (INTS, "1 <= a.length <= 3", [[1, 2, 3]], [[]]),
    (INTS, "1 <= a[i] <= a.length", [[2, 1]], [[3, 1]]),
    (INTS, "1 <= a[i] <= 2^8", [[]], [[1, 2**100]]),
    (INTS, "n == a.length\n2 <= n <= 3", [[0, 0]], [[0]]),
    (INTS, "1 <= n <= 2\na.length == 2 * n", [[0] * 4], [[0] * 3]),
    (INTS, "a.length == n - 1\n0 <= a[i] < n", [[2, 0]], [[3, 0]]),
    (INTS, "a[i] % 10 != 0", [[1, 11]], [[1, 20]]),
    (INTS, "a[0] == -1\n0 <= a[i] <= 5 for all i >= 1.", [[-1, 5]], [[-1, -1]]),
    (INTS, "a[i] < a[i + 1]", [[1, 2]], [[1, 2, 2]]),
    (INTS, "a[i] is either 0, 1 or 2.", [[0, 2]], [[0, 3]]),
    (INTS, "a[i] is either -1 or in the range [1, 9].", [[-1, 9]], [[-1, 0]]),
    (INTS, "a[i] == 0 or a[i] == 4 or a[i] > 7", [[0, 4, 8]], [[0, 4, 8, 7]]),
    (INTS, "a[i] >= 0 or a[i] <= 0 - max(a)", [[5, -5]], [[5, -4]]),
    (INTS, "The sum of a does not exceed 10.", [[4, 6]], [[5, 6]]),
    (INTS, "All values in a are unique.", [[1, 2]], [[1, 2, 1]]),
    (INTS, "Each value in a appears at most twice.", [[1, 1]], [[1, 1, 1]]),
    (INTS, "a contains distinct values in the range [0, 4].", [[4, 0]], [[5, 0]]),
    (INTS, "a is sorted in increasing order.", [[1, 1, 2]], [[2, 1]]),
    (INTS, "a is sorted in strictly decreasing order.", [[2, 1]], [[2, 2]]),
    (INTS, "a is sorted in non-increasing order.", [[2, 2, 1]], [[1, 2]]),
    (INTS, "a is sorted in non-descending order.", [[1, 2, 2]], [[2, 1]]),
    (INTS, "a is a permutation.", [[1, 0, 2]], [[1, 3, 3]]),
    (INTS, "a is a permutation of the integers from 1 to n.", [[2, 1]], [[1, 0]]),
    (INTS, "a[i] is a prime.", [[2, 4093, 10**9 + 7]], [[2, 4093 * 4091]]),
    (INTS, "a[i] is a power of two.", [[1, 2**70]], [[6]]),
    (INTS, "There is at least one index i such that a[i] > 3.", [[0, 4]], [[0, 3]]),
    (INTS, "a represents a valid tree.", [[-1, 2, 0]], [[-1, 2, 1]]),
    ("a: List[float]", "sum(a) == 1", [[0.1] * 10], [[0.1] * 9]),
    ("a: List[int], b: List[int]", "a.length == b.length", [[1], [2]], [[1], []]),
    ("a: List[int], b: List[int]", "0 <= a[i] < b[i] <= 9", [[1, 8], [2, 9]], [[1, 8], [2, 8]]),
    ("a: List[int], b: List[int]", "1 <= a[i], b[j] <= 9", [[1], [9, 9]], [[1], [9, 10]]),
    (TABLE, "m == a[i].length", [[[1], [2]]], [[[1], [2, 3]]]),
    (TABLE, "n == a.length == a[i].length", [[[1]]], [[[1, 2]]]),
    (TABLE, "m == a.length\n1 <= n == a[i].length\nm * n <= 3", [[[1, 2, 3]]], [[[1, 2], [3, 4]]]),
    (TABLE, "0 <= a[r][c] < 16", [[[15], []]], [[[0], [1, 16]]]),
    (TABLE, "a[i][i] == 0", [[[0, 1], [1, 0]]], [[[0, 1], [0, 1]]]),
    (TABLE, "1 < a[i][1] - a[i][0]", [[[0, 2]]], [[[0, 2], [4, 5]]]),
    (TABLE, "a[i] == [lo_i, hi_i]", [[[1, 2]]], [[[1, 2, 3]]]),
    (TABLE, "a[i] = [lo, hi]\n1 <= lo <= hi", [[[1, 1], [5, 6]]], [[[1, 9], [6, 5]]]),
    (TABLE, "a[i] = [ui, vi]\nu_i != v_i", [[[1, 2], [2, 1]]], [[[1, 2], [2, 2]]]),
    (
        TABLE,
        "a[i] = [u_i, v_i, w_i]\nAll pairs (u_i, v_i) are distinct.",
        [[[1, 2, 0]]],
        [[[1, 2, 0], [1, 2, 5]]],
    ),
    (TABLE, "a[i][0] == 2: a[i].length == 3, 0 <= a[i][2] <= 1", [[[1, 7], [2, 7, 1]]], [[[1], [2, 7, 2]]]),
    (TABLE, "All a[i] are distinct.", [[[1, 2], [2, 1]]], [[[1, 2], [1, 2]]]),
    (TABLE, "There is at least one 1 in a.", [[[0], [1]]], [[[0], [0]]]),
    (TABLE, "The input is generated such that a forms a tree.", [[[1, 2]]], [[[0, 1], [1, 0], [2, 3]]]),
    (TEXT, "s consists of lowercase English letters only.", ["az"], ["aZ"]),
    (TEXT, "s consists of English letters, digits and '-'.", ["aZ0-"], ["a b"]),
    (TEXT, "s consists only of the letters 'U' and 'D'.", ["UD"], ["UL"]),
    (TEXT, "s consists of English letters and '.'.", ["aZ."], ["1"]),
    (TEXT, "s consists of digits from '1' to '6'.", ["16"], ["17"]),
    (TEXT, 's consists of digits and the characters in "+`*".', ["1+`*"], ["1-"]),
    (TEXT, "s consists of distinct uppercase letters.", ["AB"], ["ABA"]),
    (TEXT, "s contains only lowercase letters and exactly one '#'.", ["a#"], ["#a#"]),
    (TEXT, "s[i] is either '(' or ')'.", ["()"], ["(]"]),
    (TEXT, "'a' <= s[0] <= 'h'", ["h9"], ["i1"]),
    (TEXT, "s does not have leading zeros.", ["0"], ["01"]),
    (TEXT, "s has an even length.", ["ab"], ["a"]),
    ("s: str, t: str", "1 <= s <= t <= 10^22", ["9", "10"], ["10", "9"]),
    ("s: str, t: str", "t is a permutation of s.", ["aab", "aba"], ["aab", "abb"]),
    ("s: str, t: str", "t is a subsequence of s.", ["abc", "ac"], ["abc", "ca"]),
    (WORDS, "1 <= a[i].length <= 2", [["ab"]], [["ab", ""]]),
    (WORDS, "The total length of all strings in a is at most 3.", [["ab", "c"]], [["ab", "cd"]]),
    (WORDS, 'a consists only of "ON" and "OFF".', [["ON", "OFF"]], [["ON", "NO"]]),
    (WORDS, 'a[i] == "undo" or 1 <= int(a[i]) <= 20', [["undo", "20"]], [["undo", "21"]]),
    ("a: List[str], b: List[str]", "a[i].length == b[j].length == 1", [["x"], ["y"]], [["xx"], ["y"]]),
]


@pytest.mark.parametrize(("parameters", "lines", "valid", "invalid"), KINDS, ids=[kind[1] for kind in KINDS])
def test_a_line_passes_the_valid_test_and_quotes_itself_for_the_invalid(parameters, lines, valid, invalid):
    constraints = read(parameters, lines, [valid])
    assert constraints.read == tuple(lines.split("\n"))
    assert constraints.violation(valid) is None
    assert constraints.violation(invalid).startswith(lines.split("\n")[-1] + " (")


def test_a_violation_is_the_first_broken_line_and_a_short_value():
    constraints = read(INTS, "1 <= a.length <= 2\n1 <= a[i] <= a.length")
    assert constraints.violation([[0, 0, 0]]) == "1 <= a.length <= 2 (a.length is 3)"
    assert constraints.violation([[1, 7]]) == "1 <= a[i] <= a.length (a[i] is 7, a.length is 2)"
    assert "a[i] is an integer of 100001 bits" in constraints.violation([[2**100_000]])


@pytest.mark.parametrize(
    ("parameters", "line"),
    [
        (INTS, "1 <= b[i] <= 5"),
        (INTS, "1 <= a <= 5"),
        (INTS, "a[i] != a[j]"),
        (INTS, "n == a.length"),
        (INTS, "1 <= 2"),
        (INTS, "1 <= a[i] <= 5 except for one"),
        (INTS, "1 <= a[i] <= 10*5"),
        (INTS, "a[i] is 1-5"),
        (INTS, "a is sorted in increasing order and then rotated."),
        (INTS, "a[i] consists of 0 and 1."),
        (INTS, "__import__('os').getpid() == 1"),
        ("x: float", "10-5 <= x <= 9"),
        (TWO_INTS, "x ^ y <= 5"),
        (TWO_INTS, "x <= 2y"),
        (TABLE, "The values of a[i] are unique."),
        (TABLE, "sum(a[i]) <= 5"),
        (TEXT, "1 <= s <= 100"),
        (TEXT, "s consists of lowercase letters and punctuation."),
        (TEXT, "s consists of digits and special characters."),
        (TEXT, "s consists of digits, ( and )."),
        (TEXT, "s consists of digits and ."),
        (WORDS, 'a[i] consists of "ab" and "cd".'),
    ],
)
def test_a_doubtful_line_is_unread(parameters, line):
    constraints = read(parameters, line)
    assert (constraints.read, constraints.unread, constraints.dropped) == ((), (line,), ())


@pytest.mark.parametrize(
    ("bound", "largest"),
    [
        ("105", 10**5),
        ("5 * 104", 50_000),
        ("109", 10**9),
        ("1018", 10**18),
        ("231 - 1", 2**31 - 1),
        ("250", 2**50),
        ("100", 100),
        ("1024", 1024),
        ("28", 28),
    ],
)
def test_a_flattened_superscript_gets_the_wider_reading(bound, largest):
    constraints = read("x: int", f"-{bound} <= x <= {bound}", description="Count.")
    assert constraints.violation([largest]) is None
    assert constraints.violation([-largest]) is None
    assert constraints.violation([largest + 1]) is not None


def test_the_rest_of_the_statement_tells_whether_powers_of_two_were_flattened():
    assert read("x: int", "x <= 250").violation([251]) is not None
    assert read("x: int", "x <= 28", description="Take the ith.").violation([256]) is None
    assert read("x: int", "105 <= x").violation([105]) is None


@pytest.mark.parametrize(
    ("parameters", "description", "line", "valid", "invalid"),
    [
        (INTS, "Take a list a of length n.", "n <= 1", [[0]], [[0, 0]]),
        ("a: List[int], b: List[int]", "Take a and b of lengths n and m.", "n < m", [[], [0]], [[0], [0]]),
        (TABLE, "Take an m x n integer matrix a.", "m < n", [[[0, 0]]], [[[0], [0]]]),
        (TABLE, "Here a[i] = [from_i, to_i].", "from_i < to_i", [[[0, 1]]], [[[1, 0]]]),
        (INTS, "Start at a = [row, col].", "row < col", [[0, 1]], [[1, 0]]),
    ],
)
def test_the_description_defines_names(parameters, description, line, valid, invalid):
    constraints = read(parameters, line, [valid], description)
    assert constraints.violation(valid) is None
    assert constraints.violation(invalid).startswith(line)


@pytest.mark.parametrize(
    ("description", "line"),
    [
        ("Take a of length n - 1.", "n >= 2"),
        ("Either a[i] = [1, x_i] or a[i] = [x_i, y_i].", "x_i >= 2"),
        ("Here a[i] = [x_i, y_i] and b[i] = [x_i, y_i].", "x_i != y_i"),
        ("Here a[i] = [x_i, y_i].", "y_i < x_i+1"),
    ],
)
def test_an_ambiguous_name_is_not_guessed(description, line):
    assert read(f"{TABLE}, b: List[List[int]]", line, description=description).unread == (line,)


def test_a_line_that_an_example_breaks_is_dropped():
    constraints = read(INTS, "1 <= a[i] <= 10\na.length <= 2", [[[1]], [[50]]])
    assert (constraints.read, constraints.dropped) == (("a.length <= 2",), ("1 <= a[i] <= 10",))
    assert constraints.violation([[99]]) is None


def test_a_dropped_line_takes_with_it_the_lines_that_rest_on_it():
    ragged = read(TABLE, "m == a[i].length\nm <= 2", [[[[1], [1, 2]]]])
    assert (ragged.dropped, ragged.unread) == (("m == a[i].length",), ("m <= 2",))
    counted_from_one = read(INTS, "a[1] <= 3\na[2] <= 9", [[[1, 1]]])
    assert (counted_from_one.dropped, counted_from_one.unread) == (("a[2] <= 9",), ("a[1] <= 3",))


def test_lines_under_a_condition_are_unread_and_an_afterword_is_no_constraint():
    lines = "When x is even:\n\t\ny <= 3\n\ny >= 1\n\n\nx <= 9\n\xa0\n\u200b\nFollow-up: what if\ny <= 0"
    constraints = read(TWO_INTS, lines)
    assert (constraints.read, constraints.unread) == (("x <= 9",), ("When x is even:", "y <= 3", "y >= 1"))


def test_a_statement_without_constraints_has_none():
    constraints = read_constraints("1 <= x <= 2", parse_signature("def solve(x: int) -> int:"), [[1]])
    assert (constraints.read, constraints.unread, constraints.violation([3])) == ((), (), None)


def test_the_tree_check_agrees_with_a_plain_search():
    constraints, generator = read(TABLE, "a represents a valid tree."), random.Random(1)
    for _ in range(400):
        size = generator.randint(2, 30)
        labels = generator.sample(range(size), size)
        edges = [[labels[generator.randrange(node)], labels[node]] for node in range(1, size)]
        generator.choice(edges)[0] = generator.randrange(size)
        reached = {edges[0][0]}
        for _ in edges:
            reached.update(*(edge for edge in edges if reached.intersection(edge)))
        assert (constraints.violation([edges]) is None) == (len(reached) == size)


@pytest.mark.parametrize(
    "line",
    [
        "x <= 9^9^9^9",
        "x <= 2^y",
        "x * 10^9 <= y",
        "(" * 200 + "x" + ")" * 200 + " <= 1",
        "-" * 400 + "x < 0",
        "x <= 1 / (y - y)",
        "x <= " + "9" * 10**6,
        "x, " * 150 + "are odd",
    ],
    ids=lambda line: line[:20],
)
def test_what_cannot_be_computed_excludes_nothing(line):
    assert read(TWO_INTS, line).violation(["text" if "*" in line else 5, 10**18]) is None


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | st.just(10**4000),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=1), inner, max_size=1),
    max_leaves=8,
)
EVERY_KIND = [(lines, read(parameters, lines)) for parameters, lines, _, _ in KINDS]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(VALUES, max_size=2))
def test_any_value_gets_an_answer(arguments):
    for lines, constraints in EVERY_KIND:
        found = constraints.violation(arguments)
        assert found is None or (found.startswith(constraints.read) and len(found) < len(lines) + 600)


def test_a_mangled_line_is_sorted_somewhere_and_never_excludes_its_example():
    generator = random.Random(2)
    pieces = [piece for _, lines, _, _ in KINDS for piece in lines.split()] + list("[]()'\"|,.:^-é\0")
    for _ in range(4000):
        parameters, lines, valid, invalid = generator.choice(KINDS)
        words = lines.split(" ")
        position = generator.randrange(len(words))
        words[position : position + generator.randrange(2)] = generator.choices(
            pieces, k=generator.randrange(3)
        )
        mangled = generator.choice((" ", " ", "")).join(words)
        constraints = read(parameters, mangled, [valid])
        listed = (*constraints.read, *constraints.unread, *constraints.dropped)
        assert sorted(listed) == sorted(filter(None, map(str.strip, mangled.split("\n"))))
        assert constraints.violation(valid) is None
        found = constraints.violation(invalid)
        assert found is None or found.startswith(constraints.read)


def test_long_lists_run_no_python_code_per_element():
    size = 20_000
    lines = (
        "a[i] = [u_i, v_i]\n0 <= u_i < v_i <= a.length\nv_i - u_i == 1 or u_i == 0\nAll a[i] are unique.\n"
        "a is sorted in increasing order of u_i.\na represents a valid tree.\na[i][j] <= 10^9\n"
        "s consists of lowercase letters.\ns is a subsequence of s."
    )
    constraints = read(f"{TABLE}, {TEXT}", lines, [[[[0, 1]], "a"]])
    arguments, events = [[[node, node + 1] for node in range(size)], "a" * size], []

    def trace(frame, event, argument):
        events.append(event)
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        found = constraints.violation(arguments)
    finally:
        sys.settrace(previous)
    assert (found, len(constraints.read)) == (None, 9)
    assert len(events) < size / 2
