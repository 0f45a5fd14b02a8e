"""A JSON Lines file that is added to as work ends, and that a kill at any moment leaves usable."""

import json
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from multi_lcb import schemas
from multi_lcb.errors import InputError
from multi_lcb.evaluate.attempts import Key
from multi_lcb.files import replacing
from multi_lcb.store.jsonrows import Row


class Journal:
    """A later row replaces an earlier one with its key. A last line that was cut short does not count."""

    def __init__(self, path: Path, schema: str) -> None:
        self.path = path
        self._schema = schema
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

    def append(self, row: Row) -> None:
        """Thread-safe. After `close`, rows from threads that outlived the run are dropped."""
        line = json.dumps(row).encode() + b"\n"
        with self._lock:
            if self._closed:
                return
            with self.path.open("ab") as file:
                file.truncate(self._end)
                file.write(line)
            self._offsets[key_of(row)] = self._end
            self._end += len(line)

    def clear(self) -> None:
        self.path.unlink(missing_ok=True)
        self._offsets, self._end = {}, 0

    def close(self) -> None:
        with self._lock:
            self._closed = True

    def rows(self) -> Iterator[Row]:
        if self._offsets:
            with self.path.open("rb") as file:
                for offset in self._offsets.values():
                    yield json.loads(_line_at(file, offset))

    def get(self, key: Key) -> Row | None:
        if key not in self._offsets:
            return None
        with self.path.open("rb") as file:
            return dict(json.loads(_line_at(file, self._offsets[key])))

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
                    self._offsets[self._key_in(line, f"{self.path}: line {number}")] = self._end
                self._end += len(line)

    def _key_in(self, line: bytes, where: str) -> Key:
        try:
            row = json.loads(line)
            schemas.check(row, self._schema, where)
            return key_of(row)
        except (ValueError, KeyError) as error:
            raise InputError(f"{where}: damaged ({error}): delete the line, and it is done again") from None


def key_of(row: Row) -> Key:
    return Key(row["question_id"], row["language"], row["sample"])


def _line_at(file: BinaryIO, offset: int) -> bytes:
    file.seek(offset)
    return file.readline()
