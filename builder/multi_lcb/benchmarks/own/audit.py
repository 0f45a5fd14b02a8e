"""Finds out whether each problem can be graded rightly: by its rules, its checker and its solutions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from multi_lcb.benchmarks.checker_consequences import after_trial
from multi_lcb.benchmarks.checker_trial import EMPTY, CheckerJob, CheckerTrial
from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.benchmarks.own import solutions
from multi_lcb.benchmarks.own.entry import Entry
from multi_lcb.benchmarks.own.row_entries import as_stored
from multi_lcb.benchmarks.own.rules import with_rules
from multi_lcb.benchmarks.own.solutions import SolutionRun
from multi_lcb.benchmarks.review import Notes
from multi_lcb.benchmarks.trials import PassedSolution
from multi_lcb.benchmarks.unstored import HeldTests, TaskWithTests, ungradable, without_tests
from multi_lcb.judge.engine import Engine
from multi_lcb.model.task import ONLY_RELEASE
from multi_lcb.support.errors import HarnessError

Depth = Literal["prompts", "statements", "scores", "everything"]
"""How much is run: nothing, what reading a package takes, what decides a task's score, or every solution."""


@dataclass(frozen=True)
class AuditedProblem:
    found: TaskWithTests
    notes: Notes
    passed: tuple[PassedSolution, ...]


def audit(
    entries: Sequence[Entry], errata: Mapping[str, Erratum], engine: Engine, depth: Depth
) -> list[AuditedProblem]:
    """Audit some problems together, so that their programs keep all workers busy."""
    own_errata = [erratum_of(entry.found.task.question_id, errata) for entry in entries]
    ruled = list(map(with_rules, (entry.found for entry in entries), own_errata))
    tasks = [found for found, _ in ruled]
    tries_programs = depth in ("scores", "everything")
    trials = _checker_trials(tasks, engine) if tries_programs else {}
    jury_doubts: list[str | None] = [None] * len(tasks)
    for position, trial in trials.items():
        found = tasks[position]
        jury_doubts[position] = _doubt_of_jury(trial, found)
        tasks[position] = after_trial(found, _what_counts_of(trial, found), own_errata[position])
    entries = [entry.with_found(found) for entry, found in zip(entries, tasks, strict=True)]
    runs: list[list[SolutionRun]] = [[] for _ in entries]
    if tries_programs:
        runs = solutions.run_solutions(entries, engine, all_of_them=depth == "everything")
    return list(map(_concluded, entries, (doubt for _, doubt in ruled), jury_doubts, runs, own_errata))


def erratum_of(question_id: str, errata: Mapping[str, Erratum]) -> Erratum:
    return errata.get(question_id, Erratum(question_id))


def _checker_trials(tasks: Sequence[TaskWithTests], engine: Engine) -> dict[int, CheckerTrial]:
    """Try each checker and interactor, and return the trials by their tasks' positions."""
    jobs = [
        (position, CheckerJob(found.task, HeldTests(found)))
        for position, found in enumerate(tasks)
        if (found.task.checker_program or found.task.interactive)
        and found.task.gradable
        and not found.set_aside
    ]
    trials = dict(engine.run_all(jobs)) if jobs else {}
    for position, trial in trials.items():
        if trial.error:
            raise HarnessError(f"trying the checker of {tasks[position].task.question_id}: {trial.error}")
    return trials


def _what_counts_of(trial: CheckerTrial, found: TaskWithTests) -> CheckerTrial:
    """Drop the findings on stored answers that need not be right outputs: Kattis's hints, or blanks."""
    if found.task.grader.checker.convention == "kattis" or _has_no_answers(found):
        return replace(trial, rejected={}, contradicting=[])
    return trial


def _has_no_answers(found: TaskWithTests) -> bool:
    return not any(test.output.strip() for test in found.tests)


def _doubt_of_jury(trial: CheckerTrial, found: TaskWithTests) -> str | None:
    """Say why the checker or the interactor may not work at all, unless a solution passes."""
    task = found.task
    if task.interactive:
        marks = list(trial.junk.get(EMPTY, {}).values())
    elif len(trial.rejected) == task.test_count - task.excluded_count:
        marks = list(trial.rejected.values())
    else:
        return None
    if not marks:
        return None
    if not any(mark.verdict.scored for mark in marks):
        return f"No solution passes, and on each test that was tried, {marks[0].detail}"
    if task.interactive or _has_no_answers(found):
        return None
    return "No solution passes, and its checker rejects every stored answer."


def _concluded(
    entry: Entry, doubt: str | None, jury_doubt: str | None, runs: Sequence[SolutionRun], erratum: Erratum
) -> AuditedProblem:
    found = entry.found
    vouched = erratum.gradable or any(run.trial.passed for run in runs if run.should_pass)
    if jury_doubt and not vouched and found.task.gradable:  # `paper` would need that program too
        found = replace(found, set_aside=jury_doubt)
    broken = None if vouched else solutions.doubt_of_tests(runs)
    notes = replace(found.notes, missed_verdicts=solutions.missed_verdicts(runs))
    if found.set_aside:
        notes.review = [*notes.review, *filter(None, [broken])]
        found = without_tests(found.task, found.set_aside)
    elif found.task.gradable:
        notes.unsettled = " ".join(filter(None, [doubt, broken])) or None
    task = replace(ungradable(found.task, notes.unsettled), release=ONLY_RELEASE, credits=entry.credits)
    passed = solutions.passed_solutions(task.question_id, runs) if task.gradable else ()
    return AuditedProblem(replace(found, task=as_stored(task)), notes, passed)
