"""Decides whether an output is right. See docs/reference/checkers.md.

A comparison answers with a mark: `accepted`, `wrong_answer`, or `harness_error` where it could not tell.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Generic, TypeVar

from multi_lcb.judge.checkers import kattis_default, tokens
from multi_lcb.judge.checkers.difference import Places, first_difference, first_unmatched
from multi_lcb.judge.checkers.reader import Reader, RejectedError
from multi_lcb.judge.checkers.values import ValueRules
from multi_lcb.model.graders import Checker, rules_for
from multi_lcb.model.signature import Field
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import RIGHT, WRONG, Mark, Verdict

AnswerCheck = Callable[[Reader, Reader], None]
"""Reads the input and an answer, and rejects the one that is at fault. It never sees the stored answer."""

Function = TypeVar("Function", bound=Callable[..., object], covariant=True)


@dataclass(frozen=True)
class BuiltIn(Generic[Function]):
    """A benchmark's own code for comparing. It goes into a fingerprint under its name."""

    name: str
    function: Function = field(repr=False)


@dataclass(frozen=True)
class TaskComparison:
    """What a task's checker stands for. The stored answer always passes: a build excludes a wrong one."""

    checker: Checker
    result: Field | None = None
    """The returned value's field, if the task was converted."""
    built_in: BuiltIn[AnswerCheck] | None = None

    @property
    def for_values(self) -> ValueRules:
        """Return the rules that take its place where a function's result is compared."""
        return ValueRules(self.checker)

    def __call__(self, test: Test, output: bytes) -> Mark:
        stored = _encode(test.output)
        if output == stored or self._comparing(self.checker, test)(stored, output):
            return RIGHT
        return self._ask(self.built_in, test, output) if self.built_in else WRONG

    def difference(self, test: Test, output: bytes) -> Places:
        stored = _encode(test.output)
        if self.checker.any_order and (places := first_unmatched(stored, output)):
            return places
        same = self._comparing(replace(self.checker, any_order=False), test)
        return first_difference(stored, output, same)

    def objection(self, test: Test) -> str | None:
        """Say why a test's stored answer, or its input, is invalid. Only a built-in checker can tell."""
        if self.built_in is None:
            return None
        mark = self._ask(self.built_in, test, _encode(test.output))
        if mark.verdict is Verdict.WRONG_ANSWER:
            return f"the stored answer is wrong: {mark.detail}"
        return None if mark.accepted else mark.detail

    def _comparing(self, checker: Checker, test: Test) -> Callable[[bytes, bytes], bool]:
        """Return the function that compares a stored answer with an output under a checker's rules."""
        if checker.is_kattis_default:
            flags = kattis_default.read_flags(rules_for(checker.groups, test.index).flags)
            return partial(kattis_default.matches, flags)
        return partial(tokens.matches, checker, self.result)

    def _ask(self, built_in: BuiltIn[AnswerCheck], test: Test, output: bytes) -> Mark:
        given, answer = Reader(_encode(test.input)), Reader(output, ignore_case=self.checker.ignore_case)
        try:
            built_in.function(given, answer)
            answer.end()
        except RejectedError as error:
            if error.reader is given:
                return Mark(Verdict.HARNESS_ERROR, f"the input breaks the statement: {error}")
            return Mark(Verdict.WRONG_ANSWER, str(error))
        return RIGHT


@dataclass(frozen=True)
class FixedComparison:
    """One rule for all tasks, as a function of the stored answer and the output."""

    built_in: BuiltIn[Callable[[bytes, bytes], bool]]
    for_values: ValueRules
    """What it stands for where a function's result is compared."""

    def __call__(self, test: Test, output: bytes) -> Mark:
        stored = _encode(test.output)
        return RIGHT if output == stored or self.built_in.function(stored, output) else WRONG

    def difference(self, test: Test, output: bytes) -> Places:
        return first_difference(_encode(test.output), output, self.built_in.function)


Comparison = TaskComparison | FixedComparison


def _encode(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
