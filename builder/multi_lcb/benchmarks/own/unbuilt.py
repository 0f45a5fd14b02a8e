"""Opens a file of problem rows, or a folder of packages, as a dataset that nobody has built."""

import logging
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from multi_lcb.benchmarks.own.audit import Depth
from multi_lcb.benchmarks.own.conversion import convert_source
from multi_lcb.benchmarks.own.source import Source
from multi_lcb.benchmarks.review import review_of
from multi_lcb.benchmarks.storing import Converted
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.manifest import FORMAT_VERSION, Manifest, Upstream, count_tasks
from multi_lcb.model.task import ONLY_RELEASE, Task
from multi_lcb.model.tests import Test
from multi_lcb.store import tables
from multi_lcb.store.dataset import Dataset
from multi_lcb.support.files import replacing, sha256_json, sha256_json_list, sha256_text
from multi_lcb.support.resources import SAMPLE, cache_folder, version
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)

_MOST_REASONS = 10


@dataclass(frozen=True)
class UnbuiltDataset(Dataset):
    """Its location is the source's path, and its files are in the cache. It stores no prompts."""

    store: Converted = field(kw_only=True)

    def tests(self, task: Task) -> list[Test]:
        return self.store.tests(task) if task.test_count else []

    def __reduce__(self) -> tuple[object, ...]:
        return partial(UnbuiltDataset, store=self.store), (self.location, self.manifest)

    def _path(self, name: str, *, size_only: bool = False) -> Path:
        return self.store.folder / name


def open_source(source: Source, judge: JudgeSettings) -> Dataset:
    """Convert a source as a build does, so that the same tasks get a score. The result is cached."""
    work = cache_folder() / "problems" / sha256_text(str(source.path.resolve()))[:16]
    return _open_in(work, source, judge, "scores")


def read_statements(source: Source) -> Dataset:
    """Open a source for its tasks alone. No program is run, and no test is kept."""
    with TemporaryDirectory() as work:
        dataset = _open_in(Path(work), source, JudgeSettings(), "prompts")
        _ = dataset.tasks  # read while their file is there
    return dataset


def _open_in(work: Path, source: Source, judge: JudgeSettings, depth: Depth) -> Dataset:
    store = Converted.in_work_folder(work)
    # The tasks must not depend on the limits or libraries of one run.
    plain = JudgeSettings(sandbox=judge.sandbox, workers=judge.workers, scheduler=judge.scheduler)
    work.mkdir(parents=True, exist_ok=True)
    with FileLock(work / "lock"):  # a trainer's processes all open it at once
        converted = convert_source(source, store, {}, plain, depth)
        tasks = [each.task for each in converted]
        content = sha256_json_list(replace(task, tests_file="").to_row() for task in tasks)
        table = f"tasks-{sha256_json([content, [task.tests_file for task in tasks]])[:16]}.parquet"
        with replacing(store.folder / table) as scratch:
            tables.write_table(scratch, Task, tasks)
    _warn_of_unscored(tasks, source)
    review = review_of(converted, {})
    manifest = Manifest(
        format_version=FORMAT_VERSION,
        runner_version=version(),
        sample=source.path.resolve() == SAMPLE / "own",
        content_sha256=content,
        upstream=Upstream(source="folder", repo=None, revision=None, files={}),
        releases=[ONLY_RELEASE],
        languages=[],
        toolchains={},
        counts={
            **count_tasks(tasks),
            "tasks_by_release": {ONLY_RELEASE: len(tasks)},
            "validation": {},
            "generated_tests": 0,
            "tasks_with_generated_tests": 0,
        },
        set_aside=review.set_aside,
        validation_complete=False,
        configs={"default": {"test": [table]}},
        files={},
        benchmark="own",
        unsettled=review.unsettled,
    )
    return UnbuiltDataset(str(source.path.resolve()), manifest, store=store)


def _warn_of_unscored(tasks: list[Task], source: Source) -> None:
    unscored = [task for task in tasks if not task.gradable]
    for task in unscored[:_MOST_REASONS]:
        log.warning("task %r gets no score: %r", task.question_id, (task.ungradable_reason or "")[:300])
    if len(unscored) > _MOST_REASONS:
        log.warning(
            "%s get no score. `multi-lcb build --benchmark own --source %s` gives each one's reason.",
            counted(len(unscored), "task"),
            source.path,
        )
