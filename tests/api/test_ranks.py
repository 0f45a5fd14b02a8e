"""Processes on one machine share its cores."""

import os
import signal
import subprocess
import sys
from concurrent.futures import wait
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
import pytest

from multi_lcb import Judge, JudgeSettings
from multi_lcb.judge import slots, threads
from tests.support.commands import wait_until
from tests.support.runner import RIGHT

ROW = {"language": "python", "code": RIGHT, "tests": [{"input": "1", "output": "2"}]}
HOLD = """
from multi_lcb.judge.slots import Slots
with Slots(2).held(), Slots(2).held():
    if not (child := os.fork()):
        time.sleep(600)
    print(child, flush=True)
    input()
"""
WAIT = """
from multi_lcb.judge import slots
def sleep(_):  # it has the queue, and has found no free slot
    print("waiting", flush=True)
    os.kill(os.getpid(), signal.SIGSTOP)
slots.time.sleep = sleep
with slots.Slots(2).held():
    pass
"""


@contextmanager
def rank_running(code, folder):
    opening = f"import os, signal, tempfile, time; tempfile.tempdir = {str(folder)!r}"
    with subprocess.Popen(
        [sys.executable, "-c", opening + code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as rank:
        try:
            yield rank
        finally:
            rank.kill()


@pytest.fixture
def other_rank(tmp_path, monkeypatch):
    """It has both of a small machine's slots, and a forked child that outlives it."""
    monkeypatch.setattr(slots, "tempfile", SimpleNamespace(gettempdir=lambda: tmp_path))
    monkeypatch.setattr(threads, "default_workers", lambda _: 2)
    with rank_running(HOLD, tmp_path) as rank:
        child = int(rank.stdout.readline())
        yield rank
        os.kill(child, signal.SIGKILL)


def test_a_program_waits_for_a_slot_which_a_dead_rank_gives_back(other_rank):
    with Judge() as sharing, Judge(settings=JudgeSettings(workers=1)) as apart:
        sharing.prepare("python")
        waiting = sharing.submit(ROW)
        assert apart([ROW])[0].passed
        assert not wait([waiting], timeout=0.2).done

        other_rank.kill()

        assert waiting.result(60).passed


def test_suspended_ranks_hold_up_no_other(other_rank, tmp_path):
    with rank_running(WAIT, tmp_path) as waiter, Judge() as judge:
        assert waiter.stdout.readline() == b"waiting\n"
        other_rank.send_signal(signal.SIGSTOP)
        wait_until(lambda: psutil.Process(waiter.pid).status() == psutil.STATUS_STOPPED)

        assert judge.submit(ROW).result(60).passed


def test_closing_ends_the_wait(other_rank):
    with Judge() as judge:
        judge.prepare("python")
        waiting = [judge.submit(ROW) for _ in range(3)]

    assert all(future.done() for future in waiting)


@pytest.mark.parametrize(
    ("ranks", "workers", "size"), [("", None, 8), ("3", None, 3), ("16", None, 1), ("4", 5, 5)]
)
def test_a_rank_keeps_containers_for_its_share_alone(monkeypatch, ranks, workers, size):
    monkeypatch.setattr(threads, "default_workers", lambda _: 8)
    monkeypatch.setenv("LOCAL_WORLD_SIZE", ranks)

    with Judge(settings=JudgeSettings(workers=workers)) as judge:
        assert judge._engine.size == size
