"""Stops work that has already started, from another thread."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_current: ContextVar["Cancellation | None"] = ContextVar("cancellation", default=None)


class Cancellation:
    """Stands for one piece of work. Cancelling it ends the `interruptible` blocks that the work is in."""

    def __init__(self) -> None:
        self.cancelled = False
        self._interrupts: list[Callable[[], None]] = []
        self._lock = threading.Lock()

    def run(self, work: Callable[[], T]) -> T:
        """Do the work on this thread."""
        token = _current.set(self)
        try:
            return work()
        finally:
            _current.reset(token)

    def cancel(self) -> None:
        with self._lock:
            self.cancelled = True
            for interrupt in self._interrupts:
                interrupt()


def raise_if_cancelled() -> None:
    """Raise CancelledError if this thread's work has been cancelled."""
    if (cancellation := _current.get()) and cancellation.cancelled:
        raise CancelledError


@contextmanager
def interruptible(interrupt: Callable[[], None]) -> Iterator[None]:
    """Have `interrupt` called if this thread's work is cancelled during the block.

    The block then raises CancelledError, so that nothing it found after the interruption counts.
    """
    cancellation = _current.get() or Cancellation()
    with cancellation._lock:
        raise_if_cancelled()
        cancellation._interrupts.append(interrupt)
    try:
        yield
    finally:
        with cancellation._lock:
            cancellation._interrupts.remove(interrupt)
        raise_if_cancelled()
