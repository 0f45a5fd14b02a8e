"""The wire format: typed values as lines of text, and back. See docs/reference/wire-format.md."""

import contextlib
import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from typing import Any

import orjson

from multi_lcb.model.signature import ConversionError, Field

_PYTHON_TYPES: dict[str, set[type]] = {"int": {int}, "float": {float, int}, "bool": {bool}, "str": {str}}
# What the line reader of some language takes for the end of a line, or of a string.
_LINE_BREAK = re.compile("[\n\r\0\x85\u2028\u2029\ud800-\udfff]")
_WHITE_SPACE = re.compile(r"\s")
_ONLY_INTEGERS = re.compile(r"[-0-9 \n]+")


def encode(fields: Sequence[Field], values: Sequence[Any]) -> str:
    """Write one value for each field. Raises ConversionError for a value that its field cannot hold."""
    if len(fields) != len(values):
        raise ConversionError(f"{len(values)} values for {len(fields)} arguments")
    lines: list[str] = []
    for field, value in zip(fields, values, strict=True):
        _write(field, value, field.counted_levels, lines)
    return "\n".join([*lines, ""])


def decode(fields: Sequence[Field], text: str) -> list[Any]:
    """Read one value for each field. Raises ConversionError unless that uses up the text exactly."""
    *complete, rest = text.split("\n")
    lines = iter(complete)
    try:
        values = [_read(field, field.counted_levels, lines) for field in fields]
    except StopIteration:
        raise ConversionError("a line is missing") from None
    except (ValueError, KeyError) as error:
        raise ConversionError(f"a value is unreadable: {str(error)[:100]}") from error
    if rest or next(lines, None) is not None:
        raise ConversionError("text follows the last value")
    return values


def as_json(fields: Sequence[Field], text: str) -> str:
    """Convert a well-formed text to a line of JSON for each value. It is quick, as it parses no number."""
    lines = iter(text.split("\n"))
    return "\n".join(_json_of(field, field.counted_levels, lines) for field in fields)


def encode_untyped(value: Any) -> str:
    """Write a value by its own shape, as the paper does, where it does not have its field's."""
    if isinstance(value, list) and any(isinstance(item, list) for item in value):
        return f"{len(value)}\n" + "".join(map(encode_untyped, value))
    items = value if isinstance(value, list) else [value]
    return " ".join(item if isinstance(item, str) else json.dumps(item) for item in items) + "\n"


def needs_item_per_line(field: Field, value: Any) -> bool:
    """Whether this value of a list-of-strings field has an item that spaces cannot separate."""
    if field.scalar != "str" or field.depth == 0 or not isinstance(value, list):
        return False
    return any(
        needs_item_per_line(field, item)
        or (isinstance(item, str) and (not item or _WHITE_SPACE.search(item) is not None))
        for item in value
    )


def _json_of(field: Field, levels: int, lines: Iterator[str]) -> str:
    line = next(lines)
    if field.scalar == "str" and not levels:
        words = line.split(" ") if line else []
        return json.dumps(words if field.inline else line, ensure_ascii=False)
    if not levels:
        return f"[{line.replace(' ', ', ')}]" if field.inline else line
    if levels == 1 and field.inline and field.scalar != "str" and int(line):
        return "[[" + "\n".join(islice(lines, int(line))).replace(" ", ", ").replace("\n", "], [") + "]]"
    return "[" + ", ".join(_json_of(field, levels - 1, lines) for _ in range(int(line))) + "]"


def _write(field: Field, value: Any, levels: int, lines: list[str]) -> None:
    if (levels or field.inline) and not isinstance(value, list):
        raise _mismatch(field, value)
    if levels == 1 and field.inline and (rows := _integer_rows(field, value)):
        lines += [str(len(value)), rows]
    elif levels:
        lines.append(str(len(value)))
        for item in value:
            _write(field, item, levels - 1, lines)
    else:
        lines.append(_write_line(field, value if field.inline else [value]))


def _integer_rows(field: Field, rows: list[Any]) -> str | None:
    """Encode a table of integers at once, as it may have 100,000 rows. Returns None for other values."""
    if field.scalar != "int" or set(map(type, rows)) != {list}:
        return None
    if not {int}.issuperset(map(type, chain.from_iterable(rows))):
        return None
    try:
        return orjson.dumps(rows)[2:-2].replace(b"],[", b"\n").replace(b",", b" ").decode()
    except orjson.JSONEncodeError:  # wider than 64 bits
        return None


def _write_line(field: Field, items: list[Any]) -> str:
    allowed = _PYTHON_TYPES[field.scalar]
    if not allowed.issuperset(map(type, items)):
        raise _mismatch(field, next(item for item in items if type(item) not in allowed))
    if field.scalar == "float":
        return " ".join(_plain_decimal(field, item) for item in items)
    if field.scalar == "str":
        line = " ".join(items)
        if found := _LINE_BREAK.search(line):
            raise ConversionError(f"{field.name} holds {found[0]!r}, which a line of text cannot")
        return line
    try:
        # JSON spells integers and booleans as we do, several times faster than str().
        return orjson.dumps(items)[1:-1].replace(b",", b" ").decode()
    except orjson.JSONEncodeError:  # wider than 64 bits
        return " ".join(map(str, items))


def _plain_decimal(field: Field, number: float) -> str:
    if isinstance(number, int):
        return f"{number}.0"
    if not math.isfinite(number):
        raise _mismatch(field, number)
    text = format(Decimal(repr(number)), "f")
    return text if "." in text else f"{text}.0"


def _mismatch(field: Field, value: Any) -> ConversionError:
    return ConversionError(f"{field.name} is declared {field.annotation} but holds {repr(value)[:60]}")


_READERS: dict[str, Callable[[str], Any]] = {
    "int": int,
    "float": float,
    "bool": {"true": True, "false": False}.__getitem__,
    "str": str,
}


def _read(field: Field, levels: int, lines: Iterator[str]) -> Any:
    line, read = next(lines), _READERS[field.scalar]
    if levels == 1 and field.inline and field.scalar == "int":
        return _read_integer_rows(field, int(line), lines)
    if levels:
        return [_read(field, levels - 1, lines) for _ in range(int(line))]
    if not field.inline:
        return read(line)
    if field.scalar == "int":
        # The quick way. It turns integers wider than 64 bits into floats, and those go the slow way.
        with contextlib.suppress(orjson.JSONDecodeError):
            numbers = orjson.loads(f"[{line.replace(' ', ',')}]")
            if len(numbers) == line.count(" ") + 1 and {int}.issuperset(map(type, numbers)):
                return numbers
    return list(map(read, line.split(" "))) if line else []


def _read_integer_rows(field: Field, count: int, lines: Iterator[str]) -> list[Any]:
    """Decode a table of integers: at once where JSON reads them as we do, and else one by one."""
    taken = list(islice(lines, max(count, 0)))
    if len(taken) == count and _ONLY_INTEGERS.fullmatch(text := "\n".join(taken)):
        with contextlib.suppress(orjson.JSONDecodeError):
            rows: list[Any] = orjson.loads("[[" + text.replace(" ", ",").replace("\n", "],[") + "]]")
            if {int}.issuperset(map(type, chain.from_iterable(rows))):
                return rows
    again = iter(taken)
    return [_read(field, 0, again) for _ in range(count)]
