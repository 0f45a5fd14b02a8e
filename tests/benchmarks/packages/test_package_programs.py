"""A package's checker, interactor, input validators and grader, run in the sandbox."""

import pytest

from multi_lcb.benchmarks.own.packages.config import read_config
from multi_lcb.benchmarks.own.packages.data import read_test_data
from multi_lcb.benchmarks.own.packages.full_marks import needed_scores
from multi_lcb.benchmarks.own.packages.reading import find_packages
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.model.verdicts import Verdict
from tests.support.packages import RIGHT, below, double, verdict_on, write_folder

CURRENT = "problem_format_version: 2025-09\n"
AT_MOST = "import sys\nassert int(input()) <= int(sys.argv[1]), 'too large'\nexit(42)"
SCORING = """
import sys
from pathlib import Path
Path(sys.argv[3], "score.txt").write_text(input())
exit(42)
"""
INTERACTOR = """
import sys
n = int(open(sys.argv[1]).read())
print(n, flush=True)
exit(42 if int(input()) == 2 * n else 43)
"""
# Fewer than 86 queries earn full marks.
GRADER = """
#include <cstdio>
int main() { double queries; scanf("AC %lf", &queries); printf("AC %d", queries < 86 ? 100 : 50); }
"""


def pair(name, number):
    return {f"data/secret/{name}.in": f"{number}\n", f"data/secret/{name}.ans": f"{2 * number}\n"}


@pytest.mark.slow
def test_a_test_that_a_validator_rejects_is_excluded(read):
    found = read(
        {
            "input_validators/bounds.py": AT_MOST,
            "input_validators/format.ctd": "INT(1, 9)",
            "input_validators/broken.py": "import missing",
            "data/testdata.yaml": "input_validator_flags: 50",
            "data/secret/small/testdata.yaml": "input_validator_flags: {name: bounds, flags: 5}",
        }
        | pair("small/a", 21)
        | pair("z", 99)
    ).found
    assert [test.excluded for test in found.tests] == [
        None,
        None,  # too large for one of its groups only
        "input_validators/bounds.py rejects data/secret/z.in: AssertionError: too large",
    ]
    assert found.task.validators == ("input_validators/bounds.py",)
    assert "broken.py: it accepts none of them" in found.review[0]
    assert "format.ctd: it is in checktestdata" in found.review[1]


@pytest.mark.slow
def test_a_checker_of_several_files_gets_its_flags_and_constants(read, engine):
    checker = {
        "check.py": "import sys, rule\nexit(42 if int(input()) <= int(sys.argv[4]) + rule.SLACK else 43)",
        "rule.py": "SLACK = {{slack}}",
    }
    entry = read(
        below("output_validator", checker)
        | {
            "problem.yaml": CURRENT + "constants: {slack: 1}",
            "data/test_group.yaml": "output_validator_args: [6]",
        }
    )
    assert verdict_on(entry, engine, "print(7)") is Verdict.ACCEPTED
    assert verdict_on(entry, engine, "print(8)") is Verdict.WRONG_ANSWER


@pytest.mark.slow
def test_a_checker_that_does_not_compile_sets_the_package_aside(read):
    found = read({"problem.yaml": "validation: custom", "output_validators/c/c.cpp": "int main( {"}).found
    assert "the checker does not compile" in found.set_aside


@pytest.mark.slow
def test_an_interactive_package_shows_its_dialogue_and_hides_its_input(read, engine):
    entry = read(
        {
            "problem.yaml": "validation: custom interactive",
            "output_validators/talk.py": INTERACTOR,
            "data/sample/2.interaction": "<3\n>6\n",
            "data/secret/a.ans": None,
        }
    )
    assert entry.found.task.statement.endswith("part of the lines.\n\n```\n<3\n>6\n```\n")
    assert "Sample Input" not in entry.found.task.statement
    assert not any(test.public for test in entry.found.tests)
    assert verdict_on(entry, engine, RIGHT) is Verdict.ACCEPTED
    assert verdict_on(entry, engine, "print(input())") is Verdict.WRONG_ANSWER


@pytest.mark.slow
def test_a_scored_problem_passes_only_with_the_graders_full_marks(read, engine):
    entry = read(
        {
            "problem.yaml": "type: scoring\nvalidation: custom score",
            "output_validators/score.py": SCORING,
            "graders/grader.cpp": GRADER,
            "data/secret/testdata.yaml": "range: 0 100\ngrading: custom",
        }
    )
    assert entry.found.task.statement.endswith(
        "Only a program that earns the full score counts as correct.\n"
    )
    assert verdict_on(entry, engine, "print(85)") is Verdict.ACCEPTED
    assert verdict_on(entry, engine, "print(86)") is Verdict.WRONG_ANSWER


@pytest.fixture
def needs(tmp_path):
    """Finds the scores that the tests `one/a`, `one/b` and `two/c` need, under these settings."""

    def find(secret, one="", two="", version="", grade=None, bound="least"):
        files = {"testdata.yaml": secret, "one/testdata.yaml": one, "two/testdata.yaml": two}
        changes = below("data/secret", files | {"a.in": None, "a.ans": None}) | {"problem.yaml": version}
        changes |= pair("one/a", 1) | pair("one/b", 2) | pair("two/c", 3)
        [package] = find_packages(write_folder(tmp_path, double(changes)))
        with package.open() as opened:
            config = read_config(opened)
            found = needed_scores(read_test_data(opened, config)[1], grade, legacy=config.legacy)
        bounds = [getattr(each, bound) for each in found.values()]
        return [each and round(each, 2) for each in bounds]

    return find


@pytest.mark.parametrize(
    ("groups", "least"),
    [
        (("range: 0 100", "range: 0 30\ngrader_flags: min", "range: 0 70"), [30, 30, 70]),
        (("range: 0 100", "range: 0 30", "range: 0 70"), [15, 15, 70]),
        (("range: 0 100", "range: 0 30\ngrader_flags: avg", "range: 0 70"), [30, 30, 70]),
        (("range: 0 9\ngrader_flags: min",), [9, 9, 9]),
        (("", "", "", CURRENT), [33.33] * 3),
        (("", "max_score: 40\nscore_aggregation: sum", "max_score: 60", CURRENT), [20, 20, None]),
        (("", "scoring: {score: 40, aggregation: min}", "scoring: {score: 60}", CURRENT), [40, 40, None]),
    ],
)
def test_full_marks_are_shared_out_among_the_tests(needs, groups, least):
    assert needs(*groups) == least


def test_a_grader_may_crash_on_a_score_that_no_program_gets(needs):
    def fewest_queries(_, scores):
        return None if 0 in scores else 30 * min(1, 85 / max(scores))

    one = "range: 0 30\ngrading: custom"
    assert needs("range: 0 100", one, "range: 0 70", grade=fewest_queries, bound="most") == [85, 85, None]


def test_a_grader_that_averages_shares_of_one_is_honoured(needs):
    one = "range: 0 30\ngrading: custom"
    assert needs("range: 0 100", one, "range: 0 70", grade=lambda _, s: 30 * sum(s) / len(s)) == [1, 1, 70]


def test_a_grader_that_takes_the_worst_test_is_honoured(needs):
    custom = "range: 0 30\ngrading: custom"
    assert needs(
        "range: 0 100", custom, "range: 0 70", grade=lambda _, s: min(30, *s) if min(s) < 7 else 30
    ) == [7, 7, 70]


@pytest.mark.parametrize(
    ("groups", "grade"),
    [
        (("",), None),
        (("max_score: unbounded", "", "", CURRENT), None),
        (("range: 0 100", "range: 0 100", "range: 0 100"), None),
        (("range: 0 100", "range: 0 30\ngrading: custom", "range: 0 70"), lambda _, s: min(30, sum(s))),
        (("range: 0 100", "range: 0 30\ngrading: custom", "range: 0 70"), lambda _, s: None),
    ],
    ids=["no range", "unbounded", "parts exceed the whole", "one test makes up for another", "never full"],
)
def test_full_marks_that_cannot_be_told_are_refused(needs, groups, grade):
    with pytest.raises(PackageError, match="its checker gives scores"):
        needs(*groups, grade=grade)
