"""Runs jobs on a Dask cluster. Each worker installs its own toolchains and reads the tests itself."""

import logging
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, get_worker

from multi_lcb.errors import HarnessError, MultiLcbError
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.worker import Job, Session, rules_digest

log = logging.getLogger(__name__)

_CONNECT_SECONDS = 15
_SECONDS_WITHOUT_WORKERS = 600
_WATCH_SECONDS = 2.0


@dataclass
class _Judging(WorkerPlugin):  # type: ignore[misc]
    """Dask gives it to every worker, also to one that joins later. It holds that worker's session."""

    name: str
    settings: JudgeSettings
    toolchains: dict[str, dict[str, Any]]
    rules: str
    _session: Session | None = None

    def setup(self, worker: Any) -> None:
        # Installing takes long, and must not block the worker's event loop: `session` does it.
        self._lock = threading.Lock()
        self._worker = worker

    def teardown(self, worker: Any) -> None:
        if self._session:
            self._session.close()

    def session(self) -> Session:
        with self._lock:
            if self._session is None:
                session = Session(self.settings, list(self.toolchains), self._worker.state.nthreads)
                self._refuse_if_different(session)
                session.open()
                try:
                    session.prepare()
                except BaseException:
                    session.close()
                    raise
                self._session = session
            return self._session

    def _refuse_if_different(self, session: Session) -> None:
        differing = [
            f"its {language} toolchain"
            for language, ours in self.toolchains.items()
            if session.descriptions[language]["sha256"] != ours["sha256"]
        ]
        if rules_digest() != self.rules:
            differing.append("its version of the judge")
        if differing:
            raise HarnessError(
                f"the worker {self._worker.address} is refused: {' and '.join(differing)} must be the same "
                "as on this machine. Install the same multi-lcb and runtime folders on both."
            )


def _prepare(plugin: str) -> None:
    get_worker().plugins[plugin].session()


def _perform(plugin: str, job: Job[Any]) -> Any:
    return get_worker().plugins[plugin].session().perform(job)


class Cluster:
    """Workers may come and go while it runs jobs."""

    def __init__(self, client: Client, plugin: str) -> None:
        self.closed = threading.Event()
        self._client = client
        self._plugin = plugin
        self._threads = 0
        self._unfinished: set[Future[Any]] = set()
        self._lost: HarnessError | None = None
        self._lock = threading.Lock()

    def threads(self) -> int:
        """Of all workers, when there last were any."""
        return self._threads

    def submit(self, job: Job[Any]) -> Future[Any]:
        local: Future[Any] = Future()
        with self._lock:
            if self._lost:
                raise self._lost
            self._unfinished.add(local)
        try:
            remote = self._client.submit(_perform, self._plugin, job, pure=False)
        except Exception as error:  # Dask's error for a closed client has no class of its own
            raise HarnessError(f"the cluster failed: {error}") from error
        remote.add_done_callback(lambda done: self._finish(job, done, local))
        return local

    def prepare(self) -> None:
        """Self-test the workers that are there. One that joins later does so before its first job."""
        # A worker that dies meanwhile hands its check to another, instead of blocking the run.
        checks = [
            self._client.submit(
                _prepare, self._plugin, workers=[worker], allow_other_workers=True, pure=False
            )
            for worker in self._workers()
        ]
        self._client.gather(checks)

    def watch(self) -> None:
        """Follow the cluster's size. Dask itself would wait for ever for a worker to come back."""
        try:
            while not self.closed.wait(_WATCH_SECONDS):
                self._workers()
        except HarnessError as error:
            with self._lock:
                self._lost, waiting = error, list(self._unfinished)
            for local in waiting:
                with suppress(InvalidStateError):
                    local.set_exception(error)

    def _workers(self) -> list[str]:
        """Waits until there is one."""
        deadline = time.monotonic() + _SECONDS_WITHOUT_WORKERS
        if not (threads := self._ask_for_threads()):
            log.warning("the cluster has no worker: waiting up to %d s for one", _SECONDS_WITHOUT_WORKERS)
        while not threads:
            if self.closed.wait(_WATCH_SECONDS) or time.monotonic() > deadline:
                raise HarnessError(f"the cluster has had no worker for {_SECONDS_WITHOUT_WORKERS} s")
            threads = self._ask_for_threads()
        if (total := sum(threads.values())) != self._threads:
            self._threads = total
            log.info("Judging on the cluster: workers %d, threads %d", len(threads), total)
        return list(threads)

    def _ask_for_threads(self) -> dict[str, int]:
        try:
            return dict(self._client.nthreads())
        except Exception as error:
            raise HarnessError(f"the scheduler no longer answers: {error}") from error

    def _finish(self, job: Job[Any], remote: Any, local: Future[Any]) -> None:
        with self._lock:
            self._unfinished.discard(local)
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


@contextmanager
def connect(address: str, session: Session) -> Iterator[Cluster]:
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise HarnessError(f"no Dask scheduler answers at {address}: {error}") from error
    plugin = _Judging(f"multi-lcb-{uuid.uuid4().hex}", session.settings, session.descriptions, rules_digest())
    cluster = Cluster(client, plugin.name)
    with client:
        client.register_plugin(plugin)
        try:
            cluster.prepare()
            threading.Thread(target=cluster.watch, daemon=True).start()
            yield cluster
        finally:
            cluster.closed.set()
            if client.status == "running":
                with suppress(OSError):
                    client.unregister_worker_plugin(plugin.name)
