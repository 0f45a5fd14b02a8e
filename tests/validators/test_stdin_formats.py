import random

import pytest

from multi_lcb.validators.constraints.vetting import surely_hold
from multi_lcb.validators.stdin import MalformedError, parse_by_format, read_stdin_statement
from multi_lcb.validators.stdin.reader import NO_CONSTRAINTS
from tests.support.statements import as_lines, atcoder, reading_of

QUERIES = r"Q / \mathrm{query}_1 / \vdots / \mathrm{query}_Q / Each query is in one of these formats: / "
CASES = r"T / \text{case}_1 / \vdots / \text{case}_T / Each case is given in the following format: / "

FORMATS = {
    "scalars": ("N M / S", "3 -4 / ab", {"N": 3, "M": -4, "S": "ab"}),
    "list": (r"N / A_1 A_2 \ldots A_N", "3 / 5 6 7", {"N": 3, "A": [5, 6, 7]}),
    "from 0": (r"N / A _ 0 \dotsc A _ {N - 1}", "2 / 5 6", {"N": 2, "A": [5, 6]}),
    "from 2": (r"N / p_2 \ldots p_N", "3 / 1 1", {"N": 3, "p": [1, 1]}),
    "product": (r"N / A_1 ... A_{2N}", "1 / 4 4", {"N": 1, "A": [4, 4]}),
    "empty list": (r"N / A_1 \dots A_N / K", "0 /  / 7", {"N": 0, "A": [], "K": 7}),
    "named subscripts": ("H_A S_x T' N_1 N_2", "1 2 z 4 5",
                         {"H_A": 1, "S_x": 2, "T_prime": "z", "N_1": 4, "N_2": 5}),
    "rows": (
        r"M / u_1 s_1 / \vdots / u_M s_M / K",
        "2 / 1 a / 2 bc / 9",
        {"M": 2, "u": [1, 2], "s": ["a", "bc"], "K": 9},
    ),
    "table": (
        r"H W / A_{1,1} \ldots A_{1,W} / \vdots / A_{H,1} \ldots A_{H,W}",
        "2 3 / 1 2 3 / 4 5 6",
        {"H": 2, "W": 3, "A": [[1, 2, 3], [4, 5, 6]]},
    ),
    "joined": (
        r"H W / S_{1,1}S_{1,2}\dotsS_{1,W} / \vdots / S_{H,1}S_{H,2}\dotsS_{H,W}",
        "2 2 / 10 / 11",
        {"H": 2, "W": 2, "S": ["10", "11"]},
    ),
    "joined in the sample alone": (r"N / A_1 A_2 \dots A_{3^N}", "1 / 110", {"N": 1, "A": "110"}),
    "ragged": (
        r"N / C_1 A_{1,1} \ldots A_{1,C_1} R_1 / \vdots / C_N A_{N,1} \ldots A_{N,C_N} R_N",
        "2 / 2 7 8 o / 0 x",
        {"N": 2, "C": [2, 0], "A": [[7, 8], []], "R": ["o", "x"]},
    ),
    "two lines a row": (
        r"N / K_1 / B_{1,1} \ldots B_{1,{K_1}} / \vdots / K_N / B_{N,1} \ldots B_{N,{K_N}}",
        "2 / 1 / 5 / 2 / 6 7",
        {"N": 2, "K": [1, 2], "B": [[5], [6, 7]]},
    ),
    "triangle": (
        r"N / D_{1,2} \ldots D_{1,N} / \vdots / D_{N-1,N}",
        "3 / 1 2 / 3",
        {"N": 3, "D": [[1, 2], [3]]},
    ),
    "cube": (
        r"N / A_{1,1,1} \ldots A_{1,1,N} / \vdots / A_{N,N,1} \ldots A_{N,N,N}",
        "2 / 1 2 / 3 4 / 5 6 / 7 8",
        {"N": 2, "A": [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]},
    ),
    "queries": (QUERIES + "a b", "2 / 1 2 / 3 4", {"Q": 2, "a": [1, 3], "b": [2, 4]}),
    "typed queries": (
        QUERIES + "1 x c / or: / 2 x / 3",
        "4 / 2 5 / 3 / 1 6 a / 2 7",
        {"Q": 4, "type": [2, 3, 1, 2], "x_1": [6], "c_1": ["a"], "x_2": [5, 7]},
    ),
    "queries in a sentence": (
        QUERIES.removesuffix(" / ") + " 1 x, 2 i x, and 3.",
        "2 / 3 / 2 5 6",
        {"Q": 2, "type": [3, 2], "x_1": [], "i_2": [5], "x_2": [6]},
    ),
    "all pairs": (r"N / A_1 \dots A_{N(N-1)/2}", "3 / 7 8 9", {"N": 3, "A": [7, 8, 9]}),
    "one case": (CASES + r"N / A_1 \dots A_N", "1 / 2 / 8 9", {"N": 2, "A": [8, 9]}),
}  # fmt: skip


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_parses_into_named_values_and_writes_them_back(name):
    notation, sample, values = FORMATS[name]
    reading = reading_of(notation, sample, "Z is unknown.", "C_i and K_i are lengths.")

    parsed = reading.parse(as_lines(sample))

    assert dict(zip((field.name for field in reading.fields), parsed, strict=True)) == values
    assert reading.write(parsed) == as_lines(sample)
    assert parse_by_format(reading.format, as_lines(sample)) == [parsed]
    assert surely_hold(reading.constraints.checks, parsed)


@pytest.mark.parametrize("name", FORMATS)
def test_a_token_too_few_or_too_many_is_malformed_and_a_longer_list_breaks_its_size(name):
    notation, sample, _ = FORMATS[name]
    reading = reading_of(notation, sample, "C_i and K_i are lengths.")
    tokens, values = as_lines(sample).split(), reading.parse(as_lines(sample))

    for count in range(len(tokens)):
        with pytest.raises(MalformedError, match="is cut short"):
            reading.parse(" ".join(tokens[:count]))
    with pytest.raises(
        MalformedError, match=r"has too much \(1 more after its last value, starting with '0'"
    ):
        reading.parse(" ".join([*tokens, "0"]))
    for at, value in enumerate(values):
        if isinstance(value, list) and value:
            assert ".length" in reading.constraints.violation([*values[:at], value * 2, *values[at + 1 :]])


@pytest.mark.parametrize("name", FORMATS)
def test_damaged_input_gives_a_reason_or_none_and_never_an_exception(name):
    notation, sample, _ = FORMATS[name]
    reading = reading_of(notation, sample, "All input values are integers.", "C_i and K_i are lengths.")
    chance, objections = random.Random(name), set()
    for _ in range(100):
        tokens = as_lines(sample).split()
        tokens[chance.randrange(len(tokens))] = chance.choice(
            ["-1", "0", "x", "9" * 18, "9" * 5000, "", "1.5"]
        )
        objections.add(reading.objection(" ".join(tokens)))
    assert all(reason.startswith(("the input ", "breaks the")) for reason in objections - {None})
    assert objections - {None} or "str" in {field.scalar for field in reading.fields}


@pytest.mark.parametrize(
    ("notation", "sample"),
    [
        (r"A_1 / \vdots / A_N", "1 / 0"),  # N is not given
        (r"A_1 \ldots A_N / N", "1 / 1"),
        ("N M", "1 / 2"),  # the sample's lines are others
        ("N M", "1 2 3"),
        (r"N / A_1 \ldots A_N", "x / 1"),
        (r"Q / query_1 / \vdots / query_Q", "1 / 1 2"),
        (r"N / S_{1,1}\ldots S_{1,N} / \vdots / S_{N,1}\ldots S_{N,N}", "2 / abc / abc"),
        ("N / N", "1 / 1"),
        (r"\vdots", "1"),
        (r"N / A_{1 \ldots", "1 / 1"),
        ("{" * 3000, "1"),
        ("A" + "_{A" * 3000, "1"),
    ],
    ids=range(12),
)
def test_a_format_that_is_unknown_or_not_the_samples_is_unread(notation, sample):
    assert reading_of(notation, sample, "N is an integer.") is None


def test_without_a_sample_only_an_erratum_gives_a_format():
    statement = atcoder("N", "1 <= N <= 9")
    assert read_stdin_statement(statement, []) is None
    assert "N is 10" in read_stdin_statement(statement, [], "N").objection("10\n")


def test_digits_are_a_string_where_the_statement_says_so_or_they_pass_64_bits():
    lines = ["S is a string consisting of 0 and 1.", r"1 \le X \le 10^{100}", r"1 \le Y \le 10^{18}"]
    reading = reading_of("S X Y Z", "10 5 5 3.50", *lines)

    assert [field.scalar for field in reading.fields] == ["str", "str", "int", "str"]
    assert reading.objection(f"01 {10**100} 1 2.0") is None
    assert "10^{100}" in reading.objection(f"01 {10**101} 1 2.0")


def test_a_statement_saved_with_other_line_ends_and_spaces_reads_the_same():
    statement = atcoder(r"N / A_1 \ldots A_N", r"1 \leq A_i \leq 9")
    reading = read_stdin_statement(statement.replace("\n", " \r\n").replace(" ", "\xa0"), ["1\r\n5"])

    assert reading.objection("2 \r\n\r\n1  9\r\n\r\n") is None
    assert "A[i] is 10" in reading.objection("1\r\n10")


@pytest.mark.parametrize("token", ["1,2", "true", "1e3", "1.0", "[1]", '"1"', "null", "\ud800"], ids=ascii)
def test_what_json_reads_is_not_therefore_an_integer(token):
    reading = reading_of("N M", "1 2", "N and M are integers.")

    assert reading.parse(f"{2**70} -007") == reading.parse(f"{2**70} -7") == [2**70, -7]
    assert reading.objection(f"1 {token}").startswith("the input has something else for an integer (M is")


def test_in_doubt_a_test_that_does_not_parse_stays():
    may_be_empty = reading_of("N / S", "1 / a", "S is a string of length between 0 and 9 consisting of a.")
    may_be_words = reading_of("N / S", "1 / a", r"1 \le |S| \le 9")
    may_be_real = reading_of("X", "1", r"0 \le X \le 9")
    integer = reading_of("X", "1", "X is an integer.")

    assert may_be_empty.objection("0\n\n") is None
    assert may_be_words.objection("1\na b\n") is None
    assert may_be_words.objection("1\n") == "the input is cut short (it has 0 of 1 values of S)"
    assert may_be_real.objection("1.5") is None
    assert integer.objection("1.5") == "the input has something else for an integer (X is '1.5')"


def test_a_statement_without_constraints_is_not_taken_for_one_that_is_fully_read():
    assert reading_of("N", "1").constraints.unread == (NO_CONSTRAINTS,)


SEVERAL = (
    r"1 \le T, N \le 3",
    r"1 \le A_i \le N",
    "A_i are distinct.",
    "The sum of N over all test cases is at most 4.",
)


@pytest.mark.parametrize(
    ("text", "objection"),
    [
        ("2 / 1 / 1 / 3 / 3 1 2", None),
        ("4 / 1 / 1 / 1 / 1 / 1 / 1 / 1 / 1", r"1 \le T, N \le 3 (T is 4)"),
        ("0", r"1 \le T, N \le 3 (T is 0)"),
        ("2 / 2 / 1 2 / 3 / 1 2 3", "The sum of N over all test cases is at most 4. (it is 5)"),
        ("2 / 3 / 1 2 3 / 1 / 2", r"1 \le A_i \le N (A[i] is 2, N is 1) in case 2"),
        ("2 / 1 / 1 / 2 / 1 1", "A_i are distinct. (1 occurs 2 times) in case 2"),
    ],
)
def test_several_cases_are_held_to_their_own_lines_and_to_those_on_all(text, objection):
    reading = reading_of(CASES + r"N / A_1 \dots A_N", "2 / 1 / 1 / 2 / 2 1", *SEVERAL)

    assert reading.constraints.read == SEVERAL
    assert reading.objection(as_lines(text)) == (objection and f"breaks the constraint {objection}")
    assert reading.write_cases(reading.parse_cases(as_lines(text))) == as_lines(text)


def test_checking_all_cases_at_once_agrees_with_checking_each():
    lines = [
        r"1 \le K \le N+1",
        r"0 \le A_i < N",
        r"A_i \le B_i",
        r"N \times K \le 8",
        "|S| = K",
        "S consists of a.",
    ]
    reading = reading_of(CASES + r"N K S / A_1 \dots A_N / B_1 \dots B_N", "1 / 1 1 a / 0 / 0", *lines)
    chance, seen = random.Random(1), set()

    def case():
        n, k = chance.randint(1, 3), chance.randint(1, 3)
        a, b = (chance.choices(range(4), weights, k=n) for weights in ([30, 3, 1, 1], [1, 3, 9, 9]))
        return [n, k, chance.choice("a" * 20 + "b") * (k + (chance.random() < 0.05)), a, b]

    for _ in range(300):
        cases = [case(), case()]
        first = next(filter(None, map(reading.constraints.violation, cases)), None)
        found = reading.objection(reading.write_cases(cases))
        assert found is None if first is None else first in found
        seen.add(first and first.partition(" (")[0])
    assert seen == {None, *lines}


CODEFORCES = r"""Count the pairs.

Input

The first line contains a single integer $t$ ($1 \leq t \leq 10^4$) — the number of test cases.

The first line of each test case contains two integers $n$ and $k$ ($1 \le k \le n \le 150\,000$) — sizes.

The second line contains $n$ integers $a_1, a_2, \dots, a_n$ ($0 \leq a_i \leq 9$). No pile is spare.

It is guaranteed that the sum of $n$ over all test cases does not exceed $2 \cdot 10^5$.

Output

Print the count.Sample Input 1:
"""


def test_codeforces_sentences_give_a_format_and_constraints():
    reading = read_stdin_statement(CODEFORCES, ["1\n\n2 1\n\n3 4\n"])

    assert [field.name for field in reading.fields] == ["n", "k", "a"]
    assert reading.constraints.unread == ("No pile is spare.",)
    assert "k is 2, n is 1" in reading.objection("1\n1 2\n5\n")
    assert (
        read_stdin_statement(CODEFORCES.replace("No pile is spare", "A line may follow"), ["1\n1 1\n3\n"])
        is None
    )
