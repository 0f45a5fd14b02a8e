"""Collects reference solutions: the benchmark's published ones, a maintainer's paths, and git archives."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.task import Task
from multi_lcb.stages.converted import converted
from multi_lcb.stages.references.reading import in_folder, in_lcb_file
from multi_lcb.stages.references.records import COLLECTED, Reference, read_collected, write_collected
from multi_lcb.stages.references.repositories import check_out
from multi_lcb.stages.references.submissions import fetch_submissions
from multi_lcb.stages.settings import SUBMISSIONS, BuildSettings

log = logging.getLogger(__name__)

_OWN = "the problems' own solutions"


def collect(settings: BuildSettings) -> None:
    """Write the solutions of every collection that belong to a task."""
    tasks = converted(settings).tasks()
    ids = {task.question_id for task in tasks}
    collected: list[Reference] = []
    for name, found in _collections(settings, tasks):
        matched = [replace(each, collection=name) for each in found if each.question_id in ids]
        _report(name, matched)
        collected += matched
    write_collected(settings.work_folder, collected)


def _collections(settings: BuildSettings, tasks: Sequence[Task]) -> Iterator[tuple[str, Iterator[Reference]]]:
    def read(name: str, path: Path) -> Iterator[Reference]:
        if path.is_dir():
            return in_folder(name, path, tasks, _readable(settings))
        return in_lcb_file(name, path, _readable(settings))

    if own := list(_with_their_tasks(settings, tasks)):
        yield _OWN, iter(own)
    if settings.uses_submissions:
        yield SUBMISSIONS, _submitted(settings)
    for name, path in settings.reference_paths.items():
        yield name, read(name, path)
    for name, repository in settings.repositories.items():
        yield name, read(name, check_out(name, repository))


def _with_their_tasks(settings: BuildSettings, tasks: Sequence[Task]) -> Iterator[Reference]:
    """Read the solutions that came with the tasks."""
    languages = {runtime.name for runtime in _readable(settings)}
    functions = {task.question_id for task in tasks if task.signature}
    for each in converted(settings).passed_solutions():
        if each.language in languages:
            yield Reference(
                each.question_id,
                each.language,
                f"{_OWN}/{each.name}",
                each.code,
                "function" if each.question_id in functions else "plain",
                passed=True,
                independent_source=_OWN,
            )


def _submitted(settings: BuildSettings) -> Iterator[Reference]:
    """Read the published results. If a file cannot be had, what an earlier build took from it stays."""
    work, files = settings.work_folder, dict(fetch_submissions(settings.submissions))
    earlier = read_collected(work) if None in files.values() and (work / COLLECTED).exists() else []
    for name, path in files.items():
        source = f"{SUBMISSIONS}/{PurePosixPath(name).parent}"
        if path:
            yield from in_lcb_file(source, path, _readable(settings))
        else:
            yield from (each for each in earlier if each.independent_source == source)


def _readable(settings: BuildSettings) -> list[Runtime]:
    """List the languages whose programs can be references: the build's, and their other implementations."""
    families = {runtime.family for runtime in settings.runtimes}
    return [runtime for runtime in settings.all_runtimes if runtime.family in families]


def _report(name: str, matched: Sequence[Reference]) -> None:
    candidates = [each for each in matched if each.passed is not False]
    log.log(
        logging.INFO if candidates or name in ("sample", "sample-second") else logging.WARNING,
        "references: %s has %d candidates for %d tasks, and %d known-wrong programs",
        name,
        len(candidates),
        len({each.question_id for each in candidates}),
        len(matched) - len(candidates),
    )
