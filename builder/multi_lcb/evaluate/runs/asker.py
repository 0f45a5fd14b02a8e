"""Sends a run's requests, a bounded number at once, and saves each reply as it arrives."""

import logging
import resource
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Self

from multi_lcb.asking.client import ChatClient, ModelError
from multi_lcb.asking.pacing import StoppedError
from multi_lcb.evaluate.attempts import Attempt
from multi_lcb.evaluate.runs.guard import ModelGuard
from multi_lcb.evaluate.runs.plan import Request
from multi_lcb.evaluate.runs.replies import Replies
from multi_lcb.model.runs import CompletionLine
from multi_lcb.support.errors import InputError, MultiLcbError
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)

_MOST_FAILURES_IN_A_ROW = 200
_SILENT_SECONDS_AFTER_CTRL_C = 5
# Besides one for each request. The judge's containers and the datasets' files need some.
_FEWEST_SPARE_FILES, _AMPLE_SPARE_FILES = 64, 1024


class Asker:
    """Hands `deliver` an Attempt for each request, or the error that ends the run."""

    def __init__(
        self,
        client: ChatClient,
        requests: Sequence[Request],
        replies: Replies,
        guard: ModelGuard,
        deliver: Callable[[Attempt | Exception], None],
        concurrency: int,
        *,
        save_scripts: bool = False,
    ) -> None:
        self._guard, self._save_scripts = guard, save_scripts
        self._client, self._replies, self._deliver = client, replies, deliver
        self._waiting = deque(requests)
        # Daemons, not a pool: a second Ctrl-C must not wait for replies that take minutes.
        self._threads = [
            threading.Thread(target=self._work, daemon=True) for _ in range(min(concurrency, len(requests)))
        ]
        _allow_connections(len(self._threads))
        self._failures_in_a_row = 0
        self._heard = threading.Event()
        self._fatal: Exception | None = None

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        """Wait for the replies that are on their way, whatever ends the run: they have been paid for."""
        self._client.pacer.stop()
        try:
            if in_flight := self._client.pacer.in_flight:
                log.info(
                    "stopping: waiting for %s in flight; Ctrl-C ends at once", counted(in_flight, "request")
                )
            self._wait(while_silent=kind is not KeyboardInterrupt)
        finally:
            self._replies.journal.close()

    def raise_if_refused(self, seconds: float) -> None:
        """Wait a little for the first answer: a wrong key or model name is refused at once."""
        if self._threads and self._heard.wait(seconds) and self._fatal:
            raise self._fatal

    def _wait(self, *, while_silent: bool) -> None:
        started = time.monotonic()
        for thread in self._threads:
            while thread.is_alive():
                silence = time.monotonic() - max(started, self._client.endpoint.last_heard)
                if not while_silent and silence > _SILENT_SECONDS_AFTER_CTRL_C:
                    return
                thread.join(0.1)

    def _work(self) -> None:
        while not self._fatal:
            try:
                request = self._waiting.popleft()
            except IndexError:
                return
            try:
                reply = self._guard.save(self._ask(request))
                attempt = self._replies.attempt_of(reply, request.task, request.runtime)
                self._count_failures(attempt)
                self._deliver(attempt)
            except StoppedError:
                return
            except Exception as error:  # noqa: BLE001 - raised again in the main thread
                self._fatal = error
                self._client.pacer.stop()
                self._deliver(error)
            self._heard.set()

    def _count_failures(self, attempt: Attempt) -> None:
        self._failures_in_a_row = self._failures_in_a_row + 1 if attempt.unanswered else 0
        if attempt.without_code and self._failures_in_a_row >= _MOST_FAILURES_IN_A_ROW:
            cause = attempt.without_code.detail
            raise MultiLcbError(f"{_MOST_FAILURES_IN_A_ROW} requests in a row failed: {cause}")

    def _ask(self, request: Request) -> CompletionLine:
        # With its script, a line can be judged where the file that it was asked from is not at hand.
        script = request.task.script if self._save_scripts else None
        asked = CompletionLine(**request.key._asdict(), test_suite=script.source if script else None)
        asked = request.noted_in(asked)
        try:
            return self._client.complete(request.messages).saved_as(asked)
        except ModelError as error:
            return replace(asked, error=str(error), finish_reason=error.finish_reason)


def _allow_connections(count: int) -> None:
    """Raise the limit of open files. With none left, replies would arrive and could not be saved."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if count + _FEWEST_SPARE_FILES > hard:
        raise InputError(
            f"{count} requests at once need {count + _FEWEST_SPARE_FILES} open files, and the limit is "
            f"{hard} (ulimit -Hn): lower --concurrency, or raise the limit"
        )
    if count + _AMPLE_SPARE_FILES > soft:
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(count + _AMPLE_SPARE_FILES, hard), hard))
