"""Decides which waiting program gets the next free worker."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus

from cachetools import TTLCache

from multi_lcb.server.metrics import Metrics
from multi_lcb.server.refusals import BusyError, RefusedError

_REMEMBERED_SLOW, _REMEMBERED_SECONDS = 10_000, 600

Turn = asyncio.Future[None]


class FairQueue:
    """Groups take turns, so that neither a large batch nor an endless loop with many tests holds up the rest.

    A group is a request's rows, a client's jobs, or the runs of one program. Use it from one event loop.
    """

    def __init__(self, places: Callable[[], int], most: int, metrics: Metrics) -> None:
        self._places, self._most, self._metrics = places, most, metrics
        self._admitted = 0
        self._waiting: dict[Hashable, dict[Turn, None]] = {}
        self._running: Counter[Hashable] = Counter()
        self._slow: TTLCache[Hashable, None] = TTLCache(_REMEMBERED_SLOW, _REMEMBERED_SECONDS)
        metrics.queue_length.set_function(lambda: sum(map(len, self._waiting.values())))
        metrics.running.set_function(self._running.total)

    @contextmanager
    def room_for(self, programs: int) -> Iterator[None]:
        """Admit all of a request's programs, or none."""
        if programs > self._most:
            detail = f"a request may have {self._most:,} rows (--max-queue), and this has {programs:,}"
            raise RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, detail)
        if self._admitted + programs > self._most:
            raise BusyError(f"its queue holds {self._admitted:,} of {self._most:,} programs")
        self._admitted += programs
        try:
            yield
        finally:
            self._admitted -= programs

    @asynccontextmanager
    async def turn(self, group: Hashable, patience: float | None = None) -> AsyncIterator[None]:
        """Wait for a worker, and hold it. Raises BusyError after `patience` seconds without one."""
        turn: Turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(group, {})[turn] = None
        arrived = time.monotonic()
        try:
            self._hand_out()
            if not turn.done():
                await asyncio.wait([turn], timeout=patience)
            if not turn.done():
                raise BusyError(f"no worker was free for {patience:g} s")
            self._metrics.queue_seconds.observe(time.monotonic() - arrived)
            yield
        finally:
            self._leave(group, turn)

    def put_last(self, group: Hashable) -> None:
        """Let every other group go before this one, whose program has run out of time."""
        self._slow[group] = None

    def _leave(self, group: Hashable, turn: Turn) -> None:
        if turn.done():
            self._running[group] -= 1
            if not self._running[group]:
                del self._running[group]
        else:
            del self._waiting[group][turn]
            if not self._waiting[group]:
                del self._waiting[group]
        self._hand_out()

    def _hand_out(self) -> None:
        while self._waiting and self._running.total() < self._places():
            group = self._next_group()
            turns = self._waiting.pop(group)
            turn = next(iter(turns))
            del turns[turn]
            if turns:
                self._waiting[group] = turns  # behind all other groups
            self._running[group] += 1
            turn.set_result(None)

    def _next_group(self) -> Hashable:
        """Choose the group that has the fewest workers and has waited longest. Slow ones come last."""
        for group in self._waiting:
            if group not in self._running and group not in self._slow:
                return group
        return min(self._waiting, key=lambda group: (group in self._slow, self._running[group]))
