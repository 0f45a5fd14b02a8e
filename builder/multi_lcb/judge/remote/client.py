"""Runs jobs on a server. This machine needs no toolchain and no sandbox."""

import asyncio
import json
import threading
from collections.abc import Coroutine, Sequence
from concurrent.futures import CancelledError, Future
from http import HTTPStatus
from typing import Any, TypeVar

import httpx2

from multi_lcb.judge.fingerprint import Rules, fingerprint
from multi_lcb.judge.jobs import GradingJob, Job
from multi_lcb.judge.remote.connection import Connection
from multi_lcb.judge.remote.messages import (
    ABOUT,
    JOBS,
    LACKS_TESTS,
    TESTS,
    About,
    SentJob,
    tested_parts,
)
from multi_lcb.judge.settings import TOKEN_VARIABLE, Host, JudgeSettings
from multi_lcb.judge.time_factor import VARIABLE, chosen_factor
from multi_lcb.judge.toolchains.toolchain import Toolchain
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import Grading
from multi_lcb.support import futures, records, resources
from multi_lcb.support.errors import HarnessError, InputError

T = TypeVar("T")

_REQUESTS_A_WORKER = 4
# The server forgets tests when it restarts, or needs their room.
_MOST_UPLOADS = 5


class _TooLargeError(Exception):
    """One job is past the server's limit on a request's size. Others may still be judged."""


class Remote:
    """Requests run in an event loop of its own, where cancelling one closes its connection."""

    def __init__(self, url: str, settings: JudgeSettings, rules: Rules) -> None:
        self._connection = Connection(url)
        self._settings, self._rules = settings, rules
        self._about: About | None = None
        self._uploads: dict[str, asyncio.Task[None]] = {}
        self._closing = asyncio.Event()
        self._lock = threading.Lock()
        self._closed = False
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run_loop, name="server", daemon=True)
        self._thread.start()

    @property
    def about(self) -> About:
        """Return what the server judges with. Raises if that is not what the settings ask for."""
        if self._about is None:
            self._about = self._start(self._ask_about()).result()
            self._rules.time_factor = self._about.time_factor
        return self._about

    @property
    def size(self) -> int:
        return self.about.workers

    @property
    def host(self) -> Host:
        about = self.about
        return Host(about.sandbox, about.cold, about.host_speed, self._connection.address)

    def has_installed(self, toolchain: Toolchain) -> bool:
        return any(offered.facts == toolchain.facts() for offered in self.about.toolchains)

    def prepare(self, languages: Sequence[str]) -> None:
        for language in languages:
            self._rules.toolchains.get(language)

    def submit(self, job: Job[Any], *, reuse: bool) -> Future[Any]:
        if not isinstance(job, GradingJob):
            raise InputError("a server can only judge programs: build the dataset without a server")
        grading = self._start(self._grade(job, reuse=reuse and self._settings.cache))
        return futures.mapped(grading, lambda found: found)  # whose cancellation `wait` notices

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._loop.call_soon_threadsafe(self._closing.set)
        if threading.current_thread() is not self._thread:  # a finaliser may run on any thread
            self._thread.join()

    def _run_loop(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._until_closed())

    async def _until_closed(self) -> None:
        await self._closing.wait()
        unfinished = asyncio.all_tasks() - {asyncio.current_task()}
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
        await self._connection.close()

    def _start(self, work: Coroutine[None, None, T]) -> Future[T]:
        with self._lock:
            if self._closed:
                work.close()
                raise CancelledError
            return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _ask_about(self) -> About:
        about = self._read(await self._connection.request("GET", ABOUT), About)
        if objection := self._objection_to(about):
            raise InputError(f"the server at {self._connection.address} {objection}")
        self._connection.widen(_REQUESTS_A_WORKER * about.workers)
        return about

    def _objection_to(self, about: About) -> str | None:
        if about.judge != fingerprint(()).judge:
            return (
                f"has another judge (multi-lcb {about.version}) than this machine ({resources.version()}): "
                "install the same multi-lcb on both"
            )
        if self._settings.cold and not about.cold:
            return "does not judge cold: start it with --cold"
        if self._settings.sandbox not in (JudgeSettings.sandbox, about.sandbox):
            return f"uses {about.sandbox}: start it with --sandbox {self._settings.sandbox}"
        if chosen_factor() not in (None, about.time_factor):
            return f"has a time factor of {about.time_factor:g}: set {VARIABLE} there, and not here"
        for name, value in self._settings.limits.given.items():
            if value > (highest := about.highest_limits.given[name]):
                return f"allows a {name} of at most {highest:g}, not {value:g}"
        return None

    async def _grade(self, job: GradingJob, *, reuse: bool) -> Grading:
        if self._about is None:
            await asyncio.to_thread(lambda: self.about)
        body = _json(SentJob.of(job, self._rules, reuse=reuse), SentJob)
        try:
            answer = await self._connection.request("POST", JOBS, body)
            for _ in range(_MOST_UPLOADS):
                if answer.status_code != LACKS_TESTS:
                    break
                assert job.tests is not None
                for part in tested_parts(job):
                    await self._upload_once(job.tests, part)
                answer = await self._connection.request("POST", JOBS, body)
            return self._read(answer, Grading)
        except _TooLargeError as error:
            return job.failed(str(error))

    async def _upload_once(self, source: TestSource, task: Task) -> None:
        """Send a task's tests. Its other programs that are under way wait for the same upload."""
        digest = task.tests_sha256
        if (upload := self._uploads.get(digest)) is None:
            upload = self._uploads[digest] = asyncio.create_task(self._upload(source, task))
            upload.add_done_callback(lambda _: self._uploads.pop(digest))
        await asyncio.shield(upload)

    async def _upload(self, source: TestSource, task: Task) -> None:
        body = await asyncio.to_thread(lambda: _json(source.tests(task), list[Test]))
        self._read(await self._connection.request("POST", TESTS, body), str)

    def _read(self, answer: httpx2.Response, kind: type[T]) -> T:
        server = f"the server at {self._connection.address}"
        if answer.status_code == HTTPStatus.UNAUTHORIZED:
            raise InputError(
                f"{server} got a wrong token or none: set {TOKEN_VARIABLE} to the server's token, "
                "or give it as http://user:TOKEN@HOST:PORT"
            )
        if answer.status_code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            raise _TooLargeError(f"{server} refuses so large a program or tests: {answer.text[:300]}")
        if not answer.is_success:
            raise HarnessError(f"{server} answered HTTP {answer.status_code}: {answer.text[:500]!r}")
        try:
            return records.parse(kind, answer.json())
        except ValueError:
            raise HarnessError(f"{server} is not `multi-lcb serve` of this version") from None


def _json(record: object, kind: object) -> bytes:
    return json.dumps(records.dump(record, kind)).encode()
