"""What is known of each task in each language, and the files in which one stage passes it to the next."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from multi_lcb.benchmarks.scores import reference_job
from multi_lcb.benchmarks.trials import Trial
from multi_lcb.judge.fingerprint import Rules
from multi_lcb.judge.jobs import GradingJob
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.validation import Validation
from multi_lcb.model.verdicts import Verdict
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


@dataclass(eq=False, slots=True)
class Cell:
    """One task in one language, and what has been tried there."""

    task: Task
    runtime: Runtime
    tests: TestSource
    candidates: Sequence[Reference]
    """The collected references that may pass, in the order in which they are tried."""
    known_wrong: Sequence[Reference] = ()
    tried: dict[Reference, Trial] = field(default_factory=dict)
    """The candidates up to the first that passed, and then second tries and a translation, if any."""
    echoed: Trial | None = None
    faster: Runtime | None = None
    """Where a reference that is too slow is tried again."""
    reference_libraries: tuple[str, ...] = ()
    """What a reference that does not build, or crashes, is tried again with."""
    rejected: Collection[str] = ()
    """The sources of the task's references, in any language, that an erratum rejects."""

    @property
    def solution(self) -> Reference | None:
        return self._passed_in(self.runtime)

    @property
    def slow_solution(self) -> Reference | None:
        """The reference that passed only under the faster runtime. It does not solve this cell."""
        return self._passed_in(self.faster) if self.faster else None

    def _passed_in(self, runtime: Runtime) -> Reference | None:
        passed = (reference for reference, trial in self.tried.items() if trial.passed)
        return next((reference for reference in passed if reference.language == runtime.name), None)

    def job_for(self, reference: Reference) -> GradingJob:
        runtime = self.faster if self.faster and reference.language == self.faster.name else self.runtime
        task = replace(self.task, libraries=reference.libraries_on(self.task))
        return reference_job(task, reference.program(task, runtime), self.tests)

    def second_try(self, candidate: Reference, trial: Trial) -> Reference | None:
        """Return a candidate that has failed in the form in which it may yet pass, if there is one."""
        if self.faster and trial.verdict is Verdict.TIME_LIMIT:
            return replace(candidate, language=self.faster.name)
        if self.reference_libraries and trial.may_lack_a_library:
            return replace(candidate, libraries=self.reference_libraries)
        return None

    def second_tries(self) -> dict[Reference, Reference]:
        """Map each candidate that has failed to its second try, where it has one."""
        tried = (each for each in self.candidates if each in self.tried)
        return {each: again for each in tried if (again := self.second_try(each, self.tried[each]))}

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
                reference_libraries=", ".join(solution.libraries) or None,
            )
        programs = {reference.code for reference in self.tried}
        why = task.ungradable_reason or (f"references tried: {len(programs)}" if programs else "no reference")
        if slow := self.slow_solution:
            why += f"; {slow.source} is too slow here, and passes under {slow.language}"
            shown = replace(shown, solved_under=slow.language)
            unchecked = replace(unchecked, solved_under=slow.language)
        if self.echoed is None:
            return replace(unchecked, detail=why)
        if self.echoed.passed:
            return replace(shown, status="readable", tests_run=self.echoed.tests_run, detail=why)
        return replace(unchecked, status="failed", tests_run=self.echoed.tests_run, detail=self.echoed.detail)


def untried_cells(settings: BuildSettings) -> list[Cell]:
    """Make the cells with their collected references, by task and then in the order of the languages."""
    known = settings.all_runtimes
    families = {runtime.name: runtime.family for runtime in known}
    collected, rejected = defaultdict(list), defaultdict(set)
    for reference in read_collected(settings.work_folder):
        collected[reference.question_id, families.get(reference.language)].append(reference)
        if reference.rejected:
            rejected[reference.question_id].add(reference.source)
    toolchains = Rules(settings.judge).toolchains
    source, runtimes, cells = converted(settings), settings.runtimes, []
    for task in source.tasks():
        for runtime in runtimes:
            of_family = collected.get((task.question_id, runtime.family), ())
            found = [replace(each, language=runtime.name) for each in of_family]
            candidates = [*_own_reference(task, runtime), *candidates_among(found)] if task.gradable else []
            known_wrong = [reference for reference in found if reference.is_known_wrong]
            cell = Cell(task, runtime, source, tuple(candidates), tuple(known_wrong))
            cell.rejected = rejected.get(task.question_id, ())
            cell.faster = known.faster_than(runtime) if settings.retry_slow_references else None
            cell.reference_libraries = toolchains.reference_libraries(runtime.name)
            cells.append(cell)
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
    tried = [
        (reference, trial)
        for cell in cells
        for reference, trial in cell.tried.items()
        if reference not in cell.candidates and reference not in cell.second_tries().values()
    ]
    write_json(settings.work_folder / _TRANSLATED, records.dump(tried, _Tried))


def _with_trials(cells: list[Cell], path: Path) -> list[Cell]:
    by_place = {(cell.task.question_id, cell.runtime.name): cell for cell in cells}
    trials = dict(records.parse(_Tried, read_document(path)))
    for reference, trial in trials.items():
        # An estimate may read the file after the languages in params.yaml were changed.
        if cell := by_place.get((reference.question_id, reference.language)):
            cell.tried[reference] = trial
    for cell in cells:  # a second try may have run in a language that has no cell
        cell.tried |= {each: trials[each] for each in cell.second_tries().values() if each in trials}
    return cells


def _own_reference(task: Task, runtime: Runtime) -> list[Reference]:
    asset, model = task.reference, task.rewrite.model if task.rewrite else None
    if asset is None or asset.language != runtime.family:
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


def solved_by(cells: Iterable[Cell]) -> dict[str, int]:
    """Count the cells that each collection has solved, or each model that the build asked."""
    counts = Counter(cell.solution.model or cell.solution.collection for cell in cells if cell.solution)
    return dict(sorted(counts.items()))


def try_references(ledger: Ledger, references: Mapping[Cell, Reference], title: str) -> None:
    """Judge one reference for each cell, and note the trial in the cell."""
    jobs = {cell: cell.job_for(reference) for cell, reference in references.items()}
    for cell, trial in ledger.of_all(jobs, f"judging {title}").items():
        cell.tried[references[cell]] = trial
