"""What a maintainer must see before a build gets a tag, which is for ever."""

import logging
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from multi_lcb.model.task import Task
from multi_lcb.model.validation import Validation
from multi_lcb.stages.release.coverage import coverage_lines, coverage_of
from multi_lcb.stages.release.diff import Diff, diff_lines
from multi_lcb.stages.settings import Concern
from multi_lcb.store.dataset import Dataset
from multi_lcb.support.errors import InputError
from multi_lcb.support.wording import counted, named

log = logging.getLogger(__name__)

CONCERNS: tuple[Concern, ...] = get_args(Concern)
USUAL_CONCERNS: tuple[Concern, ...] = tuple(concern for concern in CONCERNS if concern != "unsolved")
"""These stop a release unless the maintainer chooses others. The card names a language that is unsolved."""

Objection = tuple[Concern, str]
"""A concern, and the message that says what raises it."""

_MOST_NAMED = 5
_ADD_REFERENCES = (
    "Add reference solutions under `references` or `repositories` in params.yaml (or with --references), "
    "or name a model under `authoring` to write them."
)


@dataclass(frozen=True)
class LastRelease:
    tag: str
    dataset: Dataset


def parse_concerns(lists: Sequence[str]) -> list[Concern]:
    names = ",".join(lists).replace(",", " ").split()
    if unknown := [name for name in names if name not in CONCERNS]:
        raise InputError(f"--refuse {unknown[0]!r}: choose from {', '.join(CONCERNS)}")
    return [concern for concern in CONCERNS if concern in names]


def pass_gate(
    built: Dataset, last: LastRelease | None, changes: Diff | None, refuse: Collection[Concern]
) -> None:
    """Show the coverage and the changes. Warn of each concern, and refuse those in `refuse`."""
    manifest, rows = built.manifest, built.validation()
    lines = coverage_lines(coverage_of(manifest.languages, rows))
    if last and changes:
        lines += [f"Since {last.tag}:", *diff_lines(changes, _MOST_NAMED)]
    for line in lines:
        log.info("%s", line)
    objections = [
        *of_validation(manifest.languages, rows),
        *(of_drops(last, built.tasks.values(), manifest.withdrawn, manifest.languages) if last else ()),
        *of_unsettled(manifest.unsettled),
        *of_unfinished(manifest.unfinished),
    ]
    for concern, message in objections:
        if concern not in refuse:
            log.warning("%s", message)
    if refusals := refusals_among(objections, refuse):
        raise InputError("\n".join(["nothing was published:", *refusals]))


def refusals_among(objections: Iterable[Objection], refuse: Collection[Concern]) -> list[str]:
    return [
        f"- {message} To publish anyway, list the checks other than `{concern}` in "
        "--refuse or publish.refuse."
        for concern, message in objections
        if concern in refuse
    ]


def of_validation(languages: Sequence[str], rows: Sequence[Validation]) -> Iterator[Objection]:
    if failed := [f"{row.question_id} in {row.language}" for row in rows if row.status == "failed"]:
        yield (
            "failed",
            f"{counted(len(failed), 'row')} of the validation failed: {named(failed, _MOST_NAMED)}. "
            "The language cannot read one of the task's tests, which `multi-lcb show ID` names. "
            "Exclude that test in the errata, or add a reference solution that passes.",
        )
    yield from of_unsolved(languages, {row.language for row in rows if row.status == "solved"})


def of_unsolved(languages: Sequence[str], solved: Collection[str]) -> Iterator[Objection]:
    if unsolved := [language for language in languages if language not in solved]:
        yield (
            "unsolved",
            f"No task is solved in {', '.join(unsolved)}, and the card says so. {_ADD_REFERENCES}",
        )
    if not solved:
        yield (
            "unproven",
            f"No task is solved in {', '.join(languages)}: no reference solution passes. {_ADD_REFERENCES}",
        )


def of_drops(
    last: LastRelease, tasks: Iterable[Task], withdrawn: Collection[str], languages: Collection[str]
) -> Iterator[Objection]:
    """Object to what has left the dataset or the score, unless an erratum gives the reason."""
    now = {task.question_id: task for task in tasks}
    if dropped := [
        key
        for key, task in last.dataset.tasks.items()
        if key not in withdrawn and (key not in now or (task.gradable and not now[key].gradable))
    ]:
        yield (
            "dropped",
            f"The build drops {counted(len(dropped), 'task')} of {last.tag}: {named(dropped, _MOST_NAMED)}. "
            "Check `source` in params.yaml. If you mean to drop a task, give it an erratum with "
            "`gradable: false` and a `reason`.",
        )
    if dropped := [language for language in last.dataset.manifest.languages if language not in languages]:
        yield (
            "dropped",
            f"The build drops {counted(len(dropped), 'language')} of {last.tag}: "
            f"{named(dropped, _MOST_NAMED)}. Check `languages` in params.yaml.",
        )


def of_unsettled(unsettled: Mapping[str, str]) -> Iterator[Objection]:
    if unsettled:
        listed = "".join(f"  {question_id}: {reason}\n" for question_id, reason in unsettled.items())
        yield (
            "unsettled",
            f"The build cannot tell how to grade {counted(len(unsettled), 'task')}:\n{listed}"
            "  Give each an erratum with a `reason`, and a `checker`, a `tolerance` or `gradable`, "
            "or `exclude` a test that is wrong.",
        )


def of_unfinished(stages: Sequence[str]) -> Iterator[Objection]:
    for stage in stages:
        yield (
            "unfinished",
            f"In the stage {stage}, the authoring model's budget ran out or its endpoint failed. "
            f"Raise max_requests or max_tokens and build again, or run `dvc repro -sf {stage}`: "
            "saved replies cost nothing.",
        )
