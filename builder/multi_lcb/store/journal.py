"""A JSON Lines file that is added to as work ends, and that a kill at any moment leaves usable."""

import json
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, Generic, TypeVar

from multi_lcb import records
from multi_lcb.documents import Format
from multi_lcb.errors import InputError
from multi_lcb.files import replacing
from multi_lcb.model.runs import CompletionLine, Key, Result

Line = TypeVar("Line", CompletionLine, Result)


class Journal(Generic[Line]):
    """A later row replaces an earlier one with its key. A last line that was cut short does not count."""

    def __init__(self, path: Path, form: Format[Line]) -> None:
        self.path = path
        self._format: Format[Line] = form
        self._offsets: dict[Key, int] = {}
        self._end = 0
        self._lock = threading.Lock()
        self._closed = False
        if path.exists():
            self._index()

    def __len__(self) -> int:
        return len(self._offsets)

    @property
    def keys(self) -> set[Key]:
        return set(self._offsets)

    def append(self, row: Line) -> None:
        """Thread-safe. After `close`, rows from threads that outlived the run are dropped."""
        line = json.dumps(row.key._asdict() | records.dump(row)).encode() + b"\n"
        with self._lock:
            if self._closed:
                return
            with self.path.open("ab") as file:
                file.truncate(self._end)
                file.write(line)
            self._offsets[row.key] = self._end
            self._end += len(line)

    def clear(self) -> None:
        self.path.unlink(missing_ok=True)
        self._offsets, self._end = {}, 0

    def close(self) -> None:
        with self._lock:
            self._closed = True

    def rows(self) -> Iterator[Line]:
        if self._offsets:
            with self.path.open("rb") as file:
                for offset in self._offsets.values():
                    yield self._parse(_line_at(file, offset), str(self.path))

    def get(self, key: Key) -> Line | None:
        if key not in self._offsets:
            return None
        with self.path.open("rb") as file:
            return self._parse(_line_at(file, self._offsets[key]), str(self.path))

    def tidy(self, order: Iterable[Key]) -> None:
        """Leave one row a key, in an order that does not depend on what finished first."""
        keys = dict.fromkeys([*(key for key in order if key in self._offsets), *sorted(self._offsets)])
        offsets: dict[Key, int] = {}
        with (
            self._lock,
            replacing(self.path) as scratch,
            scratch.open("wb") as new,
            self.path.open("rb") as old,
        ):
            for key in keys:
                offsets[key] = new.tell()
                new.write(_line_at(old, self._offsets[key]))
            self._offsets, self._end = offsets, new.tell()

    def _index(self) -> None:
        with self.path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n"):
                    break
                if line.strip():
                    self._offsets[self._parse(line, f"{self.path}: line {number}").key] = self._end
                self._end += len(line)

    def _parse(self, line: bytes, where: str) -> Line:
        try:
            return self._format.parse_own(json.loads(line), "")
        except (ValueError, InputError) as error:
            raise InputError(f"{where}: damaged ({error}): delete the line, and it is done again") from None


def _line_at(file: BinaryIO, offset: int) -> bytes:
    file.seek(offset)
    return file.readline()
