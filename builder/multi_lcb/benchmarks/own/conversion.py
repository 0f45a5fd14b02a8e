"""Reads, audits and stores a source's problems a batch at a time. An unchanged batch is kept."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import pyarrow

from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.benchmarks.own.about import read_about
from multi_lcb.benchmarks.own.audit import Depth, audit
from multi_lcb.benchmarks.own.source import Source, SourceProblem
from multi_lcb.benchmarks.review import ConvertedTask
from multi_lcb.benchmarks.storing import Converted
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.fingerprint import fingerprint
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.time_factor import chosen_factor
from multi_lcb.model.task import ONLY_RELEASE
from multi_lcb.store.work_cache import WorkCache
from multi_lcb.support import progress
from multi_lcb.support.errors import InputError
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)


def convert_source(
    source: Source, store: Converted, errata: Mapping[str, Erratum], judge: JudgeSettings, depth: Depth
) -> list[ConvertedTask]:
    """Return every problem's task, with its tests and headers in `store`."""
    about = read_about(source.path)
    store.cache_folder.mkdir(parents=True, exist_ok=True)
    cache = WorkCache(store.cache_folder / "own.jsonl", list[ConvertedTask], [_convert], reuse=judge.cache)
    converted: list[ConvertedTask] = []
    folders: list[Sequence[str]] = []
    unchanged = 0
    with Engine(judge) as engine:
        # A language on a root file system is left out, since that may not be here.
        known = engine.rules.toolchains
        toolchains = fingerprint(known.get(each.name) for each in known.runtimes if each.packages)
        rules = [depth, pyarrow.__version__, repr((toolchains, judge.limits, chosen_factor()))]
        rules += engine.rules.toolchains.reference_libraries()
        for batch in progress.track(source.batches(), "convert", sum(1 for _ in source.batches())):
            inputs = [[each.question_id, each.digest(), repr(errata.get(each.question_id))] for each in batch]
            key = cache.key(rules, inputs)
            if (done := cache.get(key)) is not None:
                unchanged += len(done)
            else:
                done = _convert(batch, store, errata, engine, depth)
                if not any(map(_met_a_harness_error, done)):  # the next build tries again
                    cache.put(key, done, store.files_for_cache(each.task for each in done))
            for problem, each in zip(batch, done, strict=True):
                converted.append(replace(each, task=about.applied_to(each.task, problem.folders)))
                folders.append(problem.folders)
    cache.save()
    _require_a_task(source, converted)
    about.warn_of_idle_dates(zip((each.task for each in converted), folders, strict=True))
    if unchanged < len(converted):
        log.info("convert: %s read, %d unchanged", counted(len(converted) - unchanged, "problem"), unchanged)
    return converted


def _convert(
    batch: Sequence[SourceProblem],
    store: Converted,
    errata: Mapping[str, Erratum],
    engine: Engine,
    depth: Depth,
) -> list[ConvertedTask]:
    entries = [each.read(engine, runs_programs=depth != "prompts").named(each.question_id) for each in batch]
    audited = audit(entries, errata, engine, depth)
    for each in audited:
        store.write_headers(each.found.headers)
    first_id = re.sub(r"\W", "_", batch[0].question_id[:64], flags=re.ASCII)
    members = [(each.found.task, each.found.tests) for each in audited]
    tasks = store.write_tests(f"tests_{ONLY_RELEASE}/{first_id}", members)
    return [ConvertedTask(task, each.notes, each.passed) for task, each in zip(tasks, audited, strict=True)]


def _met_a_harness_error(converted: ConvertedTask) -> bool:
    return not all(missed.verdict.scored for missed in converted.notes.missed_verdicts)


def _require_a_task(source: Source, converted: Sequence[ConvertedTask]) -> None:
    if not converted:
        raise InputError(f"{source.path}: holds no problem package, and no row of a problem")
    # A problem that is set aside whole is still worth a review. A file of something else is not.
    if not any(each.task.statement or each.task.question_title for each in converted):
        raise InputError(f"{source.path}: no problem can be read. The first: {converted[0].notes.set_aside}")
