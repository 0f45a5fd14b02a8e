"""What follows for a task from trying its checker. See docs/reference/lcb-pro.md."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from multi_lcb.benchmarks.checker_trial import CHANGED, EMPTY, GARBAGE, CheckerTrial
from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.benchmarks.unstored import TaskWithTests, set_aside, ungradable, with_tests
from multi_lcb.support.wording import named


def exclusions_by(trial: CheckerTrial) -> dict[int, str]:
    """Return the reason for each test that the trial excludes, by its index."""
    reasons = {
        index: f"the checker rejects the stored answer: {mark.detail}".removesuffix(": ")
        if mark.verdict.scored
        else f"on the stored answer, {mark.detail}"
        for index, mark in trial.rejected.items()
    }
    for group in trial.contradicting:
        reasons |= dict.fromkeys(group, _contradiction(group))
    return reasons


def after_trial(found: TaskWithTests, trial: CheckerTrial, erratum: Erratum) -> TaskWithTests:
    """Apply a trial's exclusions and objections to a task. It needs its tests only if some are excluded.

    An erratum's `gradable: true` overrules all that would cost the whole task, but for a compile error.
    """
    task, excluded, vouched = found.task, exclusions_by(trial), erratum.gradable is True
    role = "interactor" if task.interactive else "checker"
    if trial.compile_error:
        return set_aside(task, f"Its {role} cannot be used: {trial.compile_error}")
    review = [*found.review, *(f"test {index}: {reason}" for index, reason in excluded.items())]
    none_passes = trial.rejected and len(trial.rejected) == task.test_count - task.excluded_count
    if none_passes and vouched:
        excluded = {}
    elif none_passes and not any(mark.verdict.scored for mark in trial.rejected.values()):
        return set_aside(task, f"Its checker cannot be used: {next(iter(excluded.values()))}")
    tests = [replace(test, excluded=test.excluded or excluded.get(test.index)) for test in found.tests]
    objection = None if vouched else next(_objections(trial, bool(none_passes), role), None)
    review += [*_doubts(trial, role), *([f"not gradable: {objection}"] if objection else [])]
    task = ungradable(task, objection)
    return replace(found, task=with_tests(task, tests) if excluded else task, tests=tests, review=review)


def _objections(trial: CheckerTrial, none_passes: bool, role: str) -> Iterator[str]:
    """Yield each reason why right programs would fail the task, or wrong ones would pass it."""
    if none_passes:
        yield "Its checker rejects every stored answer."
    for group in trial.contradicting:
        yield f"Its tests cannot be trusted: {_contradiction(group)}."
    for kind in (EMPTY, GARBAGE):
        if _always_passes(trial, kind):
            yield f"Its {role} accepts {kind} on every test."
    if all(_always_passes(trial, kind) for kind in CHANGED):
        yield "Its checker accepts every changed answer on every test."


def _doubts(trial: CheckerTrial, role: str) -> Iterator[str]:
    for kind, marks in trial.junk.items():
        accepted = [str(index) for index, mark in marks.items() if mark.accepted]
        # With a tolerance or with several answers, a changed one is right now and then.
        if accepted and (kind not in CHANGED or _always_passes(trial, kind)):
            yield f"its {role} accepts {kind} on test {named(accepted)}"
        if failed := [index for index, mark in marks.items() if not mark.verdict.scored]:
            yield f"given {kind} on test {failed[0]}, {marks[failed[0]].detail}"


def _always_passes(trial: CheckerTrial, kind: str) -> bool:
    marks = trial.junk.get(kind, {}).values()
    return bool(marks) and all(mark.accepted for mark in marks)


def _contradiction(group: Sequence[int]) -> str:
    return f"tests {named(list(map(str, group)))} have one input, and answers that do not pass for each other"
