"""Turns one upstream row into a task and its STDIN/STDOUT tests."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.benchmarks.lcb import long_lists, upstream
from multi_lcb.benchmarks.lcb.checkers import comparison_of
from multi_lcb.benchmarks.lcb.grading_rules import GradingRules, grading_rules
from multi_lcb.benchmarks.lcb.notes import idle_keys, note_constraints
from multi_lcb.benchmarks.lcb.starter_code import parse_signature
from multi_lcb.benchmarks.lcb.statement import write_statement
from multi_lcb.benchmarks.lcb.stdin_input import read_with_erratum
from multi_lcb.benchmarks.lcb.upstream import UpstreamRow, UpstreamTest
from multi_lcb.benchmarks.lcb.validators import CONSTRAINTS, VALIDATORS, holding_to
from multi_lcb.benchmarks.review import Notes
from multi_lcb.benchmarks.unstored import with_interactor
from multi_lcb.model import wire
from multi_lcb.model.graders import Checker, TestsGrader
from multi_lcb.model.input_format import InputFormat
from multi_lcb.model.signature import ConversionError, Field, Signature
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Example, Test, digest_tests
from multi_lcb.validators import Input, Validator, first_objection
from multi_lcb.validators.leetcode import read_constraints

_UNCONVERTED = "cannot be converted: "


def convert_row(
    row: UpstreamRow,
    release: str,
    where: str,
    erratum: Erratum | None,
    rejected: Mapping[int, str] | None = None,
) -> tuple[Task, list[Test], Notes]:
    """Return a row's task, tests and notes. A task that cannot be converted keeps its row, without tests.

    The task's `tests_file` is left empty.
    `rejected` gives the tests whose stored answer the erratum's checker program rejects, with the reasons.
    """
    erratum, content, notes = erratum or Erratum(row.question_id), row.question_content, Notes()
    stored, function = upstream.decode_tests(row, where), upstream.function_name(row, where)
    validator_names = erratum.validators or ()
    validators = [VALIDATORS[name] for name in validator_names]
    signature, input_format = None, None
    tests: list[Test] = []
    unconverted: set[int] = set()
    if any(test.functional for test in stored) or (not stored and row.starter_code.strip()):
        try:
            declared = parse_signature(row.starter_code, function)
            signature, tests, unconverted = _convert(content, declared, stored, validators, erratum, notes)
            validator_names = (CONSTRAINTS, *validator_names)
        except ConversionError as error:
            notes.set_aside = f"{_UNCONVERTED}{error}"
    elif erratum.interactor:
        # The statement describes what the program reads, and only the interactor reads these tests.
        tests = [
            _validated(index, test, Input(test.input), test.output, validators)
            for index, test in enumerate(stored)
        ]
    else:
        input_format, tests = _as_given(content, stored, validators, erratum, notes)

    rules = grading_rules(content, signature, erratum, [test.output for test in tests if test.public])
    tests = [
        test if test.index in unconverted else _apply_rules(test, rules, signature, rejected or {})
        for test in tests
    ]
    notes.review += _doubtful_exclusions(tests)
    doubt = rules.doubt
    if not (rules.ungradable_reason or rules.checker.program or erratum.interactor):  # a trial looks for them
        contradictions = list(contradictions_among(tests, rules.checker, signature))
        notes.review += contradictions
        if contradictions and not erratum.gradable:
            doubt = doubt or f"Its {contradictions[0]}."
    notes.review += idle_keys(erratum, tests, notes.format_read)
    excluded = [test for test in tests if test.excluded]
    without_tests = None if len(excluded) < len(tests) else "It has no valid test."
    ungradable = notes.set_aside or rules.ungradable_reason or without_tests
    if not ungradable:
        ungradable = notes.unsettled = doubt
    examples = tuple(Example(test.input, test.output, test.excluded) for test in tests if test.public)
    shown = [example for index, example in enumerate(examples) if index not in unconverted]
    task = Task(
        question_id=row.question_id,
        question_title=row.question_title,
        question_content=content,
        platform=row.platform,
        contest_id=row.contest_id,
        contest_date=row.contest_date,
        difficulty=row.difficulty,
        starter_code=row.starter_code,
        release=release,
        statement=write_statement(content, signature, rules.checker, shown) if signature else content,
        signature=signature,
        input_format=input_format,
        public_tests=examples,
        gradable=ungradable is None,
        ungradable_reason=ungradable,
        corrections=(*rules.corrections, *(f"Test {t.index} is excluded: {t.excluded}" for t in excluded)),
        test_count=len(tests),
        excluded_count=len(excluded),
        tests_sha256=digest_tests(tests),
        grader=TestsGrader(rules.checker),
        validators=validator_names,
        assets=(erratum.program.program,) if erratum.program and rules.checker.program else (),
    )
    return with_interactor(task, erratum) if task.gradable else task, tests, notes


def _as_given(
    content: str,
    stored: Sequence[UpstreamTest],
    validators: Sequence[Validator],
    erratum: Erratum,
    notes: Notes,
) -> tuple[InputFormat | None, list[Test]]:
    """Check a STDIN task's tests against its statement. They are never rewritten."""
    reading = read_with_erratum(content, [test.input for test in stored if test.public], erratum)
    notes.format_read = reading is not None
    for_hidden = list(validators)
    if reading:
        note_constraints(notes, reading.constraints, erratum, content)
        for_hidden.insert(0, lambda given: reading.objection(given.text))
    tests = [
        _validated(index, test, Input(test.input), test.output, validators if test.public else for_hidden)
        for index, test in enumerate(stored)
    ]
    return reading.format if reading else None, tests


def _convert(
    content: str,
    declared: Signature,
    stored: Sequence[UpstreamTest],
    validators: Sequence[Validator],
    erratum: Erratum,
    notes: Notes,
) -> tuple[Signature, list[Test], set[int]]:
    """Write a function's tests as text. The set has the indexes of those that do not fit the signature."""
    *arguments, result = (_shaped(each, place, stored) for place, each in enumerate(_fields(declared)))
    signature = Signature(declared.function, tuple(arguments), result)
    tests: list[Test] = []
    problems: dict[int, str] = {}

    def add(test: UpstreamTest, checks: Sequence[Validator]) -> bool:
        try:
            tests.append(_convert_test(len(tests), test, signature, checks))
        except ConversionError as error:
            problems[len(tests)] = f"test {len(tests)}: {error}"
            tests.append(_unconverted(len(tests), test, error))
            return False
        return True

    examples = []
    for test in filter(lambda test: test.public, stored):
        if add(test, validators):
            examples.append(_values(test)[:-1])
    # Constraints are read after the examples: one that an example breaks is dropped.
    constraints = read_constraints(content, signature, examples, erratum.constraints)
    for test in stored[len(tests) :]:
        add(test, [holding_to(constraints), *validators])
    if problems and len(problems) == len(tests):
        raise ConversionError(problems[0])
    notes.review += [f"a test is excluded, as it {_UNCONVERTED}{problem}" for problem in problems.values()]
    note_constraints(notes, constraints, erratum, content)
    return signature, tests, set(problems)


def _convert_test(
    index: int, test: UpstreamTest, signature: Signature, validators: Sequence[Validator]
) -> Test:
    fields = _fields(signature)
    only_integers = all(each.scalar in ("int", "bool") for each in fields)
    flat = [place for place, each in enumerate(fields) if each.annotation == "list[int]"]
    *arguments, result = values = _values(test, flat if only_integers else ())
    given = long_lists.encode(signature.arguments, arguments)
    expected = long_lists.encode([signature.result], [result])
    # Encoding has checked the types, and integers are written exactly. Reading them back would take a
    # sixth of the stage's time.
    if not only_integers and wire.decode(fields, given + expected) != values:
        raise ConversionError("it does not read back as the same values")
    return _validated(index, test, Input(given, arguments), expected, validators)


def _unconverted(index: int, stored: UpstreamTest, error: ConversionError) -> Test:
    """Keep a test that does not fit the signature for the `paper` score, each value in its own shape."""
    lines = []
    for text in _texts(stored):
        try:
            lines.append(wire.encode_untyped(upstream.parse_value(text)))
        except (ValueError, RecursionError):
            lines.append(f"{text}\n")
    # JSON can hold half of a surrogate pair, and Parquet cannot.
    given, answer = (text.encode(errors="replace").decode() for text in ("".join(lines[:-1]), lines[-1]))
    return Test(index, given, answer, f"{_UNCONVERTED}{error}", group="public" if stored.public else "hidden")


def _validated(
    index: int, stored: UpstreamTest, given: Input, answer: str, validators: Sequence[Validator]
) -> Test:
    excluded = first_objection(validators, given)
    return Test(index, given.text, answer, excluded, group="public" if stored.public else "hidden")


def _fields(signature: Signature) -> list[Field]:
    return [*signature.arguments, signature.result]


def _texts(test: UpstreamTest) -> list[str]:
    return [*(line for line in test.input.split("\n") if line and not line.isspace()), test.output]


def _values(test: UpstreamTest, integer_lists: Collection[int] = ()) -> list[Any]:
    """Parse a test's arguments and result. Those at the places `integer_lists` may come as `Integers`."""
    if not test.functional:
        raise ConversionError("a STDIN test among function calls")
    try:
        return [
            (place in integer_lists and long_lists.read(text)) or upstream.parse_value(text)
            for place, text in enumerate(_texts(test))
        ]
    except ValueError as error:
        raise ConversionError(f"a value is not JSON: {error}") from None


def _shaped(declared: Field, place: int, stored: Sequence[UpstreamTest]) -> Field:
    """Give a list of strings a line for each item, if any test of the task needs that."""
    if declared.scalar != "str" or not declared.depth:
        return declared
    for test in stored:
        try:
            value = upstream.parse_value(_texts(test)[place])
        except (IndexError, ValueError):
            continue  # converting this test names the cause
        if wire.needs_item_per_line(declared, value):
            return replace(declared, item_per_line=True)
    return declared


def _apply_rules(
    test: Test, rules: GradingRules, signature: Signature | None, rejected: Mapping[int, str]
) -> Test:
    """Give a test the first reason to exclude it, if there is one."""
    invalid = None if test.index in rules.restored else test.excluded
    reason = rules.excluded.get(test.index) or invalid or rejected.get(test.index)
    if not reason and not rules.ungradable_reason:
        reason = comparison_of(rules.checker, signature).objection(test)
    return replace(test, excluded=reason)


def _doubtful_exclusions(tests: Sequence[Test]) -> Iterator[str]:
    """Describe each reason that excludes most hidden tests: the statement may have a mistyped bound."""
    hidden = [test for test in tests if not test.public]
    reasons = Counter(test.excluded.partition(" (")[0] for test in hidden if test.excluded)
    for reason, count in reasons.items():
        if count > max(1, len(hidden) / 2):
            yield f"{count} of {len(hidden)} hidden tests are excluded for one reason: {reason}"


def contradictions_among(
    tests: Sequence[Test], checker: Checker, signature: Signature | None
) -> Iterator[str]:
    """Describe each pair of valid tests that have one input, and answers that do not pass for each other."""
    compare = comparison_of(checker, signature)
    # White space at the end is part of a converted task's last value.
    given = [(test, test.input if signature else test.input.rstrip()) for test in tests if not test.excluded]
    lengths = Counter(len(text) for _, text in given)
    first_with: dict[str, Test] = {}
    for test, text in given:
        if lengths[len(text)] == 1:  # which spares hashing most long inputs
            continue
        first = first_with.setdefault(text, test)
        if first is not test and not compare(first, test.output.encode()).accepted:
            yield f"tests {first.index} and {test.index} have one input and different answers"
