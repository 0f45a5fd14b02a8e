"""Turns a row that brings its tests into a task."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from multi_lcb.benchmarks.own.calls import convert_calls
from multi_lcb.benchmarks.own.rows import GivenLimits, GivenTest, read_testing
from multi_lcb.errors import InputError
from multi_lcb.files import sha256_text
from multi_lcb.model.graders import FLOAT_TOLERANCE, Checker, TestsGrader
from multi_lcb.model.limits import Limits
from multi_lcb.model.signature import Signature
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Example, Test, digest_tests

_PLATFORM = "own"


@dataclass(frozen=True)
class Problem:
    """A task that is its own `TestSource`."""

    task: Task
    held: tuple[Test, ...] = field(compare=False, repr=False)
    """The task has their digest."""

    def tests(self, task: Task) -> list[Test]:
        return list(self.held)

    def named(self, question_id: str) -> "Problem":
        return replace(self, task=replace(self.task, question_id=question_id))


def read_problem(row: Mapping[str, object], where: str) -> Problem:
    """Its id is a digest, so rows that are tested alike are samples of one task."""
    testing, signature = read_testing(row, where), None
    if testing.function:
        signature, texts = convert_calls(testing.function, testing.tests, where)
    else:
        texts = [_texts(test, f"{where}: tests.{index}") for index, test in enumerate(testing.tests)]
    tests = [
        Test(index, given, answer, group="public" if test.public else "hidden")
        for index, (test, (given, answer)) in enumerate(zip(testing.tests, texts, strict=True))
    ]
    # Public tests run first, so that feedback does not depend on a hidden one.
    tests.sort(key=lambda test: not test.public)
    tolerance = testing.tolerance
    if tolerance is None and signature and signature.result.scalar == "float":
        tolerance = FLOAT_TOLERANCE
    grader = TestsGrader(Checker(tolerance=tolerance, ignore_case=testing.ignore_case))
    limits, digest = _limits(testing.limits or GivenLimits(), where), digest_tests(tests)
    task = Task(
        question_id="tests-" + sha256_text(repr((digest, grader, signature, limits)))[:16],
        platform=_PLATFORM,
        signature=signature,
        public_tests=tuple(Example(test.input, test.output) for test in tests if test.public),
        test_count=len(tests),
        tests_sha256=digest,
        grader=grader,
        limits=limits,
    )
    return Problem(task, tuple(tests))


def called_function(task: Task) -> Signature | None:
    """Set where the program is only a function: its author was never told of the wire format."""
    return task.signature if task.platform == _PLATFORM else None


def _texts(test: GivenTest, place: str) -> tuple[str, str]:
    for key, text in (("input", test.input), ("output", test.output)):
        if not isinstance(text, str):
            raise InputError(f"{place}.{key}: {repr(text)[:60]} is not text, and the row names no `function`")
        try:
            text.encode()
        except UnicodeEncodeError:
            raise InputError(f"{place}.{key}: it holds half of a surrogate pair") from None
    # Most languages would read the carriage return as a part of the line.
    return test.input.replace("\r\n", "\n"), test.output.replace("\r\n", "\n")


def _limits(given: GivenLimits, where: str) -> Limits:
    try:
        return Limits(**{name: value for name, value in vars(given).items() if value is not None})
    except InputError as error:
        raise InputError(f"{where}: limits: {error}") from None
