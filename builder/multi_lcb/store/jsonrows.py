"""The objects of a JSON array or a JSON Lines file, however it was saved, one at a time."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO, TypeVar

from multi_lcb.support.documents import Format
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import replacing
from multi_lcb.support.json_text import parse_json, parse_json_from
from multi_lcb.support.records import JsonObject

T = TypeVar("T")

LONGEST_ROW = 128_000_000
"""In characters. It leaves room for hundreds of long replies in one row."""

_GZIP_MAGIC = b"\x1f\x8b"
_HEAD_BYTES = 4096
_CHUNK = 1 << 20
# A token that a chunk cuts, such as -Infinity or an escaped surrogate pair, fails at its start.
_LONGEST_TOKEN = 12
_NOT_SPACE = re.compile(r"[^ \t\r\n]")


def read_rows(path: Path) -> Iterator[tuple[str, JsonObject]]:
    """Yield each object of a file, after the words that say where it is."""
    for place, row in rows_or_faults(path):
        if isinstance(row, ValueError):
            raise InputError(f"{path}: {place}: {row}")
        yield f"{path}: {place}", row


def rows_or_faults(path: Path, undecodable: str = "strict") -> Iterator[tuple[str, JsonObject | ValueError]]:
    """Yield each object after its place, such as `line 3`. A line that is no object gives its fault.

    `undecodable` says what becomes of bytes that are no text, as `errors` does for `open`.
    """
    try:
        with path.open("rb") as file:
            stream: Any = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP_MAGIC) else file
            head = stream.peek(_HEAD_BYTES)
            encoding = json.detect_encoding(head)
            is_array = head.decode(encoding, "ignore").lstrip().startswith("[")
            with io.TextIOWrapper(stream, encoding, undecodable) as text:
                for place, value in _Array(path, text) if is_array else _lines(path, text):
                    yield (
                        place,
                        value if isinstance(value, dict | ValueError) else ValueError("not a JSON object"),
                    )
    except UnicodeError as error:
        raise InputError(f"{path}: not UTF-8 text: {error}") from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def is_half_written(line: bytes) -> bool:
    """Whether a file's last line was cut short: it has no line break, and is not whole JSON."""
    if line.endswith(b"\n"):
        return False
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return True
    return False


def write_rows(path: Path, rows: Iterable[T], form: Format[T], *, array: bool = False) -> int:
    """Write the whole file or nothing. Returns the number of rows."""
    count = 0
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        file.write("[\n" if array else "")
        for count, row in enumerate(rows, 1):
            file.write(("," if array and count > 1 else "") + json.dumps(form.dump(row)) + "\n")
        file.write("]\n" if array else "")
    return count


def _lines(path: Path, text: TextIO) -> Iterator[tuple[str, object]]:
    for number, line in enumerate(iter(lambda: text.readline(LONGEST_ROW + 1), ""), 1):
        if len(line) > LONGEST_ROW and not line.endswith("\n"):
            raise _too_long(path, number)
        # Joining files with `cat` leaves their BOMs inside.
        if content := line.lstrip("\ufeff").strip():
            try:
                yield f"line {number}", parse_json(content, unique_keys=True)
            except json.JSONDecodeError as error:
                yield f"line {number}", ValueError(f"not JSON: {error.msg}: column {error.colno}")
            except ValueError as error:
                yield f"line {number}", error


class _Array:
    """The items of a JSON array, of which only about one is in memory."""

    def __init__(self, path: Path, text: TextIO) -> None:
        self._path = path
        self._text = text
        self._buffer = ""
        self._position = 0
        # Where the buffer starts in the file.
        self._line = 1
        self._column = 1

    def __iter__(self) -> Iterator[tuple[str, object]]:
        self._expect("[", "Expecting value")
        number = 0
        while self._peek() != "]":
            if number:
                self._expect(",", "Expecting ',' delimiter")
            number += 1
            yield f"item {number}", self._item()
        self._position += 1
        if self._peek():
            raise self._fault("Extra data", self._position)

    def _expect(self, character: str, cause: str) -> None:
        if self._peek() != character:
            raise self._fault(cause, self._position)
        self._position += 1

    def _peek(self) -> str:
        """Move to the next character that is not a space. It is empty at the end of the file."""
        while not (found := _NOT_SPACE.search(self._buffer, self._position)):
            self._position = len(self._buffer)
            if not self._read_more():
                return ""
        self._position = found.start()
        return found[0]

    def _item(self) -> object:
        self._peek()
        while True:
            try:
                item, self._position = parse_json_from(self._buffer, self._position)
                return item
            except json.JSONDecodeError as error:
                near_end = error.pos >= len(self._buffer) - _LONGEST_TOKEN
                if not (near_end or error.msg.startswith("Unterminated string")):
                    raise self._fault(error.msg, error.pos) from None
                fault = self._fault(error.msg, error.pos)
            except ValueError as error:
                raise InputError(f"{self._path}: line {self._place(self._position)[0]}: {error}") from None
            if not self._read_more():
                raise fault

    def _read_more(self) -> bool:
        """Drop what is read. The rest at least doubles, so that a long item is not parsed over and over."""
        self._line, self._column = self._place(self._position)
        self._buffer, self._position = self._buffer[self._position :], 0
        held = len(self._buffer)
        if held >= LONGEST_ROW:
            raise _too_long(self._path, self._line)
        self._buffer += self._text.read(min(max(held, _CHUNK), LONGEST_ROW - held))
        return len(self._buffer) > held

    def _place(self, position: int) -> tuple[int, int]:
        newlines = self._buffer.count("\n", 0, position)
        if not newlines:
            return self._line, self._column + position
        return self._line + newlines, position - self._buffer.rindex("\n", 0, position)

    def _fault(self, cause: str, position: int) -> InputError:
        return _not_json(self._path, cause, *self._place(position))


def _not_json(path: Path, cause: str, line: int, column: int) -> InputError:
    return InputError(f"{path}: line {line}: not JSON: {cause}: column {column}")


def _too_long(path: Path, line: int) -> InputError:
    return InputError(f"{path}: line {line}: a row is longer than {LONGEST_ROW:,} characters")
