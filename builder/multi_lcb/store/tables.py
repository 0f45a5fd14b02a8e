"""The Parquet tables of a dataset, and how tests are laid out for reading by task."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from multi_lcb.model.task import Messages, Task
from multi_lcb.model.tests import Test, digest_tests
from multi_lcb.model.validation import Validation
from multi_lcb.store.arrow import schema_of
from multi_lcb.store.old_formats.datasets import upgrade_task, upgrade_test
from multi_lcb.support import records
from multi_lcb.support.errors import InputError
from multi_lcb.support.records import JsonObject

ROW_GROUP_BYTES = 32 << 20
_FILES_REMEMBERED = 64
_ROWS_AT_ONCE = 1000  # as dicts, rows take several times the memory of their records


@dataclass(frozen=True)
class Prompt:
    """A row of a language's config: the messages, and the task's columns that users filter by."""

    question_id: str
    platform: str | None
    contest_date: str | None
    difficulty: str | None
    release: str | None
    gradable: bool
    messages: Messages

    @classmethod
    def of(cls, task: Task, messages: Messages) -> "Prompt":
        facts = (task.platform, task.contest_date, task.difficulty, task.release)
        return cls(task.question_id, *facts, task.gradable, messages)


Tabled = Task | Prompt | Validation

_TESTS = schema_of(Test).insert(0, pa.field("question_id", pa.large_string()))


def write_table(path: Path, kind: type[Tabled], rows: Sequence[Tabled]) -> None:
    schema = schema_of(kind)
    parts = (rows[start : start + _ROWS_AT_ONCE] for start in range(0, len(rows), _ROWS_AT_ONCE))
    batches = [pa.RecordBatch.from_pylist(list(map(_as_columns, part)), schema) for part in parts]
    table = pa.Table.from_batches(batches, schema)
    pq.write_table(table, path, compression="zstd", write_page_index=True)


def _as_columns(row: Tabled) -> JsonObject:
    if isinstance(row, Task):
        return row.to_row()
    return {field.name: getattr(row, field.name) for field in fields(row)}


def read_rows(path: Path) -> list[JsonObject]:
    return list(pq.ParquetFile(path).read().to_pylist())


def read_tasks(path: Path) -> list[Task]:
    with pq.ParquetFile(path) as file:
        rows = (row for batch in file.iter_batches(_ROWS_AT_ONCE) for row in batch.to_pylist())
        return [records.parse(Task, upgrade_task(row)) for row in rows]


def write_tests(path: Path, tasks: Iterable[tuple[str, Sequence[Test]]]) -> None:
    """Write each task's tests in row groups of their own, so that a reader can skip the other tasks."""
    with pq.ParquetWriter(
        path,
        _TESTS,
        compression="zstd",
        use_dictionary=False,
        write_statistics=["question_id"],
        write_page_index=True,
    ) as writer:
        for group in _row_groups(tasks):
            writer.write_table(pa.Table.from_pylist(group, _TESTS))
            group.clear()


def stored_size(text: str) -> int:
    """Estimate the bytes that a text takes in a file of tests."""
    return len(pa.compress(text.encode(), "zstd"))


def _row_groups(tasks: Iterable[tuple[str, Sequence[Test]]]) -> Iterator[list[JsonObject]]:
    group: list[JsonObject] = []
    size = 0
    # `datasets` takes its batch size from the first row group, and batches of one double its memory.
    fewest_rows = 2
    for question_id, tests in tasks:
        for position, test in enumerate(tests, 1):
            group.append({"question_id": question_id, **vars(test)})
            size += len(test.input) + len(test.output)
            if len(group) >= fewest_rows and (size >= ROW_GROUP_BYTES or position == len(tests)):
                yield group
                group, size, fewest_rows = [], 0, 1
        del tests  # or it would stay in memory while the next task is decoded
    if group:
        yield group


def read_tests(path: Path, task: Task) -> list[Test]:
    """Read one task's row groups, and check them against the task's digest."""
    try:
        contents = _contents(path, path.stat().st_mtime_ns)
        with pq.ParquetFile(path, metadata=contents.metadata) as file:
            tests = [
                records.parse(Test, upgrade_test(row))
                for group in contents.groups_holding(task.question_id)
                for row in file.read_row_group(group, use_threads=False).to_pylist()
                if row["question_id"] == task.question_id
            ]
    except (OSError, ValueError, pa.ArrowException) as error:
        raise InputError(f"{path}: cannot read the tests of {task.question_id}: {error}") from error
    if digest_tests(tests) != task.tests_sha256:
        raise InputError(f"{path}: the tests of {task.question_id} do not match the manifest's SHA-256")
    return tests


@dataclass(frozen=True)
class _Contents:
    """Of a file of tests. Reading them takes longer than reading most tasks' tests."""

    metadata: pq.FileMetaData
    id_ranges: list[tuple[str, str] | None]
    """Of each row group, where the file gives one."""

    def groups_holding(self, question_id: str) -> list[int]:
        return [
            group for group, ids in enumerate(self.id_ranges) if not ids or ids[0] <= question_id <= ids[1]
        ]


@lru_cache(_FILES_REMEMBERED)
def _contents(path: Path, _written_at: int) -> _Contents:
    metadata = pq.read_metadata(path)
    statistics = (metadata.row_group(group).column(0).statistics for group in range(metadata.num_row_groups))
    return _Contents(metadata, [(ids.min, ids.max) if ids else None for ids in statistics])
