"""A task whose tests are still in memory, and the steps that keep its counts true to them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.benchmarks.review import Notes
from multi_lcb.model.graders import Checker, Header, InteractiveGrader, TestsGrader
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Example, Test, digest_tests
from multi_lcb.support.errors import InputError

ERRATUM_KEYS = ("gradable", "exclude", "interactor")
"""The keys that `with_erratum` applies."""


@dataclass(frozen=True)
class TaskWithTests:
    """A task, with all that is to be stored for it. Its `tests_file` is still empty."""

    task: Task
    tests: list[Test] = field(default_factory=list)
    headers: dict[Header, bytes] = field(default_factory=dict)
    """The files that its checker program and its interactor include."""
    set_aside: str | None = None
    review: list[str] = field(default_factory=list)

    @property
    def notes(self) -> Notes:
        return Notes(set_aside=self.set_aside, review=self.review)


@dataclass(frozen=True, eq=False)
class HeldTests:
    """The source of one task's tests and headers, for judging before they are stored."""

    found: TaskWithTests

    def tests(self, task: Task) -> list[Test]:
        return list(self.found.tests)

    def header(self, header: Header) -> bytes:
        return self.found.headers[header]


def with_erratum(found: TaskWithTests, erratum: Erratum) -> TaskWithTests:
    """Apply an erratum's exclusions and interactor, and withdraw the task if it says `gradable: false`."""
    excluded = {exclusion.index: exclusion.reason for exclusion in erratum.exclude}
    tests = [replace(test, excluded=excluded.get(test.index, test.excluded)) for test in found.tests]
    idle = [
        f"its erratum excludes test {index}, but it has only {len(tests)} tests, counted from 0"
        for index in excluded
        if index >= len(tests)
    ]
    task = ungradable(found.task, erratum.reason if erratum.gradable is False else None)
    task, headers = with_tests(task, tests), found.headers
    if tests and (erratum.interactor_program or (task.interactive and erratum.program)):
        task = with_interactor(replace(task, corrections=(*task.corrections, erratum.reason or "")), erratum)
        offered = headers | erratum.header_contents
        headers = {header: offered[header] for header in task.headers}
    return replace(found, task=task, tests=tests, headers=headers, review=[*idle, *found.review])


def with_interactor(task: Task, erratum: Erratum) -> Task:
    """Give a task the erratum's interactor, and an interactive task the erratum's checker program.

    A checker that was written to read a program's output does not stay beside a new interactor.
    """
    loaded = erratum.interactor_program
    interactor = loaded.as_interactor() if loaded else task.grader.interactor
    if interactor is None:
        return task
    checker = task.grader.checker if task.interactive else Checker()
    if erratum.program:
        checker = erratum.program.added_to(Checker())
    if interactor.convention == "kattis":
        if erratum.program:
            raise InputError(f"errata: {task.question_id}: checker: its kattis interactor alone decides")
        checker = Checker()
    assets = {asset.name: asset for asset in (*task.assets, *(each.program for each in erratum.programs))}
    names = filter(None, (checker.program, *checker.files, interactor.program, *interactor.files))
    return replace(
        task, grader=InteractiveGrader(interactor, checker), assets=tuple(map(assets.__getitem__, names))
    )


def ungradable(task: Task, reason: str | None) -> Task:
    """Leave a task out of `corrected` if there is a reason. A task that is already out keeps its reason."""
    if reason and task.gradable:
        return replace(task, gradable=False, ungradable_reason=reason)
    return task


def with_tests(task: Task, tests: Sequence[Test]) -> Task:
    """Give a task the examples, counts and digest of these tests."""
    excluded = [test for test in tests if test.excluded]
    if len(excluded) == len(tests) and not task.script:
        task = ungradable(task, "It has no valid test.")
    return replace(
        task,
        public_tests=tuple(Example(test.input, test.output, test.excluded) for test in tests if test.public),
        corrections=tuple(f"Test {test.index} is excluded: {test.excluded}" for test in excluded),
        test_count=len(tests),
        excluded_count=len(excluded),
        tests_sha256=digest_tests(tests),
    )


def without_tests(task: Task, reason: str) -> TaskWithTests:
    """Keep a task that cannot be graded. Models are still given its prompt."""
    bare = replace(task, grader=TestsGrader(), assets=())
    return TaskWithTests(with_tests(ungradable(bare, reason), []))


def set_aside(task: Task, reason: str) -> TaskWithTests:
    """Keep only the row of a task that cannot be converted. It gets no prompt."""
    return replace(without_tests(task, reason), set_aside=reason)
