"""Revises the evidence for `solved` by what the generated tests have shown of the references.

The stage `validate` has run before, so that the gate need not wait for the generated tests.
"""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from multi_lcb.model.validation import Validation
from multi_lcb.stages.references.records import Reference
from multi_lcb.stages.strengthen.folder import Strengthened
from multi_lcb.stages.strengthen.voters import TaskReferences, passing_form
from multi_lcb.stages.validate.evidence import Cell, solved_by
from multi_lcb.stages.validate.ledger import Ledger
from multi_lcb.stages.validate.matrix import Matrix
from multi_lcb.stages.validate.stage import try_echo
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)


def revise(
    matrix: Matrix, references: Mapping[str, TaskReferences], tasks: Sequence[Strengthened], ledger: Ledger
) -> Matrix:
    """Return the matrix with other evidence in each row whose reference is outvoted or slow."""
    changed: dict[Cell, Reference] = {}
    for task in tasks:
        for cell in references[task.question_id].cells.values():
            if (before := cell.solution) and _replace_evidence(cell, before, task, ledger):
                changed[cell] = before
    if not changed:
        return matrix
    try_echo(ledger, list(changed))
    rows = {(row.question_id, row.language): row for row in matrix.rows}
    for cell, before in changed.items():
        rows[cell.task.question_id, cell.runtime.name] = _row(cell, before)
    log.info(
        "strengthen: the reference of %s is outvoted or slow, and %d of those have no other",
        counted(len(changed), "solved row"),
        sum(cell.solution is None for cell in changed),
    )
    cells = [cell for each in references.values() for cell in each.cells.values()]
    return replace(matrix, rows=list(rows.values()), solved_by=solved_by(cells))


def _replace_evidence(cell: Cell, evidence: Reference, task: Strengthened, ledger: Ledger) -> bool:
    """Put a better voter in the place of the cell's evidence. Return whether the cell has changed.

    An outvoted program goes in any case. A slow one stays unless there is a quick one: it is not wrong.
    """
    standing = task.standing
    if evidence.digest_without_spacing in standing.outvoted:
        if not _take_voter(cell, standing.quick, ledger) and not _take_voter(cell, standing.right, ledger):
            cell.tried = {}
        return True
    if evidence.digest_without_spacing in standing.slow and not cell.runtime.implements:
        return _take_voter(cell, standing.quick, ledger)
    return False


def _take_voter(cell: Cell, digests: Collection[str], ledger: Ledger) -> bool:
    for candidate in cell.candidates:
        if candidate.digest_without_spacing in digests:
            voter, trial = passing_form(candidate, cell, ledger)
            if trial.passed and voter.language == cell.runtime.name:
                cell.tried = {voter: trial}
                return True
    return False


def _row(cell: Cell, before: Reference) -> Validation:
    row = cell.row()
    if row.status in ("solved", "failed"):
        return row
    return replace(row, detail=f"{before.source} passes the stored tests, but is outvoted on a generated one")
