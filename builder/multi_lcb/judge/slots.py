"""Lets the processes of one machine share its cores and memory: a job runs only while it holds a slot."""

import os
import socket
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from multi_lcb.resources import cache_folder

_POLL_SECONDS = 0.005


def local_ranks() -> int:
    """How many processes torchrun, accelerate or DeepSpeed started on this machine. Ray does not say."""
    count = os.environ.get("LOCAL_WORLD_SIZE", "")
    return max(int(count), 1) if count.isdecimal() else 1


class Slots:
    """Each is a lock on a file, which the kernel takes back from a process that dies."""

    def __init__(self, count: int) -> None:
        # A cluster's machines may have one cache.
        folder = cache_folder() / "slots" / socket.gethostname()
        self._slots = [folder / f"{number}.lock" for number in range(count)]
        self._queue = folder / "queue.lock"
        self._one_thread = threading.Lock()
        self._closed = threading.Event()

    @contextmanager
    def held(self) -> Iterator[None]:
        # Whoever waits holds the queue, so that a busy process cannot take back the slot that it just left.
        with self._one_thread:
            queue = self._first_free([self._queue])
            try:
                slot = self._first_free(self._slots)
            finally:
                queue.release()
        try:
            yield
        finally:
            slot.release()

    def close(self) -> None:
        """Cancel all waiting."""
        self._closed.set()

    def _first_free(self, paths: Sequence[Path]) -> BaseFileLock:
        while not self._closed.is_set():
            for lock in map(FileLock, paths):
                with suppress(Timeout):
                    lock.acquire(blocking=False)
                    return lock
            self._closed.wait(_POLL_SECONDS)
        raise CancelledError
