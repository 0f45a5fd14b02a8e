"""Futures that follow other futures. Cancelling one cancels what it waits for."""

from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")
U = TypeVar("U")


def finished(result: T) -> Future[T]:
    future: Future[T] = Future()
    future.set_result(result)
    return future


def mapped(future: Future[T], convert: Callable[[T], U]) -> Future[U]:
    """Return a future of the converted result."""
    follower: Future[U] = cancellable()
    _follow(follower, future, lambda result: follower.set_result(convert(result)))
    return follower


def chained(first: Future[T], start_next: Callable[[T], Future[U]]) -> Future[U]:
    """Return a future of the work that `start_next` starts with the first one's result."""
    follower: Future[U] = cancellable()
    _follow(follower, first, lambda result: _follow(follower, start_next(result), follower.set_result))
    return follower


def cancellable(stop: Callable[[], object] = lambda: None) -> Future[Any]:
    """Return a future that can be cancelled until it is done. Cancelling it calls `stop`."""

    def on_done(future: Future[Any]) -> None:
        if future.cancelled():
            stop()
            future.set_running_or_notify_cancel()  # `wait` and `as_completed` learn of it only so

    future: Future[Any] = Future()
    future.add_done_callback(on_done)
    return future


def _follow(follower: Future[Any], leader: Future[T], on_result: Callable[[T], None]) -> None:
    def pass_on(_: Future[T]) -> None:
        with suppress(InvalidStateError):  # the follower was cancelled meanwhile
            try:
                on_result(leader.result())
            except Exception as error:  # noqa: BLE001 (whoever waits for the follower must be woken)
                follower.set_exception(error)

    def cancel_leader(_: Future[Any]) -> None:
        if follower.cancelled():
            leader.cancel()

    follower.add_done_callback(cancel_leader)
    leader.add_done_callback(pass_on)
