"""The values of a row as JSON has them, from whatever a file, a data frame or a trainer hands over."""

from collections.abc import Mapping, Sized
from typing import Any

from multi_lcb.model import values
from multi_lcb.support.errors import InputError
from multi_lcb.support.json_text import parse_json

MOST_CHARACTERS = 128_000_000

_SHORT_TYPES = {int, float, bool, type(None)}


def is_blank(value: object) -> bool:
    """A table has null, NaN or something empty for a key that only other rows have."""
    return len(value) == 0 if isinstance(value, Sized) else value is None or value != value


def without_nulls(document: Any) -> Any:
    if not isinstance(document, dict):
        return document
    return {key: value for key, value in document.items() if value is not None and value == value}


def as_json(value: object, where: str) -> Any:
    """A copy with lists for arrays and tuples, and plain numbers. Text stays text."""
    try:
        _require_size(_least_size(value, {}), where)
        if isinstance(value, str):
            return value
        text = values.dump(value, default=_listed)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"{where}: {error}") from None
    _require_size(len(text), where)
    return parse_value(text, where)


def parse_value(text: str, where: str) -> Any:
    try:
        return parse_json(text, unique_keys=True)
    except ValueError as error:
        raise InputError(f"{where}: {error}") from None


def _require_size(characters: int, where: str) -> None:
    if characters > MOST_CHARACTERS:
        raise InputError(
            f"{where}: it has {characters:,} characters or more, and may have {MOST_CHARACTERS:,}"
        )


def _least_size(value: Any, known: dict[int, tuple[object, int]]) -> int:
    """A lower bound on the value's length as JSON. What it holds many times is measured once."""
    if isinstance(value, str):
        return len(value)
    if hasattr(value, "tolist") and getattr(value, "dtype", None) != "O":
        return int(getattr(value, "size", 1))
    if not (isinstance(value, Mapping | list | tuple) or hasattr(value, "tolist")):
        return 1
    if id(value) not in known:
        items = [*value, *value.values()] if isinstance(value, Mapping) else value
        all_short = _SHORT_TYPES.issuperset(map(type, items))
        size = len(items) + (0 if all_short else sum(_least_size(item, known) for item in items))
        known[id(value)] = value, size  # which keeps its id from being used again
    return known[id(value)][1]


def _listed(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"it holds {type(value).__name__}, which is not a type of JSON")
