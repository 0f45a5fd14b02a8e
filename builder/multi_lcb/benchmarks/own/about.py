"""benchmark.yaml, the small file beside a source that gives its title, its licence and its dates."""

import logging
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Annotated

from pydantic import Field

from multi_lcb.model.credits import Credits
from multi_lcb.model.fields import Text
from multi_lcb.model.task import Task
from multi_lcb.support.documents import Format
from multi_lcb.support.wording import named

log = logging.getLogger(__name__)

ABOUT = "benchmark.yaml"

_DEFAULT_PLATFORM = "own"
# The package format's names, of which these mean version 4.0 or later.
_PACKAGE_LICENCES = {"cc by": "cc-by-4.0", "cc by-sa": "cc-by-sa-4.0", "cc0": "cc0-1.0"}
# The last two of the package format's names allow some uses, but not publishing for all.
_NO_RIGHT_TO_PUBLISH = ("", "unknown", "none", "proprietary", "permission", "educational")
# The Hub refuses a card whose licence is not on its list.
_HUB_LICENCE = re.compile(
    r"mit|apache-2\.0|bsd-[23]-clause|[al]?gpl-3\.0|cc0-1\.0|cc-by(-nc)?(-sa|-nd)?-4\.0|odc-by|odbl|unlicense"
)


@dataclass(frozen=True)
class About:
    title: Text | None = None
    licence: Annotated[Text | None, Field(alias="license")] = None
    """For each problem that names none, such as `cc-by-4.0`."""
    authors: tuple[Text, ...] = ()
    """For each problem that names none."""
    platform: Text | None = None
    """For each problem that names none."""
    day: Annotated[date | None, Field(alias="date")] = None
    """For each problem that has no date of its own, and none in `dates`."""
    dates: Mapping[str, date] = field(default_factory=dict)
    """By the name of a contest's folder, by a row's `contest_id`, or by a problem's id."""

    def applied_to(self, task: Task, folders: Sequence[str]) -> Task:
        """Fill in what a task lacks. `folders` are those that hold its package, the nearest first."""
        days = (self.dates[name] for name in _names_of(task, folders) if name in self.dates)
        day = next(days, self.day)
        own = task.credits or Credits()
        licence = self.licence if self.licence and own.licence.lower() in ("", "unknown") else own.licence
        return replace(
            task,
            contest_date=task.contest_date or (day.isoformat() if day else None),
            platform=task.platform or self.platform or _DEFAULT_PLATFORM,
            credits=replace(own, authors=own.authors or self.authors, licence=licence),
        )

    def warn_of_idle_dates(self, tasks: Iterable[tuple[Task, Sequence[str]]]) -> None:
        known = {name for task, folders in tasks for name in _names_of(task, folders)}
        if idle := [repr(name) for name in self.dates if name not in known]:
            log.warning("%s: dates: no folder, contest or problem is called %s", ABOUT, named(idle))


ABOUT_FORMAT = Format("own-benchmark", About, f"{ABOUT}, beside problems of your own", closed=True)


def about_file(source: Path) -> Path:
    return source / ABOUT if source.is_dir() else source.with_name(ABOUT)


def read_about(source: Path) -> About:
    path = about_file(source)
    return ABOUT_FORMAT.load(path) if path.exists() else About()


def licence_of(tasks: Collection[Task]) -> str | None:
    """Return the Hub's name for the tasks' licence, or None if some task may not be published."""
    given = {(task.credits or Credits()).licence.strip().lower() for task in tasks if task.statement}
    if not given or not given.isdisjoint(_NO_RIGHT_TO_PUBLISH):
        return None
    first, *others = {_PACKAGE_LICENCES.get(name, name.replace(" ", "-")) for name in given}
    return first if _HUB_LICENCE.fullmatch(first) and not others else "other"


def _names_of(task: Task, folders: Sequence[str]) -> list[str]:
    return [name for name in (task.question_id, task.contest_id, *folders) if name]
