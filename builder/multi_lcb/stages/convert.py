"""Converts upstream's rows, a shard at a time. A shard whose rows and rules are unchanged is kept."""

import hashlib
import json
import logging
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import pyarrow

from multi_lcb import progress, resources
from multi_lcb.benchmarks.lcb import upstream
from multi_lcb.benchmarks.lcb.conversion import Notes, convert_row
from multi_lcb.benchmarks.lcb.errata import Errata, Erratum, load_errata
from multi_lcb.errors import InputError
from multi_lcb.files import replacing, sha256_file, sha256_json, source_files, write_json
from multi_lcb.model.task import Task, TestCase
from multi_lcb.stages.parallel import map_in_processes
from multi_lcb.stages.pull.stage import ReleaseFile, RowPlace, read_index, source_folder
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.store import tables

log = logging.getLogger(__name__)

FOLDER = "convert"
_SHARD_BYTES = 256 << 20
_TASKS = "tasks.parquet"
_REVIEW = "review.json"


@dataclass(frozen=True)
class Converted:
    """This stage's output. As a source of tests, it can be sent to workers that see the same folder."""

    folder: Path

    def tasks(self) -> list[Task]:
        return [Task.from_row(row) for row in tables.read_rows(self.folder / _TASKS)]

    def tests(self, task: Task) -> list[TestCase]:
        return tables.read_tests(self.folder / task.tests_file, task)

    def set_aside(self) -> dict[str, str]:
        return dict(json.loads((self.folder / _REVIEW).read_bytes())["set_aside"])


def converted(settings: BuildSettings) -> Converted:
    return Converted(settings.work_folder.resolve() / FOLDER)


@dataclass(frozen=True)
class _Shard:
    path: Path
    release: str
    number: int
    rows: list[RowPlace]
    errata: list[Erratum | None]
    folder: Path
    record: Path
    """Holds the shard's tasks and names its file of tests. Its own name is the digest of its inputs."""


def convert(settings: BuildSettings) -> None:
    work, folder = settings.work_folder, converted(settings).folder
    errata, code = load_errata(settings.errata), _code_digest()
    shards = [shard for file in read_index(work).files for shard in _shards(file, work, errata, code)]
    stale = [shard for shard in shards if not _is_current(shard)]
    size = sum(row.length for shard in stale for row in shard.rows)
    work_done = map_in_processes(_convert_shard, stale, size=size, workers=settings.judge.workers)
    for _ in progress.track(work_done, "convert", len(stale)):
        pass

    tasks, notes = [], {}
    for shard in shards:
        for place, entry in zip(shard.rows, json.loads(shard.record.read_bytes())["tasks"], strict=True):
            tasks.append(entry["task"])
            note = notes[place.question_id] = Notes(**entry["notes"])
            for line in filter(None, [note.set_aside, *note.review]):
                log.warning("%s: line %d: task %s: %s", shard.path.name, place.line, place.question_id, line)
    with replacing(folder / _TASKS) as scratch:
        tables.write_rows(scratch, tables.TASKS, tasks)
    write_json(folder / _REVIEW, _review(notes))

    kept = {folder / _TASKS, folder / _REVIEW, *(folder / task["tests_file"] for task in tasks)}
    for path in {*source_files(folder), *source_files(work / "shards")} - kept - {s.record for s in shards}:
        path.unlink()
    redone = sum(len(shard.rows) for shard in stale)
    log.info("convert: %d tasks converted, %d unchanged", redone, len(tasks) - redone)


def _code_digest() -> str:
    code = [path for path in source_files(resources.PACKAGE / "tasks") if path.suffix == ".py"]
    return sha256_json([pyarrow.__version__, *map(sha256_file, [*code, Path(__file__)])])


def _shards(file: ReleaseFile, work: Path, errata: Errata, code: str) -> Iterator[_Shard]:
    groups: dict[int, list[RowPlace]] = {}
    for row in file.rows:
        groups.setdefault(row.offset // _SHARD_BYTES, []).append(row)
    for number, rows in enumerate(groups.values()):
        entries = [errata.get(row.question_id) for row in rows]
        content = [[row.sha256 for row in rows], [entry and asdict(entry) for entry in entries]]
        record = work / "shards" / f"{sha256_json([code, file.release, number, content])}.json"
        yield _Shard(
            source_folder(work) / file.name, file.release, number, rows, entries, work / FOLDER, record
        )


def _is_current(shard: _Shard) -> bool:
    try:
        record = json.loads(shard.record.read_bytes())
        return record["file"] is None or sha256_file(shard.folder / record["file"]) == record["sha256"]
    except (OSError, ValueError):
        return False


def _convert_shard(shard: _Shard) -> None:
    done: list[tuple[Task, Notes]] = []

    def convert_one(place: RowPlace, erratum: Erratum | None) -> tuple[str, list[TestCase]]:
        where = f"{shard.path}: line {place.line}"
        task, tests, notes = convert_row(_read_row(shard.path, place, where), shard.release, where, erratum)
        done.append((task, notes))
        return task.question_id, tests

    unnamed = shard.folder / f"{shard.record.stem}.parquet"
    with replacing(unnamed) as scratch:
        tables.write_tests(scratch, map(convert_one, shard.rows, shard.errata))
    digest = sha256_file(unnamed)
    name = f"tests_{shard.release}/part{shard.number:03}-{digest[:16]}.parquet"
    (shard.folder / name).parent.mkdir(exist_ok=True)
    unnamed.replace(shard.folder / name)
    entries = [
        {"task": replace(task, tests_file=name if task.test_count else "").to_row(), "notes": asdict(notes)}
        for task, notes in done
    ]
    used = any(task.test_count for task, _ in done)
    write_json(shard.record, {"file": name if used else None, "sha256": digest, "tasks": entries})


def _read_row(path: Path, place: RowPlace, where: str) -> dict[str, str]:
    with path.open("rb") as stream:
        stream.seek(place.offset)
        line = stream.read(place.length)
    if hashlib.sha256(line).hexdigest() != place.sha256:
        raise InputError(f"{where}: changed since the pull stage read it: build again")
    return upstream.parse_row(line, where)


def _review(notes: dict[str, Notes]) -> dict[str, object]:
    def by_task(name: str) -> dict[str, object]:
        return {task: value for task, note in notes.items() if (value := getattr(note, name))}

    return {
        "set_aside": by_task("set_aside"),
        "review": by_task("review"),
        "constraints_read": sum(note.constraints_read for note in notes.values()),
        "constraints_unread": by_task("constraints_unread"),
        "constraints_dropped": by_task("constraints_dropped"),
    }
