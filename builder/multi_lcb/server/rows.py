"""`POST /judge`: rows in, judgements out."""

import asyncio
import json
from dataclasses import asdict, dataclass
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from multi_lcb.api.rows import PreparedCompletion, RowReader
from multi_lcb.judge.jobs import GradingJob
from multi_lcb.model.verdicts import Grading, Judgement, TestVerdict
from multi_lcb.server.service import Service
from multi_lcb.support.errors import InputError
from multi_lcb.support.records import JsonObject

ROUTE = "/judge"
_EXAMPLE = {"language": "python", "code": "print(2 * int(input()))", "tests": [{"input": "2", "output": "4"}]}


class JudgeRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rows: Annotated[list[JsonObject], Field(examples=[[_EXAMPLE]])]
    """Each has `language`, `code` or `response`, and `tests` or the `question_id` of a task."""
    tests: Annotated[object, Field(examples=[None])] = None
    """For the rows that bring none."""
    all_tests: bool = False
    """Go on past a failure, and give a verdict for each test."""
    thinks: bool | None = None
    """Whether the model thinks. By default it does if any reply of this request shows a thought."""


@dataclass(frozen=True)
class ServedJudgement(Judgement):
    tests: tuple[TestVerdict, ...] = ()
    feedback: str = ""


@dataclass(frozen=True)
class JudgeResponse:
    judgements: list[ServedJudgement]


def routes(service: Service) -> APIRouter:
    router = APIRouter()

    @router.post(ROUTE, response_model=JudgeResponse)
    async def judge(request: JudgeRequest) -> Response:
        """Judge programs on their tests, and give a judgement for each row, in order."""
        with service.queue.room_for(len(request.rows)):
            work = await asyncio.to_thread(_read, service, request)
            # A task's jobs go together, so that its tests are decoded once.
            order = sorted(range(len(work)), key=lambda number: work[number][0].attempt.key)
            batch = service.queue.new_batch()
            judging = {
                number: asyncio.create_task(_judge(service, *work[number], batch, request.all_tests))
                for number in order
            }
            try:
                judgements = await asyncio.gather(*(judging[number] for number in range(len(work))))
            finally:
                for task in judging.values():
                    task.cancel()
        # As ASCII, since a judgement may repeat half of a surrogate pair from its row.
        return Response(json.dumps(asdict(JudgeResponse(judgements))), media_type="application/json")

    return router


def _read(service: Service, request: JudgeRequest) -> list[tuple[PreparedCompletion, GradingJob]]:
    """Read and check every row before any is judged. Raises InputError."""
    reader = RowReader(service.questions, service.rules.toolchains.runtimes, request.thinks)
    work = [(entry, entry.job(request.all_tests)) for entry in reader.read_all(request.rows, request.tests)]
    for number, (_, job) in enumerate(work):
        try:
            service.rules.toolchains_of(job)
        except InputError as error:
            raise InputError(f"completion {number}: {error}") from None
        if excess := service.excess_of(job):
            raise InputError(f"completion {number}: {excess}")
    return work


async def _judge(
    service: Service, entry: PreparedCompletion, job: GradingJob, batch: asyncio.Semaphore, all_tests: bool
) -> ServedJudgement:
    grading = Grading((), entry.attempt.without_code)
    if not entry.attempt.without_code:
        async with service.queue.turn_in(batch):
            grading = await service.perform(job)
    if all_tests:  # which may read the tests
        judgement = await asyncio.to_thread(entry.judgement, grading, all_tests)
    else:
        judgement = entry.judgement(grading, all_tests)
    service.metrics.count_verdict(ROUTE, job.program.language, judgement.verdict)
    return ServedJudgement(**vars(judgement), feedback=judgement.feedback)
