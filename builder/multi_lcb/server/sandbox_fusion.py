"""`POST /run_code`: the call of ByteDance's SandboxFusion, which verl and other trainers already make."""

import asyncio
import base64
import signal
import time
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from multi_lcb.judge.jobs import Program
from multi_lcb.judge.sandbox import shared
from multi_lcb.judge.single_run import SingleRun, SingleRunJob
from multi_lcb.model.limits import TaskLimits
from multi_lcb.model.verdicts import Verdict
from multi_lcb.server.refusals import RUN_CODE, BusyError
from multi_lcb.server.service import Service
from multi_lcb.support.errors import InputError

MOST_FILES, MOST_FILES_MB = 1000, 48
_LONGEST_PATH_BYTES, _DEEPEST_PATH = 255, 30
# verl waits this much longer than its two time-outs, and takes no answer for a failed test.
_CLIENTS_GRACE_SECONDS = 10
_SECONDS_TO_ANSWER = 2
# SandboxFusion has no compile step for these, so its clients look for a syntax error in `run_result`.
_NEVER_COMPILED = ("python", "pypy", "javascript", "typescript", "php", "ruby", "csharp", "lua", "r", "julia")

_Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class RunCodeRequest(BaseModel):
    code: Annotated[str, Field(examples=["print(2 * int(input()))"])]
    language: Annotated[str, Field(examples=["python"])]
    stdin: Annotated[str | None, Field(examples=["21"])] = None
    compile_timeout: _Seconds = 10
    run_timeout: _Seconds = 10
    memory_limit_MB: int = -1  # noqa: N815
    files: Annotated[dict[str, str | None], Field(max_length=MOST_FILES, examples=[{}])] = {}
    fetch_files: Annotated[list[str], Field(max_length=MOST_FILES, examples=[[]])] = []


@dataclass(frozen=True)
class StepResult:
    status: Literal["Finished", "Error", "TimeLimitExceeded"]
    execution_time: float | None = None
    return_code: int | None = None
    stdout: str | None = ""
    stderr: str | None = ""


@dataclass(frozen=True)
class RunCodeResponse:
    status: Literal["Success", "Failed", "SandboxError"]
    message: str = ""
    compile_result: StepResult | None = None
    run_result: StepResult | None = None
    executor_pod_name: str | None = None
    files: dict[str, str] = field(default_factory=dict)


def routes(service: Service) -> APIRouter:
    router = APIRouter()

    @router.post(RUN_CODE)
    async def run_code(request: RunCodeRequest) -> RunCodeResponse:
        """Run a program once, and give what it printed. The fields are those of SandboxFusion."""
        job = _job_of(request, service)
        with service.queue.room_for(1):
            found = await _run_in_time(service, job, request)
        (verdict,) = found.verdicts
        service.metrics.count_verdict(RUN_CODE, job.program.language, verdict)
        return _response(found, job, request)

    return router


async def _run_in_time(service: Service, job: SingleRunJob, request: RunCodeRequest) -> SingleRun:
    """Run the job. Raises BusyError before the wait for a worker can make the client give up."""
    queue, program = service.queue, hash((job.program, *job.files.values()))
    patience = request.compile_timeout + _CLIENTS_GRACE_SECONDS - _SECONDS_TO_ANSWER
    arrived = time.monotonic()
    async with queue.turn(program, patience):
        waited = time.monotonic() - arrived
        # A program that did not wait would gain nothing from another try.
        seconds = patience + request.run_timeout - waited if waited > _SECONDS_TO_ANSWER else None
        try:
            async with asyncio.timeout(seconds):
                found = await service.perform(job, reuse=False)
        except TimeoutError:
            queue.put_last(program)
            raise BusyError(f"the program waited {waited:.0f} s for a worker") from None
        if Verdict.TIME_LIMIT in found.verdicts:
            queue.put_last(program)
        return found


def _job_of(request: RunCodeRequest, service: Service) -> SingleRunJob:
    """Make a request's job. A limit above the server's is lowered: a refusal would count as a failed test."""
    runtime, highest = service.rules.toolchains.get(request.language).runtime, service.settings.highest_limits
    memory_mb = request.memory_limit_MB if request.memory_limit_MB > 0 else TaskLimits.memory_mb
    limits = replace(
        highest,
        cpu_seconds=min(request.run_timeout, highest.cpu_seconds),
        compile_seconds=min(request.compile_timeout, highest.compile_seconds),
        memory_mb=min(memory_mb, highest.memory_mb),
    )
    return SingleRunJob(
        Program(runtime.name, request.code.encode(errors="replace").decode()),
        (request.stdin or "").encode(errors="replace"),
        limits,
        _files_of(request),
        tuple(_plain_path(name, "fetch_files") for name in request.fetch_files),
    )


def _files_of(request: RunCodeRequest) -> dict[str, bytes]:
    files = {}
    for name, text in request.files.items():
        if text is not None:
            path = _plain_path(name, "files")
            try:
                files[path] = base64.b64decode("".join(text.split()), validate=True)
            except ValueError as error:
                raise InputError(f"files: {name!r} is not base64: {error}") from None
    if sum(map(len, files.values())) > MOST_FILES_MB << 20:
        raise InputError(f"files: together they may have {MOST_FILES_MB} MB")
    folders = {str(folder) for path in files for folder in PurePosixPath(path).parents}
    if both := folders.intersection(files):
        raise InputError(f"files: {min(both)!r} is both a file and a folder")
    return files


def _plain_path(name: str, key: str) -> str:
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts or not path.parts:
        raise InputError(f"{key}: {name[:100]!r} must be a file's path below the working folder")
    if not name.isprintable() or len(name.encode()) > _LONGEST_PATH_BYTES or len(path.parts) > _DEEPEST_PATH:
        raise InputError(
            f"{key}: {name[:100]!r} must be printable, with at most {_LONGEST_PATH_BYTES} bytes "
            f"and {_DEEPEST_PATH} parts"
        )
    return str(path)


def _response(found: SingleRun, job: SingleRunJob, request: RunCodeRequest) -> RunCodeResponse:
    error, compiles = found.error, job.program.language not in _NEVER_COMPILED
    if error and error.verdict is Verdict.HARNESS_ERROR:
        return RunCodeResponse("SandboxError", error.detail)
    if found.execution is None:
        assert error is not None
        refusal = StepResult("Finished", found.compile_seconds, 1, stderr=error.detail)
        if found.compiler_out_of_time:
            refusal = replace(refusal, status="TimeLimitExceeded", return_code=None)
        return RunCodeResponse("Failed", "", refusal if compiles else None, None if compiles else refusal)
    if found.fetched is None and not error:
        return RunCodeResponse("SandboxError", f"fetch_files: the program's files are past {shared.LIMIT}")
    fetched = found.fetched or {}
    return RunCodeResponse(
        status="Failed" if error else "Success",
        message=_about_lowered_limit(found, job, request),
        compile_result=StepResult("Finished", found.compile_seconds, 0) if compiles else None,
        run_result=_run_result(found),
        files={
            name: base64.b64encode(fetched[path]).decode()
            for name, path in zip(request.fetch_files, job.fetch, strict=True)
            if path in fetched
        },
    )


def _run_result(found: SingleRun) -> StepResult:
    execution, error = found.execution, found.error
    assert execution is not None
    seconds = execution.cpu_seconds + execution.idle_seconds
    stdout = execution.stdout.decode(errors="replace")
    if error and error.verdict is Verdict.TIME_LIMIT:
        return StepResult("TimeLimitExceeded", seconds, None, stdout, execution.stderr)
    if error and execution.stop != "exit":
        return StepResult("Finished", seconds, -signal.SIGKILL, stdout, f"{execution.stderr}{error.detail}\n")
    return StepResult("Finished", seconds, execution.status, stdout, execution.stderr)


def _about_lowered_limit(found: SingleRun, job: SingleRunJob, request: RunCodeRequest) -> str:
    if Verdict.TIME_LIMIT in found.verdicts and request.run_timeout > job.limits.cpu_seconds:
        return f"the server allows a run_timeout of at most {job.limits.cpu_seconds:g} (--max-time-limit)"
    if Verdict.MEMORY_LIMIT in found.verdicts and request.memory_limit_MB > job.limits.memory_mb:
        return f"the server allows a memory_limit_MB of at most {job.limits.memory_mb} (--max-memory-limit)"
    return ""
