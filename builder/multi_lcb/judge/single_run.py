"""A job that runs a program once and returns what it did. The caller compares the output."""

import stat
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from multi_lcb.judge.jobs import Program
from multi_lcb.judge.sandbox import shared
from multi_lcb.judge.sandbox.container import Execution
from multi_lcb.judge.sandbox.runner import CompileError, Executable
from multi_lcb.model.graders import TestsGrader
from multi_lcb.model.limits import TaskLimits
from multi_lcb.model.task import Task
from multi_lcb.model.verdicts import Mark, Verdict

if TYPE_CHECKING:
    from multi_lcb.judge.worker import Worker

_NO_TASK = Task(question_id="single run", grader=TestsGrader())
_HEADERS = (".h", ".hh", ".hpp")
_KEPT_OF_A_STOPPED_OUTPUT = 64 << 10


@dataclass(frozen=True)
class SingleRun:
    """What a program did on one input."""

    error: Mark | None = None
    """Set unless the program compiled, and exited with status 0 within every limit."""
    compile_seconds: float = 0.0
    compiler_out_of_time: bool = False
    execution: Execution | None = None
    """None if the program did not run."""
    fetched: Mapping[str, bytes] | None = field(default_factory=dict)
    """The files that were asked for and exist. None if the program left more than can be brought back."""

    @property
    def verdicts(self) -> set[Verdict]:
        return {self.error.verdict if self.error else Verdict.ACCEPTED}


@dataclass(frozen=True, eq=False)
class SingleRunJob:
    """Submit it with `reuse=False`: a program's output may differ in each run."""

    program: Program
    stdin: bytes
    limits: TaskLimits
    """The time for the run is exact. That for the compiler is stretched on a slow host."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """What the program finds in its working folder, by plain relative paths."""
    fetch: tuple[str, ...] = ()
    """The files to bring back from there."""

    result_type = SingleRun
    task = _NO_TASK
    built_ins = ()

    @property
    def rules(self) -> tuple[object, ...]:
        return self.stdin, self.limits, self.files, self.fetch

    def failed(self, cause: str) -> SingleRun:
        return SingleRun(Mark(Verdict.HARNESS_ERROR, cause))

    def run(self, worker: "Worker") -> SingleRun:
        allowed = self.limits.compile_seconds * worker.rules.time_factor
        try:
            executable = self._compile(worker)
        except CompileError as error:
            refusal = Mark(Verdict.COMPILE_ERROR, str(error))
            return SingleRun(refusal, compiler_out_of_time=error.out_of_time)
        if executable.compile_seconds > allowed:
            refusal = Mark(Verdict.COMPILE_ERROR, f"the compiler used more than {allowed:g} s of CPU time")
            return SingleRun(refusal, executable.compile_seconds, compiler_out_of_time=True)
        execution = self._execute(worker, executable)
        if execution.stop != "exit":
            execution = replace(execution, stdout=execution.stdout[:_KEPT_OF_A_STOPPED_OUTPUT])
        return SingleRun(
            execution.error,
            executable.compile_seconds,
            execution=replace(execution, shared=None),
            fetched=self._fetched(execution),
        )

    def _compile(self, worker: "Worker") -> Executable:
        """Compile under the standard limit, since a much shorter one closes the compilers' fast paths.

        Data files often change with each test. So they reach the compiler only if it fails without them.
        """
        toolchain, limits = worker.toolchains.get(self.program.language), worker.rules.limits_of(self)
        runtime = toolchain.runtime
        beside = {name: content for name, content in self.files.items() if not _clashes(name, runtime.source)}
        sources = {name: beside[name] for name in beside if name.endswith((*runtime.extensions, *_HEADERS))}
        try:
            return worker.compile(toolchain, self.program.source, limits, sources)
        except CompileError as error:
            if sources == beside or error.out_of_time:
                raise
        return worker.compile(toolchain, self.program.source, limits, beside)

    def _execute(self, worker: "Worker", executable: Executable) -> Execution:
        if not (self.files or self.fetch):
            return worker.runner.run(executable, self.stdin, self.limits)
        worker.require_runs_anywhere(executable.toolchain)
        # A program may look for its files beside its own source, which is not in its working folder.
        own = executable.files
        beside = {name: self.files[name] for name in self.files if not any(_clashes(name, o) for o in own)}
        # Only the program's own source has been searched for what could notice a fast path.
        executable = replace(executable.cold, files={**own, **beside})
        return worker.runner.run(executable, self.stdin, self.limits, shared.Sharing(_tree(self.files)))

    def _fetched(self, execution: Execution) -> dict[str, bytes] | None:
        if not self.fetch:
            return {}
        if execution.shared is None:
            return None
        entries = {name: execution.shared.get(_path_of(name)) for name in self.fetch}
        return {name: entry.content for name, entry in entries.items() if entry and stat.S_ISREG(entry.mode)}


def _clashes(name: str, other: str) -> bool:
    """Whether two files cannot both exist: they have one path, or one would be the other's folder."""
    return f"{name}/".startswith(f"{other}/") or other.startswith(f"{name}/")


def _tree(files: Mapping[str, bytes]) -> shared.Tree:
    now = (int(time.time()), 0)
    folder = shared.TreeEntry(stat.S_IFDIR | 0o755, now, now, b"")
    tree = {_path_of("."): folder}
    for name, content in files.items():
        tree |= {_path_of(str(parent)): folder for parent in reversed(PurePosixPath(name).parents)}
        tree[_path_of(name)] = shared.TreeEntry(stat.S_IFREG | 0o755, now, now, content)
    return tree


def _path_of(name: str) -> bytes:
    return bytes(PurePosixPath(shared.WORKING_FOLDER, name))
