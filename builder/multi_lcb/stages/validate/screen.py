"""The one stage that judges the collected references. Later stages read what it found."""

import logging
from collections.abc import Iterable, Sequence
from itertools import count

from multi_lcb.benchmarks.trials import PassedSolution
from multi_lcb.judge.engine import Engine
from multi_lcb.stages.converted import converted
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.validate.evidence import Cell, try_references, untried_cells, write_screened
from multi_lcb.stages.validate.ledger import Ledger, open_ledger
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)

_TRIALS = "screen/trials.jsonl"


def screen(settings: BuildSettings) -> None:
    """Judge the candidates for each task and language, until one passes."""
    cells = untried_cells(settings)
    if settings.validate:
        _take_earlier_trials(cells, converted(settings).passed_solutions())
        unsolved = [cell for cell in cells if cell.solution is None]
        with Engine(settings.judge) as engine:
            ledger = open_ledger(engine, settings.work_folder / _TRIALS)
            _try_candidates(ledger, unsolved)
        ledger.save()
        jobs = [cell.job_for(reference) for cell in unsolved for reference in cell.tried]
        new = sum(map(ledger.is_new, jobs))
        log.info("screen: %s judged, %d unchanged", counted(new, "program"), len(jobs) - new)
        log.info(
            "screen: %d of %d candidates tried, and %d passed",
            sum(len(cell.tried) for cell in cells),
            sum(len(cell.candidates) for cell in cells),
            sum(cell.solution is not None for cell in cells),
        )
    write_screened(settings, cells)


def _take_earlier_trials(cells: Sequence[Cell], passed: Iterable[PassedSolution]) -> None:
    """Note the trials of the candidates that the conversion has judged, so that none is judged twice."""
    trials = {(each.question_id, each.language, each.code): each.trial for each in passed}
    for cell in cells:
        for candidate in cell.candidates:
            if trial := trials.get((candidate.question_id, candidate.language, candidate.code)):
                cell.tried[candidate] = trial


def _try_candidates(ledger: Ledger, cells: Sequence[Cell]) -> None:
    """Judge in rounds, each with the next candidate of every cell that no reference has solved yet."""
    for turn in count():
        cells = [cell for cell in cells if turn < len(cell.candidates) and cell.solution is None]
        if not cells:
            return
        try_references(ledger, {cell: cell.candidates[turn] for cell in cells}, f"candidate {turn + 1}")
