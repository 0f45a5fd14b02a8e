"""A new task with several right answers, before and after an erratum settles it."""

import json

import pytest
import yaml

from multi_lcb import Judge
from multi_lcb.benchmarks.errata import read_errata
from multi_lcb.evaluate.export_upstream import export_upstream
from multi_lcb.stages.convert import convert, read_review
from multi_lcb.stages.converted import converted
from multi_lcb.stages.pull import pull
from multi_lcb.stages.release.diff import diff
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.support import resources
from multi_lcb.support.errors import InputError
from tests.support.runner import cli
from tests.support.upstreams import build_rows, sample_row, write_files

STATEMENT = """You are given a digit A. Print any digit other than A.

Input

The input is given from Standard Input in the following format:
A

Constraints

- 0 \\leq A \\leq 9
- A is an integer.
"""
ROW = sample_row(
    "sample1_a",
    question_id="new_a",
    question_content=STATEMENT,
    public_test_cases=json.dumps([{"input": "1\n", "output": "2\n", "testtype": "stdin"}]),
    hidden=[("0\n", "1\n"), ("5\n", "6\n"), ("7\n", "7\n")],  # the last answer is wrong
)
IN_PYTHON = """import sys
given, output = (open(name).read().strip() for name in sys.argv[1:3])
sys.exit(0 if output in set("0123456789") - {given} else "not another digit")
"""
IN_CPP = """#include <cstdio>
#include <../lib/digits.h>
int main(int, char** files) {
    int given, output;
    fscanf(fopen(files[1], "r"), "%d", &given);
    return scanf("%d", &output) == 1 && is_digit(output) && output != given ? 42 : 43;
}
"""
HEADER = "inline bool is_digit(int value) { return 0 <= value && value <= 9; }\n"
FILES = {"mine/check.py": IN_PYTHON, "mine/check.cpp": IN_CPP, "lib/digits.h": HEADER}


def write_errata(folder, files=None, **keys):
    tasks = [{"question_id": "new_a", "reason": "Any other digit is right.", **keys}] if keys else []
    write_files(folder, {**FILES, **(files or {}), "errata.yaml": yaml.safe_dump({"tasks": tasks})})
    return folder / "errata.yaml"


def convert_with(folder, files=None, row=ROW, **keys):
    """Run the stages up to `convert`."""
    write_files(folder, {"upstream/test.jsonl": json.dumps(row)})
    errata = write_errata(folder, files, **keys)
    settings = BuildSettings(str(folder / "upstream"), folder / "out", errata=errata)
    pull(settings)
    convert(settings)
    (task,) = converted(settings).tasks()
    return task, read_review(settings)


def judged(dataset, *sources):
    with Judge(dataset) as judge:
        return judge([{"question_id": "new_a", "language": "python", "code": source} for source in sources])


def test_a_task_has_no_score_until_an_erratum_brings_its_checker(tmp_path):
    before = build_rows(tmp_path / "before", [ROW], validate=False)
    assert not before.task("new_a").gradable
    assert "Print any digit other than A." in before.task("new_a").ungradable_reason
    assert before.manifest.unsettled == {"new_a": before.task("new_a").ungradable_reason}

    errata = write_errata(tmp_path, checker={"file": "mine/check.cpp", "convention": "kattis"})
    after = build_rows(tmp_path / "after", [ROW], errata=errata, validate=False)
    (tmp_path / "lib/digits.h").unlink()  # the dataset has its own copy

    assert after.manifest.unsettled == {}
    excluded = [test.excluded for test in after.tests(after.task("new_a"))]
    assert excluded == [None, None, None, "the checker rejects the stored answer"]
    judgements = judged(after, "print(9)", "print(5)", "a = int(input()); print(a if a == 7 else a + 1)")
    assert [(each.passed, each.passed_paper) for each in judgements] == [
        (True, False),
        (False, False),
        (True, True),
    ]
    comparable = {each.score: each.comparable for each in diff(before, after).scores}
    assert comparable == {"corrected": False, "paper": True}
    export_upstream(after, tmp_path / "export", valid_only=True)
    assert (tmp_path / "export/test.jsonl").read_text() == ""


TALKING = ROW | {"question_content": "This task is interactive. Read a digit, and print another."}
INTERACTOR = """import sys
digit = open(sys.argv[1]).read().strip()
print(digit, flush=True)
sys.exit(0 if input() in set("0123456789") - {digit} else "not another digit")
"""


def test_an_errata_interactor_grades_the_task_and_leaves_paper_as_it_was(tmp_path):
    errata = write_errata(tmp_path, {"talk.py": INTERACTOR}, interactor="talk.py")

    dataset = build_rows(tmp_path, [TALKING], errata=errata, validate=False)

    judgements = judged(dataset, "print(9)", "a = int(input()); print(a if a == 7 else a + 1)")
    assert [(each.passed, each.passed_paper) for each in judgements] == [(True, False), (False, True)]
    assert (judgements[1].detail, judgements[1].failure.actual) == ("not another digit", "<7\n>7\n")
    assert "flush=True" in dataset.prompts("python")["new_a"][-1]["content"]
    assert (
        "Interactor: a program, of interactor.py"
        in cli("show", "new_a", "--dataset", dataset.location).stdout
    )


@pytest.mark.parametrize(
    ("source", "message"),
    [("def main(:", "the interactor does not compile"), ("pass", "Its interactor accepts an empty output")],
)
def test_an_unfit_interactor_stops_the_build(tmp_path, source, message):
    with pytest.raises(InputError, match=message):
        convert_with(tmp_path, {"talk.py": source}, TALKING, interactor="talk.py")


def test_the_checker_decides_the_generated_tests(tmp_path):
    sources = {"one": "print((int(input()) + 1) % 10)", "two": "print(int(input() == '0'))"}
    references = {name: write_files(tmp_path / name, {"new_a/a.py": code}) for name, code in sources.items()}
    errata = write_errata(tmp_path, checker="mine/check.py")

    dataset = build_rows(tmp_path, [ROW], errata=errata, references=references, generated_tests=6)

    assert dataset.task("new_a").generated.count == 6
    right, lucky = judged(dataset, sources["two"], "print(9)")
    assert (right.passed_strict, lucky.passed, lucky.passed_strict) == (True, True, False)


def test_an_edit_of_the_checker_converts_its_task_again(tmp_path):
    first, _ = convert_with(tmp_path, checker="mine/check.py")
    lenient = IN_PYTHON.replace("{given}", "({given} - {'7'})")

    second, _ = convert_with(tmp_path, {"mine/check.py": lenient}, checker="mine/check.py")

    assert (first.excluded_count, second.excluded_count) == (1, 0)
    assert second.checker_program.source == lenient
    (link,) = tmp_path.glob(".out.work/convert/checkers/*.py")
    assert link.read_text() == lenient
    outputs = yaml.safe_load((resources.DATA / "dvc.yaml").read_text())["stages"]["convert"]["outs"]
    assert any("build/convert/checkers" in output for output in outputs)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def main(:", "the checker does not compile: .*SyntaxError"),
        ("pass", "Its checker accepts an empty output on every test"),
        ("import sys; int(open(sys.argv[2]).read())", "Its checker accepts every changed answer"),
        ("exit(1)", "it rejects 4 of the 4 stored answers.*testlib convention"),
        ("import absent", "on the stored answer of test 0, the checker failed.*No module named 'absent'"),
    ],
    ids=range(5),
)
def test_an_unfit_checker_stops_the_build(tmp_path, source, message):
    with pytest.raises(InputError, match=rf"(?s)new_a: checker .*check\.py: {message}"):
        convert_with(tmp_path, {"mine/check.py": source}, checker="mine/check.py", gradable=True)


@pytest.mark.parametrize("keys", [{"gradable": False}, {"reason": "Nobody has written its checker."}])
def test_a_task_can_be_left_out_on_purpose(tmp_path, keys):
    task, review = convert_with(tmp_path, **keys)

    assert (task.gradable, review.unsettled, list(review.withdrawn)) == (False, {}, ["new_a"])


def test_two_answers_to_one_input_leave_a_task_unsettled(tmp_path):
    row = sample_row(
        "sample1_a", question_id="new_a", question_content="Add.", hidden=[("0", "1"), ("0", "2")]
    )

    task, review = convert_with(tmp_path, row=row)
    settled, _ = convert_with(tmp_path, row=row, exclude=[{"index": task.test_count - 1, "reason": "Wrong."}])

    assert "have one input and different answers" in review.unsettled["new_a"]
    assert (task.gradable, settled.gradable) == (False, True)


@pytest.mark.parametrize(
    ("checker", "language", "headers"),
    [
        ("mine/check.py", "python", []),
        ("./mine/check.cpp", "cpp", ["digits.h"]),
        ({"file": "mine/check.cpp", "language": "C++"}, "cpp", ["digits.h"]),
        ({"code": IN_PYTHON, "language": "python3", "convention": "open-r1"}, "python", []),
        ({"code": '#include "lib/digits.h"', "language": "cpp"}, "cpp", ["digits.h"]),
    ],
    ids=range(5),
)
def test_the_spellings_of_a_checker(tmp_path, checker, language, headers):
    found = read_errata(write_errata(tmp_path, checker=checker))["new_a"].program

    assert (found.program.language, [header.name for header in found.headers]) == (language, headers)


@pytest.mark.parametrize(
    ("checker", "message"),
    [
        ("mine/absent.py", "there is no file .*mine/absent.py"),
        ("mine/Check.java", "is in Python or C"),
        ({"code": "pass"}, "set `language`"),
        ({"file": "mine/check.py", "code": "pass"}, "either `file` or `code`"),
        ({"file": "mine/check.py", "convention": "polygon"}, "'polygon' is not one of"),
        ({"file": "mine/check.py", "convension": "kattis"}, "did you mean 'convention'"),
    ],
    ids=range(6),
)
def test_a_checker_that_cannot_be_read_is_refused(tmp_path, checker, message):
    with pytest.raises(InputError, match=rf"errata\.yaml: .*checker.*{message}"):
        read_errata(write_errata(tmp_path, checker=checker))
