"""Grades a program by a script: Python that defines `test_cases(runner)`.

The script is untrusted too. It runs in a container of its own, and reaches the program only through here.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from multi_lcb import records
from multi_lcb.judge.sandbox.container import Command, Execution
from multi_lcb.judge.sandbox.pool import ContainerPool
from multi_lcb.judge.sandbox.runner import Executable, Runner
from multi_lcb.judge.scores import Score
from multi_lcb.judge.toolchains.toolchain import Toolchain
from multi_lcb.model.limits import Limits
from multi_lcb.model.verdicts import RIGHT, Grading, Mark, TestResult, Verdict
from multi_lcb.records import JsonObject

_HOST = Path(__file__).with_name("script_host.py")
_MEMORY_MB = 4096


@dataclass(frozen=True)
class _Event:
    """What the script's host sends: an input to run the program on, or how the script ended."""

    event: Literal["run", "passed", "failed", "broken"]
    text: str
    printed: str = ""


@dataclass(frozen=True)
class Script:
    source: str
    toolchain: Toolchain
    seconds: float

    def grade(
        self,
        pool: ContainerPool,
        runner: Runner,
        executable: Executable,
        limits: Limits,
        scores: Sequence[Score],
        *,
        keep_output: bool,
    ) -> Grading:
        """Each run of the program counts as one test."""
        runs: list[Execution] = []
        outputs: list[str | None] = []

        def run(given: bytes, seconds_left: float) -> Execution:
            execution = runner.run(executable, given, replace(limits, cpu_seconds=seconds_left))
            outputs.append(execution.stdout.decode(errors="replace") if keep_output else None)
            return execution

        with pool.lease(self.toolchain, _MEMORY_MB) as container:
            conclusion, printed = self._converse(container.run, run, runs)
        if not runs:
            return Grading((), conclusion, printed)
        # The script went on after every run but the last, so its conclusion is that one's mark.
        marks = [*[RIGHT] * (len(runs) - 1), conclusion]
        tests = [
            TestResult(
                index,
                each.cpu_seconds,
                each.memory_mb,
                {score.name: mark for score in scores},
                output=outputs[index],
            )
            for index, (each, mark) in enumerate(zip(runs, marks, strict=True))
        ]
        return Grading(tuple(tests), script_output=printed)

    def _converse(
        self,
        ask_script: Callable[[Command], Execution],
        run: Callable[[bytes, float], Execution],
        runs: list[Execution],
    ) -> tuple[Mark, str]:
        """Adds to `runs`. Returns the conclusion, and what the script printed."""
        script_seconds = program_seconds = 0.0
        message: JsonObject = {"suite": self.source}
        while script_seconds + program_seconds <= self.seconds:
            step = ask_script(self._command(message))
            script_seconds += step.cpu_seconds + step.idle_seconds
            event = _event(step)
            if event.event != "run":
                return _conclusion(event, runs), event.printed
            if (left := self.seconds - script_seconds - program_seconds) <= 0:
                break
            execution = run(event.text.encode(errors="replace"), left)
            runs.append(replace(execution, stdout=b""))
            program_seconds += execution.cpu_seconds + execution.idle_seconds
            in_time = script_seconds + program_seconds <= self.seconds
            # A script may expect a crash, but not a limit.
            if in_time and execution.error and not _crashed(execution):
                return execution.error, ""
            message = {"stdout": execution.stdout.decode(errors="replace"), "exit_code": execution.status}
        if script_seconds > program_seconds:
            return _broken(f"it used most of its {self.seconds:g} s itself"), ""
        return Mark(Verdict.TIME_LIMIT, f"the suite took more than {self.seconds:g} s"), ""

    def _command(self, message: JsonObject) -> Command:
        return Command(
            arguments=["python", "-c", _HOST.read_text()],
            environment=self.toolchain.environment(_MEMORY_MB),
            cpu_seconds=self.seconds,
            idle_seconds=self.seconds,
            memory_mb=_MEMORY_MB,
            output_bytes=256 << 20,
            stack_mb=64,
            stdin=json.dumps(message).encode(),
            resident_line="step",
        )


def _crashed(execution: Execution) -> bool:
    error = execution.error
    return execution.stop == "exit" and error is not None and error.verdict is Verdict.RUNTIME_ERROR


def _event(step: Execution) -> _Event:
    if step.stop not in ("exit", "resident_lost"):
        return _Event("broken", f"{step.stop} limit")
    try:
        return records.parse(_Event, json.loads(step.stdout) if step.succeeded else None)
    except ValueError:
        return _Event("broken", "it ended its own process")


def _conclusion(event: _Event, runs: list[Execution]) -> Mark:
    if event.event == "broken" or not runs:
        return _broken(event.text)
    if event.event == "passed":
        return RIGHT
    if crash := runs[-1].error:
        return Mark(Verdict.RUNTIME_ERROR, f"{crash.detail}\n{event.text}")
    return Mark(Verdict.WRONG_ANSWER, event.text)


def _broken(cause: str) -> Mark:
    return Mark(Verdict.HARNESS_ERROR, f"the suite is broken: {cause}")
