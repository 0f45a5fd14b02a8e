"""The rows of a file that a user brings, in JSON Lines or in Parquet, one at a time."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from multi_lcb.store import jsonrows
from multi_lcb.support.errors import InputError
from multi_lcb.support.records import JsonObject

_ROWS_AT_ONCE = 64  # a row may hold many megabytes of tests


def rows_or_faults(path: Path) -> Iterator[tuple[str, JsonObject | ValueError]]:
    """Yield each row after its place, such as `line 3`. A line that is no JSON object gives its fault."""
    if path.suffix == ".parquet":
        return parquet_rows(path)
    # A byte that is not UTF-8 becomes half of a surrogate pair, for which only its own row is refused.
    return jsonrows.rows_or_faults(path, "surrogateescape")


def parquet_rows(path: Path) -> Iterator[tuple[str, JsonObject]]:
    try:
        with pq.ParquetFile(path) as file:
            rows = (row for batch in file.iter_batches(_ROWS_AT_ONCE) for row in batch.to_pylist())
            yield from ((f"row {number}", row) for number, row in enumerate(rows, 1))
    except (OSError, ValueError, pa.ArrowException) as error:
        raise InputError(f"{path}: {error}") from None
