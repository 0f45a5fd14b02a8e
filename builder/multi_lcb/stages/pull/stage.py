"""Finds upstream's files, checks each row, and writes an index of where every task lies."""

import hashlib
import logging
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from multi_lcb import resources
from multi_lcb.benchmarks.lcb import upstream
from multi_lcb.documents import Format
from multi_lcb.errors import InputError
from multi_lcb.model.manifest import SourceKind
from multi_lcb.model.task import release_number
from multi_lcb.stages.parallel import map_in_processes
from multi_lcb.stages.pull.hub_upstream import fetch_upstream, read_pin
from multi_lcb.stages.settings import BuildSettings

log = logging.getLogger(__name__)

_INDEX = "pull/upstream.json"


@dataclass(frozen=True)
class RowPlace:
    question_id: str
    line: int
    offset: int
    length: int
    sha256: str


@dataclass(frozen=True)
class ReleaseFile:
    name: str
    release: str
    sha256: str
    rows: list[RowPlace]


@dataclass(frozen=True)
class UpstreamIndex:
    source: SourceKind
    repo: str | None
    revision: str | None
    files: list[ReleaseFile]


INDEX_FORMAT = Format(
    "upstream-index", UpstreamIndex, "The pull stage's index of upstream's rows", closed=True
)


def pull(settings: BuildSettings) -> UpstreamIndex:
    source, repo, revision, folder = _locate(settings)
    paths = _release_paths(folder)
    size = sum(path.stat().st_size for path in paths)
    files = list(map_in_processes(_index_file, paths, size=size, workers=settings.judge.workers))
    _refuse_duplicates(folder, files)
    index = UpstreamIndex(source, repo, revision, files)

    work = settings.work_folder
    if (work / _INDEX).exists():
        for change in changed_tasks(read_index(work), index):
            log.warning("upstream changed an old release: %s", change)
    INDEX_FORMAT.write(work / _INDEX, index)
    log.info("pull: %d tasks in %d releases", sum(len(file.rows) for file in files), len(files))
    return index


def read_index(work: Path) -> UpstreamIndex:
    return INDEX_FORMAT.load_own(work / _INDEX)


def source_folder(settings: BuildSettings, index: UpstreamIndex) -> Path:
    """Where the indexed files are on this machine. The index names no path, so it is the same on all."""
    if index.repo and index.revision:
        return fetch_upstream(index.repo, index.revision).folder
    return _locate(settings)[-1]


def changed_tasks(before: UpstreamIndex, after: UpstreamIndex) -> Iterator[str]:
    """What differs, task by task, in the releases that were there before."""
    if (before.source == "sample") != (after.source == "sample"):
        return
    now = {file.name: {row.question_id: row.sha256 for row in file.rows} for file in after.files}
    for file in before.files:
        old, new = {row.question_id: row.sha256 for row in file.rows}, now.get(file.name, {})
        for task in old | new:
            if task not in old:
                yield f"{file.name}: task {task} was added"
            elif task not in new:
                yield f"{file.name}: task {task} was removed"
            elif old[task] != new[task]:
                yield f"{file.name}: task {task} was changed"


def _locate(settings: BuildSettings) -> tuple[SourceKind, str | None, str | None, Path]:
    if settings.source == "hub":
        pin = read_pin()
        fetched = fetch_upstream(pin.repo, settings.revision or pin.revision)
        return "hub", pin.repo, fetched.commit, fetched.folder
    sample = resources.SAMPLE / "upstream"
    folder = sample if settings.source == "sample" else Path(settings.source).expanduser()
    if not folder.is_dir():
        raise InputError(f"source: {settings.source} is not `sample`, `hub` or a folder")
    return "sample" if folder.resolve() == sample else "folder", None, None, folder


def _release_paths(folder: Path) -> list[Path]:
    releases = {release: path for path in folder.iterdir() if (release := upstream.release_of(path.name))}
    if not releases:
        raise InputError(f"{folder} holds no release: no test.jsonl, test2.jsonl or the like")
    for path in sorted(set(folder.glob("*.jsonl*")) - set(releases.values())):
        log.warning("%s is left out: releases are named test.jsonl, test2.jsonl and so on", path)
    return [releases[release] for release in sorted(releases, key=release_number)]


def _index_file(path: Path) -> ReleaseFile:
    whole, rows, offset = hashlib.sha256(), [], 0
    with path.open("rb", buffering=4 << 20) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(upstream.MAX_ROW_BYTES + 1), b""), 1):
            where = f"{path}: line {number}"
            if len(line) > upstream.MAX_ROW_BYTES:
                raise InputError(f"{where}: longer than the limit of {upstream.MAX_ROW_BYTES >> 20} MiB")
            if line.startswith(b"version https://git-lfs"):
                raise InputError(f"{path}: a Git LFS pointer, not the data: run `git lfs pull` there")
            if not line.isspace():
                question_id = upstream.parse_row(line, where).question_id
                rows.append(
                    RowPlace(question_id, number, offset, len(line), hashlib.sha256(line).hexdigest())
                )
            whole.update(line)
            offset += len(line)
    if not rows:
        raise InputError(f"{path}: holds no task")
    return ReleaseFile(path.name, upstream.release_of(path.name) or "", whole.hexdigest(), rows)


def _refuse_duplicates(folder: Path, files: list[ReleaseFile]) -> None:
    seen: dict[str, str] = {}
    for file in files:
        for row in file.rows:
            here = f"{file.name}: line {row.line}"
            if (first := seen.setdefault(row.question_id, here)) != here:
                raise InputError(
                    f"{folder / here}: duplicate question_id {row.question_id}, first at {first}"
                )
