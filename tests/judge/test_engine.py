import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import threading
import uuid
from concurrent.futures import CancelledError, wait
from dataclasses import replace

import psutil
import pytest

from multi_lcb.judge import cache, worker
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.scores import fold
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.worker import Worker
from multi_lcb.model.limits import Limits, TaskLimits
from multi_lcb.model.tests import Test
from multi_lcb.support.resources import cache_folder
from tests.support.commands import wait_until
from tests.support.judging import ADDITION, SLEEPING_COMMAND, Judging, open_judging, problem, sleepers
from tests.support.upstreams import write_files

ADD = "print(sum(map(int, input().split())))"
RUBY_ADD = "puts gets.split.sum(&:to_i)"
SLEEPER = problem(("", ""), limits=Limits(cpu_seconds=600)).job("python", "import time; time.sleep(600)")
THREE = problem(("1", "1"), ("2", "0"), ("3", "3"))


@pytest.fixture
def engine():
    with Engine(JudgeSettings(cache=False, workers=2)) as started:
        yield started


def containers():
    return {child.pid for child in psutil.Process().children() if child.name() == "bwrap"}


def test_each_test_has_its_result_and_a_score_may_go_on_past_failures(engine):
    job = THREE.job("python", "n = int(input()); print(n // (n != 3))")
    every_test = replace(job, scores=(replace(job.scores[0], spare_wrong_answers=None),))

    stopped, whole = (engine.submit(each).result().tests for each in (job, every_test))

    assert [test.marks["corrected"].verdict for test in stopped] == ["accepted", "wrong_answer"]
    assert [test.marks["corrected"].verdict for test in whole] == [
        "accepted",
        "wrong_answer",
        "runtime_error",
    ]


def test_a_job_without_scores_returns_the_programs_output(engine):
    job = replace(THREE.job("python", "print(input() * 2000)"), scores=(), keep_output=True)

    assert [test.output for test in engine.submit(job).result().tests] == [f"{n * 2000}\n" for n in "123"]


def test_a_generated_test_moves_neither_score(engine):
    task = replace(ADDITION, cases=(*ADDITION.cases, Test(2, "1 1", "3", group="generated")))

    judgement = Judging(engine).submit(task.job("python", ADD)).result()

    assert (judgement.passed, judgement.passed_paper, judgement.tests_run) == (True, True, 2)


@pytest.mark.slow
def test_limits_are_the_tasks_unless_the_run_sets_others():
    job = problem(("", ""), limits=Limits(memory_mb=200)).job("python", "x = b'x' * 300_000_000")

    def verdict(**chosen):
        with open_judging(JudgeSettings(Limits(**chosen), cache=False), ["python"]) as judging:
            return judging.submit(job).result().verdict

    assert [verdict(), verdict(cpu_seconds=9), verdict(memory_mb=999)] == [*["memory_limit"] * 2, "accepted"]


def test_a_library_is_there_for_the_task_that_names_it_alone(engine):
    jobs = [problem(("", ""), libraries=own).job("python", "import six") for own in (("python:six",), ())]

    assert [Judging(engine).submit(job).result().verdict for job in jobs] == ["accepted", "runtime_error"]


def test_a_job_does_not_wait_for_another_and_closing_ends_that_one(engine):
    sleeping = engine.submit(SLEEPER)

    assert Judging(engine).submit(ADDITION.job("python", ADD)).result(120).passed
    assert not sleeping.done()
    engine.close()
    assert wait([sleeping], 60).done
    with pytest.raises(CancelledError):
        sleeping.result()


def test_cancelling_stops_a_running_program_and_saves_no_verdict(tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "verdict_cache", lambda: cache.RecordCache(tmp_path))
    with Engine(JudgeSettings(workers=1)) as engine:
        running = engine.submit(SLEEPING_COMMAND)
        wait_until(sleepers)

        assert running.cancel()

        assert Judging(engine).submit(ADDITION.job("python", ADD)).result(60).passed
        assert not sleepers()
    assert len(list(tmp_path.glob("*/*"))) == 1


@pytest.mark.slow
def test_ctrl_c_ends_the_queue_of_a_judge_that_was_not_closed():
    row = {"language": "python", "code": SLEEPING_COMMAND.program.source, "limits": {"cpu_seconds": 600}}
    script = (
        "import multi_lcb; judge = multi_lcb.Judge(); tests = [{'input': '', 'output': ''}]\n"
        f"[each.result() for each in [judge.submit({row}, tests=tests) for _ in range(9)]]"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as user:
        wait_until(sleepers)
        user.send_signal(signal.SIGINT)
        try:
            assert user.wait(60) == -signal.SIGINT
        finally:
            user.kill()


def test_a_new_language_holds_up_no_other_and_restarts_none(engine, monkeypatch):
    judging, may_install, prepare = Judging(engine), threading.Event(), Worker.prepare

    def slow_for_ruby(worker, toolchain):
        assert toolchain.runtime.name != "ruby" or may_install.wait(120)
        return prepare(worker, toolchain)

    monkeypatch.setattr(Worker, "prepare", slow_for_ruby)
    judging.submit(ADDITION.job("python", ADD)).result()
    pythons = containers()

    rubies = [judging.submit(ADDITION.job("ruby", RUBY_ADD)) for _ in range(4)]
    assert judging.submit(ADDITION.job("python", ADD)).result(60).passed
    may_install.set()

    assert all(future.result().passed for future in rubies)
    assert pythons < containers()


def test_a_forked_child_gets_workers_of_its_own_and_leaves_the_parents_alone(engine):
    def passes():
        return Judging(engine).submit(ADDITION.job("python", ADD)).result(60).passed

    def in_child():
        assert passes()
        engine.close()

    sleeping = engine.submit(SLEEPER)
    assert passes()
    before = containers()
    child = multiprocessing.get_context("fork").Process(target=in_child)
    child.start()
    child.join(120)

    assert child.exitcode == 0
    assert passes()
    assert not sleeping.done()
    assert before <= containers()


def test_idle_containers_are_bounded():
    others = containers()
    with Engine(JudgeSettings(cache=False, workers=1)) as engine:
        for megabytes in range(500, 505):
            assert (
                Judging(engine, Limits(memory_mb=megabytes))
                .submit(ADDITION.job("python", ADD))
                .result()
                .passed
            )

        assert len(containers() - others) == 3


@pytest.mark.parametrize("damaged", ["{}", "[]", "null", '{"tests": []}', '{"tests": [{}]}', "{"])
def test_a_cached_verdict_that_is_damaged_is_judged_again(tmp_path, monkeypatch, damaged):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    with open_judging(JudgeSettings(), ["python"]) as judging:
        judging.submit(ADDITION.job("python", "print(0)")).result()
        (entry,) = tmp_path.rglob("*.json")
        entry.write_text(damaged)

        assert judging.submit(ADDITION.job("python", "print(0)")).result().verdict == "wrong_answer"


def test_the_cache_stays_within_its_bound_and_keeps_what_is_used(tmp_path):
    bounded, limits = cache.RecordCache(tmp_path, 2 << 20), TaskLimits()
    bounded.put("used", limits)
    (used,) = tmp_path.rglob("*.json")
    for number in range(3000):
        os.utime(used, (0, 0))
        assert bounded.get("used", TaskLimits) == limits
        bounded.put(number, limits)

    assert sum(path.stat().st_blocks * 512 for path in tmp_path.rglob("*.json")) <= 2 << 20
    assert bounded.get(2999, TaskLimits) == limits


@pytest.fixture
def own_python(tmp_path):
    """A toolchain that a test may damage."""
    name = f"snake_{uuid.uuid4().hex}"
    keys = "{extends: python, title: Snake, setup: null, compile: null, run: {command: [python, main.py]}}"
    yield write_files(tmp_path / name, {"runtime.yaml": keys})
    for path in (cache_folder() / "toolchains").glob(f"{name}-*"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()


@pytest.mark.slow
def test_a_damaged_toolchain_is_a_harness_error_until_it_is_installed_again(
    own_python, tmp_path, monkeypatch
):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    with Engine(JudgeSettings(runtime_folders=(own_python,))) as engine:

        def judged(source):
            return fold(ADDITION.task, engine.submit(ADDITION.job(own_python.name, source)).result())

        assert judged("1 / 0").verdict == "runtime_error"
        (installed,) = (
            path for path in cache_folder().glob(f"toolchains/{own_python.name}-*") if path.is_dir()
        )
        next(installed.rglob("_multiarray_umath*.so")).unlink()
        broken = judged(f"import numpy\n{ADD}")
        shutil.rmtree(installed)

        assert broken.verdict == "harness_error"
        assert "_multiarray_umath" in broken.detail
        assert f"delete {installed}" in broken.detail
        assert judged(f"import numpy\n{ADD}").verdict == "accepted"
