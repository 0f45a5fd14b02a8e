"""LiveCodeBench: dated releases, of which the function-style tasks are converted by rule."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow

from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.benchmarks.erratum_checkers import try_erratum_checker
from multi_lcb.benchmarks.hub_upstream import HubRepo
from multi_lcb.benchmarks.interface import Benchmark, ConversionSettings, Exports
from multi_lcb.benchmarks.lcb import errata, inputs, upstream
from multi_lcb.benchmarks.lcb.card import example_facts
from multi_lcb.benchmarks.lcb.exporting import release_files
from multi_lcb.benchmarks.lcb.indexing import index_releases
from multi_lcb.benchmarks.lcb.shards import Shard, convert_shard, convert_shard_row, shards_of
from multi_lcb.benchmarks.parallel import map_in_processes
from multi_lcb.benchmarks.review import ConvertedTask
from multi_lcb.benchmarks.sources import IndexedFile, Pulled
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.fingerprint import Rules, fingerprint
from multi_lcb.model.task import Task
from multi_lcb.store.dataset import Dataset
from multi_lcb.store.work_cache import WorkCache
from multi_lcb.support import progress
from multi_lcb.support.code_digests import digest_code
from multi_lcb.support.resources import HUB_PINS, SAMPLE
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)


class LiveCodeBench(Benchmark):
    title = "Multi-LCB"
    upstream_title = "LiveCodeBench"
    licence = "cc"
    repos = (
        HubRepo(HUB_PINS / "pin.yaml", upstream.FILE_NAME, "release: no test.jsonl, test2.jsonl or the like"),
    )
    sample = SAMPLE / "upstream"
    has_submissions = True
    generates_inputs = True

    candidate_inputs = staticmethod(inputs.candidate_inputs)

    def list_source(self, files: Mapping[str, Path], settings: ConversionSettings) -> list[IndexedFile]:
        return index_releases(list(files.values()), settings.judge.workers)

    def load_errata(self, path: Path | None) -> dict[str, Erratum]:
        return errata.load_errata(path)

    def convert(self, pulled: Pulled, settings: ConversionSettings) -> list[ConvertedTask]:
        """Convert a shard at a time. A shard whose rows and rules are unchanged is kept."""
        store, corrections = settings.store, self.load_errata(settings.errata)
        cache = WorkCache(store.cache_folder / "shards.jsonl", list[ConvertedTask], [convert_shard])
        every_shard = [shard for file in pulled.index.files for shard in shards_of(file, corrections, store)]
        shards = {cache.key(*_inputs_of(shard, settings)): shard for shard in every_shard}
        done = {key: saved for key in shards if (saved := cache.get(key))}
        stale = {key: shard for key, shard in shards.items() if key not in done}
        if stale:  # whoever has pulled the outputs needs upstream's files only now
            ready = _made_ready(list(stale.values()), pulled.files(), settings)
            sizes = [sum(row.length for row in shard.rows) for shard in ready]
            results = map_in_processes(convert_shard, ready, sizes=sizes, workers=settings.judge.workers)
            for key, converted in zip(stale, progress.track(results, "convert", len(stale)), strict=True):
                cache.put(key, converted, store.files_for_cache(each.task for each in converted))
                done[key] = converted
        cache.save()

        for key, shard in shards.items():
            _warn_of_notes(shard, done[key])
        tasks = [each for key in shards for each in done[key]]
        redone = sum(len(shard.rows) for shard in stale.values())
        log.info("convert: %s converted, %d unchanged", counted(redone, "task"), len(tasks) - redone)
        return tasks

    def sample_references(self, generates_tests: bool) -> dict[str, Path]:
        folders = {"sample": SAMPLE / "references"}
        if generates_tests:  # a generated answer needs two sources that agree
            folders["sample-second"] = SAMPLE / "second-source"
        return folders

    def exports(self, dataset: Dataset, valid_only: bool) -> Exports:
        return release_files(dataset, valid_only)

    def card_facts(self, tasks: list[Task]) -> dict[str, object]:
        return example_facts(tasks)


def _inputs_of(shard: Shard, settings: ConversionSettings) -> list[object]:
    """List all that decides a shard's tasks and tests, besides the converting code."""
    rows = [row.sha256 for row in shard.rows]
    found: list[object] = [
        pyarrow.__version__,
        shard.release,
        shard.number,
        rows,
        list(map(repr, shard.errata)),
    ]
    if languages := sorted({each.program.language for erratum in shard.errata for each in erratum.programs}):
        judge = fingerprint(map(Rules(settings.judge).toolchains.get, languages))
        found += [repr(judge), digest_code(try_erratum_checker)]
    return found


def _made_ready(
    shards: Sequence[Shard], files: Mapping[str, Path], settings: ConversionSettings
) -> list[Shard]:
    """Give each shard its file's path, and what trying the checker programs of its errata has shown."""
    ready = []
    with Engine(settings.judge) as engine:
        for shard in shards:
            located, findings = replace(shard, path=files[shard.path.name]), {}
            for place, erratum in zip(shard.rows, shard.errata, strict=True):
                if erratum.programs:
                    task, tests, _ = convert_shard_row(located, place, erratum)
                    findings[place.question_id] = try_erratum_checker(engine, task, tests, erratum)
            ready.append(replace(located, findings=findings))
    return ready


def _warn_of_notes(shard: Shard, converted: Sequence[ConvertedTask]) -> None:
    for place, each in zip(shard.rows, converted, strict=True):
        for line in filter(None, [each.notes.set_aside, *each.notes.review]):
            log.warning("%s: line %d: task %s: %s", shard.path.name, place.line, place.question_id, line)
