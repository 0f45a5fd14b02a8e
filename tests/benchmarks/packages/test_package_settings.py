"""problem.yaml and the files beside it: limits, credits, flags, and what cannot be graded."""

import pytest

from multi_lcb.model.credits import Credits
from multi_lcb.model.graders import Checker, GroupRules

CURRENT = "problem_format_version: 2025-09\n"


@pytest.mark.parametrize(
    ("changes", "seconds", "megabytes"),
    [
        ({}, 2, 2048),
        ({"problem.yaml": CURRENT + "limits: {time_limit: 1.5, memory: 256}"}, 1.5, 256),
        ({".timelimit": None, "domjudge-problem.ini": "name = A\ntimelimit='3'\n"}, 3, 2048),
        ({".timelimit": None}, 6, 2048),
    ],
)
def test_limits(read, changes, seconds, megabytes):
    task = read(changes).found.task
    assert (task.limits.cpu_seconds, task.limits.memory_mb, task.own_limits) == (seconds, megabytes, True)


@pytest.mark.parametrize(
    ("text", "credits"),
    [
        ("", Credits(licence="unknown")),
        (
            "author: A, B and C\nsource: 2024\nsource_url: http://a.example\nlicense: CC BY-SA",
            Credits(("A", "B", "C"), "2024", "http://a.example", "A, B, C", "cc by-sa"),
        ),
        (
            CURRENT + "credits: {authors: [A <a@a.example>, {name: B}], testers: T}\n"
            "source: [{name: Final, url: http://a.example}]\nlicense: cc0\nrights_owner: O",
            Credits(("A", "B"), "Final", "http://a.example", "O", "cc0"),
        ),
    ],
)
def test_credits(read, text, credits):
    assert read({"problem.yaml": text}).credits == credits


def test_a_groups_flags_are_added_to_the_problems(read):
    entry = read(
        {
            "problem.yaml": "validator_flags: case_sensitive",
            "data/secret/testdata.yaml": "output_validator_flags: float_tolerance 1e-6",
            "data/secret/deep/b.in": "2\n",
            "data/secret/deep/b.ans": "4\n",
        }
    )
    assert entry.found.task.grader.checker == Checker(
        convention="kattis",
        groups=(
            GroupRules(tests=(0,), flags=("case_sensitive",)),
            GroupRules(flags=("case_sensitive", "float_tolerance", "1e-6")),
        ),
    )


def test_a_tests_own_flags_replace_its_groups(read):
    entry = read(
        {
            "problem.yaml": CURRENT + "constants: {error: '0.5'}",
            "data/test_group.yaml": "output_validator_args: [float_tolerance, '{{error}}']",
            "data/secret/a.yaml": "output_validator_args: [case_sensitive]",
        }
    )
    assert entry.found.task.grader.checker.groups == (
        GroupRules(tests=(1,), flags=("case_sensitive",)),
        GroupRules(flags=("float_tolerance", "0.5")),
    )


def test_a_legacy_checker_counts_only_if_it_is_asked_for(read):
    found = read({"output_validators/check.py": "exit(42)"}).found
    assert found.task.checker_program is None
    assert "output_validators/ is not used" in found.review[0]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"problem.yaml": CURRENT + "type: [interactive, multi-pass]"}, "it is multi-pass"),
        ({"problem.yaml": "validation: custom multi-pass"}, "it is multi-pass"),
        ({"problem.yaml": CURRENT + "type: submit-answer"}, "it asks for answer files"),
        ({"include/cpp/grader.cpp": "int main() {}"}, "the code in include/"),
        ({"static_validator/check.py": ""}, "its static validator"),
        ({"data/secret/a.files/table.txt": ""}, "must read the files in data/secret/a.files"),
        ({"data/secret/test_group.yaml": "args: [-n]"}, "gets arguments"),
        ({"problem.yaml": "validation: custom"}, "the program in output_validators/, which is missing"),
        ({"domjudge-problem.ini": "special_compare = float"}, "which is missing"),
        ({"problem.yaml": CURRENT, "output_validator/check.lisp": "()"}, "cannot be run"),
        ({"problem.yaml": CURRENT, "output_validator/check.py": "print 1"}, "not valid Python 3"),
        ({"problem.yaml": CURRENT, "output_validator/a/a.py": "", "output_validator/b/b.py": ""}, "several"),
        ({"problem.yaml": "validator_flags: float_tolerence 1"}, "has no flag 'float_tolerence'"),
        ({"problem.yaml": "validator_flag: float_tolerance 1"}, "Is it `validator_flags`?"),
        ({"problem.yaml": "problem_format_version: 2031-01"}, "is not legacy, 2023-07 or 2025-09"),
        ({"problem.yaml": "type: heuristic"}, "type: 'heuristic' is not made of"),
        ({"problem.yaml": "limits: {memory: 1 GB}"}, "limits: memory: '1 GB' is not a number"),
        ({"problem.yaml": "name: [A"}, "problem.yaml: line"),
        ({".timelimit": "2000"}, "'2000' is not above 0 and at most 300"),
        (
            {
                "data/secret/testdata.yaml": "grader_flags: max accept_if_any_accepted",
                "data/secret/b.in": "",
                "data/secret/b.ans": "",
            },
            "counts only its best test",
        ),
    ],
)
def test_what_cannot_be_graded_is_set_aside(read, changes, reason):
    assert reason in read(changes).found.set_aside
