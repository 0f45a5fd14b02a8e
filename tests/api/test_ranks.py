"""Processes on one machine share its cores."""

import subprocess
import sys
from concurrent.futures import wait
from types import SimpleNamespace

import pytest

from multi_lcb import Judge, JudgeSettings
from multi_lcb.judge import slots, threads
from tests.support.runner import RIGHT

ROW = {"language": "python", "code": RIGHT, "tests": [{"input": "1", "output": "2"}]}
HOLD = """
from multi_lcb.judge.slots import Slots
with Slots(2).held(), Slots(2).held():
    print("both", flush=True)
    input()
"""


@pytest.fixture
def other_rank(tmp_path, monkeypatch):
    """It has both of a small machine's slots."""
    monkeypatch.setattr(slots, "tempfile", SimpleNamespace(gettempdir=lambda: tmp_path))
    monkeypatch.setattr(threads, "default_workers", lambda _: 2)
    code = f"import tempfile; tempfile.tempdir = {str(tmp_path)!r}{HOLD}"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as rank:
        assert rank.stdout.readline() == b"both\n"
        yield rank
        rank.kill()


def test_a_program_waits_for_a_slot_which_a_dead_rank_gives_back(other_rank):
    with Judge() as sharing, Judge(settings=JudgeSettings(workers=1)) as apart:
        sharing.prepare("python")
        waiting = sharing.submit(ROW)
        assert apart([ROW])[0].passed
        assert not wait([waiting], timeout=0.2).done

        other_rank.kill()

        assert waiting.result().passed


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
