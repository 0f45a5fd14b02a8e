"""Shows that a language can read and write back every value of a converted task's tests.

A runtime's echo program is told the signature on its input, so one build serves every task:

    <fields> <tests>
    <scalar> <counted levels> <1 if the innermost list is one line, else 0>     a line for each field
    each test's arguments and result, in the wire format

It parses each value into the language's own type, and prints the tests again.
"""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from multi_lcb.benchmarks.lcb import wire
from multi_lcb.errors import HarnessError
from multi_lcb.judge.sandbox.runner import Fault, Program
from multi_lcb.judge.settings import Limits
from multi_lcb.judge.worker import Session, TestSource
from multi_lcb.model.signature import ConversionError, Field
from multi_lcb.model.task import Task, TestCase

_BATCH_BYTES = 32 << 20
# Echoing many tests at once says nothing of speed, so the limits are wide.
_LIMITS = Limits(cpu_seconds=120, output_mb=512)
_EXACT_IN_A_DOUBLE = 1 << 53


@dataclass(frozen=True)
class EchoResult:
    tests_run: int = 0
    problem: str | None = None
    """The first test that did not come back, and why."""
    harness_error: str | None = None


@dataclass(frozen=True, eq=False)
class EchoJob:
    tests: TestSource
    task: Task
    fields: tuple[Field, ...]
    language: str

    def run(self, session: Session) -> EchoResult:
        source = session.runtimes.get(self.language).program("echo") or ""
        key = ["echo", source, self.task.tests_sha256, _header(self.fields, 0)]
        return EchoResult(**session.cached(self.language, key, lambda: vars(self._echo(session, source))))

    def failed(self, cause: str) -> EchoResult:
        return EchoResult(harness_error=cause)

    def _echo(self, session: Session, source: str) -> EchoResult:
        program = _compile(session, self.language, source)
        tests = [test for test in session.tests(self.tests, self.task) if not test.excluded]
        for batch in _batches(tests):
            if self._problem(session, program, batch) is None:
                continue
            for test in batch:
                if problem := self._problem(session, program, [test]):
                    cause = _widest_integer(self.fields, test) or problem
                    return EchoResult(tests.index(test) + 1, f"test {test.index}: {cause}")
        return EchoResult(len(tests))

    def _problem(self, session: Session, program: Program, tests: Sequence[TestCase]) -> str | None:
        sent = "".join(test.input + test.output for test in tests)
        execution = session.programs.run(program, (_header(self.fields, len(tests)) + sent).encode(), _LIMITS)
        if execution.fault:
            return execution.fault.detail[:300]
        echoed = execution.outcome.stdout.decode(errors="replace")
        if echoed == sent:
            return None
        # Languages spell a float in different ways; it must read back as the same number.
        fields = self.fields * len(tests)
        with contextlib.suppress(ConversionError):
            echoed = wire.encode(fields, wire.decode(fields, echoed))
        return None if echoed == sent else _first_difference(sent, echoed)


@lru_cache(maxsize=64)
def _compile(session: Session, language: str, source: str) -> Program:
    program = session.programs.compile(session.toolchains[language], source, _LIMITS)
    if isinstance(program, Fault):
        raise HarnessError(f"the echo program of {language} does not compile: {program.detail}")
    return program


def _header(fields: Sequence[Field], tests: int) -> str:
    lines = [f"{field.scalar} {field.counted_levels} {field.inline:d}\n" for field in fields]
    return f"{len(fields)} {tests}\n" + "".join(lines)


def _batches(tests: Sequence[TestCase]) -> Iterator[list[TestCase]]:
    batch: list[TestCase] = []
    size = 0
    for test in tests:
        batch.append(test)
        size += len(test.input) + len(test.output)
        if size >= _BATCH_BYTES or test is tests[-1]:
            yield batch
            batch, size = [], 0


def _widest_integer(fields: Sequence[Field], test: TestCase) -> str | None:
    """Names the usual cause more plainly than a language's own error does."""
    for field, value in zip(fields, wire.decode(fields, test.input + test.output), strict=True):
        if field.scalar == "int":
            widest = max(map(int, wire.encode([field], [value]).split()), key=abs, default=0)
            if abs(widest) > _EXACT_IN_A_DOUBLE:
                return (
                    f"{field.name} holds the {widest.bit_length()}-bit integer {widest}, which does not fit"
                )
    return None


def _first_difference(sent: str, echoed: str) -> str:
    for ours, theirs in zip(sent.split(), echoed.split(), strict=False):
        if ours != theirs:
            return f"{ours[:60]!r} came back as {theirs[:60]!r}"
    return "the white space or the number of values changed"
