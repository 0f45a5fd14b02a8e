"""Runs jobs in parallel: on this machine's threads, or on a Dask cluster."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, TypeVar

from multi_lcb.errors import InputError
from multi_lcb.judge.sandbox.machine import default_workers
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.worker import Job, Session

Result = TypeVar("Result")
SomeJob = TypeVar("SomeJob", bound=Job[Any])
Submit = Callable[[Job[Any]], Future[Any]]

_QUEUED_A_WORKER = 4
# Resident compilers and decoded tests, on top of a program at its limit.
_WORKER_OVERHEAD_MB = 1024


class Executor:
    def __init__(self, session: Session, submit: Submit, workers: Callable[[], int]) -> None:
        self.runtimes = session.runtimes
        self.toolchains = session.descriptions
        self._submit = submit
        self._workers = workers

    @property
    def capacity(self) -> int:
        """How many unfinished jobs keep every worker busy. A cluster's changes with its size."""
        return _QUEUED_A_WORKER * self._workers()

    def submit(self, job: Job[Result]) -> Future[Result]:
        return self._submit(job)

    def run_all(self, jobs: Iterable[SomeJob]) -> Iterator[tuple[SomeJob, Any]]:
        """Each job with its result, as they finish. Jobs are taken from the iterable only as needed."""
        waiting = iter(jobs)
        running: dict[Future[Any], SomeJob] = {}
        while True:
            for job in itertools.islice(waiting, max(self.capacity - len(running), 0)):
                running[self.submit(job)] = job
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()


def local_workers(settings: JudgeSettings) -> int:
    return settings.workers or default_workers(settings.limits.memory_mb + _WORKER_OVERHEAD_MB)


@contextmanager
def open_executor(settings: JudgeSettings, languages: Sequence[str]) -> Iterator[Executor]:
    """Raises a HarnessError, before any job runs, unless every language passes its self-test."""
    workers = local_workers(settings)
    session = Session(settings, languages, workers)
    if settings.scheduler:
        try:
            from multi_lcb.judge.cluster import connect
        except ModuleNotFoundError as error:
            raise InputError("--scheduler needs Dask: install multi-lcb with the extra [dask]") from error
        with connect(settings.scheduler, session) as cluster:
            yield Executor(session, cluster.submit, cluster.threads)
        return
    session.open()
    pool = ThreadPoolExecutor(workers, thread_name_prefix="judge")
    try:
        session.prepare()
        yield Executor(session, lambda job: pool.submit(session.perform, job), lambda: workers)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        session.close()
        pool.shutdown()
