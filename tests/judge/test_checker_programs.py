"""A task's own checker program, compiled and run for real."""

import uuid
from dataclasses import dataclass, field

import pytest

from multi_lcb.judge.engine import Engine
from multi_lcb.judge.graders import checker_program, jury
from multi_lcb.judge.graders.jury_files import assets_of
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.graders import Asset, Checker, GroupRules, Header
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_text
from tests.support.judging import Judging, Problem, problem

# It does what the output tells it to, and says what it was given.
OBEDIENT = r"""
#include <cstdio>
#include <cstdlib>
#include <cstring>
int main(int, char** files) {
    char words[3][64] = {};
    for (int i = 0; i < 3; i++) fscanf(fopen(files[i + 1], "r"), "%63s", words[i]);
    fprintf(stderr, "input %s, output %s, answer %s", words[0], words[1], words[2]);
    if (!strcmp(words[1], "crash")) abort();
    while (!strcmp(words[1], "flood")) puts("more and more and more and more and more and more");
    return words[1][0] ? atoi(words[1]) : 8;
}
"""


def checked(*cases, source=OBEDIENT, headers=(), **columns):
    checker = Checker(program="checker.cpp", headers=headers)
    return problem(*cases, checker=checker, assets=(Asset("checker.cpp", "cpp", source),), **columns)


def judge(judging, task, printed):
    return judging.submit(task.job("python", f"print({printed!r})")).result()


@pytest.fixture
def judging(judging_in):
    return judging_in("python")


@pytest.fixture
def compilations(monkeypatch):
    made, compile_it = [], jury._compile
    monkeypatch.setattr(jury, "_compile", lambda *given: made.append(1) or compile_it(*given))
    return made


@pytest.mark.parametrize(
    ("printed", "verdict", "detail"),
    [
        ("00", "accepted", ""),
        *((status, "wrong_answer", f"input in, output {status}, answer 0") for status in "12487"),
        ("", "wrong_answer", "input in, output , answer 0"),
        ("3", "harness_error", "the checker failed with exit status 3: input in, output 3"),
        ("5", "harness_error", "the checker failed with exit status 5"),
        ("crash", "harness_error", "the checker crashed with signal 6"),
        ("flood", "harness_error", "the checker passed its output limit"),
    ],
)
def test_its_exit_status_decides_both_scores(judging, printed, verdict, detail):
    judgement = judge(judging, checked(("in", "0")), printed)

    assert judgement.verdict == verdict
    assert judgement.detail.startswith(detail)
    assert judgement.passed == judgement.passed_paper == (verdict == "accepted")


def test_the_stored_answer_does_not_pass_unasked(judging):
    assert judge(judging, checked(("in", "1\n")), "1").verdict == "wrong_answer"


def test_points_fail_no_program_where_the_stored_answer_gets_only_points(judging):
    judgement = judge(judging, checked(("in", "7")), "07")

    assert judgement.verdict == "harness_error"
    assert "no pass even to the stored answer" in judgement.detail


def test_an_excluded_test_counts_for_paper_unless_the_checker_fails_on_it(judging):
    def scores(status):
        task = checked(("0", "0"), (status, "0", "invalid"))
        judgement = judging.submit(task.job("python", "print(input())")).result()
        return judgement.verdict, judgement.passed_paper

    assert [scores("1"), scores("3")] == [("accepted", False), ("accepted", True)]


def test_one_that_does_not_compile_is_our_error(judging):
    judgement = judge(judging, checked(("in", "0"), source="int main() { return missing; }"), "0")

    assert judgement.verdict == "harness_error"
    assert "the checker does not compile" in judgement.detail
    assert "missing" in judgement.detail


def test_it_is_asked_once_a_test_and_its_failure_is_never_cached(monkeypatch):
    asked, ask = [], checker_program.CheckerProgram.__call__
    monkeypatch.setattr(
        checker_program.CheckerProgram, "__call__", lambda *given: asked.append(1) or ask(*given)
    )
    task = checked((uuid.uuid4().hex, "0"))

    with Engine(JudgeSettings(workers=1)) as engine:
        verdicts = [judge(Judging(engine), task, printed).verdict for printed in "0033"]

    assert verdicts == ["accepted", "accepted", "harness_error", "harness_error"]
    assert len(asked) == 3


def test_it_is_compiled_once_for_all_tasks_threads_and_engines(compilations, monkeypatch, tmp_path):
    monkeypatch.setattr(jury, "cache_folder", lambda: tmp_path)
    tasks = [checked(("a", "0"), ("b", "0"), question_id=name) for name in "xyz"]

    def verdicts():
        with Engine(JudgeSettings(cache=False, workers=3)) as engine:
            futures = [Judging(engine).submit(task.job("python", "print(0)")) for task in tasks]
            return {future.result().verdict for future in futures}

    assert verdicts() == verdicts() == {"accepted"}
    assert len(compilations) == 1

    (binary,) = tmp_path.glob("checkers/*.zip")
    binary.write_bytes(binary.read_bytes().replace(b"ELF", b"elf"))
    assert verdicts() == {"accepted"}
    assert len(compilations) == 2


@dataclass(frozen=True)
class WithHeader(Problem):
    text: str = field(default="")

    def header(self, header):
        return self.text.encode()


def test_another_header_makes_another_checker(judging):
    def verdict(text):
        source, header = '#include "own.h"\nint main() { return STATUS; }', Header("own.h", sha256_text(text))
        task = checked(("in", "0"), source=source, headers=(header,))
        return judge(judging, WithHeader(task.task, task.cases, text), "0").verdict

    assert [verdict("#define STATUS 0"), verdict("#define STATUS 1")] == ["accepted", "wrong_answer"]


def test_it_cannot_read_the_hosts_files(judging, tmp_path):
    (secret := tmp_path / "secret").write_text("x")
    source = '#include <cstdio>\nint main(int, char** a) { char p[999]; fscanf(fopen(a[2], "r"), "%s", p);'
    task = checked(("in", "0"), source=source + ' return !fopen(p, "r"); }')

    assert [judge(judging, task, path).verdict for path in ("input.txt", str(secret))] == [
        "accepted",
        "wrong_answer",
    ]


def judged_in_python(judging, convention, source, outputs):
    checker = Checker(program="checker.py", convention=convention)
    task = problem(("10", "5"), checker=checker, assets=(Asset("checker.py", "python", source),))
    return [judge(judging, task, output) for output in outputs]


# Each takes any divisor of the input, and crashes on an output that is no number.
DIVISOR_CHECKERS = {
    "testlib": """
given, output, answer = (int(open(name).read()) for name in sys.argv[1:])
assert answer == 5
sys.exit("no divisor" if given % output else 0)
""",
    "kattis": """
given, answer, output = int(open(sys.argv[1]).read()), int(open(sys.argv[2]).read()), int(input())
assert answer == 5
open(sys.argv[3] + "judgemessage.txt", "w").write("no divisor")
sys.exit(43 if given % output else 42)
""",
    "open-r1": """
given, answer, output = (int(open(name).read()) for name in sys.argv[1:])
assert answer == 5
print("no divisor", file=sys.stderr)
print(0 if given % output else 100)
""",
}


@pytest.mark.parametrize("convention", DIVISOR_CHECKERS)
def test_a_python_checker_follows_its_convention_and_its_crash_is_our_error(judging, convention):
    source = "import sys" + DIVISOR_CHECKERS[convention]

    right, wrong, crashed = judged_in_python(judging, convention, source, ["2", "3", "x"])

    assert right.verdict == "accepted"
    assert (wrong.verdict, wrong.detail) == ("wrong_answer", "no divisor")
    assert crashed.verdict == "harness_error"
    assert "ValueError: invalid literal" in crashed.detail


@pytest.mark.parametrize(
    ("convention", "source", "verdict"),
    [
        ("kattis", "pass", "harness_error"),
        ("kattis", "exit(1)", "harness_error"),
        ("open-r1", "pass", "harness_error"),
        ("open-r1", "print(50)", "harness_error"),
        ("open-r1", "print(1); exit(1)", "harness_error"),
        ("open-r1", "print(1)", "accepted"),
        ("testlib", "exit('Traceback (most recent call last):')", "wrong_answer"),
    ],
)
def test_only_a_conventions_own_signals_are_verdicts(judging, convention, source, verdict):
    (judgement,) = judged_in_python(judging, convention, source, ["5"])

    assert judgement.verdict == verdict


def of_package(files, *cases, groups=()):
    main, *others = assets = assets_of("checker", files)
    checker = Checker(
        program=main.name, files=tuple(each.name for each in others), convention="kattis", groups=groups
    )
    return problem(*cases, checker=checker, assets=assets)


C_MAIN = '#include <stdio.h>\nint main(void) { int new = 0; scanf("%d", &new); return new == 7 ? 42 : 43; }'
# Each accepts 7 alone.
FOLDERS = {
    "C": {"check.c": C_MAIN},
    "C++ and C": {
        "a.cc": '#include "lib/read.h"\nint main() { return read_number() == 7 ? 42 : 43; }',
        "lib/read.h": 'extern "C" int read_number();',
        "lib/read.c": '#include <stdio.h>\nint read_number(void) { int n; scanf("%d", &n); return n; }',
    },
    "Python": {"main.py": "RIGHT = '7'", "__main__.py": "import main\nexit(42 + (input() != main.RIGHT))"},
    "scripts": {
        "build": "#!/bin/sh\ncc jury.c -o jury",
        "run": '#!/usr/bin/env sh\n./jury "$@"',
        "jury.c": C_MAIN,
    },
}


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_checker_may_be_a_folder_of_files(judging, folder):
    task = of_package(FOLDERS[folder], ("in", ""))

    assert [judge(judging, task, printed).verdict for printed in "78"] == ["accepted", "wrong_answer"]


def test_a_python_folder_starts_from_the_file_that_no_other_imports():
    main, helper = assets_of("checker", {"a.py": "import sys", "z.py": "from a import *"})

    assert (main.name, helper.name) == ("checker/z.py", "checker/a.py")


@pytest.mark.parametrize(
    ("paths", "words"),
    [
        (["../a.py"], "not a relative path"),
        (["a.py", "a.py/b.py"], "both a file and a folder"),
        (["a.py", "b.py"], "several Python files"),
        (["A.java", "B.java"], "several files in Java"),
        (["a.cob"], "none of its files"),
    ],
)
def test_a_folder_that_cannot_be_built_is_refused(paths, words):
    with pytest.raises(InputError, match=words):
        assets_of("checker", dict.fromkeys(paths, ""))


def test_each_test_gets_the_flags_of_its_group(judging):
    source = "import sys\nexit(42 if sys.argv[4:] == input().split() else 43)"
    groups = (GroupRules(flags=("usual",)), GroupRules(tests=(1,), flags=("own", "2")))
    task = of_package({"check.py": source}, ("usual", ""), ("own 2", ""), ("usual", ""), groups=groups)

    assert judging.submit(task.job("python", "print(input())")).result().verdict == "accepted"
    assert judge(judging, task, "usual").failure.test == 1


@pytest.mark.parametrize(
    ("written", "verdict"),
    [
        ("score 10", "accepted"),
        ("score 2e1", "accepted"),
        ("score 9.999", "wrong_answer"),
        ("score 21", "wrong_answer"),
        ("score many", "harness_error"),
        ("score_multiplier 1.0", "accepted"),
        ("score_multiplier 0.99", "wrong_answer"),
        ("nothing 0", "accepted"),
    ],
)
def test_only_full_marks_pass(judging, written, verdict):
    source = "import sys\nname, score = input().split()\n"
    source += "print(score, file=open(f'{sys.argv[3]}{name}.txt', 'w'), flush=True)\nexit(42)"
    task = of_package({"check.py": source}, ("in", ""), groups=(GroupRules(least_score=10, most_score=20),))

    assert judge(judging, task, written).verdict == verdict
