"""Chooses each task's reference solutions that vote, and the wrong programs that its tests should catch."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from multi_lcb.benchmarks.trials import Trial
from multi_lcb.model.verdicts import Verdict
from multi_lcb.stages.references.records import Reference, read_collected, take_turns
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.strengthen.rule import sources_of
from multi_lcb.stages.strengthen.voting import WANTED_SOURCES
from multi_lcb.stages.translate.folder import Translations
from multi_lcb.stages.validate.evidence import Cell, by_task, cells_of
from multi_lcb.stages.validate.ledger import Ledger

_MOST_VOTERS = 5
_MOST_TRIED = 12
_MOST_TRIED_WITH_SLOW_START = 4
_MOST_KNOWN_WRONG = 12
_MOST_ADDED_WITH_QUICK_START, _MOST_ADDED_WITH_SLOW_START = 6, 2
"""How many more candidates in one language are tried after a split vote."""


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
            # A translation cannot stand in for its original: a brute force of the same model would check it.
            sources = sources_of(voter for voter in voters if reference.model or not voter.model)
            if len(sources) < WANTED_SOURCES and reference.independent_source not in sources:
                is_wanted = quick or tried_with_slow_start < _MOST_TRIED_WITH_SLOW_START
            else:
                is_wanted = quick and len(voters) < _MOST_VOTERS and tried < _MOST_TRIED
            if not is_wanted:
                continue
            tried += 1
            if not quick:
                tried_with_slow_start += 1
            voter, trial = passing_form(reference, cell, ledger)
            if trial.passed:
                voters.append(voter)
            elif quick and trial.verdict is not Verdict.COMPILE_ERROR:
                wrong.append(reference)
        return voters, wrong

    def more_voters(self, voters: Sequence[Reference], ledger: Ledger) -> list[Reference]:
        """Return the voters that join after a split vote: each language's evidence, and a few more."""
        asked = {voter.digest_without_spacing for voter in voters}
        added = []
        for language, cell in self.cells.items():
            most = _MOST_ADDED_WITH_QUICK_START if _starts_quickly(cell) else _MOST_ADDED_WITH_SLOW_START
            others = [each for each in self.candidates if each.language == language]
            others = [each for each in others if each.digest_without_spacing not in asked][:most]
            for reference in filter(None, [cell.solution, *others]):
                if reference.digest_without_spacing not in asked:
                    asked.add(reference.digest_without_spacing)
                    voter, trial = passing_form(reference, cell, ledger)
                    if trial.passed:
                        added.append(voter)
        return added

    def likely_voters(self) -> list[Reference]:
        """List the candidates that no earlier stage has seen fail. Nothing is judged."""
        cells = self.cells.values()
        failed = {each for cell in cells for each, trial in cell.tried.items() if not trial.passed}
        passed = [each for cell in cells for each, trial in cell.tried.items() if trial.passed]
        return [*passed, *(each for each in self.candidates if each not in failed)]


def read_references(settings: BuildSettings) -> dict[str, TaskReferences]:
    """Read each task's collected references and translations, by the task's id."""
    translations = Translations(settings.work_folder)
    known_wrong = defaultdict(list)
    for reference in read_collected(settings.work_folder):
        if reference.is_known_wrong:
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


def passing_form(reference: Reference, cell: Cell, ledger: Ledger) -> tuple[Reference, Trial]:
    """Judge a reference. Return it with its trial, or its second try if only that passes."""
    trial = _trial(reference, cell, ledger)
    if not trial.passed and (again := cell.second_try(reference, trial)):
        second_trial = _trial(again, cell, ledger)
        if second_trial.passed:
            return again, second_trial
    return reference, trial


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
        by_code.setdefault(reference.digest_without_spacing, reference)
    return take_turns(by_code.values(), lambda each: (each.independent_source, each.language))
