"""Holds a row's hidden tests to the constraints that its statement gives."""

from collections.abc import Callable
from dataclasses import replace

from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.benchmarks.lcb.stdin_input import read_with_erratum
from multi_lcb.benchmarks.lcb.validators import holding_to
from multi_lcb.benchmarks.unstored import TaskWithTests
from multi_lcb.model import wire
from multi_lcb.model.task import Task
from multi_lcb.validators import Input
from multi_lcb.validators.leetcode import read_constraints

_Objection = Callable[[str], str | None]
"""Says why an input is invalid, if it is."""


def without_invalid_inputs(found: TaskWithTests, erratum: Erratum) -> TaskWithTests:
    """Exclude each hidden test whose input breaks the statement, unless the erratum restores it.

    Only public tests can show that a statement was read rightly, so a task without any is left as it is.
    So is a package's task, which has input validators of its own.
    """
    task, samples = found.task, [test.input for test in found.tests if test.public]
    is_of_a_package = task.grader.checker.convention == "kattis"
    if found.set_aside or task.interactive or is_of_a_package or not samples:
        return found
    if (objection := _objection(task, samples)) is None:
        return found
    restored = {test.index for test in erratum.restore}
    hidden = [test for test in found.tests if not (test.public or test.index in restored)]
    reasons = {test.index: reason for test in hidden if (reason := objection(test.input))}
    notes = [f"test {index} is excluded: {reason}" for index, reason in reasons.items()]
    if len(reasons) > max(1, len(hidden) / 2):  # the statement is more likely at fault
        note = f"{len(reasons)} of its {len(hidden)} hidden tests break its statement, and are kept"
        return replace(found, review=[*found.review, f"{note}: {next(iter(reasons.values()))}"])
    tests = [replace(test, excluded=reasons.get(test.index, test.excluded)) for test in found.tests]
    return replace(found, tests=tests, review=[*found.review, *notes])


def _objection(task: Task, samples: list[str]) -> _Objection | None:
    if task.signature is None:
        reading = read_with_erratum(task.question_content, samples, None)
        return reading.objection if reading else None
    arguments = task.signature.arguments
    examples = [wire.decode(arguments, text) for text in samples]
    validate = holding_to(read_constraints(task.question_content, task.signature, examples, ()))
    return lambda text: validate(Input(text, wire.decode(arguments, text)))
