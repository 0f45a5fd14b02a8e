"""The one stage that judges the collected references. Later stages read what it found."""

import logging
from collections import Counter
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
            _try_again(ledger, unsolved)
        ledger.save()
        jobs = [cell.job_for(reference) for cell in unsolved for reference in cell.tried]
        new = sum(map(ledger.is_new, jobs))
        log.info("screen: %s judged, %d unchanged", counted(new, "program"), len(jobs) - new)
        log.info(
            "screen: %d of %d candidates tried, and %d passed",
            sum(each in cell.tried for cell in cells for each in cell.candidates),
            sum(len(cell.candidates) for cell in cells),
            sum(cell.solution is not None for cell in cells),
        )
        _report_second_tries(cells)
    write_screened(settings, cells)


def _take_earlier_trials(cells: Sequence[Cell], passed: Iterable[PassedSolution]) -> None:
    """Note the trials of the candidates that the conversion has judged, so that none is judged twice."""
    trials = {
        (each.question_id, each.language, each.code): each.trial for each in passed if not each.libraries
    }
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


def _try_again(ledger: Ledger, cells: Sequence[Cell]) -> None:
    """Judge the second tries in rounds, for the cells in which no candidate has passed as it is."""
    waiting = {cell: list(cell.second_tries().values()) for cell in cells}
    for turn in count():
        waiting = {
            cell: tries
            for cell, tries in waiting.items()
            if turn < len(tries) and not (cell.solution or cell.slow_solution)
        }
        if not waiting:
            return
        references = {cell: tries[turn] for cell, tries in waiting.items()}
        try_references(ledger, references, f"candidate {turn + 1} again")


def _report_second_tries(cells: Sequence[Cell]) -> None:
    if needing := sum(bool(cell.solution and cell.solution.libraries) for cell in cells):
        log.info("screen: %s passed only with a reference library", counted(needing, "program"))
    slow = Counter(cell.slow_solution.language for cell in cells if cell.slow_solution and not cell.solution)
    for language, number in slow.items():
        log.info("screen: %s passed only under %s", counted(number, "slow program"), language)
