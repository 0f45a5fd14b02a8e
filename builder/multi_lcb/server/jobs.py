"""The routes of our own client, which sends whole tasks, so that the server needs no copy of its dataset."""

import asyncio
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from http import HTTPStatus

from cachetools import LRUCache
from fastapi import APIRouter, Request

from multi_lcb.benchmarks.lcb.checkers import PAPER_COMPARISON, comparison_of
from multi_lcb.benchmarks.own.problem import OwnTask
from multi_lcb.judge.fingerprint import fingerprint
from multi_lcb.judge.jobs import GradingJob
from multi_lcb.judge.remote import messages
from multi_lcb.judge.remote.messages import About, SentJob, SentScore, tested_parts
from multi_lcb.judge.scores import Score
from multi_lcb.model.fingerprint import Fingerprint
from multi_lcb.model.graders import Header
from multi_lcb.model.limits import Limits
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.tests import Test, digest_tests
from multi_lcb.model.verdicts import Grading, Verdict
from multi_lcb.server.refusals import Refusal, RefusedError
from multi_lcb.server.service import Service
from multi_lcb.support.errors import InputError

_BYTES_A_TEST = 500  # besides its texts


@dataclass(frozen=True)
class _Uploaded:
    """A `TestSource` and a `HeaderSource`. It holds each thing under the digest that the server found."""

    digests: tuple[str, ...]
    by_digest: Mapping[str, list[Test]] = field(compare=False)
    headers: Mapping[str, bytes] = field(compare=False)

    def tests(self, task: Task) -> list[Test]:
        return self.by_digest[task.tests_sha256]

    def header(self, header: Header) -> bytes:
        return self.headers[header.sha256]


def routes(service: Service) -> APIRouter:
    router = APIRouter(tags=["multi-lcb's own client"])
    uploads: LRUCache[str, list[Test]] = LRUCache(service.settings.max_held_bytes, _size)

    @router.get(messages.ABOUT)
    async def about() -> About:
        """Say what the server judges with: its version, toolchains, workers and limits."""
        return service.about

    @router.post(messages.TESTS)
    async def upload_tests(tests: list[Test]) -> str:
        """Keep a task's tests in memory for the jobs that name their digest, which is returned."""
        if _size(tests) > uploads.maxsize:
            raise RefusedError(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "the tests are too large: raise --max-request-mb"
            )
        try:
            digest = await asyncio.to_thread(digest_tests, tests)
        except UnicodeEncodeError:
            raise InputError("a test holds half of a surrogate pair") from None
        uploads[digest] = tests
        return digest

    @router.post(
        messages.JOBS,
        responses={
            HTTPStatus.CONFLICT.value: {"model": Refusal, "description": "The server has other rules."},
            messages.LACKS_TESTS: {"model": Refusal, "description": "The tests must be uploaded first."},
        },
    )
    async def grade(sent: SentJob, request: Request) -> Grading:
        """Grade one program on one task."""
        _require_same(fingerprint(()), sent.fingerprint)
        job = _job_of(sent)
        _require_same(service.rules.fingerprint_of(job), sent.fingerprint)
        if excess := service.excess_of(job):
            grading = job.failed(excess)
        else:
            job = replace(job, tests=_own_source(service, job.task) or _uploaded(job, sent, uploads))
            with service.queue.room_for(1):
                async with service.queue.turn(request.client and request.client.host):
                    grading = await service.perform(job, reuse=sent.reuse)
        service.metrics.count_verdict(messages.JOBS, job.program.language, _verdict_of(job, grading))
        return grading

    return router


def _require_same(found: Fingerprint, expected: Fingerprint) -> None:
    if differences := found.differences(expected):
        detail = f"{' and '.join(differences)} must be what the client expects: the server has changed"
        raise RefusedError(HTTPStatus.CONFLICT, detail)


def _job_of(sent: SentJob) -> GradingJob:
    columns = {each.name: getattr(sent.task, each.name) for each in fields(Task) if each.init}
    exact = Limits(sent.task.limits.cpu_seconds if sent.exact_time_limit else None)
    task = OwnTask(**columns, given_limits=exact)

    def score(sent: SentScore) -> Score:
        rules = vars(sent).copy()
        if rules.pop("papers_comparison"):
            return Score(compare=PAPER_COMPARISON, **rules)
        return Score(compare=comparison_of(task.grader.checker, task.signature), **rules)

    strict = score(sent.strict) if sent.strict else None
    return GradingJob(task, sent.program, tuple(map(score, sent.scores)), strict=strict)


def _own_source(service: Service, task: Task) -> TestSource | None:
    """Return the server's own dataset, if that has the task's very tests under the same names."""
    own = service.questions and service.questions.tasks.get(task.question_id)
    names = ("tests_sha256", "tests_file", "test_count", "generated", "headers")
    if service.questions and own and all(getattr(own, name) == getattr(task, name) for name in names):
        return service.questions.tests_of(own)
    return None


def _uploaded(job: GradingJob, sent: SentJob, uploads: Mapping[str, list[Test]]) -> _Uploaded:
    digests = tuple(part.tests_sha256 for part in tested_parts(job))
    if not all(uploads.get(digest) for digest in digests):
        raise RefusedError(messages.LACKS_TESTS, f"send the task's tests to {messages.TESTS} first")
    contents = (text.encode("latin-1", errors="replace") for text in sent.headers)
    headers = {hashlib.sha256(content).hexdigest(): content for content in contents}
    if lacking := [header.name for header in job.task.headers if header.sha256 not in headers]:
        raise InputError(f"headers: the job lacks {lacking[0]}")
    return _Uploaded(digests, {digest: uploads[digest] for digest in digests}, headers)


def _verdict_of(job: GradingJob, grading: Grading) -> Verdict:
    """Return the verdict of the job's first score."""
    first = job.scores[0].name if job.scores else ""
    marks = [grading.error, *(test.marks.get(first) for test in grading.tests)]
    return next((mark.verdict for mark in marks if mark and not mark.accepted), Verdict.ACCEPTED)


def _size(tests: list[Test]) -> int:
    return _BYTES_A_TEST + sum(len(test.input) + len(test.output) + _BYTES_A_TEST for test in tests)
