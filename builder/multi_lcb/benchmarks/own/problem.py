"""Turns a row that brings its tests into a task."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from multi_lcb.benchmarks.own.calls import read_calls
from multi_lcb.benchmarks.own.contest_limits import contest_limits
from multi_lcb.benchmarks.own.jury import read_checker, read_interactor
from multi_lcb.benchmarks.own.rows import (
    GivenLimits,
    GivenTest,
    Testing,
    read_testing,
    rules_of,
)
from multi_lcb.benchmarks.own.shapes import find_tests
from multi_lcb.model.calls import Function
from multi_lcb.model.graders import FLOAT_TOLERANCE, Asset, Checker, Grader, InteractiveGrader, TestsGrader
from multi_lcb.model.limits import STANDARD_LIMITS, Limits
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Example, Test, digest_tests
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_json

_PLATFORM = "own"
_DECIMAL = re.compile(r"\d\.\d|\d[eE]-\d")


@dataclass(frozen=True, kw_only=True)
class OwnTask(Task):
    """The task of a row that brings its tests. No dataset stores it."""

    function: Function | None = None
    """Set where the program is only a function. The tests then hold a line of JSON for each value."""
    training_imports: bool = False
    """A whole program gets the imports that the judges of APPS and TACO give it."""
    given_limits: Limits = field(default_factory=Limits)
    """Those of `limits` that the row gave, even where they have the standard value."""

    @property
    def has_exact_time_limit(self) -> bool:
        return not self.own_limits and self.given_limits.cpu_seconds is not None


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
    found = find_tests(row, where)
    rules = rules_of(row, found, where)
    testing, function = read_testing(found, rules, where), None
    if testing.function:
        function, texts = read_calls(testing.function, testing.tests, where)
    else:
        texts = [_texts(test, f"{where}: tests.{index}") for index, test in enumerate(testing.tests)]
    tests = [
        Test(index, given, answer, group="public" if test.public else "hidden")
        for index, (test, (given, answer)) in enumerate(zip(testing.tests, texts, strict=True))
    ]
    # Public tests run first, so that feedback does not depend on a hidden one.
    tests.sort(key=lambda test: not test.public)
    of_contest = contest_limits(rules, where)
    limits = _limits(testing.limits or GivenLimits(), of_contest, where)
    grader, assets = _grader(testing, found.decimals, tests, where)
    task = OwnTask(
        question_id="",
        platform=_PLATFORM,
        function=function,
        training_imports=found.training_imports,
        public_tests=tuple(Example(test.input, test.output) for test in tests if test.public),
        test_count=len(tests),
        tests_sha256=digest_tests(tests),
        grader=grader,
        assets=assets,
        limits=STANDARD_LIMITS.overridden_by(limits),
        given_limits=limits,
        own_limits=bool(of_contest) and not testing.limits,
    )
    return Problem(task, tuple(tests)).named(_id_of(task))


def called_function(task: Task) -> Function | None:
    """Set where the program is only a function: its author was never told of the wire format."""
    return task.function if isinstance(task, OwnTask) else None


def is_digest_id(question_id: str) -> bool:
    """Whether it is the id of a row that gave none."""
    return bool(re.fullmatch(r"tests-[0-9a-f]{16}", question_id))


def _id_of(task: OwnTask) -> str:
    """Digest how the task is tested. Unused rules are left out, so that a new rule moves no id."""
    rules = {
        name: value for name, value in vars(task.grader.checker).items() if value != vars(Checker())[name]
    }
    limits = task.given_limits.given
    program = task.checker_program and task.checker_program.sha256
    function = task.function and task.function.name
    tested: list[object] = [task.tests_sha256, rules, program, function, limits]
    tested += [task.own_limits, task.training_imports]
    if task.interactive or task.grader.checker.files or task.grader.checker.groups:
        rules["groups"] = list(map(vars, task.grader.checker.groups))
        tested += [repr(task.grader.interactor), [asset.sha256 for asset in task.assets]]
    return f"tests-{sha256_json(tested)[:16]}"


def _grader(
    testing: Testing, of_its_set: Checker | None, tests: Sequence[Test], where: str
) -> tuple[Grader, tuple[Asset, ...]]:
    """Return the row's grader, and the assets that it names."""
    checker, assets = read_checker(testing.checker, len(tests), where) if testing.checker else (None, ())
    if testing.interactor:
        interactor, its_assets = read_interactor(testing.interactor, len(tests), where)
        return InteractiveGrader(interactor, checker or Checker()), assets + its_assets
    return TestsGrader(checker or _checker(testing, of_its_set, tests)), assets


def _checker(testing: Testing, of_its_set: Checker | None, tests: Sequence[Test]) -> Checker:
    """The row's own rules. Where it gives no tolerance, floats and a training set's decimals get one."""
    if testing.exact:
        return Checker(exact=True)
    checker = Checker(tolerance=testing.tolerance, absolute=testing.absolute)
    if testing.tolerance is None and testing.function:
        checker = Checker(tolerance=FLOAT_TOLERANCE)
    elif testing.tolerance is None and of_its_set and any(_DECIMAL.search(test.output) for test in tests):
        checker = of_its_set
    return replace(checker, ignore_case=testing.ignore_case, any_order=testing.any_order)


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


def _limits(given: GivenLimits, of_contest: Mapping[str, float], where: str) -> Limits:
    own = {name: value for name, value in vars(given).items() if value is not None}
    try:
        return Limits(**{**of_contest, **own})
    except InputError as error:
        raise InputError(f"{where}: limits: {error}") from None
