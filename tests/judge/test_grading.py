from dataclasses import replace

import pytest

from multi_lcb.judge import cache
from multi_lcb.judge.sandbox import machine
from multi_lcb.judge.sandbox.container import Container
from multi_lcb.judge.sandbox.pool import ContainerPool
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.limits import Limits
from multi_lcb.support.errors import HarnessError, InputError
from tests.support.judging import ADDITION, open_judging, problem

ECHO = "print(input())"
ADD = "print(sum(map(int, input().split())))"
BURN = "import time\nwhile time.process_time() < {}: pass\n"


@pytest.fixture
def judge(judging_in):
    return lambda task, source, **limits: (
        judging_in("python", limits=Limits(**limits)).submit(task.job("python", source)).result()
    )


def test_an_excluded_test_counts_for_the_paper_alone(judge):
    judgement = judge(problem(("1", "1"), ("2", "3", "invalid"), ("4", "4")), ECHO)

    assert (judgement.verdict, judgement.passed, judgement.passed_paper) == ("accepted", True, False)
    assert (
        judgement.detail
        == "for `paper`, test 1 is a wrong_answer; for `corrected`, the test is excluded: invalid"
    )


def test_the_papers_looser_comparison_goes_on_after_the_verdict(judge):
    judgement = judge(problem(("11", "0011"), ("5", "5"), release="v1"), ECHO)

    assert (judgement.verdict, judgement.passed, judgement.passed_paper) == ("wrong_answer", False, True)
    assert (judgement.failure.test, judgement.failure.expected, judgement.failure.actual) == (
        0,
        "0011",
        "11\n",
    )
    assert judgement.tests_run == 2


def test_a_task_that_is_not_gradable_never_passes_corrected(judge):
    judgement = judge(problem(("1", "1"), gradable=False), ECHO)

    assert (judgement.passed, judgement.passed_paper) == (False, True)


def test_a_task_without_tests_is_a_data_error(judge):
    judgement = judge(problem(), ECHO)

    assert (judgement.verdict, judgement.passed, judgement.passed_paper) == ("harness_error", False, False)


def test_a_crash_fails_where_nothing_is_expected(judge):
    assert judge(problem(("", "")), "1 / 0").verdict == "runtime_error"


@pytest.mark.parametrize("source", ["import time; time.sleep(999)", "def f(): f()\nf()"])
def test_a_program_that_never_ends_costs_one_test(judge, source):
    judgement = judge(problem(*[("1", "1")] * 100), source, cpu_seconds=1)

    assert (judgement.passed, judgement.tests_run) == (False, 1)


def test_cpu_time_and_memory_are_recorded(judge):
    judgement = judge(problem(("1", "1")), "x = b'x' * 200_000_000\n" + BURN.format(0.8) + ECHO)

    assert judgement.passed
    assert judgement.cpu_seconds >= 0.8
    assert 190 < judgement.peak_memory_mb < 260


def test_only_a_near_miss_of_the_time_limit_is_run_again(judge, monkeypatch):
    steps = []
    run = ContainerPool.run
    judge(ADDITION, ADD, cpu_seconds=1)
    monkeypatch.setattr(
        ContainerPool, "run", lambda *given: steps.append(given[-1].resident_line or "plain") or run(*given)
    )

    verdicts = [judge(ADDITION, BURN.format(seconds), cpu_seconds=1).verdict for seconds in (1.03, 9)]

    assert verdicts == ["time_limit"] * 2
    assert steps == ["compile", "run", "plain", "plain", "compile", "run"]


def test_verdicts_with_four_times_more_workers_than_cores_equal_those_with_one():
    workers = 4 * min(machine.cores(), 4)
    sources = [BURN.format(0.25) + ECHO, BURN.format(9), "import time; time.sleep(0.3); print(1)", "print(2)"]

    def verdicts(workers, sources):
        settings = JudgeSettings(Limits(cpu_seconds=0.8), cache=False, workers=workers)
        with open_judging(settings, ["python"]) as judging:
            futures = [judging.submit(problem(("1", "1")).job("python", source)) for source in sources]
            return [future.result().verdict for future in futures]

    expected = ["accepted", "time_limit", "accepted", "wrong_answer"]
    assert verdicts(1, sources) == expected
    assert verdicts(workers, sources + sources[:1] * workers) == expected + ["accepted"] * workers


def test_a_verdict_is_reused_only_for_the_same_program_tests_and_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    random = "import os; print(os.urandom(8).hex())"

    def printed(task=ADDITION, source=random, **changes):
        with open_judging(replace(JudgeSettings(workers=1), **changes), ["python"]) as judging:
            return judging.submit(task.job("python", source)).result().failure.actual

    first = printed()
    assert printed() == first
    others = [
        printed(source=random + " "),
        printed(problem(("1", "1"))),
        printed(limits=Limits(cpu_seconds=5)),
        printed(cold=True),
        printed(cache=False),
    ]
    assert first not in others


@pytest.mark.parametrize(("deaths", "verdict"), [(2, "accepted"), (3, "harness_error")])
def test_a_container_that_dies_is_retried_and_never_the_programs_failure(judge, monkeypatch, deaths, verdict):
    judge(ADDITION, ADD)
    run, left = Container.run, [True] * deaths

    def dying(container, command):
        if left and left.pop():
            container.interrupt()
        return run(container, command)

    monkeypatch.setattr(Container, "run", dying)

    assert judge(ADDITION, ADD).verdict == verdict


def test_a_sandbox_that_cannot_start_is_a_set_up_error_with_advice(tmp_path, monkeypatch, judge):
    judge(ADDITION, ADD)
    refusing = tmp_path / "bwrap"
    refusing.write_text("#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n")
    refusing.chmod(0o755)
    monkeypatch.setenv("MULTI_LCB_BWRAP", str(refusing))

    with pytest.raises(HarnessError, match="apparmor_restrict"), open_judging(JudgeSettings(), ["python"]):
        pass


@pytest.mark.parametrize("seconds", [0, -1, 1e30, float("inf"), float("nan")])
def test_a_limit_that_cannot_be_kept_is_refused(seconds):
    with pytest.raises(InputError, match="cpu_seconds"):
        Limits(cpu_seconds=seconds)


@pytest.mark.parametrize("library", ["scipy", "python:", "python:other::scipy", "pyhton:scipy"])
def test_a_malformed_library_is_refused(library):
    with pytest.raises(InputError), open_judging(JudgeSettings(libraries=(library,)), ["python"]):
        pass


def test_an_extra_library_is_installed_and_recorded(judge):
    source = "import six\n" + ADD

    with open_judging(JudgeSettings(libraries=("python:six",), cache=False), ["python"]) as judging:
        assert judging.submit(ADDITION.job("python", source)).result().passed
        assert judging.engine.rules.toolchains.get("python").facts()["libraries"] == ["six"]
    assert "No module named 'six'" in judge(ADDITION, source).detail
