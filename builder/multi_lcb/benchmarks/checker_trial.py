"""Tries a task's checker on stored answers and on junk, or its interactor on programs that print junk."""

import re
import string
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import TYPE_CHECKING, Any

from multi_lcb.judge.checkers import BuiltIn
from multi_lcb.judge.graders.checker_program import checker_of
from multi_lcb.judge.graders.interactive import Interaction
from multi_lcb.judge.graders.jury import JuryCompileError
from multi_lcb.judge.jobs import Program
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import Mark, Verdict

if TYPE_CHECKING:
    from multi_lcb.judge.worker import Worker

Ask = Callable[[Test, bytes], Mark]

EMPTY, GARBAGE = "an empty output", "garbage"
CHANGED = (
    "a slightly changed answer",
    "an answer with far larger numbers",
    "an answer with negative numbers",
)

_GARBAGE = "?! this-is/no#answer ~\n"
_TOKENS_CHANGED = 1000
# Junk is tried on so many tests, and on more only while every one accepts it.
_TESTS_FOR_JUNK = 3
# A checker that hangs would take its whole time limit on each test.
_FAILURES_TO_GIVE_UP = 3
_NOT_TRIED = Mark(Verdict.HARNESS_ERROR, "the checker was not run, since it failed on all the first tests")
_NUMBER = re.compile(r"-?(\d+)(\.\d*)?", re.ASCII)
_OPPOSITES = {"yes": "NO", "no": "YES"}
_NEXT = str.maketrans(
    string.digits + string.ascii_lowercase + string.ascii_uppercase,
    "".join(each[1:] + each[0] for each in (string.digits, string.ascii_lowercase, string.ascii_uppercase)),
)


@dataclass(frozen=True)
class CheckerTrial:
    """Tests are named by their index."""

    rejected: dict[int, Mark] = field(default_factory=dict)
    """The stored answers that did not pass."""
    contradicting: list[list[int]] = field(default_factory=list)
    """Each is the tests of one input, of which one does not accept another's answer."""
    junk: dict[str, dict[int, Mark]] = field(default_factory=dict)
    """By its kind, on the tests that are left."""
    compile_error: str | None = None
    error: str | None = None
    """Why the harness could not try it."""

    @property
    def verdicts(self) -> set[Verdict]:
        """Failing on junk is a finding like any other: many checkers do, on one that beats their answer."""
        marks = self.rejected.values()
        failed = self.compile_error or self.error or not all(mark.verdict.scored for mark in marks)
        return {Verdict.HARNESS_ERROR if failed else Verdict.ACCEPTED}


@dataclass(frozen=True, eq=False)
class CheckerJob:
    task: Task
    tests: TestSource

    result_type = CheckerTrial

    @property
    def program(self) -> Program:
        interactor = self.task.grader.interactor
        tried = self.task.asset(interactor.program) if interactor else self.task.checker_program
        assert tried is not None
        return Program(tried.language, tried.source)

    @property
    def built_ins(self) -> list[BuiltIn[Any]]:
        return []

    @property
    def rules(self) -> tuple[object, ...]:
        return (self.task.grader, [asset.sha256 for asset in self.task.assets], self.task.tests_sha256)

    def failed(self, cause: str) -> CheckerTrial:
        return CheckerTrial(error=cause)

    def run(self, worker: "Worker") -> CheckerTrial:
        try:
            if self.task.interactive:
                interaction = Interaction.of(self.task, self.tests, worker)
                return _try_interactor(interaction.mark_of_output, self.tests.tests(self.task))
            checker = checker_of(self.task, self.tests, worker)
        except JuryCompileError as error:
            return CheckerTrial(compile_error=str(error))
        assert checker is not None
        # Not through the worker, which would keep them in memory.
        return try_checker(checker, self.tests.tests(self.task))


def try_checker(ask: Ask, tests: Sequence[Test]) -> CheckerTrial:
    marks = _try_stored_answers(ask, [test for test in tests if not test.excluded])
    sound = [test for test in tests if test.index in marks and marks[test.index].accepted]
    contradicting = list(_contradicting(ask, sound))
    in_doubt = {index for group in contradicting for index in group}
    left = [test for test in sound if test.index not in in_doubt]
    return CheckerTrial(
        rejected={index: mark for index, mark in marks.items() if not mark.accepted},
        contradicting=contradicting,
        junk={kind: _try_junk(ask, left, kind) for kind in (EMPTY, GARBAGE, *CHANGED)},
    )


def _try_stored_answers(ask: Ask, tests: Sequence[Test]) -> dict[int, Mark]:
    first, rest = tests[:_FAILURES_TO_GIVE_UP], tests[_FAILURES_TO_GIVE_UP:]
    marks = {test.index: ask(test, test.output.encode()) for test in first}
    works = any(mark.verdict.scored for mark in marks.values())
    return marks | {test.index: ask(test, test.output.encode()) if works else _NOT_TRIED for test in rest}


def _try_interactor(ask: Ask, tests: Sequence[Test]) -> CheckerTrial:
    """Try junk alone: the stored answers of an interactive task are not outputs."""
    valid = [test for test in tests if not test.excluded]
    junk = {kind: _ask_of_junk(ask, ((test, _junk(kind, "")) for test in valid)) for kind in (EMPTY, GARBAGE)}
    return CheckerTrial(junk=junk)


def _contradicting(ask: Ask, tests: Sequence[Test]) -> Iterator[list[int]]:
    by_input: defaultdict[str, list[Test]] = defaultdict(list)
    for test in tests:
        by_input[test.input.rstrip()].append(test)
    for twins in by_input.values():
        with_own_answer = {test.output: test for test in twins}.values()
        if not all(
            ask(one, other.output.encode()).accepted for one, other in permutations(with_own_answer, 2)
        ):
            yield [test.index for test in twins]


def _try_junk(ask: Ask, tests: Sequence[Test], kind: str) -> dict[int, Mark]:
    outputs = ((test, _junk(kind, test.output)) for test in tests)
    return _ask_of_junk(ask, ((test, junk) for test, junk in outputs if junk.strip() != test.output.strip()))


def _ask_of_junk(ask: Ask, outputs: Iterable[tuple[Test, str]]) -> dict[int, Mark]:
    marks: dict[int, Mark] = {}
    for test, junk in outputs:
        if len(marks) >= _TESTS_FOR_JUNK and not all(mark.accepted for mark in marks.values()):
            break
        marks[test.index] = ask(test, junk.encode())
    return marks


def _junk(kind: str, answer: str) -> str:
    if kind not in CHANGED:
        return "" if kind == EMPTY else _GARBAGE
    return re.sub(r"\S+", lambda token: _changed(token[0], kind), answer, count=_TOKENS_CHANGED)


def _changed(token: str, kind: str) -> str:
    """Change a token's value and keep its form, so that only a checker that reads the value can tell."""
    if not (number := _NUMBER.fullmatch(token)):
        return _OPPOSITES.get(token.lower(), token[:-1] + token[-1].translate(_NEXT))
    whole, fraction = number[1], number[2] or ""
    slightly = token[: number.start(1)] + whole[:-1] + whole[-1].translate(_NEXT)
    return dict(zip(CHANGED, (slightly, f"97{whole}", f"-97{whole}"), strict=True))[kind] + fraction
