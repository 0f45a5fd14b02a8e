"""Derives a missing time limit from a package's accepted solutions, as the format says."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from multi_lcb.benchmarks.own.entry import Entry, FiledSolution
from multi_lcb.benchmarks.own.packages.config import MOST_SECONDS, PackageConfig
from multi_lcb.benchmarks.scores import reference_job
from multi_lcb.benchmarks.trials import trial_of
from multi_lcb.benchmarks.unstored import HeldTests, with_tests
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.judge.jobs import Program
from multi_lcb.judge.scores import fold
from multi_lcb.model.task import Task
from multi_lcb.model.verdicts import Verdict

if TYPE_CHECKING:
    from multi_lcb.judge.engine import Engine

SECONDS_WHILE_TIMED = 60.0


def with_derived_limit(
    entry: Entry, config: PackageConfig, accepted: Sequence[FiledSolution], engine: "Engine"
) -> Entry:
    """Time the solutions, and give the task its limit. It keeps the standard one if none can be timed."""
    found = entry.found
    roomy = with_tests(_with_seconds(found.task, SECONDS_WHILE_TIMED), found.tests)
    tests = HeldTests(found)
    jobs = {each.name: reference_job(roomy, Program(each.language, each.code), tests) for each in accepted}
    gradings = dict(engine.run_all(jobs.items())) if jobs else {}
    judged = {name: fold(roomy, grading) for name, grading in gradings.items()}
    if judged and all(each.verdict is Verdict.TIME_LIMIT for each in judged.values()):
        raise PackageError(
            f"it gives no time limit, and each accepted solution takes over {SECONDS_WHILE_TIMED:g} s"
        )
    times = {name: each.cpu_seconds for name, each in judged.items() if each.verdict is Verdict.ACCEPTED}
    if not times:
        standard = found.task.limits.cpu_seconds
        note = f"it has no time limit, and no passing solution to derive one from, so it gets {standard:g} s"
        return replace(entry, found=replace(found, review=[*found.review, note]))

    # Limits are stored for the reference machine, and each host stretches them again.
    seconds = derived_seconds(max(times.values()) / engine.rules.time_factor, config)
    task = _with_seconds(found.task, seconds)
    note = f"its time limit of {seconds:g} s is derived from its accepted solutions"
    allowed = {name: engine.rules.limits_of(replace(jobs[name], task=task)).cpu_seconds for name in times}
    trials = {
        name: trial_of(roomy, gradings[name], allowed[name]) for name in times if times[name] <= allowed[name]
    }
    return replace(entry, found=replace(found, task=task, review=[*found.review, note]), trials=trials)


def derived_seconds(slowest: float, config: PackageConfig) -> float:
    """Multiply the slowest run's time, and round up to the package's resolution."""
    steps = math.ceil(round(slowest * config.time_multiplier / config.time_resolution, 6))
    return min(round(max(steps, 1) * config.time_resolution, 6), MOST_SECONDS)


def _with_seconds(task: Task, seconds: float) -> Task:
    return replace(task, limits=replace(task.limits, cpu_seconds=seconds))
