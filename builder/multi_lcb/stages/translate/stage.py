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
from multi_lcb.model.verdicts import Judgement, Verdict
from multi_lcb.stages.references.records import Reference, style_of
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.translate.failures import FailedProgram, report_failures
from multi_lcb.stages.translate.folder import MODEL_WRITTEN, TRANSLATED_FROM, Translations
from multi_lcb.stages.validate import evidence
from multi_lcb.stages.validate.evidence import Cell
from multi_lcb.stages.validate.ledger import Ledger, open_ledger
from multi_lcb.store.old_formats.replies import OLD_TRANSLATION_ORDER, rescue_faults

_TRIALS = "translate/trials.jsonl"
_USUAL_PROGRAM_BYTES = 1500
_REPLY_TIMES_PROGRAM = 2

# An original may have passed the samples alone. A model that is told it is correct copies its faults.
_TRANSLATE = (
    "This {original} solution has passed some tests. Translate it into a whole {wanted} program for "
    "standard input. If it would be wrong or too slow in {wanted} on any input that the problem allows, "
    "correct that."
)
_SPEED_UP = (
    "This solution has passed some tests under {original}, but is too slow without it. "
    "Rewrite it as a faster, whole {wanted} program for standard input."
)


@dataclass(frozen=True)
class _Assignment:
    """Cells of one task that are filled one after another."""

    cells: Sequence[Cell]
    original: Reference | None
    """The program to translate. Without one, the model solves the first cell, and translates that."""

    def name(self) -> str:
        first, *others = self.cells
        return first.task.question_id if others else f"{first.task.question_id} in {first.runtime.name}"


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
        original = _original_among(own)
        if not settings.benchmark.translates_references:
            assignments += [_Assignment([cell], None) for cell in missing]
        elif original:
            assignments += [_Assignment([cell], original) for cell in missing]
        elif missing:
            assignments.append(_Assignment(missing, None))
    return assignments


def _original_among(cells: Sequence[Cell]) -> Reference | None:
    """Choose the program to translate from one task's cells. It may be one that passed only under PyPy."""
    passed = [cell.solution for cell in cells if cell.solution]
    passed += [cell.slow_solution for cell in cells if cell.slow_solution]
    collected = [program for program in passed if program.model is None]
    from_statement = [program for program in passed if program.source == MODEL_WRITTEN]
    # In this order, a later run chooses the same program, and so finds the saved replies.
    return next(iter(collected or from_statement or passed), None)


class _Translator:
    """Has the model write programs, and keeps those that pass. Threads may use it at once."""

    def __init__(self, settings: BuildSettings, engine: Engine, cells: list[Cell]) -> None:
        """Judge the programs that the folder has, to learn which are missing."""
        self._settings = settings
        self._engine = engine
        self._ledger = open_ledger(engine, settings.work_folder / _TRIALS)
        self._folder = Translations(settings.work_folder)
        self._replies = SavedReplies(settings.authoring, self._folder.replies)
        self._runtimes = settings.all_runtimes
        self._libraries = given_libraries(settings.judge.libraries, self._runtimes)
        self._assignments = _assignments(settings, cells, self._ledger, self._folder)
        self._failed: dict[Cell, FailedProgram] = {}

    def estimate(self) -> RequestEstimate:
        found = RequestEstimate()
        for assignment in self._assignments:
            original = assignment.original
            program_bytes = len(original.code.encode()) if original else _USUAL_PROGRAM_BYTES
            for cell in assignment.cells:
                found.missing[cell.runtime.name] += 1
                request = self._first_request(cell, original)
                found.add(request, _REPLY_TIMES_PROGRAM * program_bytes, self._replies)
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
            report_failures(self._settings.work_folder, self._failed.values())
            evidence.try_references(self._ledger, self._folder.programs_for(cells), "translations")
        self._ledger.save()

    def _fill(self, author: Author, assignment: _Assignment) -> int:
        """Write the assignment's programs, and return how many passed."""
        first, *others = assignment.cells
        program = self._write(author, first, assignment.original)
        if others and first in self._failed and self._failed[first].verdict is Verdict.TIME_LIMIT:
            # The hardest tasks are often too much for Python, which comes first, but not for C++.
            first, others = others[0], [first, *others[1:]]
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
                self._failed.pop(cell, None)
                return Draft(reference)
            test = trial.failure.test if trial.failure else None
            self._failed[cell] = FailedProgram(
                task.question_id, runtime.name, source, trial.verdict, test, trial.detail, code
            )
            return Draft(fault=Judgement(trial.verdict, detail=trial.detail, failure=trial.failure).feedback)

        program = write_program(author, self._first_request(cell, original), runtime, check)
        if program:
            self._folder.keep(cell, program)
        return program

    def _first_request(self, cell: Cell, original: Reference | None) -> Messages:
        """Ask the model to translate the original or, without one, to solve the task."""
        messages = build_messages(cell.task, cell.runtime, libraries=self._libraries)
        if original is None:
            return messages
        other, title = self._runtimes.get(original.language), cell.runtime.title

        def ending_with(order: str) -> Messages:
            content = f"{messages[-1]['content']}\n\n{order}\n\n```{other.fence}\n{original.code}\n```"
            return [*messages[:-1], {"role": "user", "content": content}]

        old_request = ending_with(OLD_TRANSLATION_ORDER.format(original=other.title, wanted=title))
        if self._replies.has(old_request):
            return old_request
        order = _SPEED_UP if original == cell.slow_solution else _TRANSLATE
        return ending_with(order.format(original=other.title, wanted=title))
