"""The solutions of a package: their languages, their filed verdicts, and the time limit that they give."""

from dataclasses import replace

import pytest

from multi_lcb.benchmarks.own.entry import FAILS, PASSES
from multi_lcb.benchmarks.own.packages.config import read_config
from multi_lcb.benchmarks.own.packages.reading import find_packages
from multi_lcb.benchmarks.own.packages.time_limit import derived_seconds
from multi_lcb.model.graders import TestsGrader
from multi_lcb.model.verdicts import Verdict
from tests.support.packages import RIGHT, below, double, verdict_on, write_folder

WA, TLE = Verdict.WRONG_ANSWER, Verdict.TIME_LIMIT
CRASHES = (Verdict.RUNTIME_ERROR, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)


def filed(entry):
    return {each.name: set(each.verdicts) for each in entry.solutions}


def test_a_folder_or_a_tag_gives_the_verdict(read):
    folders = ("accepted", "wrong_answer", "time-limit", "run_time_error", "partially_accepted", "slow")
    tagged = {"submissions/mixed/b.py": "# @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\n"}
    entry = read({f"submissions/{folder}/a.py": RIGHT for folder in folders} | tagged)
    assert filed(entry) == {
        "accepted/a.py": {*PASSES},
        "wrong_answer/a.py": {WA},
        "time-limit/a.py": {TLE},
        "run_time_error/a.py": {*CRASHES},
        "partially_accepted/a.py": {*FAILS},
        "mixed/b.py": {*PASSES, TLE},
    }
    assert entry.found.review == ["not run, since it is filed under no verdict: slow/a.py"]


def test_submissions_yaml_narrows_or_replaces_the_verdict(read):
    listed = """
time_limit_exceeded: {permitted: [AC, WA, TLE]}
rejected/{a,b}.*: {permitted: [AC, WA]}
mixed: {permitted: [AC, TLE]}
mixed/b.py: {secret/hard: {required: [TLE]}}
"""
    names = ("time_limit_exceeded/a.py", "rejected/a.py", "rejected/c.py", "mixed/a.py", "mixed/b.py")
    entry = read(below("submissions", dict.fromkeys(names, RIGHT) | {"submissions.yaml": listed}))
    assert filed(entry) == dict(zip(names, [{WA, TLE}, {WA}, {*FAILS}, {*PASSES, TLE}, {TLE}], strict=True))


def test_languages(read):
    sources = {
        "a.py": RIGHT,
        "b.cc": "",
        "c.c": b"// \xe9",
        "Sum.java": "",
        "both.py": "try: input = raw_input\nexcept NameError: pass",
        "new.py": "match 1:\n case 1: pass",
        "old.py": "n = raw_input()",
        "older.py": "#!/usr/bin/python2\n",
        "e.lisp": "",
        "README.md": "",
    }
    entry = read(below("submissions/accepted", sources))
    assert [each.language for each in entry.solutions] == ["java", "pypy", "cpp", "pypy", "c", "python"]
    assert entry.found.review == [
        "not run, since its language is not one of ours: accepted/e.lisp",
        "not run, since it is in Python 2: accepted/old.py, accepted/older.py",
    ]


SEVERAL_FILES = {
    "c": {
        "main.c": '#include <stdio.h>\n#include "lib/twice.h"\n'
        'int main() { int n; scanf("%d", &n); printf("%d", twice(n)); }',
        "lib/twice.h": "int twice(int);",
        "lib/twice.c": '#include "twice.h"\nint twice(int n) { return 2 * n; }',
    },
    "python": {
        "__main__.py": "from lib import twice\nprint(twice(int(input())))",
        "lib.py": "def twice(n): return 2 * n",
    },
    "java": {
        "In.java": "import java.util.*;\n"
        "public class In { static int n() { return new Scanner(System.in).nextInt(); } }",
        "Twice.java": "public class Twice {\n"
        "public static void main(String[] a) { System.out.println(2 * In.n()); } }",
    },
}


@pytest.mark.slow
@pytest.mark.parametrize(
    "language",
    [
        pytest.param(name, marks=[] if name == "java" else pytest.mark.extra_languages)
        for name in SEVERAL_FILES
    ],
)
def test_a_solution_of_several_files_runs_as_one(read, engine, language):
    entry = read(below("submissions/accepted/folder", SEVERAL_FILES[language]))
    [solution] = entry.solutions
    assert verdict_on(entry, engine, solution.code, solution.language) is Verdict.ACCEPTED


@pytest.mark.parametrize(
    ("text", "slowest", "seconds"),
    [
        ("", 0.001, 1),
        ("", 0.6, 3),
        ("", 0.61, 4),
        ("limits: {time_multiplier: 1.1}", 3, 4),
        ("problem_format_version: 2025-09", 0.6, 2),
        ("limits: {time_resolution: 0.1, time_multipliers: {ac_to_time_limit: 3}}", 0.11, 0.4),
    ],
)
def test_the_formats_rule_for_a_time_limit(tmp_path, text, slowest, seconds):
    [package] = find_packages(write_folder(tmp_path, double({"problem.yaml": text})))
    with package.open() as files:
        assert derived_seconds(slowest, read_config(files)) == seconds


@pytest.mark.slow
def test_a_missing_time_limit_comes_from_the_accepted_solutions_that_pass(read):
    spin = """
    #include <cstdio>
    #include <ctime>
    int main() { int n; scanf("%d", &n); while (clock() < 50000); printf("%d", TIMES * n); }
    """
    changes = {".timelimit": None, "problem.yaml": "limits: {time_multiplier: 2000}"}
    entry = read(changes | {"submissions/accepted/a.cpp": spin.replace("TIMES", "2")})
    task = entry.found.task
    assert entry.trials["accepted/a.cpp"].passed
    assert entry.with_found(replace(entry.found, task=replace(task, grader=TestsGrader()))).trials == {}
    assert task.limits.cpu_seconds >= 100 / 8  # the largest time factor
    assert "Time limit" not in task.statement
    wrong = read(changes | {"submissions/accepted/a.cpp": spin.replace("TIMES", "3")}).found
    assert wrong.task.limits.cpu_seconds == 6
    assert "no passing solution to derive one from" in wrong.review[0]
