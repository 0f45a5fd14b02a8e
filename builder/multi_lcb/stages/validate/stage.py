"""Writes the status of every task in every language. Tasks whose evidence still holds are not run again."""

import json
import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from multi_lcb.files import sha256_file, sha256_json, write_json
from multi_lcb.judge.cache import ResultCache
from multi_lcb.judge.engine import open_executor
from multi_lcb.judge.toolchains.toolchain import resolve_toolchains
from multi_lcb.judge.worker import rules_digest
from multi_lcb.model.task import STATUSES, Task, Validation
from multi_lcb.stages.convert import converted
from multi_lcb.stages.references.stage import Reference, read_references
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.validate import evidence as gathering
from multi_lcb.stages.validate.authoring import Author
from multi_lcb.stages.validate.evidence import Evidence

log = logging.getLogger(__name__)

_MATRIX = "validate/matrix.json"


@dataclass(frozen=True)
class Matrix:
    toolchains: dict[str, dict[str, Any]]
    rows: list[Validation]

    def counts(self) -> dict[str, dict[str, int]]:
        found = Counter((row.language, row.status) for row in self.rows)
        return {name: {status: found[name, status] for status in STATUSES} for name in self.toolchains}


def read_matrix(settings: BuildSettings) -> Matrix:
    document = json.loads((settings.work_folder / _MATRIX).read_bytes())
    return Matrix(document["toolchains"], [Validation(**row) for row in document["rows"]])


def validate(settings: BuildSettings) -> None:
    tasks, names = converted(settings).tasks(), [runtime.name for runtime in settings.runtimes]
    toolchains = {name: tool.describe() for name, tool in resolve_toolchains(settings.judge, names).items()}
    if settings.validate:
        evidence = _evidence(settings, tasks, toolchains)
    else:
        evidence = {task.question_id: _unchecked(task, names) for task in tasks}
    matrix = Matrix(toolchains, [evidence[task.question_id].rows[name] for task in tasks for name in names])

    for row in matrix.rows:
        if row.status == "failed":
            log.warning("task %s failed in %s: %s", row.question_id, row.language, row.detail)
    disputes = {task: found.disputes for task, found in evidence.items() if found.disputes}
    review = settings.work_folder / "validate-review.json"
    for task, found in disputes.items():
        tests = ", ".join(str(dispute["test"]) for dispute in found)
        log.warning("task %s: references agree against the answer of test %s: see %s", task, tests, review)
    rejected = {task: found.rejected for task, found in evidence.items() if found.rejected}
    write_json(review, {"disputed_tests": disputes, "rejected_references": rejected})
    write_json(settings.work_folder / "validate/metrics.json", matrix.counts())
    write_json(settings.work_folder / _MATRIX, asdict(matrix))


def _unchecked(task: Task, languages: Sequence[str]) -> Evidence:
    off = "validation was turned off"
    return Evidence({name: Validation(task.question_id, name, "unchecked", detail=off) for name in languages})


def _evidence(
    settings: BuildSettings, tasks: Sequence[Task], toolchains: Mapping[str, Any]
) -> dict[str, Evidence]:
    source, references, runtimes = converted(settings), read_references(settings), settings.runtimes
    store = ResultCache(settings.work_folder / "evidence")
    echoes = [runtime.program("echo") for runtime in runtimes]
    rules = [rules_digest(), sha256_file(Path(gathering.__file__)), asdict(settings.judge.limits)]
    common = sha256_json([toolchains, echoes, rules, settings.judge.cold, settings.judge.sandbox])
    by_name = {runtime.name: runtime for runtime in runtimes}

    def describe(task: Task, reference: Reference) -> list[str]:
        return [reference.source, reference.language, reference.program(task, by_name[reference.language])]

    keys = {
        task.question_id: [
            common,
            replace(task, tests_file="").to_row(),
            [describe(task, reference) for reference in references.get(task.question_id, ())],
        ]
        for task in tasks
    }
    stored = {task: store.get(key) if settings.judge.cache else None for task, key in keys.items()}
    evidence = {task: _restore(found) for task, found in stored.items() if found}
    pending = [task for task in tasks if task.question_id not in evidence]
    if pending or settings.authoring:
        with open_executor(settings.judge, list(by_name)) as executor:
            for task, found in gathering.gather(executor, source, pending, references, runtimes).items():
                evidence[task] = found
                store.put(keys[task], asdict(found))
            if settings.authoring:
                Author(settings.authoring, executor, source).fill_gaps(tasks, evidence, references)
    log.info("validate: %d tasks validated, %d unchanged", len(pending), len(tasks) - len(pending))
    return {task.question_id: evidence[task.question_id] for task in tasks}


def _restore(stored: dict[str, Any]) -> Evidence:
    rows = {name: Validation(**row) for name, row in stored["rows"].items()}
    return replace(Evidence(**stored), rows=rows)
