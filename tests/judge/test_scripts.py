from dataclasses import replace

import pytest

from multi_lcb.benchmarks.bigcodebench import scripted_task
from multi_lcb.benchmarks.scores import model_job
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.jobs import Program
from multi_lcb.judge.scores import fold
from multi_lcb.judge.settings import JudgeSettings
from tests.support.judging import RUNTIMES, in_language

SUITE = """
def test_cases(runner):
    print("SECRET")
    assert runner("8\\n") == ("4\\n", 0)
    assert runner("7\\n")[1] != 0, "an odd number must be refused"
"""
# Each halves an even number, and exits with STATUS for an odd one.
HALVE = {
    "python": "n = int(input())\nif n % 2: raise SystemExit(STATUS)\nprint(n // 2)",
    "julia": "n = parse(Int, readline())\nisodd(n) && exit(STATUS)\nprintln(n ÷ 2)",
    "r": 'n <- scan("stdin", quiet = TRUE)\nif (n %% 2) quit(status = STATUS)\nwriteLines(format(n / 2))',
}
RIGHT = HALVE["python"].replace("STATUS", "2")


def job(suite, source, language="python", seconds=15):
    task = scripted_task("own", "", suite)
    return model_job(
        replace(task, grader=replace(task.grader, seconds=seconds)), Program(language, source), None
    )


@pytest.fixture
def judge(judging_in, mode):
    return lambda suite, source: judging_in("python", mode).submit(job(suite, source, seconds=2)).result()


@pytest.mark.parametrize("runtime", [in_language(RUNTIMES.get(name)) for name in HALVE])
def test_a_suite_that_expects_a_failing_exit_tells_right_from_wrong(runtime):
    jobs = [job(SUITE, HALVE[runtime.name].replace("STATUS", status), runtime.name) for status in ("2", "0")]
    with Engine(JudgeSettings(cache=False)) as engine:
        gradings = [engine.submit(each).result() for each in jobs]

    right, wrong = (fold(jobs[0].task, grading) for grading in gradings)
    assert (right.passed, right.passed_paper, gradings[0].script_output) == (True, True, "SECRET\n")
    assert (wrong.verdict, wrong.tests_run, wrong.tests_passed) == ("wrong_answer", 2, 1)
    assert "an odd number must be refused" in wrong.detail


@pytest.mark.parametrize(
    "suite",
    [
        "def test_cases(runner:",
        "import no_such_library",
        "def other(runner): pass",
        "def test_cases(runner): pass",
        "def test_cases(runner): runner(8)",
        "def test_cases(runner): runner('8'); runner('8', timeout=1)",
        "def test_cases(runner): runner('8'); mistyped_name",
        "import json\ndef test_cases(runner): printed = runner('8')[0]; json.lods(printed)",
        "def test_cases(runner):\n    runner('8')\n    while True: pass",
        "import os\ndef test_cases(runner): runner('8'); os._exit(0)",
    ],
)
def test_a_broken_suite_is_not_the_programs_failure(judging_in, suite):
    result = judging_in("python").submit(job(suite, RIGHT, seconds=1)).result()

    assert result.verdict == "harness_error"
    assert result.detail.startswith("the suite is broken")


def test_lines_end_as_in_text_mode_so_that_a_csv_writer_passes(judge):
    suite = r"def test_cases(runner): assert runner(stdin_text='') == ('a,b\nc\n', 0)"

    assert judge(suite, "import csv, sys; csv.writer(sys.stdout).writerows(['ab', 'c'])").passed


def test_a_suite_may_use_threads_and_what_needs_a_real_module(judge):
    suite = """
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

@dataclass
class Case:
    number: "int"

def test_cases(runner):
    assert __file__
    with ThreadPoolExecutor(4) as threads:
        answers = threads.map(lambda case: runner(str(2 * case.number)), map(Case, range(6)))
        assert list(answers) == [(f"{number}\\n", 0) for number in range(6)]
"""
    result = judge(suite, RIGHT)

    assert result.passed, result


def test_a_bare_assertion_is_quoted_when_it_fails(judge):
    assertion = "assert runner('8')[0] == '5'"

    assert assertion in judge(f"def test_cases(runner): {assertion}", RIGHT).detail


def test_output_that_the_suite_cannot_parse_is_a_wrong_answer(judge):
    result = judge("def test_cases(runner): eval(runner('')[0])", "print('word')")

    assert result.verdict == "wrong_answer"


def test_the_time_limit_is_for_all_runs_together(judge):
    result = judge(
        "def test_cases(runner):\n    for _ in range(9): runner('')", "import time; time.sleep(0.9)"
    )

    assert result.verdict == "time_limit"


def test_the_suite_and_the_program_do_not_see_each_other_or_the_host(judge, tmp_path):
    suite = f"""
import os
def test_cases(runner):
    open("/tmp/suite", "w").close()
    assert runner("")[0] == "[] ['main.code', 'main.py']\\n"
    assert not os.path.exists("/box/main.py") and not os.path.exists("{tmp_path}")
"""
    result = judge(suite, "import os; print(os.listdir('/tmp'), sorted(os.listdir('/box')))")

    assert result.passed, result
