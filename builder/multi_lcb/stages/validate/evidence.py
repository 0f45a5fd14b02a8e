"""What is known of each task in each language, and the files in which one stage passes it to the next."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from multi_lcb.benchmarks.scores import reference_job
from multi_lcb.benchmarks.trials import Trial
from multi_lcb.judge.jobs import GradingJob
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.validation import Validation
from multi_lcb.stages.converted import converted
from multi_lcb.stages.references.records import Reference, candidates_among, read_collected
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.validate.ledger import Ledger
from multi_lcb.support import records
from multi_lcb.support.documents import read_document
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import write_json

_SCREENED, _TRANSLATED = "screen/tried.json", "translate/tried.json"

_Tried = list[tuple[Reference, Trial]]


@dataclass(eq=False)
class Cell:
    """One task in one language, and what has been tried there."""

    task: Task
    runtime: Runtime
    tests: TestSource
    candidates: Sequence[Reference]
    """The collected references that may pass, in the order in which they are tried."""
    known_wrong: Sequence[Reference] = ()
    tried: dict[Reference, Trial] = field(default_factory=dict)
    """The candidates up to the first that passed, and then a translation if there is one."""
    echoed: Trial | None = None

    @property
    def solution(self) -> Reference | None:
        return next((reference for reference, trial in self.tried.items() if trial.passed), None)

    def job_for(self, reference: Reference) -> GradingJob:
        return reference_job(self.task, reference.program(self.task, self.runtime), self.tests)

    def row(self) -> Validation:
        """Return the cell's row of the dataset's validation table."""
        task = self.task
        unchecked = Validation(task.question_id, self.runtime.name, "unchecked")
        hidden = task.valid_hidden_tests or task.script
        shown = replace(unchecked, rests_on="hidden_tests" if hidden else "samples")
        if solution := self.solution:
            return replace(
                shown,
                status="solved",
                tests_run=self.tried[solution].tests_run,
                reference_source=solution.source,
                reference_sha256=solution.sha256,
                reference_model=solution.model,
                time_share=self.tried[solution].time_share,
            )
        tried = f"references tried: {len(self.tried)}" if self.tried else "no reference"
        why = task.ungradable_reason or tried
        if self.echoed is None:
            return replace(unchecked, detail=why)
        if self.echoed.passed:
            return replace(shown, status="readable", tests_run=self.echoed.tests_run, detail=why)
        return replace(unchecked, status="failed", tests_run=self.echoed.tests_run, detail=self.echoed.detail)


def untried_cells(settings: BuildSettings) -> list[Cell]:
    """Make the cells with their collected references, by task and then in the order of the languages."""
    collected = defaultdict(list)
    for reference in read_collected(settings.work_folder):
        collected[reference.question_id, reference.language].append(reference)
    source, runtimes, cells = converted(settings), settings.runtimes, []
    for task in source.tasks():
        for runtime in runtimes:
            found = collected[task.question_id, runtime.name]
            candidates = [*_own_reference(task, runtime), *candidates_among(found)] if task.gradable else []
            known_wrong = [reference for reference in found if reference.passed is False]
            cells.append(Cell(task, runtime, source, candidates, known_wrong))
    return cells


def screened_cells(settings: BuildSettings) -> list[Cell]:
    """Read the cells with the trials of their collected references."""
    path = settings.work_folder / _SCREENED
    if not path.exists():
        raise InputError("the references have not been judged yet: run `dvc repro screen` first")
    return _with_trials(untried_cells(settings), path)


def cells_of(settings: BuildSettings) -> list[Cell]:
    """Read the cells with the trials of their collected references and of their translations."""
    cells, path = screened_cells(settings), settings.work_folder / _TRANSLATED
    return _with_trials(cells, path) if path.exists() else cells  # an estimate comes before any translation


def write_screened(settings: BuildSettings, cells: Iterable[Cell]) -> None:
    tried = [pair for cell in cells for pair in cell.tried.items()]
    write_json(settings.work_folder / _SCREENED, records.dump(tried, _Tried))


def write_translated(settings: BuildSettings, cells: Iterable[Cell]) -> None:
    tried = [pair for cell in cells for pair in cell.tried.items() if pair[0] not in cell.candidates]
    write_json(settings.work_folder / _TRANSLATED, records.dump(tried, _Tried))


def _with_trials(cells: list[Cell], path: Path) -> list[Cell]:
    by_place = {(cell.task.question_id, cell.runtime.name): cell for cell in cells}
    for reference, trial in records.parse(_Tried, read_document(path)):
        # An estimate may read the file after the languages in params.yaml were changed.
        if cell := by_place.get((reference.question_id, reference.language)):
            cell.tried[reference] = trial
    return cells


def _own_reference(task: Task, runtime: Runtime) -> list[Reference]:
    asset, model = task.reference, task.rewrite.model if task.rewrite else None
    if asset is None or asset.language != runtime.name:
        return []
    own = "the task's own"
    reference = Reference(
        task.question_id, runtime.name, f"{own}/{asset.name}", asset.source, independent_source=own
    )
    return [replace(reference, model=model, collection=own)]


def by_task(cells: Sequence[Cell]) -> list[list[Cell]]:
    grouped: dict[str, list[Cell]] = {}
    for cell in cells:
        grouped.setdefault(cell.task.question_id, []).append(cell)
    return list(grouped.values())


def try_references(ledger: Ledger, references: Mapping[Cell, Reference], title: str) -> None:
    """Judge one reference for each cell, and note the trial in the cell."""
    jobs = {cell: cell.job_for(reference) for cell, reference in references.items()}
    for cell, trial in ledger.of_all(jobs, f"judging {title}").items():
        cell.tried[references[cell]] = trial
