"""Programs that talk to an interactor, each in its own container."""

from dataclasses import replace

import pytest

from multi_lcb.model.graders import Asset, Checker, GroupRules, InteractiveGrader, Interactor
from multi_lcb.model.limits import Limits
from tests.support.judging import Problem, problem

# Both sides are scripts of a few words, so that one small program of each kind plays every part.
PLAYER = r"""
import os, signal, sys, time
for step in STEPS.split():
    name, _, value = step.partition("=")
    if name == "say": print(value, flush=True)
    if name == "buffer": print(value)
    if name == "hear": assert input() == value
    if name == "ask" and input() != value: sys.exit(43)
    if name == "line" and sys.stdin.readline() == "": sys.exit(43)
    if name == "drain": sys.stdin.read()
    if name == "sleep": time.sleep(float(value))
    if name == "burn":
        while time.process_time() < float(value): pass
    if name == "flood":
        while True: print("x" * 50000)
    if name == "close": os.close(int(value))
    if name == "abort": os.abort()
    if name == "exit": sys.exit(int(value))
"""
INTERACTOR = f"import sys\nSTEPS = open(sys.argv[1]).read()\n{PLAYER}"
SHORT = Limits(cpu_seconds=0.5, output_mb=4)


def interactive(*cases, source=INTERACTOR, convention="kattis", checker=None, groups=()):
    interactor = Interactor(program="interactor", convention=convention, groups=groups)
    assets = [Asset("interactor", "python", source)]
    grader = InteractiveGrader(interactor)
    if checker:
        assets.append(Asset("checker", "python", checker))
        grader = InteractiveGrader(interactor, Checker(program="checker"))
    plain = problem(*cases, assets=tuple(assets))
    return Problem(replace(plain.task, grader=grader), plain.cases)


def play(judging, interactor, program, **options):
    task = interactive((interactor, ""), **options)
    return judging.submit(task.job("python", f"STEPS = {program!r}\n{PLAYER}")).result()


@pytest.fixture
def judging(judging_in):
    return judging_in("python", limits=SHORT)


def test_the_two_sides_talk_and_a_failure_shows_what_they_said(judging_in, mode):
    judging, script = judging_in("python", mode), "say=1 ask=2 say=3 ask=4 exit=42"

    right = play(judging, script, "hear=1 say=2 hear=3 say=4")
    wrong = play(judging, script, "hear=1 say=2 hear=3 say=5 drain")

    assert (right.verdict, right.passed, right.passed_paper) == ("accepted", True, True)
    assert (wrong.verdict, wrong.passed, wrong.passed_paper) == ("wrong_answer", False, False)
    assert (wrong.failure.input, wrong.failure.actual) == (script, "<1\n>2\n<3\n>5\n")


@pytest.mark.parametrize(
    ("interactor", "program", "verdict"),
    [
        # The side that fails first decides.
        ("ask=1 exit=42", "say=2 hear=0", "wrong_answer"),
        ("ask=1 exit=42", "say=2 burn=60", "wrong_answer"),
        ("line say=-1 sleep=0.3 exit=43", "say=2 hear=0", "wrong_answer"),
        ("line exit=42", "exit=1", "runtime_error"),
        ("line sleep=20 exit=43", "say=2 sleep=0.1 abort", "runtime_error"),
        ("line say=0 line exit=42", "say=2 hear=1", "runtime_error"),
        ("line exit=42", "", "wrong_answer"),
        # An accepted program must still end well.
        ("ask=1 exit=42", "say=1 drain say=more", "accepted"),
        ("ask=1 exit=42", "say=1 drain exit=1", "runtime_error"),
        ("ask=1 exit=42", "say=1 burn=60", "time_limit"),
        # The interactor's own failure is never the program's.
        ("say=1 abort", "hear=1 hear=2", "harness_error"),
        ("hear=never", "say=1 hear=2", "harness_error"),
        ("line sleep=0.2 abort", "say=1", "harness_error"),
        ("line drain exit=0", "say=1", "harness_error"),
        # Nor is the program's ending the interactor's.
        ("hear=1 hear=2 exit=42", "say=1", "wrong_answer"),
        ("hear=1 hear=2 exit=42", "say=1 close=1 drain", "wrong_answer"),
        ("hear=1 sleep=0.1 say=2 say=3 exit=42", "close=0 say=1", "accepted"),
        ("say=1 close=1 ask=2 exit=42", "drain say=2", "accepted"),
        # Floods end.
        ("drain exit=42", "flood", "output_limit"),
        ("flood", "sleep=60", "time_limit"),
        ("line exit=42", "sleep=60", "time_limit"),
    ],
)
def test_the_way_and_the_order_of_the_endings_give_the_verdict(judging, interactor, program, verdict):
    assert play(judging, interactor, program).verdict == verdict


def test_two_sides_that_wait_for_each_other_are_stopped(judging):
    judgement = play(judging, "ask=1 exit=42", "line")

    assert judgement.verdict == "time_limit"
    assert "not flushed" in judgement.detail


@pytest.mark.slow
def test_a_slow_interactor_costs_the_program_nothing(judging):
    judgement = play(judging, "say=1 line sleep=1 say=2 burn=0.8 say=3 exit=42", "hear=1 say=1 hear=2 hear=3")

    assert judgement.verdict == "accepted"
    assert judgement.cpu_seconds < SHORT.cpu_seconds


@pytest.mark.slow
def test_many_round_trips_count_as_no_sleep(judging_in, mode):
    source = "for n in range(5000):\n    print(n, flush=True)\n    assert int(input()) == -n\nexit(42)"
    task = interactive(("", ""), source=source)
    job = task.job("python", "for _ in range(5000):\n    print(-int(input()), flush=True)")

    assert judging_in("python", mode, Limits(cpu_seconds=1)).submit(job).result().verdict == "accepted"


def test_the_program_sees_neither_the_interactors_files_nor_its_process(judging):
    program = """
import glob, os
input()
files = [name for folder in ("/box", "/tmp", "/io") for name in os.listdir(folder)]
print(len(glob.glob("/proc/[0-9]*")), *sorted(files), flush=True)
"""
    job = interactive(("say=1 line exit=43", "")).job("python", program)

    said = judging.submit(job).result().failure.actual

    assert said == "<1\n>2 main.code main.py stderr stdin stdout\n"


def test_a_testlib_interactor_leaves_a_file_for_the_checker(judging):
    source = """
import sys
print(open(sys.argv[1]).read(), end="", flush=True)
said = input()
with open(sys.argv[2], "w") as file: file.write(said)
exit({"rude": 1, "jury": 3, "points": 7}.get(said, 0))
"""
    checker = "import sys\nexit(open(sys.argv[2]).read() != open(sys.argv[3]).read())"

    def verdict(said, checker):
        task = interactive(("5", "ten"), source=source, convention="testlib", checker=checker)
        return judging.submit(task.job("python", f"input(); print({said!r})")).result().verdict

    assert [verdict("ten", checker), verdict("six", checker)] == ["accepted", "wrong_answer"]
    assert [verdict("six", None), verdict("rude", None)] == ["accepted", "wrong_answer"]
    assert {verdict("jury", checker), verdict("points", checker)} == {"harness_error"}


def test_testlibs_points_pass_with_a_ratio_of_one(judging):
    task = interactive(
        ("", ""),
        source="import sys\nprint('Ratio: ' + input(), file=sys.stderr)\nexit(7)",
        convention="testlib",
    )
    programs = ["print('1.0000')", "print('0.9999')", "print(1, flush=True)\ninput()"]

    verdicts = [judging.submit(task.job("python", each)).result().verdict for each in programs]

    assert verdicts == ["accepted", "wrong_answer", "runtime_error"]


def test_an_interactor_gets_its_flags_and_must_give_full_marks(judging):
    source = """
import sys
with open(sys.argv[3] + "score.txt", "w") as file: file.write(str(int(input()) * int(sys.argv[4])))
exit(42)
"""
    task = interactive(("", ""), source=source, groups=(GroupRules(flags=("10",), most_score=85),))

    within, past = (judging.submit(task.job("python", f"print({n})")).result() for n in (8, 9))

    assert (within.verdict, past.verdict) == ("accepted", "wrong_answer")
    assert past.detail == "score.txt is 90, and full marks take at most 85"


def test_an_interactor_that_does_not_compile_is_our_error(judging):
    judgement = play(judging, "", "", source="def")

    assert judgement.verdict == "harness_error"
    assert judgement.detail.startswith("the interactor does not compile")
