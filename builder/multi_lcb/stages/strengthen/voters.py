"""Chooses each task's reference solutions that vote, and the wrong programs that its tests should catch."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from multi_lcb.benchmarks.trials import Trial
from multi_lcb.model.verdicts import Verdict
from multi_lcb.stages.references.records import Reference, read_collected, take_turns
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.strengthen.voting import WANTED_SOURCES, sources_of
from multi_lcb.stages.translate.folder import Translations
from multi_lcb.stages.validate.evidence import Cell, by_task, cells_of
from multi_lcb.stages.validate.ledger import Ledger

_MOST_VOTERS = 5
_MOST_TRIED = 12
_MOST_TRIED_WITH_SLOW_START = 4
_MOST_KNOWN_WRONG = 12


@dataclass(frozen=True)
class TaskReferences:
    """What one task has of other people's programs."""

    cells: dict[str, Cell]
    """By language. They hold the trials of the earlier stages."""
    candidates: list[Reference]
    """Those that start quickly come first, and each source's first before any source's second."""
    known_wrong: list[Reference]
    """Only those that start quickly."""

    def choose_voters(self, ledger: Ledger) -> tuple[list[Reference], list[Reference]]:
        """Return the voters, which pass the stored tests, and the wrong programs.

        A candidate that starts slowly is tried only while sources are lacking.
        One that no earlier stage has judged is judged here, by the same job.
        """
        voters: list[Reference] = []
        wrong = list(self.known_wrong)
        tried = tried_with_slow_start = 0
        for reference in self.candidates:
            cell = self.cells[reference.language]
            quick = _starts_quickly(cell)
            sources = sources_of(voters)
            if len(sources) < WANTED_SOURCES and reference.independent_source not in sources:
                is_wanted = quick or tried_with_slow_start < _MOST_TRIED_WITH_SLOW_START
            else:
                is_wanted = quick and len(voters) < _MOST_VOTERS and tried < _MOST_TRIED
            if not is_wanted:
                continue
            tried += 1
            if not quick:
                tried_with_slow_start += 1
            trial = _trial(reference, cell, ledger)
            if trial.passed:
                voters.append(reference)
            elif (again := cell.second_try(reference, trial)) and _trial(again, cell, ledger).passed:
                voters.append(again)
            elif quick and trial.verdict is not Verdict.COMPILE_ERROR:
                wrong.append(reference)
        return voters, wrong


def read_references(settings: BuildSettings) -> dict[str, TaskReferences]:
    """Read each task's collected references and translations, by the task's id."""
    translations = Translations(settings.work_folder)
    known_wrong = defaultdict(list)
    for reference in read_collected(settings.work_folder):
        if reference.passed is False:
            known_wrong[reference.question_id].append(reference)
    found = {}
    for cells in by_task(cells_of(settings)):
        question_id = cells[0].task.question_id
        quick = {cell.runtime.name for cell in cells if _starts_quickly(cell)}
        candidates: list[Reference] = []
        for cell in cells:
            candidates += cell.candidates
            if translation := translations.get(cell):
                candidates.append(translation)
        wrong = _sources_in_turn(each for each in known_wrong[question_id] if each.language in quick)
        found[question_id] = TaskReferences(
            cells={cell.runtime.name: cell for cell in cells},
            candidates=sorted(_sources_in_turn(candidates), key=lambda each: each.language not in quick),
            known_wrong=wrong[:_MOST_KNOWN_WRONG],
        )
    return found


def _trial(reference: Reference, cell: Cell, ledger: Ledger) -> Trial:
    return cell.tried.get(reference) or ledger.of(cell.job_for(reference))


def _starts_quickly(cell: Cell) -> bool:
    """Tell whether the language's programs are forked from a process that is already running."""
    return cell.runtime.run.resident_same_speed


def _sources_in_turn(references: Iterable[Reference]) -> list[Reference]:
    """Put each source's first program in a language before any source's second.

    A copy with other spacing is left out: it would give one author two votes.
    """
    by_code: dict[str, Reference] = {}
    for reference in references:
        by_code.setdefault("".join(reference.code.split()), reference)
    return take_turns(by_code.values(), lambda each: (each.independent_source, each.language))
