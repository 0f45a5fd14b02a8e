"""The validate stage's output: the status of every task in every language."""

import json
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from multi_lcb.model.fingerprint import Fingerprint, ToolchainFacts
from multi_lcb.model.validation import STATUSES, StatusCounts, Validation
from multi_lcb.support import records
from multi_lcb.support.files import replacing

VALIDATED = "validate/matrix.jsonl"
"""The matrix without its rows, and then a line for each row, so that no whole copy is in memory."""
REVISED = "strengthen/matrix.jsonl"
"""The same, without the evidence that generated tests have refuted."""


@dataclass(frozen=True)
class Matrix:
    toolchains: dict[str, ToolchainFacts]
    fingerprint: Fingerprint
    rows: list[Validation]
    solved_by: dict[str, int]
    """How many rows each collection of references has solved, or each model that we asked."""
    disputed_tests: dict[str, list[int]] = field(default_factory=dict)
    """By task, the stored tests whose answer several references contradict alike."""

    def counts(self) -> StatusCounts:
        found = Counter((row.language, row.status) for row in self.rows)
        return {name: {status: found[name, status] for status in STATUSES} for name in self.toolchains}


def read_matrix(work: Path, name: str = VALIDATED) -> Matrix:
    with (work / name).open("rb") as lines:
        head = records.parse_json(Matrix, next(lines))
        return replace(head, rows=[records.parse_json(Validation, line) for line in lines])


def write_matrix(work: Path, matrix: Matrix, name: str = VALIDATED) -> None:
    with replacing(work / name) as scratch, scratch.open("w", encoding="utf-8") as file:
        for record in chain([replace(matrix, rows=[])], matrix.rows):
            file.write(json.dumps(records.dump(record)) + "\n")
