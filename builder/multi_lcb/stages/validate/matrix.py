"""The validate stage's output: the status of every task in every language."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from multi_lcb.model.fingerprint import Fingerprint, ToolchainFacts
from multi_lcb.model.validation import STATUSES, StatusCounts, Validation
from multi_lcb.support.documents import Format

_MATRIX = "validate/matrix.json"


@dataclass(frozen=True)
class Matrix:
    toolchains: dict[str, ToolchainFacts]
    fingerprint: Fingerprint
    rows: list[Validation]
    solved_by: dict[str, int]
    """How many rows each collection of references has solved, or each model that we asked."""

    def counts(self) -> StatusCounts:
        found = Counter((row.language, row.status) for row in self.rows)
        return {name: {status: found[name, status] for status in STATUSES} for name in self.toolchains}


MATRIX_FORMAT = Format("validation-matrix", Matrix, "The validate stage's output", closed=True, private=True)


def read_matrix(work: Path) -> Matrix:
    return MATRIX_FORMAT.load_own(work / _MATRIX)


def write_matrix(work: Path, matrix: Matrix) -> None:
    MATRIX_FORMAT.write(work / _MATRIX, matrix)
