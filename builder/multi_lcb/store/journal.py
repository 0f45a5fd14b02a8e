"""A JSON Lines file that is added to as work ends, and that a kill at any moment leaves usable."""

import json
import os
import threading
import weakref
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import orjson

from multi_lcb.model.runs import CompletionLine, Key, Result
from multi_lcb.store.jsonrows import is_half_written
from multi_lcb.support import records
from multi_lcb.support.documents import Format
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import replacing
from multi_lcb.support.json_text import parse_json

Keyed = TypeVar("Keyed", CompletionLine, Result)

_BUFFER_BYTES = 1 << 20


class _Place(NamedTuple):
    offset: int
    size: int


class _OpenFile:
    """An open file. It stays the one that was indexed, even if another command replaces it."""

    def __init__(self, path: Path) -> None:
        self.descriptor = os.open(path, os.O_RDONLY)
        weakref.finalize(self, os.close, self.descriptor)

    def read(self, place: _Place) -> bytes:
        return os.pread(self.descriptor, place.size, place.offset)


class Journal(Generic[Keyed]):
    """A later row replaces an earlier one with its key. A last line that was cut short does not count.

    `on_row` is given each row with its line, those in the file and those added: a large file is read once.
    `parse` reads and checks the rows that the file already has, in place of the format's `parse_own`.
    """

    def __init__(
        self,
        path: Path,
        form: Format[Keyed],
        on_row: Callable[[Keyed, bytes], None] = lambda row, line: None,
        parse: Callable[[object, str], Keyed] | None = None,
    ) -> None:
        self.path = path
        self._format: Format[Keyed] = form
        self._on_row: Callable[[Keyed, bytes], None] = on_row
        self._places: dict[Key, _Place] = {}
        self._end = 0
        self._lock = threading.Lock()
        self._closed = False
        self._lacks_line_break = False
        self._file = _OpenFile(path) if path.exists() else None
        if self._file:
            self._index(self._file, parse or form.parse_own)

    def __len__(self) -> int:
        return len(self._places)

    @property
    def keys(self) -> set[Key]:
        return set(self._places)

    def append(self, row: Keyed) -> None:
        """Add a row, from any thread. After `close`, rows from threads that outlived the run are dropped."""
        line = json.dumps(row.key._asdict() | records.dump(row)).encode() + b"\n"
        with self._lock:
            if self._closed:
                return
            with self.path.open("ab") as file:
                if self._lacks_line_break:
                    file.write(b"\n")
                    self._lacks_line_break = False
                file.truncate(self._end)
                file.write(line)
            self._file = self._file or _OpenFile(self.path)
            self._register(row, line)

    def clear(self) -> None:
        self.path.unlink(missing_ok=True)
        self._places, self._end, self._file = {}, 0, None
        self._lacks_line_break = False

    def close(self) -> None:
        with self._lock:
            self._closed = True

    def rows(self) -> Iterator[Keyed]:
        return map(self._row_at, list(self._places.values()))

    def get(self, key: Key) -> Keyed | None:
        return self._row_at(self._places[key]) if key in self._places else None

    def drop(self, keys: Collection[Key]) -> None:
        """Take these rows out of the file."""
        if keys:
            self._places = {key: place for key, place in self._places.items() if key not in keys}
            self.tidy(self._places)

    def tidy(self, order: Iterable[Key]) -> None:
        """Leave one row a key, in an order that does not depend on what finished first."""
        keys = dict.fromkeys([*(key for key in order if key in self._places), *sorted(self._places)])
        places: dict[Key, _Place] = {}
        end = 0
        for key in keys:
            places[key] = _Place(end, self._places[key].size)
            end += places[key].size
        if self._file is None or (places == self._places and end == self.path.stat().st_size):
            return
        with self._lock:
            with replacing(self.path) as scratch, scratch.open("wb") as new:
                lines = (self._file.read(self._places[key]) for key in keys)
                new.writelines(line if line.endswith(b"\n") else line + b"\n" for line in lines)
            self._lacks_line_break = False
            self._places, self._end, self._file = places, end, _OpenFile(self.path)

    def _index(self, opened: _OpenFile, parse: Callable[[object, str], Keyed]) -> None:
        with open(opened.descriptor, "rb", _BUFFER_BYTES, closefd=False) as file:
            for number, line in enumerate(file, 1):
                if is_half_written(line):
                    break
                if line.isspace():
                    self._end += len(line)
                else:
                    row = self._parse(line, f"{self.path}: line {number}", parse)
                    # An editor may have dropped the last line break. The next write puts it back.
                    self._lacks_line_break = not line.endswith(b"\n")
                    self._register(row, line + b"\n" if self._lacks_line_break else line)

    def key_of(self, row: Keyed) -> Key:
        return row.key

    def _register(self, row: Keyed, line: bytes) -> None:
        self._places[self.key_of(row)] = _Place(self._end, len(line))
        self._end += len(line)
        self._on_row(row, line)

    def _row_at(self, place: _Place) -> Keyed:
        assert self._file is not None
        return self._parse(self._file.read(place), str(self.path), self._format.parse_own)

    def _parse(self, line: bytes, where: str, parse: Callable[[object, str], Keyed]) -> Keyed:
        try:
            return parse(_decoded(line), "")
        except (ValueError, RecursionError, InputError) as error:
            raise InputError(f"{where}: damaged ({error}): delete the line, and it is done again") from None


def _decoded(line: bytes) -> object:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:
        return parse_json(line)  # a reply can hold half of a surrogate pair, which orjson refuses
