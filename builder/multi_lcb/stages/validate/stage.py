"""Writes the status of every task in every language. Evidence that still holds is not gathered again."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from multi_lcb.benchmarks.scores import model_job
from multi_lcb.code_digests import digest_files
from multi_lcb.documents import Format
from multi_lcb.files import sha256_folder, sha256_json, write_text
from multi_lcb.judge.cache import RecordCache
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.fingerprint import Rules, fingerprint
from multi_lcb.judge.jobs import Job, Program
from multi_lcb.model.fingerprint import Fingerprint, ToolchainFacts
from multi_lcb.model.task import Task
from multi_lcb.model.validation import STATUSES, StatusCounts, Validation
from multi_lcb.stages.convert import converted
from multi_lcb.stages.references.stage import INPUTS, read_references
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.validate.authoring import Author
from multi_lcb.stages.validate.evidence import Cell, Evidence, gather
from multi_lcb.stages.validate.review import REVIEW_FORMAT, review_of

log = logging.getLogger(__name__)

_MATRIX = "validate/matrix.json"


@dataclass(frozen=True)
class Matrix:
    toolchains: dict[str, ToolchainFacts]
    fingerprint: Fingerprint
    rows: list[Validation]

    def counts(self) -> StatusCounts:
        found = Counter((row.language, row.status) for row in self.rows)
        return {name: {status: found[name, status] for status in STATUSES} for name in self.toolchains}


@dataclass(frozen=True)
class _Kept:
    """One task's evidence, by the digest of all that each piece was gathered from."""

    evidence: dict[str, Evidence]


MATRIX_FORMAT = Format("validation-matrix", Matrix, "The validate stage's output", closed=True)
METRICS_FORMAT = Format(
    "validation-metrics", StatusCounts, "The validate stage's DVC metrics: tasks by language and status"
)


def read_matrix(settings: BuildSettings) -> Matrix:
    return MATRIX_FORMAT.load_own(settings.work_folder / _MATRIX)


def note_runtime(settings: BuildSettings, name: str) -> None:
    """DVC cannot make one stage depend on a list of folders, so validation depends on this digest."""
    write_text(settings.work_folder / INPUTS / f"runtime-{name}", sha256_folder(settings.own_runtimes[name]))


def validate(settings: BuildSettings) -> None:
    tasks, work = converted(settings).tasks(), settings.work_folder
    with Engine(settings.judge) as engine:
        toolchains = [engine.rules.toolchains.get(runtime.name) for runtime in settings.runtimes]
        evidence = _evidence(engine, settings, tasks) if settings.validate else _unchecked(settings, tasks)
    built_ins = {each for task in tasks for each in model_job(task, Program("", ""), None).built_ins}
    matrix = Matrix(
        toolchains={toolchain.runtime.name: toolchain.facts() for toolchain in toolchains},
        fingerprint=fingerprint(toolchains, built_ins),
        rows=[found.row for task in tasks for found in evidence[task.question_id]],
    )
    for row in matrix.rows:
        if row.status == "failed":
            log.warning("task %s failed in %s: %s", row.question_id, row.language, row.detail)
    review, path = review_of(tasks, evidence), work / "validate-review.json"
    for task, disputes in review.disputed_tests.items():
        tests = ", ".join(str(dispute.test) for dispute in disputes)
        log.warning("task %s: references agree against the answer of test %s: see %s", task, tests, path)
    REVIEW_FORMAT.write(path, review)
    METRICS_FORMAT.write(work / "validate/metrics.json", matrix.counts())
    MATRIX_FORMAT.write(work / _MATRIX, matrix)


def _unchecked(settings: BuildSettings, tasks: Sequence[Task]) -> dict[str, list[Evidence]]:
    names, off = [runtime.name for runtime in settings.runtimes], "validation was turned off"
    return {
        task.question_id: [
            Evidence(Validation(task.question_id, name, "unchecked", detail=off)) for name in names
        ]
        for task in tasks
    }


def _evidence(engine: Engine, settings: BuildSettings, tasks: Sequence[Task]) -> dict[str, list[Evidence]]:
    """By task, and then in the order of the languages."""
    cells = _cells(settings, tasks)
    how = [
        digest_files({"": Path(__file__).with_name("evidence.py")}),
        settings.judge.sandbox,
        settings.judge.cold,
    ]
    digests = {cell: _digest(cell, engine.rules, how) for own in cells.values() for cell in own}
    store = RecordCache(settings.work_folder / "evidence")
    evidence: dict[Cell, Evidence] = {}
    for task, own in cells.items():
        if settings.judge.cache and (kept := store.get(task, _Kept)):
            evidence |= {cell: kept.evidence[digests[cell]] for cell in own if digests[cell] in kept.evidence}

    pending = [cell for cell in digests if cell not in evidence]
    if pending:
        engine.prepare(cell.runtime.name for cell in pending)
        evidence |= gather(engine, pending)
    redone = dict.fromkeys(cell.task.question_id for cell in pending)
    for task in redone:
        store.put(task, _Kept({digests[cell]: evidence[cell] for cell in cells[task]}))
    if settings.authoring.model:
        Author(settings.authoring, engine).fill_gaps(list(cells.values()), evidence)
    log.info("validate: %d tasks validated, %d unchanged", len(redone), len(tasks) - len(redone))
    return {task: [evidence[cell] for cell in own] for task, own in cells.items()}


def _cells(settings: BuildSettings, tasks: Sequence[Task]) -> dict[str, list[Cell]]:
    source, references = converted(settings), read_references(settings)
    echoes = {runtime: runtime.program("echo") for runtime in settings.runtimes}
    cells = defaultdict(list)
    for task in tasks:
        candidates = references.get(task.question_id, []) if task.gradable else []
        for runtime, echo in echoes.items():
            own = [reference for reference in candidates if reference.language == runtime.name]
            cells[task.question_id].append(Cell(task, runtime, own, source, echo))
    return cells


def _digest(cell: Cell, rules: Rules, how: object) -> str:
    jobs: list[Job[Any]] = list(map(cell.job_for, cell.references))
    if echo := cell.echo_job:
        jobs.append(echo)
    sources = [[reference.source, reference.model] for reference in cell.references]
    judged = [[rules.digest_of(job), job.program.source] for job in jobs]
    return sha256_json([how, cell.runtime.name, cell.task.ungradable_reason, sources, judged])
