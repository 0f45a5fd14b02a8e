"""Finds the benchmark's files, downloads them if need be, and writes an index of them."""

import logging
from collections.abc import Iterator
from pathlib import Path

from multi_lcb.benchmarks.sources import UpstreamIndex
from multi_lcb.stages.converted import conversion_settings
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.support.documents import Format
from multi_lcb.support.errors import InputError
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)

_INDEX = "pull/upstream.json"
_LFS_POINTER = b"version https://git-lfs"

INDEX_FORMAT = Format(
    "upstream-index", UpstreamIndex, "The pull stage's index of upstream's rows", closed=True, private=True
)


def pull(settings: BuildSettings) -> UpstreamIndex:
    benchmark, given, work = settings.benchmark, conversion_settings(settings), settings.work_folder
    benchmark.check_settings(given)
    source = benchmark.locate(given, {})
    for path in source.files.values():
        with path.open("rb") as stream:
            if stream.read(len(_LFS_POINTER)) == _LFS_POINTER:
                raise InputError(f"{path}: a Git LFS pointer, not the data: run `git lfs pull` there")
    index = UpstreamIndex(
        source.kind, benchmark.list_source(source.files, given), source.commits, benchmark.name
    )
    if rows := sum(len(file.rows) for file in index.files):
        log.info("pull: %s in %s", counted(rows, "task"), counted(len(index.releases), "release"))
    else:
        log.info("pull: %s", counted(len(index.files), "file"))
    if (work / _INDEX).exists():
        for change in _changed_tasks(read_index(work), index):
            log.warning("upstream changed an old release: %s", change)
    INDEX_FORMAT.write(work / _INDEX, index)
    return index


def read_index(work: Path) -> UpstreamIndex:
    return INDEX_FORMAT.load_own(work / _INDEX)


def _changed_tasks(before: UpstreamIndex, after: UpstreamIndex) -> Iterator[str]:
    """Describe what differs, task by task, in the releases that were there before."""
    if before.benchmark != after.benchmark or (before.source == "sample") != (after.source == "sample"):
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
