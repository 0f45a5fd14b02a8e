"""The keys with which a row says how it is tested, read from whatever holds the row."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from multi_lcb.documents import Format, parse_json
from multi_lcb.errors import InputError
from multi_lcb.model.fields import Positive
from multi_lcb.records import JsonObject

MOST_TESTS = 10_000
MOST_CHARACTERS = 128_000_000

_Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]


@dataclass(frozen=True)
class GivenTest:
    input: Any
    """Standard input. With a function: a list of its arguments, or text with a line of JSON for each."""
    output: Any
    """The right output. With a function: the returned value, as JSON text if both keys hold text."""
    public: bool = False
    """The statement shows it, so feedback may."""


@dataclass(frozen=True)
class GivenLimits:
    cpu_seconds: _Seconds | None = None
    memory_mb: Positive | None = None
    output_mb: Positive | None = None
    compile_seconds: _Seconds | None = None


@dataclass(frozen=True)
class Testing:
    __test__ = False  # not a pytest class, whatever its name

    tests: list[GivenTest]
    tolerance: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    """The absolute or relative error that a number may have."""
    ignore_case: bool = False
    function: Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]{0,199}$")] | None = None
    """The name of the function that the program defines, where it does not read standard input."""
    limits: GivenLimits | None = None


TESTING_FORMAT = Format("own-tests", Testing, "The keys of a completion that brings its own tests")
_LIMITS_FORMAT = Format("own-limits", GivenLimits, "The limits of such a completion", closed=True)
KEYS = ("tests", "tolerance", "ignore_case", "function", "fn_name", "limits")


def brings_tests(row: Mapping[str, object]) -> bool:
    """A number under that key is some other tool's count, or a data frame's empty cell."""
    return not isinstance(row.get("tests"), int | float | None)


def read_testing(row: Mapping[str, object], where: str) -> Testing:
    given = {key: _as_json(row.get(key), f"{where}: {key}") for key in KEYS}
    if isinstance(given["tests"], str):
        given["tests"] = _parsed(given["tests"], f"{where}: tests: it is text, but not JSON")
    given = _filled(given)
    tests = given.get("tests")
    function = given.get("function") or given.pop("fn_name", None)
    if isinstance(tests, dict):
        function = function or tests.get("fn_name")
        tests = _paired(tests, bool(function), where)
    if isinstance(tests, list):
        if not 0 < len(tests) <= MOST_TESTS:
            raise InputError(f"{where}: tests: it has {len(tests):,}, and needs 1 to {MOST_TESTS:,}")
        tests = list(map(_filled, tests))
    if "limits" in given:
        given["limits"] = _filled(given["limits"])
        _LIMITS_FORMAT.check(given["limits"], f"{where}: limits")
    return TESTING_FORMAT.parse(given | {"tests": tests, "function": function or None}, where)


def _as_json(value: object, where: str) -> Any:
    """Data frames and trainers hand over arrays, tuples and their own numbers."""
    try:
        text = value if isinstance(value, str) else json.dumps(value, default=_listed, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"{where}: {error}") from None
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"{where}: it has {len(text):,} characters, and may have {MOST_CHARACTERS:,}")
    return value if isinstance(value, str) else _parsed(text, where)


def _listed(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"it holds {type(value).__name__}, which is not a type of JSON")


def _parsed(text: str, where: str) -> object:
    try:
        return parse_json(text)
    except ValueError as error:
        raise InputError(f"{where}: {error}") from None


def _filled(document: Any) -> Any:
    """A table has null or NaN for a key that only other rows have."""
    if not isinstance(document, dict):
        return document
    return {key: value for key, value in document.items() if value is not None and value == value}


def _paired(tests: JsonObject, of_function: bool, where: str) -> list[JsonObject]:
    """From the two lists that APPS and TACO have."""
    inputs, outputs = tests.get("inputs"), tests.get("outputs")
    if not (isinstance(inputs, list) and isinstance(outputs, list)):
        raise InputError(f"{where}: tests: give a list of tests, or the two lists `inputs` and `outputs`")
    if len(inputs) != len(outputs):
        raise InputError(f"{where}: tests: it has {len(inputs)} inputs and {len(outputs)} outputs")
    if not of_function:
        inputs, outputs = list(map(_joined, inputs)), list(map(_joined, outputs))
    elif all(isinstance(each, list) and len(each) == 1 for each in outputs):
        outputs = [value for (value,) in outputs]  # these sets wrap the returned value in a list
    return [{"input": given, "output": answer} for given, answer in zip(inputs, outputs, strict=True)]


def _joined(text: object) -> object:
    """They hold some texts as lists of lines."""
    is_lines = isinstance(text, list) and all(isinstance(line, str) for line in text)
    return "\n".join(text) if isinstance(text, list) and is_lines else text
