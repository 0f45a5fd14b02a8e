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


def order_of(groups, places=1, slow=""):
    """The order in which programs start. The group `x` is a batch."""
    queue, order = FairQueue(lambda: places, 99, Metrics()), []
    batch = queue.new_batch()

    async def run(group):
        async with queue.turn_in(batch) if group == "x" else queue.turn(group):
            order.append(group)
            for _ in range(99 if group == "L" else 1):
                await asyncio.sleep(0)

    async def run_all():
        await asyncio.gather(*map(run, groups))

    for group in slow:
        queue.put_last(group)
    asyncio.run(run_all())
    return "".join(order)


def test_programs_go_in_order_but_none_holds_up_the_others():
    assert order_of("aaabbc") == "aaabbc"
    assert order_of("aaabbc", slow="a") == "abbcaa"
    assert order_of("LaLLbb", places=2) == "LabbLL"
    assert order_of("xxxxxa") == "xxaxxx"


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
