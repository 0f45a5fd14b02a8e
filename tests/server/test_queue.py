import asyncio
from types import SimpleNamespace

import pytest

from multi_lcb.judge.jobs import Program
from multi_lcb.judge.single_run import SingleRunJob
from multi_lcb.model.limits import TaskLimits
from multi_lcb.server import sandbox_fusion
from multi_lcb.server.metrics import Metrics
from multi_lcb.server.queue import FairQueue
from multi_lcb.server.refusals import BusyError


def order_of(groups, slow=""):
    queue, order = FairQueue(lambda: 1, 99, Metrics()), []

    async def run(group):
        async with queue.turn(group):
            order.append(group)
            await asyncio.sleep(0)

    async def run_all():
        await asyncio.gather(*map(run, groups))

    for group in slow:
        queue.put_last(group)
    asyncio.run(run_all())
    return "".join(order)


def test_groups_take_turns_and_one_that_ran_out_of_time_goes_last():
    assert order_of("aaaabbc") == "aabcaba"
    assert order_of("aaaabbc", slow="a") == "abcbaaa"


@pytest.mark.parametrize("worker_is_freed", [False, True])
def test_run_code_says_busy_before_its_client_gives_up(monkeypatch, worker_is_freed):
    """The program either never gets a worker, or gets one too late to finish."""
    monkeypatch.setattr(sandbox_fusion, "_CLIENTS_GRACE_SECONDS", 0.1)
    monkeypatch.setattr(sandbox_fusion, "_SECONDS_TO_ANSWER", 0)
    queue = FairQueue(lambda: 1, 99, Metrics())
    service = SimpleNamespace(queue=queue, perform=lambda job, reuse: asyncio.sleep(60))
    request = sandbox_fusion.RunCodeRequest(
        code="", language="python", compile_timeout=0.01, run_timeout=0.01
    )

    async def ask():
        async with queue.turn("another"):
            job = SingleRunJob(Program("python", ""), b"", TaskLimits())
            asking = asyncio.create_task(sandbox_fusion._run_in_time(service, job, request))
            await asyncio.wait([asking], timeout=0.001 if worker_is_freed else 60)
        with pytest.raises(BusyError, match="worker"):
            await asking
        async with queue.turn("another", patience=0):  # its place is free again
            pass

    asyncio.run(ask())
