"""Turns one upstream row into a task and its STDIN/STDOUT tests."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from multi_lcb.benchmarks.lcb import upstream, wire
from multi_lcb.benchmarks.lcb.errata import Erratum
from multi_lcb.benchmarks.lcb.grading_rules import GradingRules, grading_rules
from multi_lcb.benchmarks.lcb.statement import write_statement
from multi_lcb.benchmarks.lcb.upstream import UpstreamTest
from multi_lcb.judge.checkers import stored_answer_fault
from multi_lcb.model.signature import ConversionError, Field, Signature, parse_signature
from multi_lcb.model.task import Example, Task, TestCase, digest_tests
from multi_lcb.validators import Constraints, read_constraints

_COPIED = (
    "question_id question_title question_content platform contest_id contest_date difficulty starter_code"
)
_BREAKS = "breaks the constraint "


@dataclass
class Notes:
    """What a maintainer should know of a task's conversion."""

    set_aside: str | None = None
    review: list[str] = field(default_factory=list)
    constraints_read: int = 0
    constraints_unread: list[str] = field(default_factory=list)
    constraints_dropped: list[str] = field(default_factory=list)


def convert_row(
    row: dict[str, str], release: str, where: str, erratum: Erratum | None
) -> tuple[Task, list[TestCase], Notes]:
    """The task's `tests_file` is left empty. A task that cannot be converted keeps its row, without tests."""
    stored, notes = upstream.decode_tests(row, where), Notes()
    function, content = upstream.function_name(row, where), row["question_content"]
    signature = None
    tests: list[TestCase] = []
    if any(test.functional for test in stored) or (not stored and row["starter_code"].strip()):
        try:
            signature, tests = _convert(
                content, parse_signature(row["starter_code"], function), stored, notes
            )
        except ConversionError as error:
            notes.set_aside = f"cannot be converted: {error}"
    else:
        tests = [TestCase(index, test.public, test.input, test.output) for index, test in enumerate(stored)]

    rules = grading_rules(row["question_id"], content, signature, erratum)
    tests = [_apply_rules(test, rules, signature) for test in tests]
    notes.review += filter(None, [rules.needs_review, *_doubtful_exclusions(tests)])
    excluded = [test for test in tests if test.excluded]
    without_tests = None if len(excluded) < len(tests) else "It has no valid test."
    ungradable = notes.set_aside or rules.ungradable_reason or without_tests
    examples = tuple(Example(test.input, test.output) for test in tests if test.public)
    task = Task(
        **{name: row[name] for name in _COPIED.split()},
        release=release,
        statement=write_statement(content, signature, examples) if signature else content,
        signature=signature,
        checker=rules.checker,
        public_tests=examples,
        gradable=ungradable is None,
        ungradable_reason=ungradable,
        corrections=(*rules.corrections, *(f"Test {t.index} is excluded: {t.excluded}" for t in excluded)),
        test_count=len(tests),
        excluded_count=len(excluded),
        tests_sha256=digest_tests(tests),
        tests_file="",
    )
    return task, tests, notes


def _convert(
    content: str, declared: Signature, stored: Sequence[UpstreamTest], notes: Notes
) -> tuple[Signature, list[TestCase]]:
    *arguments, result = (_shaped(each, place, stored) for place, each in enumerate(_fields(declared)))
    signature = Signature(declared.function, tuple(arguments), result)
    tests: list[TestCase] = []
    try:
        examples = []
        for test in filter(lambda test: test.public, stored):
            examples.append(_values(test)[:-1])
            tests.append(_convert_test(len(tests), test, signature, None))
        constraints = read_constraints(content, signature, examples)
        for test in stored[len(tests) :]:
            tests.append(_convert_test(len(tests), test, signature, constraints))
    except ConversionError as error:
        raise ConversionError(f"test {len(tests)}: {error}") from None
    notes.constraints_read = len(constraints.read)
    notes.constraints_unread = list(constraints.unread)
    notes.constraints_dropped = list(constraints.dropped)
    return signature, tests


def _convert_test(
    index: int, test: UpstreamTest, signature: Signature, rules: Constraints | None
) -> TestCase:
    *arguments, result = values = _values(test)
    given, expected = wire.encode(signature.arguments, arguments), wire.encode([signature.result], [result])
    # Encoding has checked the types, and integers are written exactly. Reading them back would take a
    # sixth of the stage's time.
    only_integers = all(each.scalar in ("int", "bool") for each in _fields(signature))
    if not only_integers and wire.decode(_fields(signature), given + expected) != values:
        raise ConversionError("it does not read back as the same values")
    broken = rules.violation(arguments) if rules else None
    return TestCase(index, test.public, given, expected, broken and _BREAKS + broken)


def _fields(signature: Signature) -> list[Field]:
    return [*signature.arguments, signature.result]


def _texts(test: UpstreamTest) -> list[str]:
    return [*(line for line in test.input.split("\n") if line and not line.isspace()), test.output]


def _values(test: UpstreamTest) -> list[Any]:
    if not test.functional:
        raise ConversionError("a STDIN test among function calls")
    try:
        return list(map(upstream.parse_value, _texts(test)))
    except ValueError as error:
        raise ConversionError(f"a value is not JSON: {error}") from None


def _shaped(declared: Field, place: int, stored: Sequence[UpstreamTest]) -> Field:
    """A list of strings takes a line an item if any test of the task needs that."""
    if declared.scalar != "str" or not declared.depth:
        return declared
    for test in stored:
        try:
            value = upstream.parse_value(_texts(test)[place])
        except (IndexError, ValueError):
            break  # converting this test names the cause
        if wire.needs_item_per_line(declared, value):
            return replace(declared, item_per_line=True)
    return declared


def _apply_rules(test: TestCase, rules: GradingRules, signature: Signature | None) -> TestCase:
    reason = rules.excluded.get(test.index) or test.excluded
    if not reason and not rules.ungradable_reason:
        reason = stored_answer_fault(rules.checker, signature, test)
    return replace(test, excluded=reason)


def _doubtful_exclusions(tests: Sequence[TestCase]) -> Iterator[str]:
    """A bound that is mistyped in the statement looks like many invalid tests."""
    hidden = [test for test in tests if not test.public]
    reasons = Counter(test.excluded.partition(" (")[0] for test in hidden if test.excluded)
    for reason, count in reasons.items():
        if count > max(1, len(hidden) / 2):
            yield f"{count} of {len(hidden)} hidden tests are excluded for one reason: {reason}"
