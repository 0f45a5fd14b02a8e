"""The keys of a row that say how it is graded. Each is obeyed or refused, and none is ignored."""

import difflib
from collections.abc import Collection, Mapping, Sized
from functools import lru_cache

from multi_lcb.benchmarks.own.cells import is_blank
from multi_lcb.support.errors import InputError

SET_TESTS = ("input_output", "verification_info", "official_tests", "private_tests")
"""The names under which training sets hold their tests."""
FUNCTION = ("function", "fn_name", "func_name", "entry_point")
COMPARISON = ("tolerance", "absolute", "ignore_case", "any_order", "exact")
CONTEST_LIMITS = ("time_limit", "memory_limit", "memory_limit_bytes")
PROGRAMS = ("checker", "interactor")
RULES = (*FUNCTION, *COMPARISON, *PROGRAMS, "generated_checker", "limits", *CONTEST_LIMITS)
_READ_BESIDE = ("public_tests", "generated_tests", "metadata", "input_mode", "case_sensitive")

_SAYS_INTERACTIVE = ("interactive", "interaction_format")
_NO_FILES = "a program must use standard input and output, not files"
_UNSUPPORTED = {
    **dict.fromkeys(_SAYS_INTERACTIVE, "an interactive problem needs its `interactor`"),
    **dict.fromkeys(("input_file", "output_file"), _NO_FILES),
    **dict.fromkeys(
        ("atol", "rtol", "abs_tol", "rel_tol", "eps", "epsilon", "float_tolerance"), "give it as `tolerance`"
    ),
    "case_insensitive": "give it as `ignore_case`",
    **dict.fromkeys(("unordered", "ignore_order"), "give it as `any_order`"),
    **dict.fromkeys(
        ("special_judge", "spj", "output_validator", "validator_flags"), "give the program as `checker`"
    ),
    **dict.fromkeys(("timeout", "cpu_seconds", "memory_mb"), "give it under `limits`"),
    **dict.fromkeys(("assert_case", "test_code"), "give each test as an input and an output"),
}
_OFTEN_MISTYPED = ("tolerance", "ignore_case", "any_order")
_ALIKE = 0.87


def is_read(key: str) -> bool:
    """Whether a row's key has a bearing on its tests or their grading."""
    return key in ("tests", *SET_TESTS, *RULES, *_READ_BESIDE) or _objection(key) is not None


def brings_tests(row: Mapping[str, object], *, has_dataset: bool = True) -> bool:
    """Whether the row is judged on tests of its own, and not on a dataset's."""
    # A number under that key is some other tool's count, or a data frame's empty cell.
    if not isinstance(row.get("tests"), int | float | None):
        return True
    names_a_task = has_dataset and not is_blank(row.get("question_id"))
    return not names_a_task and any(not is_blank(row.get(key)) for key in SET_TESTS)


def refuse_unsupported(keys: Mapping[str, object], where: str) -> None:
    """Raise for a key that asks for a way of grading that we lack, or that is one of ours mistyped."""
    for key, value in keys.items():
        if key in _SAYS_INTERACTIVE and _is_set(keys.get("interactor")):
            continue
        if (objection := _objection(str(key))) and _is_set(value):
            raise InputError(f"{where}: {key}: {objection}")
    if keys.get("input_mode") == "file":
        raise InputError(f"{where}: input_mode: {_NO_FILES}")
    if keys.get("case_sensitive") is False:
        raise InputError(f"{where}: case_sensitive: this key is not supported: give it as `ignore_case`")


def refuse_rules(keys: Mapping[str, object], names: Collection[str], where: str, why: str) -> None:
    """Raise for any of these keys that is set in a place where it could not be obeyed."""
    refuse_unsupported(keys, where)
    for name in names:
        if _is_set(keys.get(name)):
            raise InputError(f"{where}: {name}: {why}")


def refuse_rules_without_tests(row: Mapping[str, object], where: str) -> None:
    """A dataset's task is graded by its own rules."""
    given = {key: row.get(key) for key in (*COMPARISON, *PROGRAMS, "generated_checker", "limits")}
    # The dataset's own columns of these two names may have come along with the id.
    for key, only_in_column in (("checker", "name"), ("limits", "compile_seconds")):
        if isinstance(value := given[key], Mapping) and _is_set(value.get(only_in_column)):
            del given[key]
    refuse_rules(given, given, where, "only a row that brings its own tests can say how it is graded")


def _is_set(value: object) -> bool:
    if isinstance(value, Mapping):
        return any(map(_is_set, value.values()))
    return not is_blank(value) and (isinstance(value, Sized) or bool(value))


@lru_cache(1024)
def _objection(key: str) -> str | None:
    if key in _UNSUPPORTED:
        return f"this key is not supported: {_UNSUPPORTED[key]}"
    close = difflib.get_close_matches(key.lower(), _OFTEN_MISTYPED, n=1, cutoff=_ALIKE)
    return f"unknown key; did you mean {close[0]!r}?" if close and key != close[0] else None
