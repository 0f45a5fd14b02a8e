"""Compiles and runs programs in containers, and names the limit or the error that stopped one."""

import re
import signal
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from multi_lcb.judge import policy
from multi_lcb.judge.sandbox.container import Command, Execution, Partner, Way
from multi_lcb.judge.sandbox.fast_paths import FastPaths
from multi_lcb.judge.sandbox.pool import ContainerPool
from multi_lcb.judge.sandbox.shared import Sharing
from multi_lcb.judge.sandbox.stack import StackCap
from multi_lcb.judge.sandbox.streams import ALL_PIPES, FILES, Pipes, pipes_for
from multi_lcb.judge.toolchains import layout
from multi_lcb.judge.toolchains.runtime_yaml import CommandStep, CompileStep, RunStep
from multi_lcb.judge.toolchains.toolchain import Toolchain
from multi_lcb.model.limits import TaskLimits
from multi_lcb.model.verdicts import Mark, Verdict

# The C library's words for SIGXFSZ and EFBIG. GCC wraps them in a report of an internal error.
_FILE_TOO_LARGE = re.compile(r"File size limit exceeded|File too large")


class CompileError(Exception):
    """The compiler refused the program. The message is what it said."""

    def __init__(self, message: str, *, out_of_time: bool = False) -> None:
        super().__init__(message)
        self.out_of_time = out_of_time


@dataclass(frozen=True)
class Executable:
    toolchain: Toolchain
    files: Mapping[str, bytes]
    pipes: Pipes
    fast_paths: FastPaths | None
    compile_seconds: float = field(default=0.0, kw_only=True)

    @property
    def cold(self) -> "Executable":
        """Return the same program with its fast paths closed."""
        return replace(self, fast_paths=None)


class Runner:
    def __init__(self, pool: ContainerPool, stack: StackCap, *, cold: bool, time_factor: float) -> None:
        self._pool = pool
        self._stack = stack
        self._cold = cold
        self._time_factor = time_factor

    def compile(
        self,
        toolchain: Toolchain,
        source: str,
        limits: TaskLimits,
        beside: Mapping[str, bytes] | None = None,
        *,
        interactive: bool = False,
    ) -> Executable:
        """Compile a program, with the files `beside` it in its folder. Raises CompileError."""
        runtime = toolchain.runtime
        pipes = ALL_PIPES if interactive else pipes_for(source)
        files = {**(beside or {}), runtime.source: runtime.with_opening(source).encode(errors="replace")}
        if runtime.compile is None:
            return self._executable(toolchain, files, source, pipes)
        budget = replace(limits, cpu_seconds=limits.compile_seconds, memory_mb=policy.COMPILER_MEMORY_MB)
        cold = _command(toolchain, runtime.compile, budget, files)
        # A compiler that shares the run's resident process also shares its container.
        if runtime.compile.resident is None or runtime.compile.resident != runtime.run.resident:
            cold = replace(cold, output_bytes=policy.COMPILER_OUTPUT_MB << 20)
        command = replace(cold, collect=True)
        execution = self._build(toolchain, runtime.compile, command)
        if execution.succeeded:
            executable = self._executable(toolchain, execution.files, source, pipes)
            return replace(executable, compile_seconds=execution.cpu_seconds)
        out_of_time = execution.stop in ("cpu", "idle", "wall")
        raise CompileError(_refusal(execution, command, budget), out_of_time=out_of_time)

    def run(
        self,
        executable: Executable,
        stdin: bytes,
        limits: TaskLimits,
        sharing: Sharing | None = None,
        *,
        partner: Partner | None = None,
    ) -> Execution:
        """Run a program on one input, by a fast path where that is safe.

        Only the caller can tell a wrong answer. After one on a fast path, it must run `executable.cold`.
        A program with a `partner` must have been compiled as `interactive`.
        """
        toolchain, step = executable.toolchain, executable.toolchain.runtime.run
        if sharing:
            step = _from_anywhere(step, executable.files)
        command = replace(
            _command(toolchain, step, limits, executable.files),
            stdin=stdin,
            pipes=executable.pipes,
            cpu_seconds=limits.cpu_seconds * policy.NEAR_LIMIT,
            partner=partner,
        )
        if sharing:
            command = replace(command, sharing=sharing, environment=_inheriting(command.environment, sharing))
        execution = self._by_fast_path(executable, step, command, limits)
        execution = execution or self._cold_run(toolchain, command, limits)
        error = _error(execution, limits, toolchain.runtime.out_of_memory)
        crashed = error is not None and error.verdict is Verdict.RUNTIME_ERROR
        if crashed and self._stack.may_explain(execution, step.stack_mb):
            cause = f"the crash may be the host's fault: {self._stack.problem(step.stack_mb)}"
            error = Mark(Verdict.HARNESS_ERROR, cause)
        return replace(execution, error=error)

    def probe(self, executable: Executable, stdin: bytes, limits: TaskLimits) -> Execution:
        """Run once by the quickest way. The result may guide a search, but is no verdict."""
        toolchain, step = executable.toolchain, executable.toolchain.runtime.run
        command = replace(
            _command(toolchain, step, limits, executable.files), stdin=stdin, pipes=executable.pipes
        )
        if step.resident_same_speed and executable.pipes == FILES and not self._cold:
            command = _fast_command(command, step, "resident", "run")
        execution = self._run(toolchain, command)
        return replace(execution, error=_error(execution, limits, toolchain.runtime.out_of_memory))

    def _by_fast_path(
        self, executable: Executable, step: CommandStep, cold: Command, limits: TaskLimits
    ) -> Execution | None:
        """Run on a fast path. Returns None where a cold run must decide."""
        fast_paths = executable.fast_paths
        if fast_paths is None or (way := fast_paths.best(limits, sharing=bool(cold.sharing))) == "cold":
            return None
        seconds = cold.cpu_seconds if fast_paths.timed_in_full(way) else fast_paths.safe_seconds(way, limits)
        command = replace(
            _fast_command(cold, step, way, "run"),
            cpu_seconds=seconds,
            idle_seconds=limits.cpu_seconds * policy.FAST_PATH_SHARE,
            owner=fast_paths.owner if way == "resident" else None,
        )
        execution = replace(self._pool.run(executable.toolchain, command), way=way)
        if execution.stop == "resident_lost":
            fast_paths.give_up_resident()
            return self._by_fast_path(executable, step, cold, limits)
        if execution.stop == "cpu" and fast_paths.timed_in_full(way):
            return execution
        if fast_paths.near_a_limit(execution, limits):
            fast_paths.give_up()  # its later tests are seldom lighter, and each would be paid for twice
            return None
        return execution if execution.succeeded and not _gave_up_on_input(execution, cold) else None

    def _cold_run(self, toolchain: Toolchain, command: Command, limits: TaskLimits) -> Execution:
        """Run cold. A program that could not read its input, or that just missed the limit, runs again."""
        execution = self._run(toolchain, command)
        if execution.cpu_seconds <= limits.cpu_seconds and _gave_up_on_input(execution, command):
            other = replace(command, pipes=replace(command.pipes, input=not command.pipes.input))
            second = self._run(toolchain, other)
            if second.read_input:
                command, execution = other, second
        just_over = execution.stop == "exit" and execution.cpu_seconds > limits.cpu_seconds
        return self._run(toolchain, command) if just_over or execution.stop == "wall" else execution

    def _build(self, toolchain: Toolchain, step: CompileStep, cold: Command) -> Execution:
        """Compile by a fast path, and again cold unless that is sure to end the same way."""
        saved = policy.SAVED_COMPILE_SECONDS * self._time_factor
        safe_seconds = policy.FAST_COMPILE_SHARE * (cold.cpu_seconds - saved)
        if self._cold or not (step.resident or step.fast) or safe_seconds <= 0:
            return self._run(toolchain, cold)
        way: Way = "resident" if step.resident else "fast"
        execution = self._run(toolchain, _fast_command(cold, step, way, "compile"))
        built_in_time = execution.succeeded and execution.cpu_seconds <= safe_seconds
        refused_for_good = step.same_refusals and execution.stop == "exit" and execution.status > 0
        return execution if built_in_time or refused_for_good else self._run(toolchain, cold)

    def _executable(
        self, toolchain: Toolchain, files: Mapping[str, bytes], source: str, pipes: Pipes
    ) -> Executable:
        step = toolchain.runtime.run
        fast_paths = None if self._cold else FastPaths(step, source, files, pipes, self._time_factor)
        return Executable(toolchain, files, pipes, fast_paths)

    def _run(self, toolchain: Toolchain, command: Command) -> Execution:
        """Run a command, and run it again if it was killed.

        Programs seldom kill themselves. A host that is short of memory does, so that gets a second try.
        """
        execution = self._pool.run(toolchain, command)
        killed = execution.stop == "exit" and execution.status == -signal.SIGKILL
        return self._pool.run(toolchain, command) if killed else execution


def _command(
    toolchain: Toolchain, step: CommandStep, limits: TaskLimits, files: Mapping[str, bytes]
) -> Command:
    return Command(
        arguments=[policy.fill_in_heap(word, limits.memory_mb) for word in step.command],
        environment=policy.SITE_VARIABLES | toolchain.environment(limits.memory_mb),
        cpu_seconds=limits.cpu_seconds,
        idle_seconds=limits.cpu_seconds,
        memory_mb=limits.memory_mb,
        output_bytes=limits.output_mb << 20,
        stack_mb=step.stack_mb,
        files=files,
    )


def _fast_command(cold: Command, step: CommandStep, way: Way, line: str) -> Command:
    words = step.resident if way == "resident" else step.fast
    assert words is not None
    arguments = [policy.fill_in_heap(word, cold.memory_mb) for word in words]
    return replace(cold, arguments=arguments, resident_line=line if way == "resident" else None)


def _from_anywhere(step: RunStep, files: Mapping[str, bytes]) -> RunStep:
    """Make a step name the program's files by their whole paths, so that it can start in any folder."""

    def in_box(name: re.Match[str]) -> str:
        return f"/box/{name[1]}" if name[1] in files else name[0]

    def anchored(words: list[str]) -> list[str]:
        return ["/box" if word == "." else re.sub(r"(?:\./)?(\S+)", in_box, word) for word in words]

    return replace(step, command=anchored(step.command), fast=step.fast and anchored(step.fast))


def _inheriting(own: Mapping[str, str], sharing: Sharing) -> dict[str, str]:
    """Merge the suite's variables with the runtime's, which win. The runtime's tools stay on the path."""
    variables = {**sharing.variables, **own}
    if "PATH" in sharing.variables:
        variables["PATH"] = f"{sharing.variables['PATH']}:{own.get('PATH', layout.ENVIRONMENT['PATH'])}"
    return variables


def _refusal(execution: Execution, command: Command, budget: TaskLimits) -> str:
    if execution.stop != "exit":
        return f"the compiler {_limit_passed(execution, budget)}\n{execution.messages}".strip()
    if execution.status == -signal.SIGXFSZ or _FILE_TOO_LARGE.search(execution.messages):
        return f"the compiled program is larger than the judge's limit of {command.output_bytes >> 20} MB"
    return execution.messages


def _gave_up_on_input(execution: Execution, command: Command) -> bool:
    """Whether a program ended without reading its input.

    One does so if it can only poll a pipe and got a file, or can only map a file and got a pipe.
    """
    if not command.stdin or execution.stop != "exit" or execution.read_input:
        return False
    # One that names its input has meant to read it, whatever it printed.
    return command.pipes.input or execution.status != 0 or not execution.stdout.strip()


def _error(execution: Execution, limits: TaskLimits, out_of_memory: str | None) -> Mark | None:
    if execution.stop == "exit" and execution.cpu_seconds > limits.cpu_seconds:
        execution = replace(execution, stop="cpu")
    if execution.succeeded or execution.stop == "partner":
        return None
    if execution.stop != "exit":
        verdict = {
            "memory": Verdict.MEMORY_LIMIT,
            "output": Verdict.OUTPUT_LIMIT,
            "threads": Verdict.RUNTIME_ERROR,
        }.get(execution.stop, Verdict.TIME_LIMIT)
        return Mark(verdict, f"the program {_limit_passed(execution, limits)}")
    status = execution.status
    ending = f"exit status {status}" if status > 0 else f"signal {-status} ({signal.strsignal(-status)})"
    starved = out_of_memory and re.search(out_of_memory, execution.stderr)
    return Mark(
        Verdict.MEMORY_LIMIT if starved else Verdict.RUNTIME_ERROR, f"{ending}\n{execution.stderr}".strip()
    )


def _limit_passed(execution: Execution, limits: TaskLimits) -> str:
    return {
        "cpu": f"used more than {limits.cpu_seconds:g} s of CPU time",
        "idle": f"slept or waited for more than {limits.cpu_seconds:g} s",
        "deadlock": "and the interactor both waited for input: an output was not flushed, or is missing",
        "wall": "passed the wall-clock limit",
        "memory": f"used more than {limits.memory_mb} MB of memory",
        "output": "wrote more than the output limit",
        "threads": f"had more than {policy.MOST_THREADS} processes and threads",
    }[execution.stop]
