"""Spreads decoding over processes, since it holds the interpreter's lock."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection
from typing import TypeVar

from multi_lcb.errors import MultiLcbError
from multi_lcb.judge.sandbox.machine import default_workers

Item = TypeVar("Item")
Result = TypeVar("Result")

_WORKER_MEMORY_MB = 3072
# Below this, starting the processes takes longer than the work.
_WORTH_PROCESSES_BYTES = 64 << 20


def map_in_processes(
    function: Callable[[Item], Result], items: Sequence[Item], *, size: int, workers: int | None
) -> Iterator[Result]:
    """Results in the order of the items. `size` is the number of bytes that they stand for."""
    count = min(workers or default_workers(_WORKER_MEMORY_MB), len(items))
    if count < 2 or size < _WORTH_PROCESSES_BYTES:
        yield from map(function, items)
        return
    stop, hold = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _end_with, (stop,))
    try:
        yield from pool.map(function, items)
        pool.shutdown()
    except BrokenProcessPool as error:
        raise MultiLcbError("a worker was killed, perhaps for lack of memory: try fewer workers") from error
    finally:
        hold.close()
        pool.shutdown(cancel_futures=True)


def _end_with(stop: Connection) -> None:
    """The parent holds the other end, and closes it on an error, on Ctrl-C, or by being killed."""

    def wait() -> None:
        stop.poll(None)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
