"""Compiles and runs programs in containers, and names the limit or the error that stopped one."""

import re
import signal
from collections.abc import Mapping
from dataclasses import dataclass, replace

from multi_lcb.judge.sandbox.container import Command, Outcome
from multi_lcb.judge.sandbox.pool import ContainerPool
from multi_lcb.judge.settings import Limits
from multi_lcb.judge.toolchains import layout
from multi_lcb.judge.toolchains.runtime import Step
from multi_lcb.judge.toolchains.toolchain import Toolchain, fill
from multi_lcb.model.verdicts import Verdict

_COMPILER_MEMORY_MB = 4096
_COMPILER_OUTPUT_BYTES = 256 << 20
# A program may run this far past its limit, which shows whether it was near enough for a second try.
_NEAR_LIMIT = 1.25


@dataclass(frozen=True)
class Program:
    toolchain: Toolchain
    files: Mapping[str, bytes]


@dataclass(frozen=True)
class Fault:
    verdict: Verdict
    detail: str


@dataclass(frozen=True)
class Execution:
    outcome: Outcome
    fault: Fault | None
    """None when it exited with status 0 within every limit."""


class ProgramRunner:
    def __init__(self, pool: ContainerPool, *, cold: bool) -> None:
        self._pool = pool
        self._cold = cold

    def compile(self, toolchain: Toolchain, source: str, limits: Limits) -> Program | Fault:
        runtime = toolchain.runtime
        files = {runtime.source: source.encode(errors="replace")}
        if runtime.compile is None:
            return Program(toolchain, files)
        budget = replace(limits, cpu_seconds=limits.compile_seconds, memory_mb=_COMPILER_MEMORY_MB)
        plain = _command(toolchain, runtime.compile, budget, files)
        # A compiler that shares the run's resident process also shares its container.
        if runtime.compile.resident is None or runtime.compile.resident != runtime.run.resident:
            plain = replace(plain, output_bytes=_COMPILER_OUTPUT_BYTES)
        command = replace(plain, collect=True)
        outcome = self._execute(toolchain, runtime.compile, command, "compile")
        if outcome.stop == "memory" and not self._cold:  # a resident compiler may only have grown old
            outcome = self._pool.run(toolchain, command)
        if outcome.succeeded:
            return Program(toolchain, outcome.files)
        cause = "" if outcome.stop == "exit" else f"the compiler {_limit_passed(outcome, budget)}\n"
        return Fault(Verdict.COMPILE_ERROR, (cause + outcome.messages).strip())

    def run(self, program: Program, stdin: bytes, limits: Limits) -> Execution:
        toolchain, step = program.toolchain, program.toolchain.runtime.run
        command = replace(
            _command(toolchain, step, limits, program.files),
            stdin=stdin,
            cpu_seconds=limits.cpu_seconds * _NEAR_LIMIT,
        )
        outcome = self._execute(toolchain, step, command, "run")
        if outcome.stop == "wall" or (outcome.stop == "exit" and outcome.cpu_seconds > limits.cpu_seconds):
            outcome = self._execute(toolchain, step, command, "run")
        return Execution(outcome, _fault(outcome, limits, toolchain.runtime.out_of_memory))

    def _execute(self, toolchain: Toolchain, step: Step, plain: Command, line: str) -> Outcome:
        short_cut = None if self._cold else step.resident or step.fast
        if short_cut is None:
            return self._run(toolchain, plain)
        arguments = [fill(word, plain.memory_mb) for word in short_cut]
        command = replace(plain, arguments=arguments, resident_line=line if step.resident else None)
        outcome = self._run(toolchain, command)
        return self._run(toolchain, plain) if outcome.stop == "resident_lost" else outcome

    def _run(self, toolchain: Toolchain, command: Command) -> Outcome:
        """Programs seldom kill themselves. A host that is short of memory does, so that gets a second try."""
        outcome = self._pool.run(toolchain, command)
        killed = outcome.stop == "exit" and outcome.status == -signal.SIGKILL
        return self._pool.run(toolchain, command) if killed else outcome


def _command(toolchain: Toolchain, step: Step, limits: Limits, files: Mapping[str, bytes]) -> Command:
    return Command(
        arguments=[fill(word, limits.memory_mb) for word in step.command],
        environment=toolchain.environment(limits.memory_mb),
        cpu_seconds=limits.cpu_seconds,
        idle_seconds=limits.cpu_seconds,
        memory_mb=limits.memory_mb,
        output_bytes=limits.output_mb << 20,
        stack_mb=step.stack_mb,
        files=files,
    )


def _fault(outcome: Outcome, limits: Limits, out_of_memory: str | None) -> Fault | None:
    if outcome.stop == "exit" and outcome.cpu_seconds > limits.cpu_seconds:
        outcome = replace(outcome, stop="cpu")
    if outcome.succeeded:
        return None
    if outcome.stop != "exit":
        verdict = {
            "memory": Verdict.MEMORY_LIMIT,
            "output": Verdict.OUTPUT_LIMIT,
            "threads": Verdict.RUNTIME_ERROR,
        }.get(outcome.stop, Verdict.TIME_LIMIT)
        return Fault(verdict, f"the program {_limit_passed(outcome, limits)}")
    status = outcome.status
    ending = f"exit status {status}" if status > 0 else f"signal {-status} ({signal.strsignal(-status)})"
    starved = out_of_memory and re.search(out_of_memory, outcome.stderr)
    return Fault(
        Verdict.MEMORY_LIMIT if starved else Verdict.RUNTIME_ERROR, f"{ending}\n{outcome.stderr}".strip()
    )


def _limit_passed(outcome: Outcome, limits: Limits) -> str:
    return {
        "cpu": f"used more than {limits.cpu_seconds:g} s of CPU time",
        "idle": f"slept or waited for more than {limits.cpu_seconds:g} s",
        "wall": "passed the wall-clock limit",
        "memory": f"used more than {limits.memory_mb} MB of memory",
        "output": "wrote more than the output limit",
        "threads": f"had more than {layout.MOST_THREADS} processes and threads",
    }[outcome.stop]
