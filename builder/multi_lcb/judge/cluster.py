"""Runs jobs on a Dask cluster. Each worker installs its own toolchains and reads the tests itself."""

import logging
import threading
import time
import uuid
from collections.abc import Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, get_worker

from multi_lcb.judge.fingerprint import Rules, fingerprint
from multi_lcb.judge.jobs import Job
from multi_lcb.judge.settings import Host, JudgeSettings
from multi_lcb.judge.time_factor import chosen_factor
from multi_lcb.judge.toolchains.libraries import with_absolute_paths
from multi_lcb.judge.toolchains.toolchain import Toolchain
from multi_lcb.judge.worker import Worker
from multi_lcb.model.fingerprint import Fingerprint
from multi_lcb.support.cancelling import Cancellation
from multi_lcb.support.errors import HarnessError, MultiLcbError
from multi_lcb.support.futures import cancellable

log = logging.getLogger(__name__)

_CONNECT_SECONDS = 15
_SECONDS_WITHOUT_WORKERS = 600
_WATCH_SECONDS = 2.0


@dataclass
class _Judging(WorkerPlugin):  # type: ignore[misc]
    """Dask gives it to each of its workers, also to one that joins later. It holds our worker there."""

    name: str
    settings: JudgeSettings
    time_factor: float | None
    """One that the user has set on the client. Otherwise each worker measures its own."""
    _worker: Worker | None = None

    def setup(self, worker: Any) -> None:
        # An error here would not reach the caller as ours, so the worker is made by its first job.
        self._lock = threading.Lock()
        self._threads = worker.state.nthreads
        self.running: dict[str, Cancellation] = {}

    def transition(self, key: str, start: str, finish: str, **_: object) -> None:
        """Stop a job whose client no longer wants it. Dask itself would let it run to its end."""
        if finish == "released" and (cancellation := self.running.get(key)):
            cancellation.cancel()

    def teardown(self, worker: Any) -> None:
        if self._worker:
            self._worker.close()

    def worker(self) -> Worker:
        with self._lock:
            if self._worker is None:
                rules = Rules(self.settings)
                if self.time_factor:
                    rules.time_factor = self.time_factor
                self._worker = Worker(self.settings, rules, self._threads)
            return self._worker


def _prepare(plugin: str, expected: Fingerprint) -> float:
    """Self-test the toolchains on a Dask worker, and return that worker's time factor."""
    worker: Worker = get_worker().plugins[plugin].worker()
    toolchains = list(map(worker.toolchains.get, expected.toolchains))
    _prepare_if_alike(worker, toolchains, fingerprint(toolchains), expected)
    return worker.rules.time_factor


def _perform(plugin: str, job: Job[Any], expected: Fingerprint, reuse: bool) -> Any:
    judging: _Judging = get_worker().plugins[plugin]
    worker, key = judging.worker(), get_worker().get_current_task()
    cancellation = judging.running[key] = Cancellation()
    try:
        _prepare_if_alike(worker, worker.rules.toolchains_of(job), worker.rules.fingerprint_of(job), expected)
        return cancellation.run(partial(worker.perform, job, reuse=reuse))
    finally:
        del judging.running[key]


def _prepare_if_alike(
    worker: Worker, toolchains: Sequence[Toolchain], found: Fingerprint, expected: Fingerprint
) -> None:
    if differences := found.differences(expected):
        raise HarnessError(
            f"the worker {get_worker().address} is refused: {' and '.join(differences)} must be the same "
            "as on this machine. Install the same multi-lcb and runtime folders on both."
        )
    for toolchain in toolchains:
        worker.prepare(toolchain)


def _for_workers(settings: JudgeSettings, rules: Rules) -> JudgeSettings:
    """Make the libraries' paths absolute, since a worker starts in a folder of its own."""
    runtimes = rules.toolchains.runtimes
    return replace(
        settings,
        libraries=with_absolute_paths(settings.libraries, runtimes),
        reference_libraries=with_absolute_paths(settings.reference_libraries, runtimes),
    )


class Cluster:
    """Workers may come and go while it runs jobs."""

    def __init__(self, address: str, settings: JudgeSettings, rules: Rules) -> None:
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise HarnessError(f"no Dask scheduler answers at {address}: {error}") from error
        self.size = 0
        """The threads of all workers, when there last were any."""
        self.host = Host(settings.sandbox, settings.cold, speed=None)
        self._rules = rules
        self._plugin = f"multi-lcb-{uuid.uuid4().hex}"
        self._closed = threading.Event()
        self._unfinished: set[Future[Any]] = set()
        self._lost: HarnessError | None = None
        self._lock = threading.Lock()
        try:
            self._client.register_plugin(
                _Judging(self._plugin, _for_workers(settings, rules), chosen_factor())
            )
            self._workers()
        except BaseException:
            self.close()
            raise
        threading.Thread(target=self._watch, daemon=True).start()

    def has_installed(self, toolchain: Toolchain) -> bool:
        return False  # a worker that joins later may lack it

    def prepare(self, languages: Sequence[str]) -> None:
        """Self-test the workers that are there. One that joins later does so before its first job."""
        # A worker that dies meanwhile hands its check to another, instead of blocking the run.
        placing = {"allow_other_workers": True, "pure": False}
        expected = [fingerprint([self._rules.toolchains.get(language)]) for language in languages]
        checks = [
            self._client.submit(_prepare, self._plugin, each, workers=[worker], **placing)
            for worker in self._workers()
            for each in expected
        ]
        if factors := self._client.gather(checks):
            self._rules.time_factor = max(factors)

    def submit(self, job: Job[Any], *, reuse: bool) -> Future[Any]:
        expected = self._rules.fingerprint_of(job)
        if self._lost:
            raise self._lost
        try:
            remote = self._client.submit(_perform, self._plugin, job, expected, reuse, pure=False)
        except Exception as error:  # Dask's error for a closed client has no class of its own
            raise HarnessError(f"the cluster failed: {error}") from error
        local = cancellable(remote.release)
        with self._lock:
            if self._lost:
                raise self._lost
            self._unfinished.add(local)
        local.add_done_callback(self._forget)
        remote.add_done_callback(lambda done: self._finish(job, done, local))
        return local

    def close(self) -> None:
        self._closed.set()
        if self._client.status == "running":
            with suppress(OSError):
                self._client.unregister_worker_plugin(self._plugin)
        self._client.close()

    def _watch(self) -> None:
        """Follow the cluster's size. Dask itself would wait for ever for a worker to come back."""
        try:
            while not self._closed.wait(_WATCH_SECONDS):
                self._workers()
        except HarnessError as error:
            with self._lock:
                self._lost, waiting = error, list(self._unfinished)
            for local in waiting:
                with suppress(InvalidStateError):
                    local.set_exception(error)

    def _workers(self) -> list[str]:
        """Return the addresses of the cluster's workers, and wait until there is one."""
        deadline = time.monotonic() + _SECONDS_WITHOUT_WORKERS
        if not (threads := self._ask_for_threads()):
            log.warning("the cluster has no worker: waiting up to %d s for one", _SECONDS_WITHOUT_WORKERS)
        while not threads:
            if self._closed.wait(_WATCH_SECONDS) or time.monotonic() > deadline:
                raise HarnessError(f"the cluster has had no worker for {_SECONDS_WITHOUT_WORKERS} s")
            threads = self._ask_for_threads()
        if (total := sum(threads.values())) != self.size:
            self.size = total
            log.info("Judging on the cluster: workers %d, threads %d", len(threads), total)
        return list(threads)

    def _ask_for_threads(self) -> dict[str, int]:
        try:
            return dict(self._client.nthreads())
        except Exception as error:
            raise HarnessError(f"the scheduler no longer answers: {error}") from error

    def _forget(self, local: Future[Any]) -> None:
        with self._lock:
            self._unfinished.discard(local)

    def _finish(self, job: Job[Any], remote: Any, local: Future[Any]) -> None:
        if local.done():
            return
        with suppress(InvalidStateError):  # cancelled, or given up with the cluster
            try:
                result = remote.result()
            except KilledWorker as error:  # Dask has tried it on several workers by now
                local.set_result(job.failed(f"workers died while running it: {error}"))
            except MultiLcbError as error:
                local.set_exception(error)
            except Exception as error:  # noqa: BLE001 (whoever waits for this future must be woken)
                local.set_exception(HarnessError(f"the cluster failed: {error!r}"))
            else:
                local.set_result(result)
