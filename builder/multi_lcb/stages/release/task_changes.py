"""How one task differs between two builds: in its row, its tests and its generated tests."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from multi_lcb.model.graders import Asset
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Generated, Test
from multi_lcb.store.dataset import Dataset
from multi_lcb.support.files import sha256_json
from multi_lcb.support.wording import named

Changes = Iterator[tuple[str, str]]
"""The kind and the detail of each change."""

_DETAILS = (
    "question_title",
    "platform",
    "contest_id",
    "contest_date",
    "difficulty",
    "release",
    "splits",
    "credits",
)
_MOST_ORIGINS = 3


class _TestSummary(NamedTuple):
    """What is kept of a test, so that only one build's tests are in memory at a time."""

    digest: str
    excluded: str | None


def task_changes(old: Dataset, new: Dataset, key: str) -> Changes:
    """Compare a task that both builds have. Its tests are read only if their digests differ."""
    was, now = old.tasks[key], new.tasks[key]
    yield from _row_changes(was, now)
    yield from _grader_changes(was, now)
    if was.tests_sha256 != now.tests_sha256:
        yield from _test_changes(_summarise(old.tests(was)), _summarise(new.tests(now)))
    yield from _generated_changes(old, new, key)


def changed_fields(old: Mapping[str, object], new: Mapping[str, object]) -> str:
    return ", ".join(f"{key} {old[key]} -> {new[key]}" for key in new if old[key] != new[key])


def _row_changes(old: Task, new: Task) -> Changes:
    if old.signature != new.signature:
        yield "statements changed", "its signature"
    elif old.statement != new.statement:
        yield "statements changed", "its text"
    if old.gradable != new.gradable:
        detail = "now gradable" if new.gradable else f"no longer gradable: {new.ungradable_reason}"
        yield "gradability changed", detail
    if details := changed_fields(vars(old), {name: getattr(new, name) for name in _DETAILS}):
        yield "details changed", details


def _grader_changes(old: Task, new: Task) -> Changes:
    if _all_but_the_checker(old) != _all_but_the_checker(new):
        yield "graders changed", "its grader"
    elif rules := changed_fields(_checker_fields(old), _checker_fields(new)):
        moves_paper = not (old.has_papers_comparison and new.has_papers_comparison)
        yield "graders changed" if moves_paper else "checkers changed", rules
    if limits := changed_fields(vars(old.limits), vars(new.limits)):
        yield "graders changed", limits
    if _other_assets(old) != _other_assets(new):
        yield "graders changed", "its assets"
    for name in ("libraries", "own_limits"):
        if getattr(old, name) != getattr(new, name):
            yield "graders changed", f"its {name}"


def _all_but_the_checker(task: Task) -> Mapping[str, object]:
    return {name: value for name, value in vars(task.grader).items() if name != "checker"}


def _checker_fields(task: Task) -> Mapping[str, object]:
    """Give the checker's rules, with each of its files named by its digest."""
    checker, program = task.grader.checker, task.checker_program
    headers = " and ".join(f"{header.name} ({header.sha256[:8]})" for header in checker.headers)
    source = f"{program.name} ({program.sha256[:8]})" if program else None
    return vars(checker) | {"program": source, "headers": headers or None}


def _other_assets(task: Task) -> list[Asset]:
    return [asset for asset in task.assets if asset != task.checker_program]


def _summarise(tests: list[Test]) -> dict[int, _TestSummary]:
    return {test.index: _TestSummary(_digest(test), test.excluded) for test in tests}


def _test_changes(old: Mapping[int, _TestSummary], new: Mapping[int, _TestSummary]) -> Changes:
    for verb, indexes in (
        ("added", new.keys() - old.keys()),
        ("removed", old.keys() - new.keys()),
        ("edited", {index for index in old.keys() & new.keys() if old[index].digest != new[index].digest}),
    ):
        if indexes:
            yield "tests changed", f"{verb} test {', '.join(map(str, sorted(indexes)))}"
    for index, test in new.items():
        earlier_reason = old[index].excluded if index in old else None
        if test.excluded and not earlier_reason:
            yield "tests excluded", f"test {index}: {test.excluded}"
        elif earlier_reason and not test.excluded:
            yield "tests restored", f"test {index}"
        elif test.excluded and test.excluded != earlier_reason:
            yield "details changed", f"test {index} is now excluded because: {test.excluded}"


def _generated_changes(old: Dataset, new: Dataset, key: str) -> Changes:
    was, now = (dataset.tasks[key].generated or Generated() for dataset in (old, new))
    if was.sha256 == now.sha256:
        if was.why_none and now.why_none and was.why_none != now.why_none:
            yield "details changed", f"it now has no generated tests as {now.why_none}"
        return
    before, after = (
        {_digest(test): test.origin for test in each.generated_tests(each.tasks[key])} for each in (old, new)
    )
    if before.keys() == after.keys():
        yield "details changed", "the origin or the order of its generated tests"
        return
    said = [f"{was.count} -> {now.count}"]
    if added := Counter(origin for digest, origin in after.items() if digest not in before):
        origins = named([f"{count} {origin}" for origin, count in added.most_common()], _MOST_ORIGINS)
        said.append(f"{added.total()} added ({origins})")
    if removed := before.keys() - after.keys():
        said.append(f"{len(removed)} removed")
    if not after:
        said.append(f"as {now.why_none or 'the build has none'}")
    yield "generated tests changed", ", ".join(said)


def _digest(test: Test) -> str:
    return sha256_json([test.input, test.output])
