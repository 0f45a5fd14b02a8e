"""Chooses tasks by release, date, platform, difficulty, id, number or lot."""

import logging
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from multi_lcb.evaluate.dates import Window, contest_day
from multi_lcb.evaluate.questions import Questions
from multi_lcb.model.runs import TasksChosen
from multi_lcb.model.task import Task, release_number
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_text
from multi_lcb.support.wording import counted, named

log = logging.getLogger(__name__)

_RELEASE = re.compile(r"(?P<cumulative>release_)?(?P<first>v\d+)(?:_(?P<last>v\d+))?")


@dataclass(frozen=True)
class Selection:
    """A task must meet every condition that is set."""

    releases: tuple[str, ...] = ()
    """As upstream names them: `v6` is that release alone, `v4_v6` a range, `release_v6` v1 to v6."""
    window: Window = field(default_factory=Window)
    platforms: tuple[str, ...] = ()
    difficulties: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    limit: int | None = None
    sample_tasks: int | None = None
    """So many of the tasks that the others leave, drawn by `task_seed`."""
    task_seed: int = 0

    def __post_init__(self) -> None:
        for name, number in (("limit", self.limit), ("sample_tasks", self.sample_tasks)):
            if number is not None and number < 1:
                raise InputError(f"{name} must be at least 1, not {number}")

    @classmethod
    def of(cls, chosen: TasksChosen) -> Self:
        return cls(
            tuple(chosen.release),
            Window.parse(chosen.start, chosen.end),
            tuple(chosen.platform),
            tuple(chosen.difficulty),
            tuple(chosen.ids),
            chosen.limit,
            chosen.sample_tasks,
            chosen.task_seed or 0,
        )

    def choose(
        self, questions: Questions, *, with_tests_only: bool = True, quietly: bool = False
    ) -> list[Task]:
        """Return the chosen tasks in the dataset's order. Raises InputError if there are none."""
        everything = list(questions.tasks.values())
        self._refuse_unknown_names(questions)
        chosen = self._matching(everything)
        if with_tests_only and (untested := [task.question_id for task in chosen if not task.testable]):
            if not quietly:
                log.warning("left out, since the dataset has no tests for them: %s", named(untested))
            chosen = [task for task in chosen if task.testable]
        if not chosen:
            raise InputError(f"no task is chosen ({self}): the dataset has {count_and_dates(everything)}")
        return self.drawn_from(chosen[: self.limit])

    def still_chosen(self, questions: Questions) -> list[Task]:
        """Return what an earlier command's choice comes to in this dataset, which may lack what it names."""
        testable = [task for task in self._matching(list(questions.tasks.values())) if task.testable]
        return self.drawn_from(testable[: self.limit])

    @property
    def unsampled(self) -> Self:
        return replace(self, sample_tasks=None)

    def sampled_from(self, questions: Questions) -> list[Task]:
        """Empty unless a sample is drawn."""
        return self.unsampled.choose(questions, quietly=True) if self.sample_tasks else []

    def drawn_from(self, tasks: list[Task]) -> list[Task]:
        """Draw the sample of tasks.

        Each platform and difficulty gets its share, and a larger sample holds every smaller one.
        """
        if self.sample_tasks is None:
            return tasks
        lots = {task.question_id: sha256_text(f"{self.task_seed} {task.question_id}") for task in tasks}
        groups: dict[tuple[str | None, str | None], list[str]] = defaultdict(list)
        for task in sorted(tasks, key=lambda task: lots[task.question_id]):
            if task.testable:
                groups[task.platform, task.difficulty].append(task.question_id)
        # Each group is spread evenly from 0 to 1, so any stretch from 0 has them in proportion.
        places = {
            name: (rank + 0.5) / len(group) for group in groups.values() for rank, name in enumerate(group)
        }
        drawn = set(sorted(places, key=lambda name: (places[name], lots[name]))[: self.sample_tasks])
        return [task for task in tasks if task.question_id in drawn]

    def record(self, languages: Iterable[str]) -> TasksChosen:
        return TasksChosen(
            languages=sorted(languages),
            release=sorted(self.releases),
            start=str(self.window.start) if self.window.start else None,
            end=str(self.window.end) if self.window.end else None,
            platform=sorted(self.platforms),
            difficulty=sorted(self.difficulties),
            ids=sorted(self.ids),
            limit=self.limit,
            sample_tasks=self.sample_tasks,
            task_seed=self.task_seed if self.sample_tasks else None,
        )

    def __str__(self) -> str:
        parts = [f"window: {self.window}", *self.releases, *self.platforms, *self.difficulties]
        if self.ids:
            parts.append("by id")
        if self.limit:
            parts.append(f"the first {self.limit}")
        if self.sample_tasks:
            parts.append(f"a sample of {self.sample_tasks} by seed {self.task_seed}")
        return ", ".join(parts)

    def _matching(self, tasks: list[Task]) -> list[Task]:
        present = _releases_of(tasks)
        releases = {release for name in self.releases for release in _span(name, present)}
        platforms = {name.lower() for name in self.platforms}
        difficulties = {name.lower() for name in self.difficulties}
        ids = set(self.ids)
        return [
            task
            for task in tasks
            if self.window.contains(task.contest_date)
            and (not self.releases or task.release in releases)
            and (not platforms or (task.platform or "").lower() in platforms)
            and (not difficulties or (task.difficulty or "").lower() in difficulties)
            and (not ids or task.question_id in ids)
        ]

    def _refuse_unknown_names(self, questions: Questions) -> None:
        if unknown := [name for name in self.ids if name not in questions.tasks]:
            raise InputError(f"{questions.origin.location} has no task {named(unknown)}")
        tasks = list(questions.tasks.values())
        present = _releases_of(tasks)
        for name in self.releases:
            if not _span(name, present):
                raise InputError(
                    f"unknown release {name!r}: the dataset has {', '.join(present) or 'none'}; "
                    "write vN for one release alone, or release_vN for all up to it"
                )
        _refuse_unknown("platform", self.platforms, tasks)
        _refuse_unknown("difficulty", self.difficulties, tasks)


def count_and_dates(questions: Collection[Task]) -> str:
    days = [contest_day(task.contest_date) for task in questions if task.contest_date]
    return counted(len(questions), "task") + (f" dated {min(days)} to {max(days)}" if days else "")


def _releases_of(tasks: list[Task]) -> list[str]:
    return sorted({task.release for task in tasks if task.release}, key=release_number)


def _span(name: str, present: list[str]) -> list[str]:
    """Return the releases that a name stands for, or none if the dataset lacks one of its ends."""
    match = _RELEASE.fullmatch(name.lower().replace("latest", present[-1])) if present else None
    if not match or not {match["first"], match["last"] or match["first"]} <= set(present):
        return []
    start = 0 if match["cumulative"] and not match["last"] else present.index(match["first"])
    return present[start : present.index(match["last"] or match["first"]) + 1]


def _refuse_unknown(column: str, names: tuple[str, ...], tasks: list[Task]) -> None:
    present = dict.fromkeys(value.lower() for task in tasks if (value := getattr(task, column)))
    for name in names:
        if name.lower() not in present:
            raise InputError(f"unknown {column} {name!r}: the dataset has {', '.join(present) or 'none'}")
