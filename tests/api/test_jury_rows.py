"""A row's checker or interactor, through each way in that needs no build."""

import json

import pyarrow as pa
import pytest

from multi_lcb import Judge, Reward
from multi_lcb.integrations.verl import compute_score
from tests.support.runner import cli, fenced, write_lines

TESTS = [{"input": "10\n", "output": "5\n", "public": True}]
DIVIDES = "def divides(given, said):\n    return said.strip().isdigit() and int(given) % int(said) == 0\n"
HEAD = "import sys\nfrom rules import divides\ngiven = open(sys.argv[1]).read()\n"


def program(code, convention):
    files = [{"name": "rules.py", "code": DIVIDES}]
    return {"language": "python", "code": HEAD + code, "convention": convention, "files": files}


ASKS = "print(given, end='', flush=True)\n"
# The keys of a row, what a right program prints, and what a wrong one prints.
RULES = {
    "testlib": (
        {"checker": program("exit(not divides(given, open(sys.argv[2]).read()))", "testlib")},
        "2",
        "3",
    ),
    "kattis": ({"checker": program("exit(43 - divides(given, input()))", "kattis")}, "2", "3"),
    "open-r1": (
        {"checker": program("print(int(divides(given, open(sys.argv[3]).read())))", "open-r1")},
        "2",
        "3",
    ),
    "default": (
        {"checker": {"convention": "kattis", "groups": [{"flags": ["float_tolerance", "0.1"]}]}},
        "5.4",
        "6",
    ),
    "testlib interactor": (
        {"interactor": program(ASKS + "exit(not divides(given, input()))", "testlib")},
        "2",
        "3",
    ),
    "kattis interactor": (
        {"interactor": program(ASKS + "exit(43 - divides(given, input()))", "kattis")},
        "2",
        "3",
    ),
    "exact": ({"exact": True}, "5 ", " 5"),
}


def programs(right, wrong):
    return [f"input()\nprint({printed!r})\n" for printed in (right, wrong)]


@pytest.mark.parametrize("name", RULES)
def test_the_judge_and_compute_score_obey_it(judge, name):
    keys, *printed = RULES[name]
    codes = programs(*printed)

    judgements = judge([{"language": "python", "code": code, "tests": TESTS, **keys} for code in codes])
    scores = [
        compute_score("own", fenced(code), json.dumps(TESTS), {"language": "python", **keys})
        for code in codes
    ]

    assert [each.verdict for each in judgements] == ["accepted", "wrong_answer"]
    assert [each["score"] for each in scores] == [1, 0]


def test_the_reward_obeys_columns_in_which_a_table_has_filled_in_nulls():
    rows = [
        {
            "checker": None,
            "interactor": None,
            "exact": None,
            **keys,
            "tests": TESTS,
            "completions": fenced(code),
        }
        for keys, *printed in RULES.values()
        for code in programs(*printed)
    ]
    columns = pa.Table.from_pylist(rows).to_pydict()

    with Reward(language="python") as reward:
        assert reward(**columns) == [1.0, 0.0] * len(RULES)


def test_another_interactor_is_not_answered_from_the_cache(judge):
    rows = [
        {
            "language": "python",
            "code": "pass",
            "tests": [{"input": ""}],
            "interactor": program(code, "kattis"),
        }
        for code in ("exit(42)", "exit(43)")
    ]

    assert [judge([row])[0].verdict for row in rows] == ["accepted", "wrong_answer"]


def test_the_feedback_on_a_sample_shows_the_interaction(judge):
    keys, _, wrong = RULES["kattis interactor"]

    (judgement,) = judge([{"language": "python", "code": programs(wrong, wrong)[0], "tests": TESTS, **keys}])

    assert judgement.feedback.endswith("> is the program):\n<10\n>3\n")


@pytest.mark.slow
def test_a_built_row_is_graded_by_its_interactor_in_every_score(tmp_path):
    keys, *printed = RULES["kattis interactor"]
    row = {"question_id": "talks", "statement": "Name a divisor.", "tests": TESTS, **keys}
    lenient = row | {"question_id": "lenient", "interactor": program("exit(42)", "kattis")}
    write_lines(source := tmp_path / "rows.jsonl", [row, lenient])

    cli("build", "--benchmark", "own", "--source", source, "--out", tmp_path / "out", "--languages", "python")

    with Judge(tmp_path / "out") as judge:
        found = judge(
            [{"question_id": "talks", "language": "python", "code": each} for each in programs(*printed)]
        )
        assert "Its interactor accepts an empty output" in judge.dataset.task("lenient").ungradable_reason
    assert [(each.passed, each.passed_paper) for each in found] == [(True, True), (False, False)]
