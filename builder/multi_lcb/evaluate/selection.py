"""Chooses tasks by release, date, platform, difficulty, id or number."""

import logging
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from multi_lcb.errors import InputError
from multi_lcb.evaluate.dates import Window, contest_day
from multi_lcb.evaluate.questions import Questions
from multi_lcb.model.runs import TasksChosen
from multi_lcb.model.task import Task, release_number
from multi_lcb.wording import counted, named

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

    def choose(self, questions: Questions, *, with_tests_only: bool = True) -> list[Task]:
        """The chosen tasks in the dataset's order. Raises InputError if there are none."""
        everything = list(questions.tasks.values())
        if unknown := [name for name in self.ids if name not in questions.tasks]:
            raise InputError(f"{questions.origin.location} has no task {named(unknown)}")
        wanted = {
            "release": self._releases({task.release for task in everything if task.release}),
            "platform": _known("platform", self.platforms, everything),
            "difficulty": _known("difficulty", self.difficulties, everything),
            "question_id": set(self.ids),
        }
        chosen = [
            task
            for task in everything
            if self.window.contains(task.contest_date)
            and all(getattr(task, column) in values for column, values in wanted.items() if values)
        ]
        if with_tests_only and (untested := [task.question_id for task in chosen if not task.testable]):
            log.warning("left out for having no tests: %s", named(untested))
            chosen = [task for task in chosen if task.testable]
        if not chosen:
            raise InputError(f"no task is chosen ({self}): the dataset has {count_and_dates(everything)}")
        return chosen[: self.limit]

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
        )

    def __str__(self) -> str:
        parts = [f"window: {self.window}", *self.releases, *self.platforms, *self.difficulties]
        if self.ids:
            parts.append("by id")
        if self.limit:
            parts.append(f"the first {self.limit}")
        return ", ".join(parts)

    def _releases(self, present: set[str]) -> set[str]:
        ordered = sorted(present, key=release_number)
        chosen: set[str] = set()
        for name in self.releases:
            match = _RELEASE.fullmatch(name.lower().replace("latest", ordered[-1])) if ordered else None
            span: list[str] = []
            if match and {match["first"], match["last"] or match["first"]} <= present:
                start = 0 if match["cumulative"] and not match["last"] else ordered.index(match["first"])
                span = ordered[start : ordered.index(match["last"] or match["first"]) + 1]
            if not span:
                raise InputError(
                    f"unknown release {name!r}: the dataset has {', '.join(ordered) or 'none'}; "
                    "write vN for one release alone, or release_vN for all up to it"
                )
            chosen.update(span)
        return chosen


def count_and_dates(questions: Collection[Task]) -> str:
    days = [contest_day(task.contest_date) for task in questions if task.contest_date]
    return counted(len(questions), "task") + (f" dated {min(days)} to {max(days)}" if days else "")


def _known(column: str, names: tuple[str, ...], questions: list[Task]) -> set[str]:
    present = {value.lower(): value for task in questions if (value := getattr(task, column))}
    for name in names:
        if name.lower() not in present:
            raise InputError(f"unknown {column} {name!r}: the dataset has {', '.join(present) or 'none'}")
    return {present[name.lower()] for name in names}
