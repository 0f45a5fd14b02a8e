"""Reads the shapes in which training sets hold their tests.

See "Training sets" in docs/reference/own-problems.md.
"""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from multi_lcb.benchmarks.own import keys
from multi_lcb.benchmarks.own.cells import as_json, is_blank, parse_value, without_nulls
from multi_lcb.model.graders import Checker
from multi_lcb.support.errors import InputError
from multi_lcb.support.records import JsonObject

MOST_TESTS = 10_000

# What each set's own judge allows a decimal answer.
_ALLCLOSE = Checker(tolerance=1e-5, least_error=1e-8, integers_exact=True)
_CODE_CONTESTS = Checker(tolerance=1e-5, absolute=True, integers_exact=True)
_LIVECODEBENCH = Checker(tolerance=0.0, integers_exact=True)

_CALLS_A_FUNCTION = {"functional": True, "function_call": True, "stdin": False, "stdin_stdout": False}


@dataclass
class Found:
    """A row's tests in the plain shape, and what their own shape said besides."""

    tests: Any
    rules: JsonObject = field(default_factory=dict)
    """The keys that stood beside the tests, inside the same value."""
    function: str | None = None
    decimals: Checker | None = None
    """How the set's own judge compares decimal answers."""
    training_imports: bool = False
    """That judge imports common modules for a program."""


def find_tests(row: Mapping[str, object], where: str) -> Found:
    """The tests of a row for which `brings_tests` holds."""
    named = [key for key in keys.SET_TESTS if not is_blank(row.get(key))]
    key = named[0] if isinstance(row.get("tests"), int | float | None) else "tests"
    given = _contest_groups(row, where) if key == "private_tests" else _cell(row, key, where)
    found = _unpacked(given, f"{where}: {key}") if isinstance(given, dict) else Found(given)
    if key in ("official_tests", "private_tests"):
        found.decimals = _ALLCLOSE if key == "official_tests" else _CODE_CONTESTS
    if not isinstance(found.tests, list):
        return found  # the schema names its type
    if not 0 < len(found.tests) <= MOST_TESTS:
        raise InputError(f"{where}: {key}: it has {len(found.tests):,}, and needs 1 to {MOST_TESTS:,}")
    if all(isinstance(test, dict) for test in found.tests):
        _read_each_tests_keys(found, row, where)
    return found


def _cell(row: Mapping[str, object], key: str, where: str) -> Any:
    value = as_json(row.get(key), f"{where}: {key}")
    if not isinstance(value, str):
        return value
    if key == "verification_info" and value.startswith("{'"):  # PrimeIntellect stores Python's spelling
        try:
            return as_json(ast.literal_eval(value), f"{where}: {key}")
        except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
            raise InputError(f"{where}: {key}: it is text, but not a Python literal: {error}") from None
    return parse_value(value, f"{where}: {key}: it is text, but not JSON")


def _contest_groups(row: Mapping[str, object], where: str) -> Any:
    """code_contests has three columns of tests."""
    tests = []
    for key in ("public_tests", "private_tests", "generated_tests"):
        if not is_blank(row.get(key)):
            group = _unpacked(_cell(row, key, where), f"{where}: {key}").tests
            if not all(isinstance(test, dict) for test in group):
                raise InputError(f"{where}: {key}: each test needs an input and an output")
            tests += [test | {"public": key == "public_tests"} for test in group]
    return as_json(tests, f"{where}: tests")  # for the limit on their size together


def _unpacked(given: Any, where: str) -> Found:
    """From a mapping that holds a list of tests, or a list of inputs and one of outputs."""
    rules = without_nulls(given) if isinstance(given, dict) else {}
    keys.refuse_unsupported(rules, where)
    if isinstance(rules.get("test_cases"), list):
        return Found(rules["test_cases"], rules, decimals=_ALLCLOSE, training_imports=True)
    for names, decimals in ((("inputs", "outputs"), _ALLCLOSE), (("input", "output"), _CODE_CONTESTS)):
        inputs, outputs = map(rules.get, names)
        if isinstance(inputs, list) and isinstance(outputs, list):
            if len(inputs) != len(outputs):
                raise InputError(f"{where}: it has {len(inputs)} inputs and {len(outputs)} outputs")
            tests = [{"input": text, "output": answer} for text, answer in zip(inputs, outputs, strict=True)]
            return Found(tests, rules, decimals=decimals, training_imports=decimals is _ALLCLOSE)
    raise InputError(f"{where}: give a list of tests, or the two lists `inputs` and `outputs`")


def _read_each_tests_keys(found: Found, row: Mapping[str, object], where: str) -> None:
    """Find the function that the tests call, if any, and leave each with its input and output."""
    tests = found.tests
    for index, test in enumerate(tests):
        if test.keys() - {"input", "output", "public"}:
            rules = [key for key in keys.RULES if key not in keys.FUNCTION]
            keys.refuse_rules(test, rules, f"{where}: tests.{index}", "give it for the whole row")
    found.function = _function_named([row, found.rules, *tests], where)
    _require_kinds(tests, found.function, where)
    if any(test.get("type") for test in tests):  # PrimeIntellect's, which are judged as TACO's are
        found.decimals, found.training_imports = _ALLCLOSE, True
    elif any(test.get("testtype") for test in tests):
        found.decimals = _LIVECODEBENCH
    outputs = [test.get("output") for test in tests]
    if found.function is None:
        found.tests = [without_nulls(_as_texts(test) if found.decimals else test) for test in tests]
        return
    if found.training_imports and all(isinstance(each, list) and len(each) == 1 for each in outputs):
        tests = [test | {"output": test["output"][0]} for test in tests]  # these sets wrap the result
    found.tests = list(map(_keeping_a_null_result, tests))


def _function_named(places: list[Mapping[str, Any]], where: str) -> str | None:
    names = [place.get(key) for place in places for key in keys.FUNCTION]
    names += [_function_in(place.get("metadata")) for place in places]
    distinct = list({str(name): name for name in names if not is_blank(name)}.values())
    if len(distinct) > 1:
        raise InputError(f"{where}: function: it names both {distinct[0]!r} and {distinct[1]!r}")
    return distinct[0] if distinct else None


def _function_in(metadata: object) -> object:
    """LiveCodeBench names it there, in a mapping or in JSON text."""
    if isinstance(metadata, str) and '"func_name"' in metadata:
        metadata = parse_value(metadata, "metadata")
    return metadata.get("func_name") if isinstance(metadata, Mapping) else None


def _require_kinds(tests: list[JsonObject], function: str | None, where: str) -> None:
    for index, test in enumerate(tests):
        for key in ("testtype", "type"):
            if is_blank(kind := test.get(key)):
                continue
            place = f"{where}: tests.{index}.{key}"
            if str(kind) not in _CALLS_A_FUNCTION:
                raise InputError(f"{place}: {kind!r} is not one of {', '.join(_CALLS_A_FUNCTION)}")
            if _CALLS_A_FUNCTION[str(kind)] != bool(function):
                named = f"the function {function}" if function else "no `function`"
                raise InputError(f"{place}: it is {kind!r}, but the row names {named}")


def _keeping_a_null_result(test: JsonObject) -> JsonObject:
    """Beside a list of arguments, null is a value. Beside text, it is a table's empty cell."""
    is_value = isinstance(test.get("input"), list) and "output" in test
    return {**without_nulls(test), **({"output": test["output"]} if is_value else {})}


def _as_texts(test: JsonObject) -> JsonObject:
    return test | {key: _as_text(test[key], "\n") for key in ("input", "output") if key in test}


def _as_text(value: Any, separator: str) -> Any:
    """A text may be a list of lines, a line a list of words, and a word a number."""
    if type(value) in (int, float, Decimal):
        return str(value)
    if not isinstance(value, list):
        return value
    parts = [_as_text(item, " ") for item in value]
    return separator.join(parts) if all(isinstance(part, str) for part in parts) else value
