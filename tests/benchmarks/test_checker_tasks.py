"""Each task's checker on right answers, near misses and junk. A slash is a line break."""

import random

import pytest

from multi_lcb.benchmarks.lcb.checkers import ANSWER_CHECKS, comparison_of
from multi_lcb.benchmarks.lcb.validators import VALIDATORS
from multi_lcb.model.graders import Checker
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import Mark, Verdict
from multi_lcb.validators import Input
from tests.support.checking import accepts, accepts_paper, stored_answer_fault

# task: (input, right answers, near misses)
CASES = {
    "3763": ("2/0 0 3/5 1 1", ["1.5", "1.500009"], ["1.50002", "1.4", "1.5 1.5"]),
    "abc311_c": ("5/2 3 1 5 4", ["3/1 2 3", "3/2 3 1", "2/5 4"], ["3/3 2 1", "4/4 5 4 5", "2/1 2", "1/1"]),
    "abc315_e": ("5/2 2 3/1 4/0/0/0", ["4 2 3", "3 4 2"], ["2 4 3", "4 2", "5 4 2", "4 2 3 1", "4 2 2"]),
    "abc326_d": (
        "4/AABC/AABC",
        ["Yes/.ABC/A.CB/BC.A/CBA.", "Yes/A.BC/.ACB/BCA./CB.A"],
        ["No", "Yes/.ABC/A.CB/BC.A/CB.A", "Yes/.ACB/A.BC/BC.A/CBA.", "Yes/..../..../..../...."],
    ),
    "abc333_e": (
        "6/1 1/1 1/2 1/1 2/1 3/2 2",
        ["1/0 1 1 0", "1/1 0 1 0"],
        ["2/1 1 1 0", "1/1 1 1 0", "2/0 1 1 0", "1/0 0 1 0", "-1", "1/0 1 1"],
    ),
    "abc335_d": (
        "3",
        ["1 2 3/8 T 4/7 6 5", "8 1 2/7 T 3/6 5 4"],
        ["1 2 3/4 T 5/6 7 8", "T 1 2/7 8 3/6 5 4", "1 2 3/2 T 4/7 6 5", "1 2 3/8 9 4/7 6 5"],
    ),
    "abc343_a": ("1 3", ["0", "9"], ["4", "10", "-1", "04", "1 2"]),
    "abc343_e": (
        "343 343 0",
        ["Yes/0 0 0 0 0 0 7 0 0", "Yes/100 -100 3 9 9 9 100 -100 3"],
        ["No", "Yes/0 0 0 0 0 0 6 0 0", "Yes/0 0 0 0 0 0 101 0 0", "0 0 0 0 0 0 7 0 0"],
    ),
    "abc350_c": ("3/2 3 1", ["2/1 3/2 3", "2/2 3/1 2"], ["2/3 1/2 3", "1/1 3", "4/1 2/1 2/1 3/2 3", "0"]),
    "abc362_c": ("2/1 4/-3 -2", ["Yes/2 -2", "Yes/3 -3"], ["No", "Yes/4 -4", "Yes/2 -3", "yes/2 -2"]),
    "abc363_f": ("252", ["252", "12*21", "2*3*7*3*2", "1*252*1"], ["-1", "4*63", "*252*", "12**21", "2*2"]),
    "abc366_g": (
        "4 4/1 2/2 3/3 4/1 4",
        ["Yes/1 2 1 2", f"Yes/{2**60 - 1} 5 {2**60 - 1} 5"],
        ["No", "Yes/0 2 0 2", "Yes/1 2 1 3", f"Yes/{2**60} 5 {2**60} 5"],
    ),
    "abc373_g": ("3/0 0/9 8/20 1/9 0/0 8/21 9", ["1 2 3", "2 1 3"], ["-1", "1 1 3", "3 1 2"]),
    "abc396_e": ("3 1/1 2 6", ["0 6 0", "4 2 0"], ["1 7 0", "0 6 1", "0 5 1", "-1", "-1 -7 0"]),
    "abc397_d": ("721", ["9 2", "16 15"], ["-1", "2 9", "-2 -9", "9 3"]),
    "arc181_c": ("2/1 2/1 2", ["00/01", "01/11", "01/10"], ["00/11", "01/01", "10/11", "01/12", "0 0/0 1"]),
    "arc183_d": (
        "6/1 2/3 4/5 6/2 3/4 5",
        ["1 6/2 5/3 4", "6 1/5 2/4 3"],
        ["1 2/3 4/5 6", "2 5/1 6/3 4", "1 6/2 5/3 3", "1 6/2 5"],
    ),
    "arc185_c": ("5 9/2 3 4 1 6", ["1 2 3", "1 4 5"], ["-1", "3 2 1", "2 2 2", "1 2 4"]),
    "arc188_c": ("2 2/1 2 0/2 1 1", ["10", "01"], ["00", "11", "-1", "1", "1 0", "12"]),
    "arc189_a": ("8/1 1 1 0 0 0 0 0", ["9"], ["3", "0", "09"]),
    "arc190_a": (
        "6 3/1 4/3 6/2 3",
        ["2/1 1 0", "2/1 0 2"],
        ["3/1 1 1", "2/1 1 1", "1/1 0 0", "2/2 2 0", "3/1 1 0", "-1"],
    ),
    "arc191_c": ("2/6/1", ["3 7/1 1", "7 36/8 7"], ["2 7/1 1", "3 8/1 1", "1 1/1 1", "3 7/2 3", "3 7/0 1"]),
    "arc192_b": ("4/1 2 2 4", ["Fennec"], ["Snuke", "Fennec Snuke"]),
    "arc195_c": (
        "2/2 1/0 3",
        ["Yes/R 1 1/R 1 2/B 2 2/No", "Yes/B 5 5/R 6 6/R 6 5/No"],
        [
            "No/No",
            "Yes/R 1 1/B 1 2/R 2 2/No",
            "Yes/R 0 0/R 0 1/B 1 1/No",
            "Yes/R 1 1/R 1 2/R 2 2/No",
            "Yes/R 1 1/R 1 2/B 2 2/Yes/B 1 1/B 2 2/B 3 3",
        ],
    ),
}
ONE_ANSWER = {"3763", "arc189_a", "arc192_b"}
JUNK = [b"", b"nan", b"\xff\xfe", b"\0", b"9" * 5000, b"9" * 19, b"1e9", b"-0", b"1_0", b"1.0", b"*"]


def lines(text):
    return text.replace("/", "\n") + "\n"


def case(given, answer):
    return Test(0, lines(given), lines(answer))


def test_every_checker_has_a_case():
    assert CASES.keys() == ANSWER_CHECKS.keys()


@pytest.mark.parametrize("task", CASES)
def test_right_answers_pass_whatever_is_stored(task):
    given, right, wrong = CASES[task]
    for answer in right:
        assert stored_answer_fault(Checker(built_in=task), None, case(given, answer)) is None
        for kept in right + wrong:
            assert accepts(Checker(built_in=task), None, case(given, kept), lines(answer).encode())


@pytest.mark.parametrize("task", sorted(CASES.keys() - ONE_ANSWER))
def test_another_right_answer_fails_the_paper_comparison(task):
    given, (first, second, *_), _ = CASES[task]
    assert not accepts_paper(case(given, first), lines(second).encode())


@pytest.mark.parametrize("task", CASES)
def test_near_misses_fail_and_are_found_when_stored(task):
    given, right, wrong = CASES[task]
    for answer in [*wrong, right[0] + "/1"]:
        assert not accepts(Checker(built_in=task), None, case(given, right[0]), lines(answer).encode()), (
            answer
        )
        fault = stored_answer_fault(Checker(built_in=task), None, case(given, answer))
        assert fault.startswith("the stored answer is wrong: ")


@pytest.mark.parametrize("task", CASES)
def test_junk_in_place_of_any_token_is_wrong(task):
    given, right, _ = CASES[task]
    tokens = lines(right[0]).encode().split()
    for junk in JUNK:
        spliced = [b" ".join([*tokens[:at], junk, *tokens[at + 1 :]]) for at in range(len(tokens))]
        for output in [junk, *spliced]:
            assert not accepts(Checker(built_in=task), None, case(given, right[0]), output), output[:80]


@pytest.mark.parametrize("task", CASES)
def test_a_damaged_input_is_reported_and_never_raises(task):
    given, right, _ = CASES[task]
    tokens = lines(given).split()
    for broken in ("", "x", " ".join(tokens[:-1])):
        fault = stored_answer_fault(Checker(built_in=task), None, case(broken, right[0]))
        assert fault.startswith("the input breaks the statement: ")
    chance = random.Random(task)
    for _ in range(150):
        damaged = list(tokens)
        damaged[chance.randrange(len(tokens))] = chance.choice(["0", "1", "2", "3", "-1", "9" * 18])
        for answer in (right[0], "-1", "No"):
            test = case(" ".join(damaged), answer)
            valid = stored_answer_fault(Checker(built_in=task), None, test) is None
            assert (
                accepts(Checker(built_in=task), None, case(" ".join(damaged), "?"), test.output.encode())
                is valid
            )


def test_free_letter_case_reaches_a_task_checker():
    test = case("4/1 2 2 4", "Snuke")
    assert accepts(Checker(built_in="arc192_b", ignore_case=True), None, test, b"fENNEC")
    assert not accepts(Checker(built_in="arc192_b"), None, test, b"fENNEC")


def test_a_flood_of_tokens_is_wrong():
    assert not accepts(Checker(built_in="abc343_a"), None, case("1 3", "0"), b"1 " * 3_000_000)


@pytest.mark.parametrize(
    ("task", "given", "fault"),
    [
        ("abc392_f", "3/1 2 1", None),
        ("abc392_f", "3/1 3 1", "P_2 is 3"),
        ("abc392_f", "3/0 1 1", "P_1 is 0"),
        ("abc392_f", "3/1 1", "ends too soon"),
        ("3363", "7 8 7/2 1 -2", None),
        ("3363", "7 8 7/2 1 -3", "ID 7 comes to occur -1 times"),
        ("3363", "7 8/2", "differ in length"),
    ],
)
def test_input_checks(task, given, fault):
    found = VALIDATORS[task](Input(lines(given)))
    assert found is None if fault is None else fault in found


def test_a_checker_says_why_it_rejects_and_fails_on_an_input_that_it_cannot_read():
    compare = comparison_of(Checker(built_in="abc343_a"), None)
    assert compare(case("1 3", "0"), b"4") == Mark(Verdict.WRONG_ANSWER, "it is the sum")
    assert compare(case("1", "0"), b"5").verdict == "harness_error"
