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
    """Shares the workers among groups, so that an endless loop with many tests does not hold up the rest.

    A group is a request's rows, a client's jobs, or the runs of one program. Use it from one event loop.
    """

    def __init__(self, places: Callable[[], int], most: int, metrics: Metrics) -> None:
        self._places, self._most, self._metrics = places, most, metrics
        self._admitted = 0
        self._waiting: dict[Turn, Hashable] = {}
        self._running: Counter[Hashable] = Counter()
        self._slow: TTLCache[Hashable, None] = TTLCache(_REMEMBERED_SLOW, _REMEMBERED_SECONDS)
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
        self._waiting[turn] = group
        arrived = time.monotonic()
        try:
            self._hand_out()
            if not turn.done():
                with self._metrics.queue_length.track_inprogress():
                    await asyncio.wait([turn], timeout=patience)
            if not turn.done():
                raise BusyError(f"no worker was free for {patience:g} s")
            self._metrics.queue_seconds.observe(time.monotonic() - arrived)
            yield
        finally:
            self._leave(turn, group)

    @asynccontextmanager
    async def turn_in(self, batch: asyncio.Semaphore) -> AsyncIterator[None]:
        """Wait for a worker as one of a batch's rows."""
        with self._metrics.queue_length.track_inprogress():
            await batch.acquire()
        try:
            async with self.turn(batch):
                yield
        finally:
            batch.release()

    def new_batch(self) -> asyncio.Semaphore:
        """Make a group whose rows join the queue a few at a time, so that later requests can go between."""
        return asyncio.Semaphore(self._places() + 1)

    def put_last(self, group: Hashable) -> None:
        """Let every other group go before this one, whose program has run out of time."""
        self._slow[group] = None

    def _leave(self, turn: Turn, group: Hashable) -> None:
        if turn.done():
            self._running[group] -= 1
            if not self._running[group]:
                del self._running[group]
        else:
            del self._waiting[turn]
        self._hand_out()

    def _hand_out(self) -> None:
        while self._waiting and self._running.total() < self._places():
            turn = self._next_turn()
            self._running[self._waiting.pop(turn)] += 1
            turn.set_result(None)

    def _next_turn(self) -> Turn:
        """Choose the oldest turn among those of the groups with the fewest workers. Slow groups come last."""
        for turn, group in self._waiting.items():
            if group not in self._running and group not in self._slow:
                return turn
        ranks = {group: (group in self._slow, self._running[group]) for group in set(self._waiting.values())}
        return min(self._waiting, key=lambda turn: ranks[self._waiting[turn]])
