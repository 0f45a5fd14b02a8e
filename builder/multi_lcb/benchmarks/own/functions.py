"""Turns the tests of a function into STDIN/STDOUT tests, which can be asked in every language."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from multi_lcb.benchmarks.unstored import TaskWithTests
from multi_lcb.model import wire
from multi_lcb.model.calls import Function
from multi_lcb.model.graders import FLOAT_TOLERANCE, TestsGrader
from multi_lcb.model.signature import ConversionError, Field, Signature
from multi_lcb.model.tests import Test
from multi_lcb.support.json_text import parse_json

_BRACKETS = re.compile(r"\[[^\[\]]*\]|\([^()]*\)")
_NAME = re.compile(r"\s*([A-Za-z_]\w*)")


def as_stdin_task(found: TaskWithTests, function: Function) -> TaskWithTests:
    """Convert a function's tests. If they cannot be, they stay as they are and `set_aside` says why."""
    task, checker = found.task, found.task.grader.checker
    try:
        if function.signature is None:
            raise ConversionError(f"its tests have no one signature: {function.why_untyped}")
        if checker.program:
            raise ConversionError("its checker reads JSON")
        signature = _with_names(function.signature, f"{task.starter_code}\n{task.question_content}")
        tests = [_converted(test, signature) for test in found.tests]
    except ConversionError as error:
        return replace(found, set_aside=f"It cannot be converted to STDIN/STDOUT, since {error}")
    if checker.tolerance == FLOAT_TOLERANCE and not checker.absolute:
        # That is every function's default. A float gets it back unless the statement names another.
        checker = replace(checker, tolerance=None)
    return replace(found, task=replace(task, signature=signature, grader=TestsGrader(checker)), tests=tests)


def as_call(test: Test, signature: Signature) -> tuple[str, str]:
    """Return a converted test's arguments and result, with a line of JSON for each value."""
    return wire.as_json(signature.arguments, test.input), wire.as_json([signature.result], test.output)


def _converted(test: Test, signature: Signature) -> Test:
    arguments = [parse_json(line) for line in test.input.split("\n") if line]
    try:
        given = _written(signature.arguments, arguments)
        answer = _written([signature.result], [parse_json(test.output)])
    except ConversionError as error:
        raise ConversionError(f"in test {test.index}, {error}") from None
    return replace(test, input=given, output=answer)


def _written(fields: Sequence[Field], given: list[Any]) -> str:
    text = wire.encode(fields, given)
    if wire.decode(fields, text) != given:
        raise ConversionError("a value does not read back as it was written")
    return text


def _with_names(signature: Signature, text: str) -> Signature:
    """Name the arguments as a Python `def` of the function in the text does, if there is one."""
    declared = re.search(rf"\bdef {signature.function}\((.{{0,500}}?)\)\s*(?:->|:)", text, re.DOTALL)
    listed = declared[1] if declared else ""
    while _BRACKETS.search(listed):  # a type or a default may hold commas
        listed = _BRACKETS.sub("", listed)
    names = [found[1] for found in map(_NAME.match, listed.split(",")) if found and found[1] != "self"]
    if len(names) < len(signature.arguments):
        return signature
    arguments = (replace(field, name=name) for field, name in zip(signature.arguments, names, strict=False))
    return replace(signature, arguments=tuple(arguments))
