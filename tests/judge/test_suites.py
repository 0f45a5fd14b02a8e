import pytest

from multi_lcb.judge.engine import open_executor
from multi_lcb.judge.graders.script import SuiteJob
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


@pytest.fixture
def judge(executor_for, mode):
    return lambda suite, source: (
        executor_for("python", mode).submit(SuiteJob(suite, "python", source, 2)).result()
    )


@pytest.mark.parametrize("runtime", [in_language(RUNTIMES.get(name)) for name in HALVE])
def test_a_suite_that_expects_a_failing_exit_tells_right_from_wrong(runtime):
    with open_executor(JudgeSettings(cache=False), ["python", runtime.name]) as executor:
        right, wrong = (
            executor.submit(
                SuiteJob(SUITE, runtime.name, HALVE[runtime.name].replace("STATUS", status))
            ).result()
            for status in ("2", "0")
        )

    assert (right.judgement.verdict, right.exit_code, right.stdout) == ("accepted", 0, "SECRET\n")
    assert (wrong.judgement.verdict, wrong.exit_code) == ("wrong_answer", 1)
    assert "an odd number must be refused" in wrong.stderr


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
def test_a_broken_suite_is_not_the_programs_failure(executor_for, suite):
    result = executor_for("python").submit(SuiteJob(suite, "python", RIGHT, 1)).result()

    assert result.judgement.verdict == "harness_error"
    assert result.stderr.startswith("the suite is broken")


def test_lines_end_as_in_text_mode_so_that_a_csv_writer_passes(judge):
    suite = r"def test_cases(runner): assert runner(stdin_text='') == ('a,b\nc\n', 0)"

    assert judge(suite, "import csv, sys; csv.writer(sys.stdout).writerows(['ab', 'c'])").judgement.passed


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

    assert result.judgement.passed, result


def test_a_bare_assertion_is_quoted_when_it_fails(judge):
    assertion = "assert runner('8')[0] == '5'"

    assert assertion in judge(f"def test_cases(runner): {assertion}", RIGHT).stderr


def test_output_that_the_suite_cannot_parse_is_a_wrong_answer(judge):
    result = judge("def test_cases(runner): eval(runner('')[0])", "print('word')")

    assert result.judgement.verdict == "wrong_answer"


def test_the_time_limit_is_for_all_runs_together(judge):
    result = judge(
        "def test_cases(runner):\n    for _ in range(9): runner('')", "import time; time.sleep(0.9)"
    )

    assert (result.judgement.verdict, result.timeout) == ("time_limit", True)


def test_the_suite_and_the_program_do_not_see_each_other_or_the_host(judge, tmp_path):
    suite = f"""
import os
def test_cases(runner):
    open("/tmp/suite", "w").close()
    assert runner("")[0] == "[] ['main.code', 'main.py']\\n"
    assert not os.path.exists("/box/main.py") and not os.path.exists("{tmp_path}")
"""
    result = judge(suite, "import os; print(os.listdir('/tmp'), sorted(os.listdir('/box')))")

    assert result.judgement.passed, result
