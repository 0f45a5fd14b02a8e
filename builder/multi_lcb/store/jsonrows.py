"""The objects of a JSON array or a JSON Lines file, however it was saved, one at a time."""

import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO, TypeVar

from multi_lcb.documents import Format
from multi_lcb.errors import InputError
from multi_lcb.files import replacing
from multi_lcb.records import JsonObject

T = TypeVar("T")

_GZIP_MAGIC = b"\x1f\x8b"
_HEAD_BYTES = 4096


def read_rows(path: Path) -> Iterator[tuple[str, JsonObject]]:
    """Each object, after the words that say where it is."""
    try:
        with path.open("rb") as file:
            stream: Any = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP_MAGIC) else file
            head = stream.peek(_HEAD_BYTES)
            encoding = json.detect_encoding(head)
            is_array = head.decode(encoding, "ignore").lstrip().startswith("[")
            with io.TextIOWrapper(stream, encoding) as text:
                for place, value in (_items if is_array else _lines)(path, text):
                    if not isinstance(value, dict):
                        raise InputError(f"{path}: {place}: not a JSON object")
                    yield f"{path}: {place}", value
    except UnicodeError as error:
        raise InputError(f"{path}: not UTF-8 text: {error}") from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def write_rows(path: Path, rows: Iterable[T], form: Format[T], *, array: bool = False) -> int:
    """Write the whole file or nothing. Returns the number of rows."""
    count = 0
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        file.write("[\n" if array else "")
        for count, row in enumerate(rows, 1):
            file.write(("," if array and count > 1 else "") + json.dumps(form.dump(row)) + "\n")
        file.write("]\n" if array else "")
    return count


def _lines(path: Path, text: TextIO) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(text, 1):
        # Joining files with `cat` leaves their BOMs inside.
        if content := line.lstrip("\ufeff").strip():
            yield f"line {number}", _parse(path, content, number)


def _items(path: Path, text: TextIO) -> Iterator[tuple[str, Any]]:
    return ((f"item {number}", item) for number, item in enumerate(_parse(path, text.read(), 1), 1))


def _parse(path: Path, content: str, first_line: int) -> Any:
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"{path}: line {line}: not JSON: {error.msg}: column {error.colno}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: line {first_line}: {error}") from None
