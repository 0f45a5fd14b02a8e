"""Writes the status of every task in every language. Evidence that still holds is not gathered again."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from multi_lcb.benchmarks.echo import EchoJob
from multi_lcb.benchmarks.scores import model_job
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.fingerprint import fingerprint
from multi_lcb.judge.jobs import Program
from multi_lcb.stages import figures
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.validate import evidence
from multi_lcb.stages.validate.evidence import Cell
from multi_lcb.stages.validate.ledger import Ledger, open_ledger
from multi_lcb.stages.validate.matrix import Matrix, write_matrix
from multi_lcb.stages.validate.review import write_review
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)

_TRIALS = "validate/trials.jsonl"


def validate(settings: BuildSettings) -> None:
    """Run the echo programs, and write each cell's status with the figures and the review."""
    cells, work = evidence.cells_of(settings), settings.work_folder
    with Engine(settings.judge) as engine:
        libraries = settings.benchmark.libraries
        toolchains = [engine.rules.toolchains.get(runtime.name, libraries) for runtime in settings.runtimes]
        if settings.validate:
            ledger = open_ledger(engine, work / _TRIALS)
            jobs = try_echo(ledger, cells)
            ledger.save()
            new = sum(map(ledger.is_new, jobs))
            log.info("validate: %s run, %d unchanged", counted(new, "echo program"), len(jobs) - new)
    (work / _TRIALS).parent.mkdir(exist_ok=True)
    (work / _TRIALS).touch()  # DVC needs every output, also of a build without validation

    rows = [cell.row() for cell in cells]
    if not settings.validate:
        rows = [replace(row, detail="validation was turned off") for row in rows]
    for row in rows:
        if row.status == "failed":
            log.warning("task %s failed in %s: %s", row.question_id, row.language, row.detail)
    tasks = [own[0].task for own in evidence.by_task(cells)]
    built_ins = {each for task in tasks for each in model_job(task, Program("", ""), None).built_ins}
    facts = {toolchain.runtime.name: toolchain.facts() for toolchain in toolchains}
    disputed = write_review(work, cells)
    matrix = Matrix(facts, fingerprint(toolchains, built_ins), rows, evidence.solved_by(cells), disputed)
    write_matrix(work, matrix)
    figures.write_validation_figures(work, matrix.counts(), rows)


def try_echo(ledger: Ledger, cells: Sequence[Cell]) -> list[EchoJob]:
    """Where no reference has passed, check that a program can at least read every test. Return the jobs."""
    sources = {runtime: runtime.program("echo") for runtime in {cell.runtime for cell in cells}}
    jobs = {}
    for cell in cells:
        source = sources[cell.runtime]
        if source and cell.task.gradable and cell.task.typed and not cell.solution:
            jobs[cell] = EchoJob(cell.task, Program(cell.runtime.name, source), cell.tests)
    for cell, trial in ledger.of_all(jobs, "validate: echo").items():
        cell.echoed = trial
    return list(jobs.values())
