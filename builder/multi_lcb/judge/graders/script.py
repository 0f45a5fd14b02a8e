"""Judges a program by a scripted suite: Python that defines `test_cases(runner)`.

The suite is untrusted too. It runs in a container of its own, and reaches the program only through here.
"""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from multi_lcb.judge.sandbox.container import Command, Container, Outcome
from multi_lcb.judge.sandbox.runner import Execution, Fault, Program
from multi_lcb.judge.worker import Session
from multi_lcb.model.verdicts import Judgement, Verdict

SUITE_LANGUAGE = "python"
SUITE_SECONDS = 15.0
"""For the suite and all its runs of the program together: CPU time and sleep, but not waiting for a core."""

_HOST = Path(__file__).with_name("script_host.py")
_SUITE_MEMORY_MB = 4096


@dataclass(frozen=True)
class SuiteResult:
    judgement: Judgement
    exit_code: int
    timeout: bool
    stdout: str
    stderr: str


@dataclass(frozen=True, eq=False)
class SuiteJob:
    suite: str
    language: str
    source: str
    seconds: float = SUITE_SECONDS

    def run(self, session: Session) -> SuiteResult:
        key = ["suite", self.suite, self.source, self.seconds, session.descriptions[SUITE_LANGUAGE]["sha256"]]
        row = session.cached(self.language, key, lambda: asdict(self._judge(session)))
        return replace(SuiteResult(**row), judgement=Judgement.from_row(row["judgement"]))

    def failed(self, cause: str) -> SuiteResult:
        return _result(Fault(Verdict.HARNESS_ERROR, cause), [])

    def _judge(self, session: Session) -> SuiteResult:
        program = session.programs.compile(
            session.toolchains[self.language], self.source, session.settings.limits
        )
        if isinstance(program, Fault):
            return _result(program, [])
        with session.pool.lease(session.toolchains[SUITE_LANGUAGE], _SUITE_MEMORY_MB) as container:
            return self._converse(session, container, program)

    def _converse(self, session: Session, container: Container, program: Program) -> SuiteResult:
        runs: list[Execution] = []
        suite_seconds = program_seconds = 0.0
        message: dict[str, Any] = {"suite": self.suite}
        while True:
            outcome = container.run(_step(session, message, self.seconds))
            suite_seconds += outcome.cpu_seconds + outcome.idle_seconds
            event = _event(outcome)
            if event["event"] != "run":
                return _result(_conclusion(event, runs), runs, event.get("printed", ""))
            if (left := self.seconds - suite_seconds - program_seconds) <= 0:
                break
            limits = replace(session.settings.limits, cpu_seconds=left)
            run = session.programs.run(program, event["text"].encode(errors="replace"), limits)
            runs.append(replace(run, outcome=replace(run.outcome, stdout=b"")))
            program_seconds += run.outcome.cpu_seconds + run.outcome.idle_seconds
            if suite_seconds + program_seconds > self.seconds:
                break
            # A suite may expect a crash, but not a limit.
            if run.fault and (run.fault.verdict != Verdict.RUNTIME_ERROR or run.outcome.stop != "exit"):
                return _result(run.fault, runs)
            message = {"stdout": run.outcome.stdout.decode(errors="replace"), "exit_code": run.outcome.status}
        if suite_seconds > program_seconds:
            return _result(_broken(f"it used most of its {self.seconds:g} s itself"), runs)
        return _result(Fault(Verdict.TIME_LIMIT, f"the suite took more than {self.seconds:g} s"), runs)


def _step(session: Session, message: dict[str, Any], seconds: float) -> Command:
    return Command(
        arguments=["python", "-c", _HOST.read_text()],
        environment=session.toolchains[SUITE_LANGUAGE].environment(_SUITE_MEMORY_MB),
        cpu_seconds=seconds,
        idle_seconds=seconds,
        memory_mb=_SUITE_MEMORY_MB,
        output_bytes=256 << 20,
        stack_mb=64,
        stdin=json.dumps(message).encode(),
        resident_line="step",
    )


def _event(outcome: Outcome) -> dict[str, str]:
    try:
        event = json.loads(outcome.stdout)
        if outcome.succeeded and {"event", "text"} <= set(event):
            return {name: str(value) for name, value in event.items()}
    except (ValueError, TypeError, AttributeError):
        pass
    cause = (
        "it ended its own process" if outcome.stop in ("exit", "resident_lost") else f"{outcome.stop} limit"
    )
    return {"event": "broken", "text": cause}


def _conclusion(event: dict[str, str], runs: list[Execution]) -> Fault:
    if event["event"] == "passed":
        return Fault(Verdict.ACCEPTED, "")
    if event["event"] != "failed":
        return _broken(event["text"])
    if runs and (crash := runs[-1].fault):
        return Fault(Verdict.RUNTIME_ERROR, f"{crash.detail}\n{event['text']}")
    return Fault(Verdict.WRONG_ANSWER, event["text"])


def _broken(cause: str) -> Fault:
    return Fault(Verdict.HARNESS_ERROR, f"the suite is broken: {cause}")


def _result(fault: Fault, runs: list[Execution], printed: str = "") -> SuiteResult:
    passed = fault.verdict == Verdict.ACCEPTED
    judgement = Judgement(
        fault.verdict,
        passed=passed,
        passed_paper=passed,
        detail=fault.detail,
        tests_run=len(runs),
        tests_passed=len(runs) if passed else max(len(runs) - 1, 0),
        cpu_seconds=round(max((run.outcome.cpu_seconds for run in runs), default=0), 3),
        peak_memory_mb=round(max((run.outcome.memory_mb for run in runs), default=0), 1),
    )
    return SuiteResult(judgement, int(not passed), fault.verdict == Verdict.TIME_LIMIT, printed, fault.detail)
