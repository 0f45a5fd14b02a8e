"""Compares a build's tasks with other datasets, and leaves the copies out of the score."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.benchmarks.interface import ConversionSettings
from multi_lcb.benchmarks.opening import open_any_dataset
from multi_lcb.benchmarks.overlap.similarity import Likeness, find_copies
from multi_lcb.benchmarks.own.keys import brings_tests
from multi_lcb.benchmarks.own.row_entries import id_of, read_row, statement_of
from multi_lcb.benchmarks.own.source import find_source
from multi_lcb.benchmarks.review import ConvertedTask, Overlap
from multi_lcb.benchmarks.unstored import ungradable
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.store.dataset import HUB_LOCATION
from multi_lcb.store.manifest import MANIFEST
from multi_lcb.store.row_files import rows_or_faults
from multi_lcb.support.errors import InputError
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)


def check_locations(locations: Sequence[str]) -> None:
    """Raise an InputError now, and not after the slow conversion, if the comparison is bound to fail."""
    if locations and not find_spec("sklearn"):
        raise InputError("overlap: it needs scikit-learn: install multi-lcb with the extra [build]")
    for location in locations:
        if not (Path(location).exists() or HUB_LOCATION.fullmatch(location)):
            raise InputError(f"overlap: {location} is neither a path nor of the form org/name@tag")


def files_of(location: str) -> list[Path]:
    """List the files on this machine that change when the dataset does."""
    path = Path(location)
    return [path / MANIFEST] if (path / MANIFEST).exists() else _row_files(path)


def without_copies(
    converted: Sequence[ConvertedTask],
    locations: Sequence[str],
    errata: Mapping[str, Erratum],
    settings: ConversionSettings,
) -> list[ConvertedTask]:
    """Note each task that one of these datasets has. It gets no score, unless its erratum says `gradable`."""
    own = []
    for task in (each.task for each in converted if each.task.question_content):
        tests = settings.store.tests(task) if task.test_count else []
        own.append(Likeness.of(task.question_id, task.question_content, tests))
    overlaps = defaultdict(list)
    for location in locations:
        others = list(_problems_at(location, settings.judge))
        if not others:
            raise InputError(f"overlap: {location} holds no problem with a statement")
        copies = list(find_copies(own, others))
        log.info("overlap: %s also in %s", counted(len(copies), "task"), location)
        name = Path(location).resolve().name if Path(location).exists() else location
        for question_id, original, similarity in copies:
            overlaps[question_id].append(Overlap(name, original, similarity))
    return [_marked(each, overlaps[each.task.question_id], errata) for each in converted]


def _marked(
    converted: ConvertedTask, overlaps: list[Overlap], errata: Mapping[str, Erratum]
) -> ConvertedTask:
    if not overlaps:
        return converted
    task, notes = converted.task, replace(converted.notes, overlaps=overlaps)
    if not (task.question_id in errata and errata[task.question_id].gradable):
        task = ungradable(task, f"It overlaps task {overlaps[0].question_id} of {overlaps[0].dataset}.")
        notes.unsettled = None  # there is nothing left to settle
    return replace(converted, task=task, notes=notes)


def _problems_at(location: str, judge: JudgeSettings) -> Iterator[Likeness]:
    if files := _row_files(Path(location)):
        for path in files:
            yield from _rows_in(path)
        return
    # A dataset's hidden tests may be gigabytes, and on the Hub.
    for task in open_any_dataset(location, judge).tasks.values():
        if task.question_content:
            yield Likeness.of(task.question_id, task.question_content, task.public_tests)


def _row_files(path: Path) -> list[Path]:
    if not path.exists() or (path / MANIFEST).exists():
        return []
    return list(find_source(path).row_files.values())


def _rows_in(path: Path) -> Iterator[Likeness]:
    """Read any rows with a statement, also LiveCodeBench's own. None of their solutions is run."""
    runtimes = load_runtimes()
    for place, row in rows_or_faults(path):
        if isinstance(row, dict) and (statement := statement_of(row)):
            tests = {} if brings_tests(row, has_dataset=False) else {"tests": row.get("public_test_cases")}
            entry = read_row({**row, **tests, "solutions": None}, id_of(row), place, runtimes)
            yield Likeness.of(id_of(row), statement, entry.found.tests)
