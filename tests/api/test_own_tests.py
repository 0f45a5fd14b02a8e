"""Rows that bring their own tests, in a call and in a file."""

import json
import re

import numpy as np
import pytest

from multi_lcb import Completion, Judge, MultiLcbError
from multi_lcb.benchmarks.own import cells
from multi_lcb.model.task import Task
from multi_lcb.support.records import dump
from tests.support.runner import RIGHT, WRONG, cli, fenced, results, score, write_lines

TESTS = [{"input": f"{n}\n", "output": f"{2 * n}\n"} for n in (1, 2, 3, 4)]
CALLS = [{"input": [[1, 2, 3], "a b"], "output": ["a b1", "a b2", "a b3"]}, {"input": [[], ""], "output": []}]
LABEL = {
    "python": "class Solution:\n    def labelAll(self, a, word):\n        return [word + str(n) for n in a]",
    "javascript": "const labelAll = (nums, word) => nums.map((n) => word + n);",
}
PROGRAM = {"language": "cpp", "code": "x"}
IS_ODD = "import sys\nodd = int(open(sys.argv[2]).read()) % 2\n"


def row(code=RIGHT, **keys):
    return {"language": "python", "code": code, "tests": TESTS} | keys


def one(given, answer):
    return [{"input": given, "output": answer}]


def verdicts(judge, *rows):
    return [judgement.verdict for judgement in judge(rows)]


def test_rows_are_judged_without_a_dataset(judge):
    replied = {"question_id": 7, "language": "py", "response": fenced(RIGHT), "tests": TESTS}

    assert verdicts(judge, row(), row(WRONG), replied) == ["accepted", "wrong_answer", "accepted"]
    assert judge.submit(row(WRONG)).result().failure.test == 1
    assert judge([Completion("mine", "python", RIGHT)], tests=TESTS)[0].tests_passed == 4


def test_a_training_sets_reference_is_not_judged_for_the_reply(judge):
    replied = {"language": "python", "solution": RIGHT, "response": fenced(WRONG), "tests": TESTS}

    assert verdicts(judge, replied) == ["wrong_answer"]


def test_a_rows_tests_come_before_the_datasets(doubling):
    with Judge(doubling) as judge:
        assert verdicts(
            judge, row(WRONG, question_id="a", tests=one("5", "2")), row(WRONG, question_id="a", tests=12)
        ) == ["accepted", "wrong_answer"]


@pytest.mark.parametrize(
    ("code", "answer", "rule"),
    [
        ("print(0.3334)", "0.333333", {"tolerance": 1e-3}),
        ("print('YES')", "Yes", {"ignore_case": True}),
        ("print(2, 1)", "1 2", {"any_order": True}),
        ("print(3)", "1", {"checker": {"language": "py", "code": IS_ODD + "exit(0 if odd else 1)"}}),
        ("print(3)", "1", {"generated_checker": IS_ODD.replace("[2]", "[3]") + "print(int(odd))"}),
    ],
)
def test_a_rule_loosens_only_the_row_that_has_it(judge, code, answer, rule):
    plain = row(code, tests=one("", answer))

    found = [(each.verdict, each.passed_paper) for each in judge([plain | rule, plain])]

    assert found == [("accepted", True), ("wrong_answer", False)]


def test_exact_counts_spaces_and_line_breaks_but_for_those_at_the_end(judge):
    codes = ["print('a  b \\nc\\n')", "print('a b\\nc')", "print('a  b c')", "print(' a  b\\nc')"]

    found = judge(row(code, tests=one("", "a  b\nc"), exact=True) for code in codes)

    assert [each.passed for each in found] == [True, False, False, False]


def test_a_datasets_task_takes_no_rule_from_a_row(doubling):
    named = {"question_id": "a", "language": "python", "code": RIGHT}

    with Judge(doubling) as judge:
        columns = dump(judge.dataset.task("a"), Task)
        assert judge([columns | named])[0].passed
        with pytest.raises(MultiLcbError, match="any_order: only a row that brings its own tests"):
            judge([named | {"any_order": True}])


def test_limits_are_the_rows_own(judge):
    large = row("print(len(b'x' * (200 << 20)) >> 20)", tests=one("", "200"))

    assert verdicts(judge, large, large | {"limits": {"memory_mb": 100}}) == ["accepted", "memory_limit"]


@pytest.mark.parametrize(
    "tests",
    [
        pytest.param(json.dumps(TESTS), id="JSON text"),
        pytest.param(np.array(TESTS), id="an array"),
        pytest.param(tuple(test | {"public": None} for test in TESTS), id="a table's nulls"),
        pytest.param({"inputs": ["1\r\n", ["2"]], "outputs": ["2", ["4"]], "fn_name": None}, id="APPS"),
    ],
)
def test_tests_are_read_as_training_sets_hold_them(judge, tests):
    blanks = {"tolerance": float("nan"), "function": "", "limits": {"cpu_seconds": None}, "question_id": None}

    assert verdicts(judge, row(tests=tests, **blanks), row(WRONG, tests=tests)) == [
        "accepted",
        "wrong_answer",
    ]


@pytest.mark.parametrize("language", LABEL)
def test_a_function_is_called_through_its_languages_driver(judge, language):
    right = row(LABEL[language], language=language, function="labelAll", tests=CALLS)
    wrong = right | {"code": right["code"].replace("word +", "word + ' ' +")}

    assert verdicts(judge, right, wrong) == ["accepted", "wrong_answer"]


@pytest.mark.parametrize(
    ("body", "tests"),
    [
        pytest.param("a + b", one("[1]\n[2, 3]", "[1, 2, 3]"), id="a line of JSON for each argument"),
        pytest.param("a + b", one(["1", "2"], "12"), id="strings that look like JSON"),
        pytest.param("a + b", {"inputs": [[1, 2], [3, 4]], "outputs": [[3], [7]]}, id="wrapped results"),
        pytest.param("a + b", {"inputs": [[[1], []], [[], []]], "outputs": [[1], []]}, id="lists as results"),
        pytest.param("a + b", one([2**70, 1], 2**70 + 1), id="wide integers"),
        pytest.param("a / b", [*one([4, 2], 2), *one([1, 3], 0.33333)], id="floats have a tolerance"),
        pytest.param("a == b", [*one([[[]], [[]]], True), *one([[[1]], []], False)], id="empty lists"),
    ],
)
def test_a_functions_types_come_from_its_tests(judge, body, tests):
    demonstration = "\nif __name__ == '__main__':\n    print(f(input(), input()))"
    right = row(f"def f(a, b):\n    return {body}{demonstration}", function="f", tests=tests)

    assert [each.passed for each in judge([right, right | {"code": "f = lambda a, b: b"}])] == [True, False]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"tests": None}, "tests: with no dataset"),
        ({"tests": []}, "tests: it has 0, and needs 1 to 10,000"),
        ({"tests": TESTS * 2501}, "tests: it has 10,004"),
        ({"tests": "assert f(1)"}, "tests: it is text, but not JSON"),
        ({"tests": ["assert f(1)"]}, "tests.0: 'assert f(1)' is not of type 'object'"),
        ({"tests": [*TESTS, {"input": "1"}]}, "tests.4: 'output' is a required property"),
        ({"tests": one("1", 2)}, "tests.0.output: 2 is not text"),
        ({"tests": one(b"1", "2")}, "tests: it holds bytes"),
        ({"tests": one("\ud800", "2")}, "tests.0.input: it holds half of a surrogate pair"),
        ({"tests": {"inputs": ["1"], "outputs": []}}, "tests: it has 1 inputs and 0 outputs"),
        ({"tests": TESTS[0]}, "tests: give a list of tests"),
        ({"tolerance": -1}, "tolerance: -1 is less than"),
        ({"ignore_case": "yes"}, "ignore_case: 'yes' is not of type"),
        ({"limits": {"cpu_second": 1}}, "limits: unknown key 'cpu_second'; did you mean 'cpu_seconds'"),
        ({"limits": {"memory_mb": 10**9}}, "limits: the limit memory_mb must be"),
        ({"function": "f()"}, "function: 'f()' does not match"),
        ({"function": "f", "tests": one("1 2", "3")}, "tests.0.input: '1 2' is not JSON"),
        ({"function": "f", "tests": one([float("inf")], 1)}, "tests.0.input: JSON has no NaN or infinity"),
        ({"function": "f", "fn_name": "g"}, "function: it names both 'f' and 'g'"),
        ({"tests": [TESTS[0] | {"testtype": "functional"}]}, "tests.0.testtype: it is 'functional', but"),
        ({"tests": [TESTS[0] | {"type": "assert"}]}, "tests.0.type: 'assert' is not one of"),
        ({"tests": [TESTS[0] | {"tolerance": 0.1}]}, "tests.0: tolerance: give it for the whole row"),
        (
            {"tests": {"inputs": ["1"], "outputs": ["2"], "assert_case": ["x"]}},
            "tests: assert_case: this key",
        ),
        ({"interactive": True}, "interactive: this key is not supported: an interactive problem needs its"),
        ({"interactor": {"code": "x"}}, "interactor: it needs a `language` and its `code`"),
        ({"interactor": PROGRAM | {"convention": "open-r1"}}, "interactor: convention: it is testlib or"),
        ({"interactor": PROGRAM, "any_order": True}, "any_order: it cannot apply to a problem with an"),
        ({"interactor": PROGRAM | {"convention": "kattis"}, "checker": PROGRAM}, "checker: a kattis inter"),
        ({"interactor": PROGRAM | {"code": '#include "testlib.h"'}}, "interactor: it includes testlib.h"),
        ({"checker": PROGRAM | {"files": [{"name": "/a.h", "code": ""}]}}, "checker: '/a.h' is not a rel"),
        ({"checker": PROGRAM | {"groups": [{"tests": [4]}]}}, "checker: groups: there is no test 4"),
        ({"checker": {"convention": "kattis", "groups": [{"flags": ["x"]}]}}, "checker: the default compar"),
        ({"input_mode": "file"}, "input_mode: a program must use standard input"),
        ({"rtol": 0.1}, "rtol: this key is not supported: give it as `tolerance`"),
        ({"tolerence": 0.1}, "tolerence: unknown key; did you mean 'tolerance'?"),
        ({"anyOrder": True}, "anyOrder: unknown key; did you mean 'any_order'?"),
        ({"exact": True, "tolerance": 0.1}, "tolerance: it cannot apply, since `exact` alone decides"),
        ({"absolute": True}, "absolute: it needs a `tolerance`"),
        ({"checker": "tokens"}, "checker: 'tokens' is not of type 'object'"),
        ({"checker": {"language": "go", "code": "x"}}, "checker: language: 'go' is neither"),
        ({"time_limit": 2000}, "time_limit: 2000 seconds is no contest's limit"),
        ({"time_limit": "soon"}, "time_limit: 'soon' is not an amount"),
        ({"memory_limit": "50000 bytes"}, "memory_limit: '50000 bytes' is not between"),
        ({"function": "f", "language": "lua"}, "function: Lua has no driver"),
        ({"language": "cobol"}, "unknown language"),
    ],
)
def test_a_bad_row_is_named_with_its_key(judge, keys, message):
    with pytest.raises(MultiLcbError, match="^" + re.escape(f"completion 1: {message}")):
        judge([row(), row(**keys)])


def test_a_key_that_is_given_twice_in_tests_given_as_text_is_refused(judge):
    with pytest.raises(MultiLcbError, match="the key 'output' is given twice"):
        judge([row(tests='[{"input": "1", "output": "2", "output": "3"}]')])


def test_too_much_text_is_refused(judge, monkeypatch):
    monkeypatch.setattr(cells, "MOST_CHARACTERS", 100)

    with pytest.raises(MultiLcbError, match=r"tests: it has \d+ characters or more, and may have 100"):
        judge([row()])


def test_a_value_that_is_held_many_times_is_refused_before_it_is_copied(judge):
    text, nested = "x" * 1_000_000, [0]
    for _ in range(60):
        nested = [nested, nested]

    for tests in (one(text, text) * 5000, np.array(one(text, text) * 5000), one([nested], 0)):
        with pytest.raises(MultiLcbError, match="characters or more, and may have 128,000,000"):
            judge([row(tests=tests)])


def test_all_tests_gives_each_tests_verdict(judge):
    mixed = row("n = int(input())\nprint({1: 2, 2: 0, 4: 8}[n])")
    first, uncompiled, silent = judge([mixed, row("print("), row("")], all_tests=True)

    each = [(0, "accepted"), (1, "wrong_answer"), (2, "runtime_error"), (3, "accepted")]
    assert [(test.index, test.verdict) for test in first.tests] == each
    assert (first.verdict, first.tests_passed, first.tests_run) == ("wrong_answer", 2, 4)
    assert [test.verdict for test in uncompiled.tests] == ["compile_error"] * 4
    assert [test.verdict for test in silent.tests] == ["no_code"] * 4
    assert judge.submit(mixed, all_tests=True).result().tests == first.tests
    assert [(each.tests, each.tests_run) for each in judge([mixed])] == [((), 2)]


def test_all_tests_leaves_out_excluded_tests(doubling):
    with Judge(doubling) as judge:
        judgements = judge([Completion("3291", "python", code) for code in (RIGHT, "(")], all_tests=True)

    assert [[test.index for test in each.tests] for each in judgements] == [[0, 1], [0, 1]]


def test_feedback_shows_compiler_errors_and_public_tests_alone(judge):
    tests = [*one("98765", "197530"), {"input": "21", "output": "42", "public": True}]
    leak = "n = int(input())\nassert n == 21, n\nprint(42)"
    codes = ["print(", "print(41)", leak, "print(42)", RIGHT, ""]

    uncompiled, sample, *silent, empty = (each.feedback for each in judge(row(c, tests=tests) for c in codes))

    assert "SyntaxError" in uncompiled
    assert sample.endswith("Input:\n21\nExpected:\n42\nPrinted:\n41\n")
    assert silent == ["", "", ""]
    assert "no complete code block" in empty


def test_feedback_on_a_function_is_in_its_own_values(judge):
    tests = [{"input": [[1, 2], "x"], "output": [2, 1], "public": True}]

    (judgement,) = judge([row("def f(a, b): return a", function="f", tests=tests)])

    assert judgement.feedback.endswith('Input:\n[1, 2]\n"x"\nExpected:\n[2, 1]\nPrinted:\n[1, 2]')


def test_a_file_is_judged_reported_and_resumed(tmp_path):
    function = row(LABEL["python"], question_id="label", function="labelAll", tests=CALLS)
    path, out = write_lines(tmp_path / "mine.jsonl", [row(), row(WRONG), function]), tmp_path / "run"

    assert cli("judge", path, "--out", out).status == 0
    assert [(each["sample"], each["passed"]) for each in results(out)] == [(0, True), (1, False), (0, True)]
    assert "tests" not in results(out)[0]
    assert score(out) == 75
    assert "3 verdicts already" in cli("judge", path, "--out", out).stderr

    write_lines(path, [row(), row(WRONG), function | {"tests": [CALLS[0] | {"output": ["other"]}]}])
    assert cli("judge", path, "--out", out).status == 0
    assert score(out) == 25

    write_lines(path, [row(tests=TESTS[:1]), row(WRONG, tests=TESTS[:1]), function])  # which moves their id
    assert cli("judge", path, "--out", out).status == 0
    assert (len(results(out)), score(out)) == (3, 100)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([row(), row(tests=one("1", None))], "line 2: tests.0: 'output' is a required"),
        ([row(), row(tests=None, question_id="a")], "line 2: no tests, though the first row has them"),
        ([row(tests=None, question_id="a"), row()], "line 2: it has tests, though the first row has none"),
        ([row(question_id="a"), row(question_id="a", tolerance=1)], "line 2: an earlier row gives a other"),
        ([{"language": "python", "tests": TESTS}], "line 1: it has tests, but neither code nor response"),
    ],
)
def test_a_files_bad_row_is_named(tmp_path, doubling, rows, message):
    path = write_lines(tmp_path / "mine.jsonl", rows)

    refused = cli("judge", path, "--dataset", doubling, "--out", tmp_path / "run")

    assert (refused.status, message in refused.stderr) == (2, True), refused.stderr
