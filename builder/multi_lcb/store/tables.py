"""The Parquet tables of a dataset: their columns, and how tests are laid out for reading by task."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from multi_lcb.errors import InputError
from multi_lcb.model.task import Task, TestCase, digest_tests

ROW_GROUP_BYTES = 32 << 20

_TEXT = pa.large_string()
_FIELD = pa.struct({"name": _TEXT, "scalar": _TEXT, "depth": pa.int32(), "item_per_line": pa.bool_()})

FILTER_COLUMNS = ("question_id", "platform", "contest_date", "difficulty", "release", "gradable")
TASKS = pa.schema(
    {
        "question_id": _TEXT,
        "question_title": _TEXT,
        "question_content": _TEXT,
        "platform": _TEXT,
        "contest_id": _TEXT,
        "contest_date": _TEXT,
        "difficulty": _TEXT,
        "starter_code": _TEXT,
        "release": _TEXT,
        "statement": _TEXT,
        "signature": pa.struct({"function": _TEXT, "arguments": pa.list_(_FIELD), "result": _FIELD}),
        "checker": pa.struct({"name": _TEXT, "tolerance": pa.float64(), "ignore_case": pa.bool_()}),
        "public_tests": pa.list_(pa.struct({"input": _TEXT, "output": _TEXT})),
        "gradable": pa.bool_(),
        "ungradable_reason": _TEXT,
        "corrections": pa.list_(_TEXT),
        "test_count": pa.int32(),
        "excluded_count": pa.int32(),
        "tests_sha256": _TEXT,
        "tests_file": _TEXT,
    }
)
PROMPTS = pa.schema(
    [*map(TASKS.field, FILTER_COLUMNS), ("messages", pa.list_(pa.struct({"role": _TEXT, "content": _TEXT})))]
)
TESTS = pa.schema(
    {
        "question_id": _TEXT,
        "index": pa.int32(),
        "public": pa.bool_(),
        "input": _TEXT,
        "output": _TEXT,
        "excluded": _TEXT,
    }
)
VALIDATION = pa.schema(
    {
        "question_id": _TEXT,
        "language": _TEXT,
        "status": _TEXT,
        "tests_run": pa.int32(),
        "reference_source": _TEXT,
        "reference_sha256": _TEXT,
        "reference_model": _TEXT,
        "detail": _TEXT,
    }
)


def write_rows(path: Path, schema: pa.Schema, rows: Sequence[dict[str, Any]]) -> None:
    pq.write_table(pa.Table.from_pylist(rows, schema), path, compression="zstd", write_page_index=True)


def read_rows(path: Path) -> list[dict[str, Any]]:
    return list(pq.ParquetFile(path).read().to_pylist())


def write_tests(path: Path, tasks: Iterable[tuple[str, Sequence[TestCase]]]) -> None:
    """Write each task's tests in row groups of their own, so that a reader can skip the other tasks."""
    with pq.ParquetWriter(
        path,
        TESTS,
        compression="zstd",
        use_dictionary=False,
        write_statistics=["question_id"],
        write_page_index=True,
    ) as writer:
        for group in _row_groups(tasks):
            writer.write_table(pa.Table.from_pylist(group, TESTS))
            group.clear()


def _row_groups(tasks: Iterable[tuple[str, Sequence[TestCase]]]) -> Iterator[list[dict[str, Any]]]:
    group: list[dict[str, Any]] = []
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


def read_tests(path: Path, task: Task) -> list[TestCase]:
    """Read one task's row groups, and check them against the task's digest."""
    try:
        with pq.ParquetFile(path) as file:
            tests = [
                TestCase(**row)
                for group in _groups_holding(file, task.question_id)
                for row in file.read_row_group(group, use_threads=False).to_pylist()
                if row.pop("question_id") == task.question_id
            ]
    except (OSError, ValueError, pa.ArrowException) as error:
        raise InputError(f"{path}: cannot read the tests of {task.question_id}: {error}") from error
    if digest_tests(tests) != task.tests_sha256:
        raise InputError(f"{path}: the tests of {task.question_id} do not match the manifest's SHA-256")
    return tests


def _groups_holding(file: pq.ParquetFile, question_id: str) -> Iterator[int]:
    for group in range(file.num_row_groups):
        ids = file.metadata.row_group(group).column(0).statistics
        if ids is None or ids.min <= question_id <= ids.max:
            yield group
