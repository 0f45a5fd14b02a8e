"""Converts a run of upstream's rows to one file of tests. Each shard can go to a process of its own."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.benchmarks.lcb import upstream
from multi_lcb.benchmarks.lcb.conversion import convert_row
from multi_lcb.benchmarks.review import ConvertedTask, Notes
from multi_lcb.benchmarks.storing import SHARD_BYTES, Converted
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Test
from multi_lcb.support.errors import InputError

if TYPE_CHECKING:  # so that an edit of the judge or of the downloads converts no shard again
    from multi_lcb.benchmarks.erratum_checkers import CheckerFindings
    from multi_lcb.benchmarks.sources import IndexedFile, RowPlace


@dataclass(frozen=True)
class Shard:
    path: Path
    """Upstream's file: only its name, until the shard is to be converted."""
    release: str
    number: int
    rows: list["RowPlace"]
    errata: list[Erratum]
    """One for each row. It is blank where the task has none."""
    store: Converted
    findings: Mapping[str, "CheckerFindings"] = field(default_factory=dict)
    """By task, from trying the checker programs that its errata bring."""


def shards_of(file: "IndexedFile", errata: Mapping[str, Erratum], store: Converted) -> Iterator[Shard]:
    groups: dict[int, list[RowPlace]] = {}
    for row in file.rows:
        groups.setdefault(row.offset // SHARD_BYTES, []).append(row)
    for number, rows in enumerate(groups.values()):
        entries = [errata.get(row.question_id, Erratum(row.question_id)) for row in rows]
        yield Shard(Path(file.name), file.release, number, rows, entries, store)


def convert_shard(shard: Shard) -> list[ConvertedTask]:
    """Store the shard's tests, and the headers of its checker programs."""
    all_notes: list[Notes] = []

    def convert_one(place: "RowPlace", erratum: Erratum) -> tuple[Task, list[Test]]:
        task, tests, notes = convert_shard_row(shard, place, erratum)
        all_notes.append(notes)
        shard.store.write_headers(erratum.header_contents)
        return task, tests

    stem = f"tests_{shard.release}/part{shard.number:03}"
    tasks = shard.store.write_tests(stem, map(convert_one, shard.rows, shard.errata))
    return list(map(ConvertedTask, tasks, all_notes))


def convert_shard_row(shard: Shard, place: "RowPlace", erratum: Erratum) -> tuple[Task, list[Test], Notes]:
    where, findings = f"{shard.path}: line {place.line}", shard.findings.get(place.question_id)
    row = _read_row(shard.path, place, where)
    task, tests, notes = convert_row(
        row, shard.release, where, erratum, findings.rejected if findings else {}
    )
    if findings:
        notes.review += findings.review
    return task, tests, notes


def _read_row(path: Path, place: "RowPlace", where: str) -> upstream.UpstreamRow:
    with path.open("rb") as stream:
        stream.seek(place.offset)
        line = stream.read(place.length)
    if hashlib.sha256(line).hexdigest() != place.sha256:
        raise InputError(f"{where}: changed since the pull stage read it: build again")
    return upstream.parse_row(line, where)
