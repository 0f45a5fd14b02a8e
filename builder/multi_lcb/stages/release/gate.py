"""What a maintainer must see before a build gets a tag, which is for ever."""

import logging
from collections.abc import Collection, Iterator, Sequence
from typing import get_args

from multi_lcb.errors import InputError
from multi_lcb.stages.release.coverage import coverage_lines, coverage_of
from multi_lcb.stages.release.diff import Diff, diff_lines
from multi_lcb.stages.settings import Concern
from multi_lcb.store.dataset import Dataset
from multi_lcb.wording import counted, named

log = logging.getLogger(__name__)

_MOST_NAMED = 5


def parse_concerns(lists: Sequence[str]) -> list[Concern]:
    names, known = ",".join(lists).replace(",", " ").split(), get_args(Concern)
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"--refuse {unknown[0]!r}: choose from {', '.join(known)}")
    return [concern for concern in known if concern in names]


def pass_gate(
    built: Dataset, last_tag: str | None, changes: Diff | None, refuse: Collection[Concern]
) -> None:
    """Show the coverage and the changes. Warn of each concern, and refuse those in `refuse`."""
    lines = coverage_lines(coverage_of(built.manifest.languages, built.validation()))
    if changes:
        lines += [f"Since {last_tag}:", *diff_lines(changes, _MOST_NAMED)]
    for line in lines:
        log.info("%s", line)
    refusals = []
    for concern, message in _concerns(built, last_tag, changes):
        if concern in refuse:
            refusals.append(
                f"- {message} To publish it so, take `{concern}` out of publish.refuse or --refuse."
            )
        else:
            log.warning("%s", message)
    if refusals:
        raise InputError("\n".join(["nothing was published:", *refusals]))


def _concerns(built: Dataset, last_tag: str | None, changes: Diff | None) -> Iterator[tuple[Concern, str]]:
    rows = built.validation()
    if failed := [f"{row.question_id} in {row.language}" for row in rows if row.status == "failed"]:
        yield (
            "failed",
            f"{counted(len(failed), 'row')} of the validation failed: {named(failed, _MOST_NAMED)}. "
            "`multi-lcb show ID` names the test: exclude it in the errata, or add a passing reference.",
        )
    solved = {row.language for row in rows if row.status == "solved"}
    if unsolved := [language for language in built.manifest.languages if language not in solved]:
        yield (
            "unsolved",
            f"No task is solved in {', '.join(unsolved)}. In params.yaml, add an archive under `references` "
            "or `repositories`, name a model under `authoring` to translate, or leave the language out.",
        )
    dropped = _dropped(changes) if changes else {}
    for noun, names in dropped.items():
        remedy = "`source` and the errata" if noun == "task" else "`languages`"
        yield (
            "dropped",
            f"It drops {counted(len(names), noun)} of {last_tag}: {named(names, _MOST_NAMED)}. "
            f"Check {remedy} in params.yaml.",
        )


def _dropped(diff: Diff) -> dict[str, list[str]]:
    """A task that is no longer gradable has left the score, too."""
    dropped: dict[str, list[str]] = {}
    for change in diff.changes:
        if change.question_id and (
            change.kind == "tasks removed" or change.detail.startswith("no longer gradable")
        ):
            dropped.setdefault("task", []).append(change.question_id)
        elif change.language and (change.kind, change.detail) == ("languages changed", "removed"):
            dropped.setdefault("language", []).append(change.language)
    return dropped
