"""What changed between two builds, and whether their scores can be compared."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated
from zipfile import BadZipFile

from pydantic import WithJsonSchema

from multi_lcb.model.fingerprint import differing
from multi_lcb.model.scores import PAPER, SCORE_NAMES, STRICT, ScoreName, counts_task
from multi_lcb.stages.release.task_changes import changed_fields, task_changes
from multi_lcb.stages.release.wheel import bundled_wheels, runner_files
from multi_lcb.store.dataset import Dataset
from multi_lcb.store.old_formats.datasets import fingerprint_of
from multi_lcb.support.documents import Format

_ALL = SCORE_NAMES
_ALL_BUT_PAPER = tuple(score for score in SCORE_NAMES if score != PAPER)
# Each kind of change, in the order shown, and the scores of a task or language that it can move.
KINDS: dict[str, tuple[ScoreName, ...]] = {
    "tasks added": (),
    "tasks removed": (),
    "statements changed": _ALL,
    "prompts changed": _ALL,
    "tests changed": _ALL,
    "tests excluded": _ALL_BUT_PAPER,
    "tests restored": _ALL_BUT_PAPER,
    "generated tests changed": (STRICT,),
    "checkers changed": _ALL_BUT_PAPER,
    "graders changed": _ALL,
    "gradability changed": _ALL_BUT_PAPER,
    "details changed": (),
    "validation changed": (),
    "languages changed": (),
    "toolchains changed": _ALL,
    "judge changed": _ALL,
    "runner changed": (),
}


@dataclass(frozen=True)
class Difference:
    kind: Annotated[str, WithJsonSchema({"enum": list(KINDS)})]
    detail: str
    question_id: str | None = None
    language: str | None = None


@dataclass(frozen=True)
class Comparability:
    score: str
    comparable: bool
    """Both builds score the same tasks in the same way."""
    unchanged_tasks: int
    """The tasks that both builds score, with the same prompts, tests and rules."""
    summary: str


@dataclass(frozen=True)
class Diff:
    changes: list[Difference]
    scores: list[Comparability]


DIFF_FORMAT = Format("diff", Diff, "The output of `multi-lcb diff --format json`", closed=True)


def diff(old: Dataset, new: Dataset) -> Diff:
    """List the changes between two builds, and say for each score whether it can be compared."""
    common = [question_id for question_id in new.tasks if question_id in old.tasks]
    added = [task for key, task in new.tasks.items() if key not in old.tasks]
    removed = [task for key, task in old.tasks.items() if key not in new.tasks]
    changes = [
        *(Difference("tasks added", task.release or "", task.question_id) for task in added),
        *(Difference("tasks removed", task.release or "", task.question_id) for task in removed),
        *(Difference(kind, detail, key) for key in common for kind, detail in task_changes(old, new, key)),
        *_prompt_changes(old, new, common),
        *_validation_changes(old, new),
        *_build_changes(old, new),
        *_rule_changes(old, new, common),
    ]
    changes.sort(key=lambda change: list(KINDS).index(change.kind))
    scores = [score for score in SCORE_NAMES if _gives(old, score) or _gives(new, score)]
    return Diff(changes, [_comparability(score, old, new, changes) for score in scores])


def diff_lines(found: Diff, most_of_a_kind: int) -> list[str]:
    """Spell a diff for a terminal or for release notes."""
    lines = [] if found.changes else ["no changes"]
    for kind, group in groupby(found.changes, lambda change: change.kind):
        changes = list(group)
        lines.append(f"{kind} ({len(changes)})")
        for change in changes[:most_of_a_kind]:
            subject = " ".join(filter(None, [change.question_id, change.language]))
            detail = " ".join(change.detail.split())
            lines.append(f"  {subject}: {detail}" if subject else f"  {detail}")
        if len(changes) > most_of_a_kind:
            more = len(changes) - most_of_a_kind
            lines.append(f"  and {more} more, which `multi-lcb diff --format json` lists")
    return lines + [f"{score.score} scores: {score.summary}" for score in found.scores]


def _prompt_changes(old: Dataset, new: Dataset, common: list[str]) -> Iterator[Difference]:
    languages: dict[str, list[str]] = {key: [] for key in common}
    for language in new.manifest.languages:
        if language in old.manifest.languages:
            before, after = old.prompts(language), new.prompts(language)
            for key in common:
                if before.get(key) != after.get(key):
                    languages[key].append(language)
    for key, changed in languages.items():
        if changed and old.tasks[key].statement == new.tasks[key].statement:
            yield Difference("prompts changed", f"in {', '.join(changed)}", key)


def _validation_changes(old: Dataset, new: Dataset) -> Iterator[Difference]:
    before = {(row.question_id, row.language): row.status for row in old.validation()}
    for row in new.validation():
        if (status := before.get((row.question_id, row.language), row.status)) != row.status:
            yield Difference("validation changed", f"{status} -> {row.status}", row.question_id, row.language)


def _build_changes(old: Dataset, new: Dataset) -> Iterator[Difference]:
    before, after = old.manifest, new.manifest
    for language in dict.fromkeys(before.languages + after.languages):
        if (language in before.languages) != (language in after.languages):
            detail = "added" if language in after.languages else "removed"
            yield Difference("languages changed", detail, language=language)
    if not _same_runner(old, new):
        detail = f"{before.runner_version} -> {after.runner_version}, another wheel"
        yield Difference("runner changed", detail)


def _same_runner(old: Dataset, new: Dataset) -> bool:
    """Compare the runners' wheels. They are fetched only if one version has two digests."""
    if old.manifest.runner_version != new.manifest.runner_version:
        return False
    was, now = ([each.manifest.files[name] for name in bundled_wheels(each.manifest)] for each in (old, new))
    try:
        return was == now or runner_files(old) == runner_files(new)
    except BadZipFile:
        return False


def _rule_changes(old: Dataset, new: Dataset, common: list[str]) -> Iterator[Difference]:
    """List the parts of the fingerprint that differ."""
    before, after = fingerprint_of(old.manifest), fingerprint_of(new.manifest)
    moved = differing(before.toolchains, after.toolchains)
    for language, now in new.manifest.toolchains.items():
        was = old.manifest.toolchains.get(language, now)
        # Without a fingerprint on both sides, only the versions can be compared.
        named = changed_fields(was, {"version": now["version"], "libraries": now["libraries"]})
        if named or language in moved:
            yield Difference(
                "toolchains changed", named or "its packages, commands or files", language=language
            )
    if before.judge != after.judge:
        recorded = old.manifest.fingerprint and new.manifest.fingerprint
        yield Difference(
            "judge changed", "its code or fixed limits" if recorded else "format 1 does not record it"
        )
    mended = differing(before.checkers, after.checkers)
    if "paper" in mended:
        yield Difference("judge changed", "the paper's comparison")
    for key in common:
        if (built_in := new.tasks[key].grader.checker.built_in) in mended:
            yield Difference("checkers changed", f"the code of {built_in}", key)


def _gives(dataset: Dataset, score: ScoreName) -> bool:
    return any(score in task.scores for task in dataset.tasks.values())


def _comparability(score: ScoreName, old: Dataset, new: Dataset, changes: list[Difference]) -> Comparability:
    if score == STRICT and _gives(old, score) != _gives(new, score):
        return Comparability(score, False, 0, "not comparable: only one build has generated tests")
    before, after = (
        {key for key, task in dataset.tasks.items() if counts_task(score, gradable=task.gradable)}
        for dataset in (old, new)
    )
    moving = [change for change in changes if score in KINDS[change.kind]]
    unchanged = before & after - {change.question_id for change in moving}
    conditions = []
    if unchanged != before | after:
        conditions.append(f"on the {len(unchanged)} unchanged tasks (of {len(before)} and {len(after)})")
    if languages := [change.language for change in moving if change.language]:
        conditions.append(f"after judging {', '.join(languages)} again with one toolchain")
    if any(change.kind == "judge changed" for change in moving):
        conditions.append("after judging both with one runner")
    if not unchanged:
        return Comparability(score, False, 0, "not comparable: no task is scored the same way in both")
    summary = f"comparable only {' and '.join(conditions)}" if conditions else "comparable"
    return Comparability(score, not conditions, len(unchanged), summary)
