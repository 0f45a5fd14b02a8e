"""BigCodeBench's tasks are those that the rewrite stage has left."""

import logging

from multi_lcb.benchmarks.lcb.errata import read_errata
from multi_lcb.model.task import Task
from multi_lcb.stages.convert.review import Conversion, Review
from multi_lcb.stages.converted import REWRITTEN
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.store import tables

log = logging.getLogger(__name__)


def convert(settings: BuildSettings) -> Conversion:
    tasks = tables.read_tasks(settings.work_folder / REWRITTEN)
    errata = read_errata(settings.errata) if settings.errata else {}
    for task in tasks:
        if task.question_id in errata:
            log.warning(
                "%s: errata do not apply to %s: edit or reject it in statements.yaml",
                settings.errata,
                task.question_id,
            )
    set_aside = {task.question_id: task.ungradable_reason for task in tasks if task.ungradable_reason}
    return Conversion(
        tasks, Review(set_aside, {task.question_id: notes for task in tasks if (notes := _doubts(task))})
    )


def _doubts(task: Task) -> list[str]:
    facts, doubts = task.rewrite, []
    if facts and facts.python_words:
        doubts.append(f"its statement names Python: {', '.join(facts.python_words)}")
    if facts and facts.mutants_caught < facts.mutants / 2:
        doubts.append(f"its suite catches {facts.mutants_caught} of {facts.mutants} mutants")
    return doubts
