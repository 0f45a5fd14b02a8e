import re
from dataclasses import replace

import pytest

from multi_lcb.benchmarks.bigcodebench.suites import scripted_task
from multi_lcb.benchmarks.scores import model_job
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.graders import script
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
    if not re.search("pandas|pytest", suite):
        task = replace(task, libraries=())  # an image with them takes minutes to build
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
        "def test_cases(runner):\n    for case in '24':\n        assert runner(case)[0] == expectd",
        "def check(text): import no_such_library\ndef test_cases(runner): check(runner('8'))",
        "import pytest\ndef test_cases(runner): pytest.skip('not here')",
        "import pytest\ndef test_cases(runner): runner('8'); pytest.importorskip('no_such_library')",
        "def test_cases(runner):\n    runner('8')\n    while True: pass",
        "import os\ndef test_cases(runner): runner('8'); os._exit(0)",
        "import os\nos._exit(0)",
    ],
)
def test_a_broken_suite_is_not_the_programs_failure(judging_in, suite):
    result = judging_in("python").submit(job(suite, RIGHT)).result()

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


def checking(body):
    """A suite in which `out` is what the program prints for 8."""
    lines = ["out = runner('8')[0]", *body.splitlines()]
    imports = "import math, os, pickle, sys, unittest" + ", pytest" * ("pytest" in body)
    return f"{imports}\ndef test_cases(runner):\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(
    "body",
    [
        "assert out == '4\\n', f'got {outptu}'",
        "if out != '4\\n': raise AssertionError(math.lods(out))",
        "if out == '4\\n': return\nimport no_such_library",
        "def complain(): print(outptu)\nout == '4\\n' or complain()",
        "try: assert int(out) == 4\nexcept AssertionError: print(outptu)",
        "for extra in out.split('4\\n')[0]: print(outptu)",
        "if out == '4\\n': exec('found = 1', globals())\nfound",
        "getattr(math, {'4': 'pi'}.get(out[0], out))",
        "runner(out if out == '4\\n' else int(out))",
        "if out != '4\\n': pytest.skip('not supported')",
        "if out != '4\\n': os._exit(0)",
        "return out == '4\\n'",
        "import numpy\nreturn numpy.isclose(int(out), 4)",
        "assert int(out) == pytest.approx(4.000001)",
        "with pytest.raises(ZeroDivisionError): 1 / (int(out) - 4)",
        "unittest.TestCase().assertEqual(out, '4\\n')",
        "unittest.TextTestRunner().run(unittest.FunctionTestCase(lambda: 1 / (int(out) - 5)))",
        "sys.exit(out != '4\\n')",
    ],
)
def test_a_wrong_program_is_neither_accepted_nor_left_out_of_the_score(judging_in, body):
    right, wrong = (
        judging_in("python").submit(job(checking(body), each)).result() for each in (RIGHT, "print(5)")
    )

    assert (right.verdict, wrong.verdict) == ("accepted", "wrong_answer"), (right, wrong)


@pytest.mark.parametrize(
    ("reader", "printed"),
    [
        ("eval", "exit()"),
        ("eval", "sys.exit(0)"),
        ("eval", "os._exit(0)"),
        ("eval", "os.abort()"),
        ("eval", "__import__('no_such_library')"),
        ("eval", "__import__('pytest').skip()"),
        ("exec", "raise SystemExit"),
        ("(lambda text: pickle.loads(text.encode()))", "csys\nexit\n(tR."),
    ],
)
def test_output_that_ends_the_suite_is_a_wrong_answer(judging_in, reader, printed):
    result = (
        judging_in("python")
        .submit(job(checking(f"assert {reader}(out) == 4"), f"print({printed!r})"))
        .result()
    )

    assert result.verdict == "wrong_answer", result


@pytest.mark.parametrize(
    ("suite", "verdict"),
    [("while True: pass", "harness_error"), (checking("while out != 'done': pass"), "time_limit")],
)
def test_a_suite_that_never_ends_is_broken_unless_it_may_wait_for_the_program(
    judging_in, monkeypatch, suite, verdict
):
    monkeypatch.setattr(script, "IMPORT_SECONDS", 0)

    assert judging_in("python").submit(job(suite, RIGHT, seconds=0.5)).result().verdict == verdict


def test_the_suites_imports_and_sleep_are_not_the_programs_time(judging_in):
    suite = checking("import pandas, time\ntime.sleep(0.6)\nassert runner('2')[0] == '1\\n'")

    assert judging_in("python").submit(job(suite, RIGHT, seconds=0.5)).result().verdict == "accepted"


@pytest.mark.parametrize(
    ("free_start", "waiting", "verdict"),
    [
        (True, "while time.process_time() < 0.2: pass", "accepted"),
        (False, "while time.process_time() < 0.2: pass", "time_limit"),
        (True, "time.sleep(0.3)", "time_limit"),
    ],
)
def test_a_free_start_spares_each_run_its_runtimes_allowance(judging_in, free_start, waiting, verdict):
    strict = job("def test_cases(runner):\n    for _ in range(4): runner()", f"import time\n{waiting}")
    grader = replace(strict.task.grader, seconds=0.5, free_start=free_start)
    task = replace(strict.task, grader=grader)

    assert judging_in("python").submit(replace(strict, task=task)).result().verdict == verdict
