"""Has a model fill the cells that no reference solves: it translates a passing one, or solves the task."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from multi_lcb.asking.prompts import build_messages
from multi_lcb.authoring.author import Author, Draft
from multi_lcb.authoring.estimate import RequestEstimate
from multi_lcb.authoring.programs import write_program
from multi_lcb.authoring.replies import SavedReplies
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.toolchains.libraries import given_libraries
from multi_lcb.model.task import Messages
from multi_lcb.model.verdicts import Judgement
from multi_lcb.stages.references.records import Reference, style_of
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.translate.folder import MODEL_WRITTEN, TRANSLATED_FROM, Translations
from multi_lcb.stages.validate import evidence
from multi_lcb.stages.validate.evidence import Cell
from multi_lcb.stages.validate.ledger import Ledger, open_ledger
from multi_lcb.store.old_formats.replies import rescue_faults

_TRIALS = "translate/trials.jsonl"
_USUAL_PROGRAM_BYTES = 1500
_REPLY_TIMES_PROGRAM = 2


@dataclass(frozen=True)
class _Assignment:
    """Cells of one task that are filled one after another."""

    cells: Sequence[Cell]
    original: Reference | None
    """The program to translate. Without one, the model solves the first cell, and translates that."""

    def name(self) -> str:
        return self.cells[0].task.question_id


def translate(settings: BuildSettings) -> None:
    """Judge the programs that were written earlier, and have the model write those that are missing."""
    cells, translations = evidence.screened_cells(settings), Translations(settings.work_folder)
    translations.create()
    rescue_faults(settings.work_folder, translations.replies)
    if settings.validate:
        with Engine(settings.judge) as engine:
            _Translator(settings, engine, cells).translate()
    evidence.write_translated(settings, cells)


def estimate(settings: BuildSettings) -> RequestEstimate:
    """Count what `translate` would ask for. A reply that is saved costs nothing."""
    if not settings.validate:
        return RequestEstimate()
    with Engine(settings.judge) as engine:
        return _Translator(settings, engine, evidence.screened_cells(settings)).estimate()


def _assignments(
    settings: BuildSettings, cells: list[Cell], ledger: Ledger, translations: Translations
) -> list[_Assignment]:
    """List what is missing, with the newest task first.

    A cell that has a program in the folder is left alone, even if that fails: it may have been edited.
    """
    cells = [cell for cell in cells if cell.task.gradable]
    kept = translations.programs_for(cells)
    evidence.try_references(ledger, kept, "translations")
    tasks = sorted(evidence.by_task(cells), key=lambda own: own[0].task.contest_date or "", reverse=True)
    assignments: list[_Assignment] = []
    for own in tasks:
        missing = [cell for cell in own if not cell.solution and cell not in kept]
        solutions = [cell.solution for cell in own if cell.solution]
        # A person's or a benchmarked model's program, so that a later run makes the same requests.
        original = min(solutions, key=lambda solution: solution.model is not None, default=None)
        if not settings.benchmark.translates_references:
            assignments += [_Assignment([cell], None) for cell in missing]
        elif original:
            assignments += [_Assignment([cell], original) for cell in missing]
        elif missing:
            assignments.append(_Assignment(missing, None))
    return assignments


class _Translator:
    """Has the model write programs, and keeps those that pass. Threads may use it at once."""

    def __init__(self, settings: BuildSettings, engine: Engine, cells: list[Cell]) -> None:
        """Judge the programs that the folder has, to learn which are missing."""
        self._settings = settings
        self._engine = engine
        self._ledger = open_ledger(engine, settings.work_folder / _TRIALS)
        self._folder = Translations(settings.work_folder)
        self._runtimes = settings.all_runtimes
        self._libraries = given_libraries(settings.judge.libraries, self._runtimes)
        self._assignments = _assignments(settings, cells, self._ledger, self._folder)

    def estimate(self) -> RequestEstimate:
        replies = SavedReplies(self._settings.authoring, self._folder.replies)
        found = RequestEstimate()
        for assignment in self._assignments:
            original = assignment.original
            program_bytes = len(original.code.encode()) if original else _USUAL_PROGRAM_BYTES
            for cell in assignment.cells:
                found.missing[cell.runtime.name] += 1
                found.add(self._first_request(cell, original), _REPLY_TIMES_PROGRAM * program_bytes, replies)
        return found

    def translate(self) -> None:
        """Have the model write the missing programs, if one is named. Their trials are noted in the cells."""
        if self._settings.authoring.model:
            author = Author(self._settings.authoring, self._folder.replies, self._settings.spent)
            cells = [cell for assignment in self._assignments for cell in assignment.cells]
            if cells:  # before a request is paid for
                self._engine.prepare(cell.runtime.name for cell in cells)
            fill = partial(self._fill, author)
            written = author.map(fill, self._assignments, "translate", _Assignment.name, self.estimate())
            author.report("translate", f"{sum(written)} of {len(cells)} missing programs written")
            evidence.try_references(self._ledger, self._folder.programs_for(cells), "translations")
        self._ledger.save()

    def _fill(self, author: Author, assignment: _Assignment) -> int:
        """Write the assignment's programs, and return how many passed."""
        first, *others = assignment.cells
        program = self._write(author, first, assignment.original)
        if program is None:  # the other languages would spend the budget in the same way
            return 0
        translated = [cell for cell in others if self._write(author, cell, assignment.original or program)]
        return 1 + len(translated)

    def _write(self, author: Author, cell: Cell, original: Reference | None) -> Reference | None:
        task, runtime, model = cell.task, cell.runtime, author.settings.model
        source = TRANSLATED_FROM + original.source if original else MODEL_WRITTEN
        independent_source = original.independent_source if original else MODEL_WRITTEN

        def check(code: str) -> Draft[Reference]:
            style = style_of(code, task, runtime)
            reference = Reference(
                task.question_id,
                runtime.name,
                source,
                code,
                style,
                model,
                independent_source=independent_source,
            )
            trial = self._ledger.of(cell.job_for(reference))
            if trial.passed:
                return Draft(reference)
            return Draft(fault=Judgement(trial.verdict, detail=trial.detail, failure=trial.failure).feedback)

        program = write_program(author, self._first_request(cell, original), runtime, check)
        if program:
            self._folder.keep(cell, program)
        return program

    def _first_request(self, cell: Cell, original: Reference | None) -> Messages:
        """Ask the model to translate the original or, without one, to solve the task."""
        messages = build_messages(cell.task, cell.runtime, libraries=self._libraries)
        if original:
            other = self._runtimes.get(original.language)
            messages[-1]["content"] += (
                f"\n\nThis {other.title} solution is correct. Translate it into a whole "
                f"{cell.runtime.title} program for standard input.\n\n```{other.fence}\n{original.code}\n```"
            )
        return messages
