"""The one reader of JSON text. It takes integers of any length, and limits the depth of nesting."""

import json
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from typing import Any, TypeVar

T = TypeVar("T")

# Deeper documents overflow the stack of whatever walks them: libyaml, the schema check or a message.
DEEPEST = 100
TOO_DEEP = f"nested more than {DEEPEST} levels deep"

_MOST_DIGITS = 4000
"""Python refuses to convert much longer integers from or to text, which takes quadratic time."""


def parse_json(text: str | bytes, *, unique_keys: bool = False) -> Any:
    """Parse JSON, in which a very long integer becomes a Decimal. Every fault of the text is a ValueError.

    Ask for `unique_keys` wherever a user wrote the text.
    """
    hook = _with_unique_keys if unique_keys else None
    return not_too_deep(_decode(lambda integer: json.loads(text, object_pairs_hook=hook, parse_int=integer)))


def parse_json_from(text: str, start: int) -> tuple[Any, int]:
    """Parse the value that begins at `start`, with unique keys. Return it, and the position after it."""

    def decode(integer: Callable[[str], object] | None) -> tuple[Any, int]:
        decoder = json.JSONDecoder(object_pairs_hook=_with_unique_keys, parse_int=integer)
        return decoder.raw_decode(text, start)

    value, end = _decode(decode)
    return not_too_deep(value), end


def not_too_deep(document: T) -> T:
    """Return the document, or raise a ValueError if it is nested too deeply."""
    level: list[object] = [document]
    for _ in range(DEEPEST + 1):
        containers = [value for value in level if isinstance(value, (dict, list))]
        if not containers:
            return document
        level = [item for each in containers for item in (each.values() if isinstance(each, dict) else each)]
    raise ValueError(TOO_DEEP)


def _decode(decode: Callable[[Callable[[str], object] | None], T]) -> T:
    """Decode with Python's own reader of integers, which is quick, and with ours if that refuses one."""
    try:
        try:
            return decode(None)
        except json.JSONDecodeError:
            raise
        except ValueError:
            return decode(_integer)
    except RecursionError:
        raise ValueError(TOO_DEEP) from None


def _integer(digits: str) -> int | Decimal:
    return int(digits) if len(digits) <= _MOST_DIGITS else Decimal(digits)


def _with_unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Make a JSON object. Python's parser would keep only the last value of a key that is given twice."""
    found = dict(pairs)
    if len(found) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r} is given twice in one object")
    return found
