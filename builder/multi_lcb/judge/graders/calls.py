"""Gives a function the arguments of a stored test, and compares the value that it returns."""

import operator
from dataclasses import dataclass, replace

from multi_lcb.judge.checkers import FixedComparison, TaskComparison
from multi_lcb.judge.checkers.difference import Places, first_difference
from multi_lcb.judge.checkers.values import ValueRules, as_list
from multi_lcb.judge.graders.comparing import Comparing, as_given
from multi_lcb.judge.sandbox.container import Execution
from multi_lcb.model import wire
from multi_lcb.model.calls import Call, without_line_breaks
from multi_lcb.model.signature import ConversionError, Field, Signature
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import RIGHT, WRONG, Mark, Verdict
from multi_lcb.support.json_text import parse_json

NO_RESULT = Mark(Verdict.RUNTIME_ERROR, "the program ended before its function returned")


@dataclass(frozen=True)
class Caller:
    """Stands between a task's stored tests and one program's driver."""

    call: Call
    stored_as: Signature | None
    """The tests are in the wire format of this signature. With None, they are lines of JSON."""

    def can_give(self, test: Test) -> bool:
        """Whether a test can be a call. One that was excluded for the types of its values cannot."""
        if not (test.excluded and self.stored_as):
            return True
        try:
            wire.decode(self.stored_as.arguments, test.input)
            wire.decode([self.stored_as.result], test.output)
        except ConversionError:
            return False
        return True

    def stdin(self, test: Test) -> bytes:
        """Return the test's arguments as the driver reads them."""
        fields = self.call.wire_arguments
        if self.stored_as and fields is None:
            return as_given(replace(test, input=wire.as_json(self.stored_as.arguments, test.input)))
        if fields and not self.stored_as:
            arguments = [without_line_breaks(parse_json(line)) for line in test.input.split("\n")]
            return wire.encode(fields, arguments).encode()
        return as_given(test)

    def with_result(self, execution: Execution) -> Execution:
        """Replace all that the program printed by the function's result, or by nothing if it gave none."""
        _, marker, rest = execution.stdout.rpartition(self.call.marker.encode())
        result, line_end, _ = rest.partition(b"\n")
        return replace(execution, stdout=result if marker and line_end else b"")

    def in_json(self, test: Test) -> Test:
        """Return the test with a line of JSON for each value, as a failure shows it."""
        if self.stored_as is None:
            return test
        return replace(
            test, input=wire.as_json(self.stored_as.arguments, test.input), output=self.answer(test)
        )

    def answer(self, test: Test) -> str:
        """Return the expected value as JSON."""
        return wire.as_json([self.stored_as.result], test.output) if self.stored_as else test.output

    def as_stored(self, result: bytes) -> bytes | None:
        """Spell a result as the tests hold their answers. Returns None if it is not of their type."""
        try:
            value = parse_json(result)
            if self.stored_as is None:
                return result
            fields = [self.stored_as.result]
            value = self._spelled_for(self.stored_as.result, value)
            text = wire.encode(fields, [value])
            return text.encode() if wire.decode(fields, text) == [value] else None
        except ValueError:
            return None

    def by_value(self, compare: Comparing) -> Comparing:
        """Turn a comparison of printed text into the same comparison of a function's result."""
        if not isinstance(compare, TaskComparison | FixedComparison):
            return _ValueComparison(self, None, checker=compare)
        rules = replace(compare.for_values, lists_are_maps=self.call.lists_are_maps)
        has_checker = isinstance(compare, TaskComparison) and compare.built_in
        return _ValueComparison(self, rules, checker=compare if has_checker else None)

    def _spelled_for(self, field: Field, value: object) -> object:
        """Return an equal value with the types that the wire format wants, such as 2 for 2.0."""
        if self.call.lists_are_maps:
            value = as_list(value)
        if isinstance(value, list):
            return [self._spelled_for(field, item) for item in value]
        if field.scalar == "int" and isinstance(value, float) and value.is_integer():
            return int(value)
        return value


@dataclass(frozen=True, eq=False)
class _ValueComparison:
    caller: Caller
    rules: ValueRules | None
    """None where the checker alone decides."""
    checker: Comparing | None
    """It may accept another result than the expected one."""

    def __call__(self, test: Test, output: bytes) -> Mark:
        if not output:
            return NO_RESULT
        if self.rules and self.rules.matches(self.caller.answer(test).encode(), output):
            return RIGHT
        if self.checker and (as_text := self.caller.as_stored(output)) is not None:
            return self.checker(test, as_text)
        return WRONG

    def difference(self, test: Test, output: bytes) -> Places:
        return first_difference(self.caller.answer(test).encode(), output, operator.eq)
