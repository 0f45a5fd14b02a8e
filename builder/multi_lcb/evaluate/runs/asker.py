"""Sends a run's requests, a bounded number at once, and saves each reply as it arrives."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from multi_lcb.errors import MultiLcbError
from multi_lcb.evaluate.asking.client import ChatClient, ModelError
from multi_lcb.evaluate.attempts import Attempt
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.runs import CompletionLine, Key
from multi_lcb.model.task import Messages, Task
from multi_lcb.store.journal import Journal

_MOST_FAILURES_IN_A_ROW = 200


@dataclass(frozen=True)
class Request:
    task: Task
    runtime: Runtime
    sample: int
    messages: Messages

    @property
    def key(self) -> Key:
        return Key(self.task.question_id, self.runtime.name, self.sample)

    def attempt(self, line: CompletionLine) -> Attempt:
        return Attempt.of(line, self.task, self.runtime)


class Asker:
    """Hands `deliver` an Attempt for each request, or the one error that ends the run."""

    def __init__(
        self,
        client: ChatClient,
        requests: Sequence[Request],
        journal: Journal[CompletionLine],
        deliver: Callable[[Attempt | Exception], None],
        concurrency: int,
    ) -> None:
        self._client, self._journal, self._deliver = client, journal, deliver
        self._waiting = deque(requests)
        # Daemons, not a pool: Ctrl-C must not wait for replies that take minutes.
        self._threads = [
            threading.Thread(target=self._work, daemon=True) for _ in range(min(concurrency, len(requests)))
        ]
        self._failures_in_a_row = 0
        self._heard = threading.Event()
        self._fatal: Exception | None = None

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._waiting.clear()
        self._journal.close()

    def raise_if_refused(self, seconds: float) -> None:
        """Wait a little for the first answer: a wrong key or model name is refused at once."""
        if self._threads and self._heard.wait(seconds) and self._fatal:
            raise self._fatal

    def _work(self) -> None:
        while not self._fatal:
            try:
                request = self._waiting.popleft()
            except IndexError:
                return
            try:
                line = self._ask(request)
                self._journal.append(line)
                self._deliver(request.attempt(line))
            except Exception as error:  # noqa: BLE001 - raised again in the main thread
                self._fatal = error
                self._deliver(error)
            self._heard.set()

    def _ask(self, request: Request) -> CompletionLine:
        # With its script, a line can be judged where the file that it was asked from is not at hand.
        script = request.task.script
        asked = CompletionLine(**request.key._asdict(), test_suite=script.source if script else None)
        try:
            reply = self._client.complete(request.messages)
        except ModelError as error:
            self._failures_in_a_row += 1
            if self._failures_in_a_row > _MOST_FAILURES_IN_A_ROW:
                raise MultiLcbError(f"{_MOST_FAILURES_IN_A_ROW} requests in a row failed: {error}") from None
            return replace(asked, error=str(error))
        self._failures_in_a_row = 0
        return replace(
            asked,
            response=reply.text,
            finish_reason=reply.finish_reason,
            prompt_tokens=reply.prompt_tokens,
            completion_tokens=reply.completion_tokens,
            reasoning=reply.reasoning,
        )
