"""Writes the dataset's folder: Parquet files, the runner, the card and the manifest."""

import logging
import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from multi_lcb.asking.prompts import build_messages
from multi_lcb.benchmarks.sources import UpstreamIndex
from multi_lcb.benchmarks.storing import Converted
from multi_lcb.judge.sandbox.machine import cores
from multi_lcb.judge.toolchains.libraries import recorded_libraries
from multi_lcb.model.fingerprint import given_in
from multi_lcb.model.manifest import (
    FORMAT_VERSION,
    Counts,
    ListedFile,
    Manifest,
    Splits,
    Upstream,
    count_tasks,
)
from multi_lcb.model.task import Task
from multi_lcb.model.validation import Validation
from multi_lcb.stages.convert import read_review
from multi_lcb.stages.converted import converted
from multi_lcb.stages.pull import read_index
from multi_lcb.stages.references.sources import read_sources
from multi_lcb.stages.release.card import CARD, canary_of, render_card, write_runner_page
from multi_lcb.stages.release.reviews import open_reviews
from multi_lcb.stages.release.swap import replacing_folder
from multi_lcb.stages.release.wheel import RUNNER_FOLDER, write_runner_wheel
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.strengthen.folder import (
    add_to_dataset,
    read_strengthened,
    with_generated_file,
)
from multi_lcb.stages.unfinished import unfinished_stages
from multi_lcb.stages.validate.matrix import REVISED, VALIDATED, Matrix, read_matrix
from multi_lcb.store import tables
from multi_lcb.store.manifest import MANIFEST, MANIFEST_FORMAT, list_file
from multi_lcb.store.tables import Prompt, Tabled
from multi_lcb.support import resources
from multi_lcb.support.errors import MultiLcbError
from multi_lcb.support.files import sha256_file, sha256_json, sha256_json_list, source_files
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)


def package(settings: BuildSettings) -> Manifest:
    """Write the dataset in the place of the last one, and return its manifest."""
    work, source, runtimes = settings.work_folder, converted(settings), settings.runtimes
    index, matrix = (
        read_index(work),
        read_matrix(work, REVISED if settings.most_generated_tests else VALIDATED),
    )
    tasks, description, review = source.tasks(), source.description(), read_review(settings)
    strengthened = read_strengthened(work)
    releases, members = index.releases, _members_of_splits(tasks)
    with replacing_folder(settings.out) as folder:
        if settings.most_generated_tests:
            tasks = add_to_dataset(work, tasks, folder)
        # The digest of the content does not depend on how the tests are spread over files.
        unplaced = (with_generated_file(replace(task, tests_file=""), "") for task in tasks)
        content = [sha256_json_list(task.to_row() for task in unplaced)]
        configs = {"default": _write_splits(folder, "default", tasks, releases, members)}
        asked = [task for task in tasks if task.question_id not in review.set_aside]
        for runtime in runtimes:
            added = recorded_libraries(runtime.name, given_in(matrix.toolchains[runtime.name]))
            prompts = [Prompt.of(task, build_messages(task, runtime, libraries=added)) for task in asked]
            configs[runtime.name] = _write_splits(folder, runtime.name, prompts, releases, members)
            content.append(sha256_json_list(map(vars, prompts)))
        _copy_tests_and_headers(source, tasks, folder)
        configs |= _configs_of_tests(tasks)
        configs["validation"] = {"test": [_write_table(folder, "validation/matrix", Validation, matrix.rows)]}
        wheel = write_runner_wheel(folder / RUNNER_FOLDER)

        manifest = Manifest(
            format_version=FORMAT_VERSION,
            runner_version=resources.version(),
            sample=index.source == "sample",
            content_sha256=sha256_json(content),
            upstream=_upstream(index),
            releases=releases,
            languages=[runtime.name for runtime in runtimes],
            toolchains=matrix.toolchains,
            counts=_counts(tasks, matrix),
            set_aside=review.set_aside,
            validation_complete=settings.validate and _is_complete(tasks, matrix),
            configs={name: splits for name, splits in configs.items() if splits},
            files={},
            fingerprint=matrix.fingerprint,
            benchmark=index.benchmark,
            unsettled=review.unsettled,
            withdrawn=review.withdrawn,
            title=description.title,
            licence=description.licence,
            references=read_sources(work),
            votes={each.question_id: each.votes for each in strengthened if each.had_a_split_vote},
            unfinished=unfinished_stages(work),
            canary=canary_of(description.title),
        )
        card = render_card(
            manifest,
            tasks,
            matrix,
            runtimes,
            wheel.name,
            strengthened,
            review.set_aside_kinds.values(),
            open_reviews(manifest, review, matrix),
        )
        write_runner_page(manifest, wheel)
        (folder / CARD).write_text(card, "utf-8")
        manifest = replace(manifest, files=_list_files(folder))
        MANIFEST_FORMAT.write(folder / MANIFEST, manifest)
    log.info(
        "package: %s has %s in %s",
        settings.out,
        counted(len(tasks), "task"),
        counted(len(runtimes), "language"),
    )
    return manifest


def _upstream(index: UpstreamIndex) -> Upstream:
    repo, revision = next(iter(index.commits.items()), (None, None))
    files = {file.name: file.sha256 for file in index.files}
    upstream = Upstream(source=index.source, repo=repo, revision=revision, files=files)
    if len(index.commits) > 1:
        upstream["commits"] = index.commits
    return upstream


def _members_of_splits(tasks: Sequence[Task]) -> dict[str, set[str]]:
    members: dict[str, set[str]] = {}
    for task in tasks:
        for split in task.splits:
            members.setdefault(split, set()).add(task.question_id)
    return members


def _write_splits(
    folder: Path,
    config: str,
    rows: Sequence[Task] | Sequence[Prompt],
    releases: Sequence[str],
    members: Mapping[str, set[str]],
) -> Splits:
    """Write one file for each release, which the splits share. Upstream's own splits get a file each."""

    def write(name: str, part: Sequence[Task | Prompt]) -> list[str]:
        return [_write_table(folder, f"{config}/{name}", type(part[0]), part)] if part else []

    alone = {release: write(release, [row for row in rows if row.release == release]) for release in releases}
    cumulative = dict(zip((f"release_{each}" for each in releases), accumulate(alone.values()), strict=True))
    everything = [name for files in alone.values() for name in files]
    splits = {"test": everything, **cumulative, "release_latest": everything, **alone}
    splits = {split: files for split, files in splits.items() if files}  # `datasets` refuses an empty split
    for split, ids in members.items():
        own = [row for row in rows if row.question_id in ids]
        if own and split not in (*splits, "all"):  # `datasets` keeps that name for itself
            splits[split] = write(split, own)
    return splits


def _write_table(folder: Path, stem: str, kind: type[Tabled], rows: Sequence[Tabled]) -> str:
    """Write a table and name it by its content, so that `datasets` never takes it for a cached one."""
    path = folder / stem
    path.parent.mkdir(exist_ok=True)
    tables.write_table(path, kind, rows)
    name = f"{stem}-{sha256_file(path)[:16]}.parquet"
    path.rename(folder / name)
    return name


def _copy_tests_and_headers(source: Converted, tasks: Sequence[Task], folder: Path) -> None:
    headers = {header.file for task in tasks for header in task.headers}
    for name in headers | {task.tests_file for task in tasks if task.tests_file}:
        (folder / name).parent.mkdir(exist_ok=True)
        try:  # they are gigabytes, and no stage writes into a file that exists
            (folder / name).hardlink_to((source.folder / name).resolve())
        except OSError:
            shutil.copyfile(source.folder / name, folder / name)


def _configs_of_tests(tasks: Sequence[Task]) -> dict[str, Splits]:
    """Make a config of each folder of tests. The generated tests come last."""
    configs: dict[str, Splits] = {}
    names = [task.tests_file for task in (*tasks, *map(Task.with_generated_tests, tasks))]
    for name in dict.fromkeys(filter(None, names)):
        configs.setdefault(Path(name).parent.name, {"test": []})["test"].append(name)
    return configs


def _list_files(folder: Path) -> dict[str, ListedFile]:
    """List each file with its digest. A table or a header must still match the digest in its name."""
    files, paths = {}, source_files(folder)
    with ThreadPoolExecutor(cores()) as hashing:
        listings = list(hashing.map(list_file, paths))
    for path, listed in zip(paths, listings, strict=True):
        name = path.relative_to(folder).as_posix()
        if path.suffix in (".parquet", ".h") and not path.stem.endswith(listed["sha256"][:16]):
            raise MultiLcbError(f"{name} was changed after it was converted: build again")
        files[name] = listed
    return files


def _counts(tasks: Sequence[Task], matrix: Matrix) -> Counts:
    generated = [task.generated.count for task in tasks if task.generated and task.generated.count]
    return {
        **count_tasks(tasks),
        "tasks_by_release": dict(Counter(task.release for task in tasks if task.release)),
        "validation": matrix.counts(),
        "generated_tests": sum(generated),
        "tasks_with_generated_tests": len(generated),
    }


def _is_complete(tasks: Sequence[Task], matrix: Matrix) -> bool:
    """Tell whether every gradable task of known types was tried in every language."""
    tried = {task.question_id for task in tasks if task.gradable and task.typed}
    return not any(row.status == "unchecked" and row.question_id in tried for row in matrix.rows)
