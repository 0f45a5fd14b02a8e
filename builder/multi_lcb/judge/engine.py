"""The engine: a job in, a future of its result out. It runs on this machine, a cluster or a server."""

import itertools
import os
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

from multi_lcb.judge.fingerprint import Rules
from multi_lcb.judge.jobs import Finding, Job
from multi_lcb.judge.settings import Host, JudgeSettings
from multi_lcb.judge.threads import Threads
from multi_lcb.judge.toolchains.toolchain import Toolchain
from multi_lcb.support.errors import InputError

if TYPE_CHECKING:
    from multi_lcb.judge.remote.messages import OfferedToolchain

Found = TypeVar("Found", bound=Finding)
Label = TypeVar("Label")

_QUEUED_A_WORKER = 4


class _Workers(Protocol):
    @property
    def size(self) -> int: ...

    @property
    def host(self) -> Host: ...

    def has_installed(self, toolchain: Toolchain) -> bool: ...

    def prepare(self, languages: Sequence[str]) -> None: ...

    def submit(self, job: Job[Any], *, reuse: bool) -> Future[Any]: ...

    def close(self) -> None: ...


class Engine:
    """Any number of threads may use it at once. Its workers start on first use, and again after `close`."""

    def __init__(self, settings: JudgeSettings, *, shares_machine: bool = False) -> None:
        """With `shares_machine`, the default number of workers is that of all such engines together."""
        self.settings = settings
        self._shares_machine = shares_machine and settings.workers is None
        self.rules = Rules(settings)
        if settings.server:
            from multi_lcb.judge.remote.toolchains import ServedToolchains

            self.rules.toolchains = ServedToolchains(settings, self._offered_toolchains)
        self._lock = threading.Lock()
        self._started: _Workers | None = None
        _engines.add(self)

    def prepare(self, languages: Iterable[str]) -> None:
        """Raise a HarnessError now, and not from a job's future, if a language fails its self-test."""
        self._workers().prepare(list(dict.fromkeys(languages)))

    def submit(self, job: Job[Found], *, reuse: bool = True) -> Future[Found]:
        """Return a future of the job's result at once. Cancelling it stops the job, even while it runs.

        A toolchain that is new is installed and self-tested before its first job. Without `reuse`, the
        verdict cache is neither read nor written.
        """
        return self._workers().submit(job, reuse=reuse)

    def has_installed(self, toolchain: Toolchain) -> bool:
        """Whether a job could use this toolchain with nothing installed first."""
        return self._workers().has_installed(toolchain)

    @property
    def host(self) -> Host:
        return self._workers().host

    @property
    def size(self) -> int:
        """How many jobs run at once."""
        return self._workers().size

    @property
    def capacity(self) -> int:
        """How many unfinished jobs keep every worker busy. A cluster's changes with its size."""
        return _QUEUED_A_WORKER * self.size

    def run_all(self, jobs: Iterable[tuple[Label, Job[Found]]]) -> Iterator[tuple[Label, Found]]:
        """Run jobs, and yield each one's label with its result as they finish.

        Jobs are taken only as needed, so another caller's never wait behind all of them.
        """
        waiting = iter(jobs)
        running: dict[Future[Found], Label] = {}
        done: SimpleQueue[Future[Found]] = SimpleQueue()
        try:
            while True:
                for label, job in itertools.islice(waiting, max(self.capacity - len(running), 0)):
                    future = self.submit(job)
                    running[future] = label
                    future.add_done_callback(done.put)
                if not running:
                    return
                future = done.get()
                yield running.pop(future), future.result()
        finally:
            for future in running:
                future.cancel()

    def close(self) -> None:
        """End the containers, and cancel the jobs that are unfinished."""
        with self._lock:
            workers, self._started = self._started, None
        if workers:
            workers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _workers(self) -> _Workers:
        with self._lock:
            if self._started is None:
                self._started = self._start()
            return self._started

    def _offered_toolchains(self) -> Sequence["OfferedToolchain"]:
        from multi_lcb.judge.remote.client import Remote

        remote = self._workers()
        assert isinstance(remote, Remote)
        return remote.about.toolchains

    def _start(self) -> _Workers:
        if self.settings.server:
            from multi_lcb.judge.remote.client import Remote  # its libraries are slow to import

            return Remote(self.settings.server, self.settings, self.rules)
        if not self.settings.scheduler:
            return Threads(self.settings, self.rules, shares_machine=self._shares_machine)
        try:
            from multi_lcb.judge.cluster import Cluster
        except ModuleNotFoundError as error:
            raise InputError("--scheduler needs Dask: install multi-lcb with the extra [dask]") from error
        return Cluster(self.settings.scheduler, self.settings, self.rules)


_engines: weakref.WeakSet[Engine] = weakref.WeakSet()
_parents_workers: list[_Workers | None] = []
"""Kept for ever: their finalisers would wait for threads that a forked child does not have."""


def _leave_workers_to_the_parent() -> None:
    for engine in _engines:
        _parents_workers.append(engine._started)
        engine._lock, engine._started = threading.Lock(), None


os.register_at_fork(after_in_child=_leave_workers_to_the_parent)
