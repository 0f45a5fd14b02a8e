"""Tries the checker program or the interactor that an erratum brings, before it may grade anything."""

from dataclasses import dataclass, field

from multi_lcb.benchmarks.checker_consequences import after_trial, exclusions_by
from multi_lcb.benchmarks.checker_files import LoadedChecker
from multi_lcb.benchmarks.checker_trial import CheckerJob, CheckerTrial
from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.benchmarks.unstored import HeldTests, TaskWithTests
from multi_lcb.judge.engine import Engine
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Test
from multi_lcb.support.errors import HarnessError, InputError


@dataclass(frozen=True)
class CheckerFindings:
    rejected: dict[int, str] = field(default_factory=dict)
    """The tests whose stored answer it rejects, by index, each with the reason."""
    review: list[str] = field(default_factory=list)


def try_erratum_checker(engine: Engine, task: Task, tests: list[Test], erratum: Erratum) -> CheckerFindings:
    """Run the checker on the stored answers and on junk. Raise an InputError if it is unfit."""
    role, program = (
        ("interactor", erratum.interactor_program) if task.interactive else ("checker", erratum.program)
    )
    if not (program and (task.checker_program or task.interactive) and task.gradable):
        return CheckerFindings()
    found = TaskWithTests(task, tests, erratum.header_contents)
    trial = engine.submit(CheckerJob(task, HeldTests(found))).result()
    if trial.error:
        raise HarnessError(f"trying the {role} of {task.question_id}: {trial.error}")
    # With a blank erratum, since `gradable: true` must not let in a checker that accepts anything.
    tried = after_trial(found, trial, Erratum(task.question_id))
    if fault := _fault(trial, task, program) or tried.task.ungradable_reason:
        file = f" {program.files[0]}" if program.files else ""
        raise InputError(f"errata: {task.question_id}: {role}{file}: {fault}")
    return CheckerFindings(exclusions_by(trial), tried.review)


def _fault(trial: CheckerTrial, task: Task, checker: LoadedChecker) -> str | None:
    """Say why the checker is more likely at fault than the stored answers that it does not accept."""
    if trial.compile_error:
        return trial.compile_error
    called = f"It was called by the {checker.convention} convention, which `convention` can change."
    for index, mark in trial.rejected.items():
        if not mark.verdict.scored:
            return f"on the stored answer of test {index}, {mark.detail}\n{called}"
    tried = task.test_count - task.excluded_count
    if len(trial.rejected) > tried / 2:
        index, reason = next(iter(exclusions_by(trial).items()))
        return (
            f"it rejects {len(trial.rejected)} of the {tried} stored answers. On test {index}, {reason}\n"
            f"{called} If those answers are wrong, list their tests under `exclude`."
        )
    return None
