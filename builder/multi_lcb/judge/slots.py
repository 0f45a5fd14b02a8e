"""Lets the processes of one machine share its cores and memory: a job runs only while it holds a slot."""

import fcntl
import itertools
import os
import socket
import struct
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import psutil

from multi_lcb.support.cancelling import raise_if_cancelled

_POLL_SECONDS = 0.005
_FLOCK = struct.Struct("hhqqi4x")  # Linux's `struct flock`: type, whence, start, length, pid
_SUSPENDED = (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)


def local_ranks() -> int:
    """Return how many processes torchrun, accelerate or DeepSpeed started on this machine.

    Ray does not say.
    """
    count = os.environ.get("LOCAL_WORLD_SIZE", "")
    return max(int(count), 1) if count.isdecimal() else 1


class Slots:
    """Each is a POSIX lock on a file, which no forked child inherits, and which ends with its process.

    A suspended process keeps its locks, but starts no program. So another file stands in for each of them.
    """

    def __init__(self, count: int) -> None:
        # Not in the cache, which may be read-only, or on a network's file system.
        self._folder = Path(tempfile.gettempdir(), f"multi-lcb-slots-{socket.gethostname()}-{os.getuid()}")
        self._slots = [str(number) for number in range(count)]
        self._one_thread = threading.Lock()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Wait for a free slot and hold it. Cancelling this thread's work ends the wait."""
        with ExitStack() as holding:
            # Whoever waits holds the queue, so that a busy process cannot take back the slot that it left.
            with self._one_thread, self._first_free(["queue"]):
                holding.enter_context(self._first_free(self._slots))
            yield

    @contextmanager
    def _first_free(self, names: Sequence[str]) -> Iterator[None]:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        while (path := self._take_one_of(names)) is None:
            raise_if_cancelled()
            time.sleep(_POLL_SECONDS)
        try:
            yield
        finally:
            _locks.release(path)

    def _take_one_of(self, names: Sequence[str]) -> str | None:
        is_suspended = cache(_is_suspended)  # one process may hold all of them
        taken = (_take(f"{self._folder}/{name}", is_suspended) for name in names)
        return next(filter(None, taken), None)


def _take(name: str, is_suspended: Callable[[int], bool]) -> str | None:
    """Lock the first file of this name that no suspended process holds, and return its path."""
    for stand_in in itertools.count():
        path = f"{name}.{stand_in}"
        if (holder := _locks.acquire(path)) is None:
            return path
        if not is_suspended(holder):
            break
    return None


def _is_suspended(pid: int) -> bool:
    try:
        return pid > 0 and psutil.Process(pid).status() in _SUSPENDED
    except psutil.Error:
        return False


class _Locks:
    """The locks of this process. The kernel does not keep a process's own threads apart."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._descriptors: dict[str, int] = {}
        self._guard = threading.Lock()

    def acquire(self, path: str) -> int | None:
        """Lock a file. If it is taken, return the id of the other process that has it, or else 0."""
        with self._guard:
            if path in self._descriptors:
                return 0
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
            try:
                fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                held = fcntl.fcntl(descriptor, fcntl.F_GETLK, _FLOCK.pack(fcntl.F_WRLCK, 0, 0, 0, 0))
                os.close(descriptor)
                return int(_FLOCK.unpack(held)[-1])
            self._descriptors[path] = descriptor
            return None

    def release(self, path: str) -> None:
        with self._guard:
            os.close(self._descriptors.pop(path))


_locks = _Locks()
os.register_at_fork(after_in_child=_locks.forget)
