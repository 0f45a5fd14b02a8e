"""How much of a dataset is shown to work in each language, and how strongly."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from multi_lcb.model.task import Task
from multi_lcb.model.validation import Status, Validation


@dataclass(frozen=True)
class Coverage:
    language: str
    tasks: Counter[Status]
    on_samples: Counter[Status]
    """Those of them that have no valid hidden test."""
    slowest: Validation | None
    """The solved task whose reference came nearest to the time limit."""
    over_half: int
    """The solved tasks whose reference needs more than half of it."""


@dataclass(frozen=True)
class ReleaseCoverage:
    release: str
    gradable: int
    solved: int
    """The tasks that are solved in at least one language."""
    with_generated_tests: int


def coverage_by_release(tasks: Sequence[Task], rows: Sequence[Validation]) -> list[ReleaseCoverage]:
    solved = {row.question_id for row in rows if row.status == "solved"}
    releases: dict[str, list[Task]] = {}
    for task in tasks:
        releases.setdefault(task.release or "", []).append(task)
    return [
        ReleaseCoverage(
            release,
            gradable=sum(task.gradable for task in members),
            solved=sum(task.question_id in solved for task in members),
            with_generated_tests=sum(bool(task.generated and task.generated.count) for task in members),
        )
        for release, members in releases.items()
    ]


def coverage_of(languages: Sequence[str], rows: Sequence[Validation]) -> list[Coverage]:
    return [_coverage(language, [row for row in rows if row.language == language]) for language in languages]


def coverage_lines(coverage: Sequence[Coverage]) -> list[str]:
    """Lay the coverage out as a table for a terminal."""
    table = [["", "solved", "on samples alone", "readable", "failed", "unchecked", "slowest test"]]
    for each in coverage:
        tasks, share = each.tasks, each.slowest.time_share if each.slowest else None
        counts = [
            tasks["solved"],
            each.on_samples["solved"],
            tasks["readable"],
            tasks["failed"],
            tasks["unchecked"],
        ]
        table.append([each.language, *map(str, counts), f"{share:.0%} of the limit" if share else "-"])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]) for name, *figures in table
    ]


def _coverage(language: str, rows: Sequence[Validation]) -> Coverage:
    shares = {row: row.time_share for row in rows if row.time_share is not None}
    return Coverage(
        language,
        tasks=Counter(row.status for row in rows),
        on_samples=Counter(row.status for row in rows if row.rests_on == "samples"),
        slowest=max(shares, key=shares.__getitem__, default=None),
        over_half=sum(share > 0.5 for share in shares.values()),
    )
