"""What a row that brings its tests says about them, checked and in one plain shape."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from multi_lcb.benchmarks.own import keys
from multi_lcb.benchmarks.own.cells import as_json, is_blank, without_nulls
from multi_lcb.benchmarks.own.shapes import Found
from multi_lcb.model.fields import Positive
from multi_lcb.model.graders import Convention, GroupRules
from multi_lcb.support.documents import Format
from multi_lcb.support.errors import InputError
from multi_lcb.support.records import JsonObject

_Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]


@dataclass(frozen=True)
class GivenTest:
    input: Any
    """Standard input. With a function: a list of its arguments, or text with a line of JSON for each."""
    output: Any
    """The right output. With a function: the returned value, as JSON text if both keys hold text.

    With an interactor, it is that program's answer file, and may be left out.
    """
    public: bool = False
    """The statement shows it, so feedback may."""


@dataclass(frozen=True)
class GivenLimits:
    cpu_seconds: _Seconds | None = None
    memory_mb: Positive | None = None
    output_mb: Positive | None = None
    compile_seconds: _Seconds | None = None


@dataclass(frozen=True)
class GivenFile:
    name: str
    """Its path from the program's folder."""
    code: str


@dataclass(frozen=True)
class GivenProgram:
    language: str | None = None
    code: str | None = None
    """Only Kattis's default comparison has neither this nor a language."""
    convention: Convention = "testlib"
    """How it is called, and how it gives its verdict."""
    name: str | None = None
    """The path of its main file, where other files refer to it."""
    files: tuple[GivenFile, ...] = ()
    """Its headers and its other sources."""
    groups: tuple[GroupRules, ...] = ()
    """Its further arguments and its full marks, for all tests or for some."""


@dataclass(frozen=True)
class Testing:
    __test__ = False  # not a pytest class, whatever its name

    tests: list[GivenTest]
    tolerance: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    """The absolute or relative error that a number may have."""
    absolute: bool = False
    """The tolerance is only an absolute one."""
    ignore_case: bool = False
    any_order: bool = False
    """The items of the outermost list may come in any order."""
    exact: bool = False
    """Lines must be equal, but for white space at their ends."""
    checker: GivenProgram | None = None
    """A program that alone decides whether an output is right."""
    interactor: GivenProgram | None = None
    """A program that reads each test, and that the solution talks to."""
    function: Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]{0,199}$")] | None = None
    """The name of the function that the program defines, where it does not read standard input."""
    limits: GivenLimits | None = None


TESTING_FORMAT = Format("own-tests", Testing, "The keys of a completion that brings its own tests")
_LIMITS_FORMAT = Format("own-limits", GivenLimits, "The limits of such a completion", closed=True)
_PROGRAM_FORMAT = Format("own-checker", GivenProgram, "Its checker or its interactor", closed=True)


def rules_of(row: Mapping[str, object], found: Found, where: str) -> JsonObject:
    """The keys that say how to grade, from the row and from beside its tests."""
    keys.refuse_unsupported(row, where)
    rules = {key: found.rules[key] for key in keys.RULES if key in found.rules}
    for key in keys.RULES:
        value = without_nulls(as_json(row.get(key), f"{where}: {key}"))
        if key in keys.PROGRAMS and isinstance(value, dict) and isinstance(value.get("groups"), list):
            value["groups"] = list(map(without_nulls, value["groups"]))
        if not is_blank(value) and rules.setdefault(key, value) != value:
            raise InputError(f"{where}: {key}: the row gives one value, and its tests another")
    return rules


def read_testing(found: Found, rules: Mapping[str, Any], where: str) -> Testing:
    given = {key: rules[key] for key in (*keys.COMPARISON, *keys.PROGRAMS, "limits") if key in rules}
    if "generated_checker" in rules and "checker" not in rules:
        given["checker"] = {"language": "python", "code": rules["generated_checker"], "convention": "open-r1"}
    for key in ("limits", *keys.PROGRAMS):
        if key in given:
            form = _LIMITS_FORMAT if key == "limits" else _PROGRAM_FORMAT
            form.check(given[key], f"{where}: {key}")
    tests = found.tests
    if "interactor" in given and isinstance(tests, list):
        tests = [{"output": ""} | test if isinstance(test, dict) else test for test in tests]
    testing = TESTING_FORMAT.parse(given | {"tests": tests, "function": found.function}, where)
    _refuse_conflicts(testing, where)
    return testing


def _refuse_conflicts(testing: Testing, where: str) -> None:
    loosening = [key for key in ("tolerance", "ignore_case", "any_order") if getattr(testing, key)]
    deciding = [key for key in ("checker", "exact") if getattr(testing, key)]
    if deciding and (others := deciding[1:] + loosening):
        raise InputError(f"{where}: {others[0]}: it cannot apply, since `{deciding[0]}` alone decides")
    if testing.interactor:
        if others := [*loosening, *(key for key in ("exact", "function") if getattr(testing, key))]:
            raise InputError(f"{where}: {others[0]}: it cannot apply to a problem with an `interactor`")
        if testing.checker and testing.interactor.convention == "kattis":
            raise InputError(f"{where}: checker: a kattis interactor alone decides, and leaves it no output")
    if testing.absolute and testing.tolerance is None:
        raise InputError(f"{where}: absolute: it needs a `tolerance`")
