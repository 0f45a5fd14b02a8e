"""Collects reference solutions: the benchmark's published ones, a maintainer's paths, and git archives."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath

from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.evidence import ReferenceSource
from multi_lcb.model.task import Task
from multi_lcb.stages.converted import converted
from multi_lcb.stages.references.families import family_of
from multi_lcb.stages.references.reading import in_folder, in_lcb_file
from multi_lcb.stages.references.records import COLLECTED, Reference, read_collected, write_collected
from multi_lcb.stages.references.rejections import with_rejections
from multi_lcb.stages.references.repositories import check_out, commit_of_clone, public_address
from multi_lcb.stages.references.sources import read_sources, report_coverage, with_coverage, write_sources
from multi_lcb.stages.references.submissions import GITHUB, fetch_submissions, read_submissions_pin
from multi_lcb.stages.settings import SUBMISSIONS, BuildSettings
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)

_OWN = "the problems' own solutions"


@dataclass(frozen=True)
class _Found:
    """The programs of one source. The published results are one collection, with a source for each model."""

    collection: str
    source: ReferenceSource
    references: Iterable[Reference]


def collect(settings: BuildSettings) -> None:
    """Write the solutions of every collection that belong to a task, and a record of their sources."""
    tasks = converted(settings).tasks()
    ids = {task.question_id for task in tasks}
    collections: dict[str, list[Reference]] = {}
    sources = []
    for found in _find(settings, tasks):
        name = found.collection
        matched = [replace(each, collection=name) for each in found.references if each.question_id in ids]
        collections.setdefault(name, []).extend(matched)
        sources.append(with_coverage(found.source, matched, tasks))
    for name, matched in collections.items():
        _report(name, matched)
    errata = settings.benchmark.load_errata(settings.errata)
    collected = with_rejections(list(chain.from_iterable(collections.values())), errata)
    if collections:
        report_coverage(collected, tasks)
    write_collected(settings.work_folder, collected)
    write_sources(settings.work_folder, sources)


def _find(settings: BuildSettings, tasks: Sequence[Task]) -> Iterator[_Found]:
    def read(name: str, path: Path) -> Iterator[Reference]:
        if path.is_dir():
            return in_folder(name, path, tasks, _readable(settings))
        return in_lcb_file(name, path, _readable(settings))

    if own := list(_with_their_tasks(settings, tasks)):
        yield _Found(_OWN, ReferenceSource(_OWN), own)
    if settings.uses_submissions:
        yield from _submitted(settings)
    for name, path in settings.reference_paths.items():
        yield _Found(name, ReferenceSource(name, commit=commit_of_clone(path)), read(name, path))
    for name, repository in settings.repositories.items():
        source = ReferenceSource(name, public_address(repository), repository.commit)
        yield _Found(name, source, read(name, check_out(name, repository)))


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


def _submitted(settings: BuildSettings) -> Iterator[_Found]:
    """Read the published results. If a file cannot be had, what an earlier build took from it stays."""
    work, pin = settings.work_folder, read_submissions_pin()
    files = dict(fetch_submissions(settings.submissions))
    earlier = read_collected(work) if None in files.values() and (work / COLLECTED).exists() else []
    had = {each.name for each in read_sources(work) if each.commit == pin.revision and not each.missing}
    for file, path in files.items():
        name = f"{SUBMISSIONS}/{PurePosixPath(file).parent}"
        source = ReferenceSource(
            name, f"{GITHUB}/{pin.repo}", pin.revision, missing=not (path or name in had)
        )
        if path:
            yield _Found(SUBMISSIONS, source, in_lcb_file(name, path, _readable(settings)))
        else:
            kept = [each for each in earlier if each.source.startswith(f"{name}#")]
            # The errata may have changed, and an older version's work folder has no families.
            facts = partial(replace, independent_source=family_of(name) or name, from_results=True)
            kept = [facts(each, rejected=False) for each in kept]
            yield _Found(SUBMISSIONS, source, kept)


def _readable(settings: BuildSettings) -> list[Runtime]:
    """List the languages whose programs can be references: the build's, and their other implementations."""
    families = {runtime.family for runtime in settings.runtimes}
    return [runtime for runtime in settings.all_runtimes if runtime.family in families]


def _report(name: str, matched: Sequence[Reference]) -> None:
    candidates = [each for each in matched if each.passed is not False]
    log.log(
        logging.INFO if candidates or name in ("sample", "sample-second") else logging.WARNING,
        "references from %s: %s for %s, and %s",
        name,
        counted(len(candidates), "candidate"),
        counted(len({each.question_id for each in candidates}), "task"),
        counted(len(matched) - len(candidates), "known-wrong program"),
    )
