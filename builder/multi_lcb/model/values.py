"""Writes a function's arguments and result as JSON text, with integers of any length."""

import json
from collections.abc import Callable
from decimal import Decimal
from typing import Any


def dump(value: Any, default: Callable[[Any], Any] | None = None) -> str:
    """Write one line of JSON. `default` converts a value of another type, as it does for `json.dumps`."""
    try:
        text = json.dumps(value, ensure_ascii=False, default=default)
    except (TypeError, ValueError):
        text = _dump_long_integers(value, default)
    # Half of a surrogate pair has no UTF-8, but it has an escape.
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def _dump_long_integers(value: Any, default: Callable[[Any], Any] | None) -> str:
    if type(value) in (int, Decimal):
        return str(Decimal(value))
    if isinstance(value, list | tuple):
        return "[" + ", ".join(_dump_long_integers(item, default) for item in value) + "]"
    if isinstance(value, dict):
        items = (f"{dump(str(key))}: {_dump_long_integers(item, default)}" for key, item in value.items())
        return "{" + ", ".join(items) + "}"
    return json.dumps(value, ensure_ascii=False, default=default)
