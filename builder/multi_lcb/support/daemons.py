"""A pool of threads whose work can be cancelled while it runs, and which does not delay the exit."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, InvalidStateError
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from multi_lcb.support.cancelling import Cancellation
from multi_lcb.support.futures import cancellable

T = TypeVar("T")


class DaemonPool:
    """`ThreadPoolExecutor` cannot cancel running work, and after Ctrl-C it finishes its whole queue."""

    def __init__(self, size: int, name: str) -> None:
        self._size, self._name = size, name
        self._queue: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._unfinished: set[Future[Any]] = set()
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, work: Callable[[], T]) -> Future[T]:
        """Queue the work. Cancelling its future interrupts it, if it has started."""
        cancellation = Cancellation()
        future: Future[T] = cancellable(cancellation.cancel)
        with self._lock:
            if self._closed:
                raise CancelledError
            self._unfinished.add(future)
            future.add_done_callback(self._unfinished.discard)
            self._queue.put((future, lambda: cancellation.run(work)))
            if len(self._threads) < self._size:
                self._threads.append(threading.Thread(target=self._serve, name=self._name, daemon=True))
                self._threads[-1].start()
        return future

    def close(self) -> None:
        """Cancel all unfinished work, and take no more."""
        with self._lock:
            self._closed = True
        for future in self._unfinished.copy():
            future.cancel()
        for _ in self._threads:
            self._queue.put(None)

    def join(self) -> None:
        """Wait for the threads of a closed pool."""
        for thread in self._threads:
            if thread is not threading.current_thread():  # a finaliser may run on any thread
                thread.join()

    def _serve(self) -> None:
        while entry := self._queue.get():
            _settle(*entry)
            del entry  # an idle thread must not keep a job's tests alive


def _settle(future: Future[T], work: Callable[[], T]) -> None:
    if future.cancelled():
        return
    with suppress(InvalidStateError):  # it was cancelled meanwhile
        try:
            future.set_result(work())
        except BaseException as error:  # noqa: BLE001 (whoever waits for the future must be woken)
            future.set_exception(error)
