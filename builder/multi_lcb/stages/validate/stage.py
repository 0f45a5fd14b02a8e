"""Writes the status of every task in every language. Evidence that still holds is not gathered again."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from multi_lcb.benchmarks.scores import model_job
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.fingerprint import fingerprint
from multi_lcb.judge.jobs import Program
from multi_lcb.stages import figures
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.translate.folder import Translations
from multi_lcb.stages.validate import evidence
from multi_lcb.stages.validate.evidence import Cell
from multi_lcb.stages.validate.ledger import Ledger
from multi_lcb.stages.validate.matrix import Matrix, write_matrix
from multi_lcb.stages.validate.review import REVIEW_FORMAT, review_of

log = logging.getLogger(__name__)

_TRIALS = "validate/trials.jsonl"


def validate(settings: BuildSettings) -> None:
    cells, work = evidence.cells_of(settings), settings.work_folder
    with Engine(settings.judge) as engine:
        libraries = settings.benchmark.libraries
        toolchains = [engine.rules.toolchains.get(runtime.name, libraries) for runtime in settings.runtimes]
        if settings.validate:
            _gather(engine, settings, cells)
    rows = [cell.row() for cell in cells]
    if not settings.validate:
        rows = [replace(row, detail="validation was turned off") for row in rows]
    tasks = [own[0].task for own in evidence.by_task(cells)]
    built_ins = {each for task in tasks for each in model_job(task, Program("", ""), None).built_ins}
    facts = {toolchain.runtime.name: toolchain.facts() for toolchain in toolchains}
    matrix = Matrix(facts, fingerprint(toolchains, built_ins), rows)

    for row in rows:
        if row.status == "failed":
            log.warning("task %s failed in %s: %s", row.question_id, row.language, row.detail)
    review, path = review_of(cells), work / "validate-review.json"
    for task, disputes in review.disputed_tests.items():
        tests = ", ".join(str(dispute.test) for dispute in disputes)
        log.warning("task %s: references agree against the answer of test %s: see %s", task, tests, path)
    REVIEW_FORMAT.write(path, review)
    figures.write_validation_figures(work, matrix.counts(), rows)
    write_matrix(work, matrix)
    (work / _TRIALS).touch()


def _gather(engine: Engine, settings: BuildSettings, cells: Sequence[Cell]) -> None:
    work = settings.work_folder
    ledger = Ledger(engine, work / _TRIALS, work / evidence.SCREENED, work / evidence.TRANSLATED)
    evidence.try_candidates(ledger, cells)
    evidence.try_references(ledger, Translations(work).programs_for(cells), "translations")
    evidence.try_echo(ledger, cells)
    ledger.save()
    tasks = evidence.by_task(cells)
    redone = sum(ledger.any_new(trial for cell in own for trial in cell.trials) for own in tasks)
    log.info("validate: %d tasks validated, %d unchanged", redone, len(tasks) - redone)
