"""Records where a build's references came from, and reports what they cover."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from multi_lcb.model.evidence import ReferenceSource
from multi_lcb.model.task import Task
from multi_lcb.stages.references.records import Reference
from multi_lcb.support.documents import Format
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)

_SOURCES = "screen/sources.json"
_FORMAT = Format("reference-sources", list[ReferenceSource], "Where references came from", private=True)


def with_coverage(
    source: ReferenceSource, found: Sequence[Reference], tasks: Sequence[Task]
) -> ReferenceSource:
    """Complete the record of a source from the programs that were found in it."""
    covered = {each.question_id for each in found if each.passed is not False}
    by_release = Counter(task.release for task in tasks if task.release and task.question_id in covered)
    votes_as = tuple(sorted({each.independent_source for each in found}))
    by_models = any(each.from_results for each in found)
    return replace(source, votes_as=votes_as, tasks_by_release=dict(by_release), by_models=by_models)


def report_coverage(collected: Sequence[Reference], tasks: Sequence[Task]) -> None:
    """Log how many tasks of each release have a candidate, and warn of a release that has none."""
    sources = defaultdict(set)
    for each in collected:
        if not each.is_known_wrong:
            sources[each.question_id].add(each.independent_source)
    for release in dict.fromkeys(task.release for task in tasks):
        counts = [len(sources[task.question_id]) for task in tasks if task.release == release]
        log.log(
            logging.INFO if any(counts) else logging.WARNING,
            "references: %s has %s: %d with a candidate, and %d with candidates from two or more sources",
            release,
            counted(len(counts), "task"),
            sum(count > 0 for count in counts),
            sum(count > 1 for count in counts),
        )


def write_sources(work: Path, sources: list[ReferenceSource]) -> None:
    _FORMAT.write(work / _SOURCES, sources)


def read_sources(work: Path) -> list[ReferenceSource]:
    """Read the record. A work folder in which no references were collected yet has none."""
    return _FORMAT.load_own(work / _SOURCES) if (work / _SOURCES).exists() else []
