"""Chooses tasks by release, date, platform, difficulty, id or number."""

import logging
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from multi_lcb.errors import InputError
from multi_lcb.evaluate.dates import Window, contest_day
from multi_lcb.evaluate.questions import Question, Questions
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

    def choose(self, questions: Questions, *, with_tests_only: bool = True) -> list[Question]:
        """The chosen tasks in the dataset's order. Raises InputError if there are none."""
        everything = list(questions.by_id.values())
        if unknown := [name for name in self.ids if name not in questions.by_id]:
            raise InputError(f"{questions.location} has no task {named(unknown)}")
        wanted = {
            "release": self._releases({question.release for question in everything if question.release}),
            "platform": _known("platform", self.platforms, everything),
            "difficulty": _known("difficulty", self.difficulties, everything),
            "question_id": set(self.ids),
        }
        chosen = [
            question
            for question in everything
            if self.window.contains(question.contest_date)
            and all(getattr(question, column) in values for column, values in wanted.items() if values)
        ]
        if with_tests_only and (untested := [q.question_id for q in chosen if _has_no_tests(q)]):
            log.warning("left out for having no tests: %s", named(untested))
            chosen = [question for question in chosen if not _has_no_tests(question)]
        if not chosen:
            raise InputError(f"no task is chosen ({self}): the dataset has {count_and_dates(everything)}")
        return chosen[: self.limit]

    def record(self) -> dict[str, Any]:
        return {
            "release": sorted(self.releases),
            "from": self.window.start and str(self.window.start),
            "to": self.window.end and str(self.window.end),
            "platform": sorted(self.platforms),
            "difficulty": sorted(self.difficulties),
            "ids": sorted(self.ids),
            "limit": self.limit,
        }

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


def count_and_dates(questions: Collection[Question]) -> str:
    days = [contest_day(question.contest_date) for question in questions if question.contest_date]
    return counted(len(questions), "task") + (f" dated {min(days)} to {max(days)}" if days else "")


def _has_no_tests(question: Question) -> bool:
    return isinstance(question, Task) and not question.test_count


def _known(column: str, names: tuple[str, ...], questions: list[Question]) -> set[str]:
    present = {value.lower(): value for question in questions if (value := getattr(question, column))}
    for name in names:
        if name.lower() not in present:
            raise InputError(f"unknown {column} {name!r}: the dataset has {', '.join(present) or 'none'}")
    return {present[name.lower()] for name in names}
