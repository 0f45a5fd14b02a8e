"""A task's own checker program: compiled once, and run in a container. See docs/checkers.md."""

import contextlib
import operator
import signal
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock

from multi_lcb.files import replacing, sha256_json
from multi_lcb.judge import policy
from multi_lcb.judge.checkers.difference import Places, first_difference
from multi_lcb.judge.graders.tests import as_given
from multi_lcb.judge.sandbox.container import Command, Execution
from multi_lcb.judge.sandbox.pool import ContainerPool
from multi_lcb.judge.toolchains.runtime_yaml import Step
from multi_lcb.judge.toolchains.toolchain import Toolchain, Toolchains
from multi_lcb.model.graders import Asset, Header, HeaderSource
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import RIGHT, Mark, Verdict
from multi_lcb.resources import cache_folder

# Its limits are its own, whatever the task or the run allows a program.
_RUN_SECONDS, _COMPILE_SECONDS = 30.0, 120.0
_OUTPUT_BYTES = 64 << 20
_LONGEST_MESSAGE = 1000
_ARGUMENTS = ("input.txt", "output.txt", "answer.txt")

# testlib's exit statuses.
_WRONG = (1, 2, 4, 8)
_POINTS = 7


class CheckerCompileError(Exception):
    """The message says so, with what the compiler said."""


@dataclass(frozen=True, eq=False)
class CheckerProgram:
    """A comparison that asks the compiled checker."""

    pool: ContainerPool
    toolchain: Toolchain
    files: Mapping[str, bytes]

    def __call__(self, test: Test, output: bytes) -> Mark:
        execution = self._run(test, output)
        if execution.succeeded:
            return RIGHT
        said = _message(execution)
        status = execution.status if execution.stop == "exit" else None
        if status in _WRONG:
            return Mark(Verdict.WRONG_ANSWER, said)
        if status != _POINTS:
            return _failed(_ending(execution), said)
        # Points are less than a pass, but only where the checker has a pass to give.
        stored = test.output.encode()
        if output == stored or not self._run(test, stored).succeeded:
            return _failed("gives points, and no pass even to the stored answer", said)
        return Mark(Verdict.WRONG_ANSWER, said or "the checker gives only points")

    def difference(self, test: Test, output: bytes) -> Places:
        return first_difference(test.output.encode(), output, operator.eq)

    def _run(self, test: Test, output: bytes) -> Execution:
        given = dict(zip(_ARGUMENTS, (as_given(test), output, test.output.encode()), strict=True))
        step = self.toolchain.runtime.run
        command = _command(self.toolchain, step, _ARGUMENTS, {**self.files, **given}, _RUN_SECONDS)
        return self.pool.run(self.toolchain, command)


def checker_of(
    task: Task, store: TestSource, pool: ContainerPool, toolchains: Toolchains
) -> CheckerProgram | None:
    """From the cache, which all tasks, threads and commands share. `store` is read only to compile it."""
    if (source := task.checker_program) is None:
        return None
    toolchain, headers = toolchains.get(source.language, task.libraries), task.headers
    key = sha256_json([toolchain.verdict_digest, source.sha256, [(h.name, h.sha256) for h in headers]])
    path = cache_folder() / "checkers" / f"{key}.zip"
    # A cache that cannot be written costs time later, not this result.
    with contextlib.ExitStack() as held:
        if (files := _stored(path)) is None:
            with contextlib.suppress(OSError):
                held.enter_context(FileLock(path.with_suffix(".lock")))
            files = _stored(path)
        if files is None:
            files = _compile(pool, toolchain, source, _read(headers, store))
            with contextlib.suppress(OSError):
                _store(path, files)
    return CheckerProgram(pool, toolchain, files)


def _read(headers: Sequence[Header], store: TestSource) -> dict[str, bytes]:
    if not headers:
        return {}
    assert isinstance(store, HeaderSource)
    return {header.name: store.header(header) for header in headers}


def _compile(
    pool: ContainerPool, toolchain: Toolchain, source: Asset, headers: Mapping[str, bytes]
) -> dict[str, bytes]:
    runtime = toolchain.runtime
    files = {**headers, runtime.source: source.source.encode(errors="replace")}
    if runtime.compile is None:
        return files
    command = _command(toolchain, runtime.compile, (), files, _COMPILE_SECONDS)
    roomy = replace(command, collect=True, output_bytes=policy.COMPILER_OUTPUT_MB << 20)
    execution = pool.run(toolchain, roomy)
    if not execution.succeeded:
        said = _message(execution) or f"the compiler {_ending(execution)}"
        raise CheckerCompileError(f"the checker does not compile: {said}")
    return {name: content for name, content in execution.files.items() if name not in headers}


def _command(
    toolchain: Toolchain, step: Step, arguments: Sequence[str], files: Mapping[str, bytes], seconds: float
) -> Command:
    # With a compiler's memory, it can take a container that the pool already keeps.
    memory_mb = policy.COMPILER_MEMORY_MB
    return Command(
        arguments=[*(policy.fill_in_heap(word, memory_mb) for word in step.command), *arguments],
        environment=toolchain.environment(memory_mb),
        cpu_seconds=seconds,
        idle_seconds=seconds,
        memory_mb=memory_mb,
        output_bytes=_OUTPUT_BYTES,
        stack_mb=step.stack_mb,
        files=files,
    )


def _stored(path: Path) -> dict[str, bytes] | None:
    """None where it is missing, or fails its checksum."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except (OSError, EOFError, zipfile.BadZipFile):
        return None


def _store(path: Path, files: Mapping[str, bytes]) -> None:
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def _message(execution: Execution) -> str:
    said = execution.messages
    return said if len(said) <= _LONGEST_MESSAGE else f"{said[:_LONGEST_MESSAGE]} [...]"


def _ending(execution: Execution) -> str:
    if execution.stop != "exit":
        return f"passed its {execution.stop} limit"
    if execution.status < 0:
        return f"crashed with signal {-execution.status} ({signal.strsignal(-execution.status)})"
    return f"failed with exit status {execution.status}"


def _failed(how: str, said: str) -> Mark:
    return Mark(Verdict.HARNESS_ERROR, f"the checker {how}: {said}" if said else f"the checker {how}")
