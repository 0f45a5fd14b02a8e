"""Does ahead of time what would otherwise hold up the first programs: installing and downloading."""

from collections.abc import Iterable, Sequence

from multi_lcb.benchmarks.scores import model_job
from multi_lcb.evaluate.questions import Questions
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.jobs import Program
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.task import Task
from multi_lcb.store.dataset import Dataset


def warm_up(
    engine: Engine, runtimes: Sequence[Runtime], questions: Questions | None, tasks: Sequence[Task]
) -> None:
    """Install and self-test the toolchains, and fetch and check the tests of these tasks of `questions`."""
    engine.prepare(runtime.name for runtime in runtimes)
    if questions is None:
        return
    if questions.dataset:
        _fetch_tests(questions.dataset, tasks)
    # A task's libraries, suite or checker have toolchains of their own, which its first job installs.
    jobs = (
        model_job(task, Program(runtime.name, runtime.program("selftest") or ""), questions.tests_of(task))
        for task in _one_for_each_toolchain(tasks)
        for runtime in runtimes
    )
    list(engine.run_all(enumerate(jobs)))


def _fetch_tests(dataset: Dataset, tasks: Sequence[Task]) -> None:
    """Fetch and check the tasks' tests and headers. Reading one task's tests does so for a whole file."""
    stored = [each for task in tasks for each in (task, task.with_generated_tests()) if each.test_count]
    for task in {task.tests_file: task for task in stored}.values():
        dataset.tests(task)
    for header in {header for task in tasks for header in task.headers}:
        dataset.header(header)


def _one_for_each_toolchain(tasks: Sequence[Task]) -> Iterable[Task]:
    needs = {
        (task.libraries, frozenset(asset.language for asset in task.assets)): task
        for task in tasks
        if task.testable and (task.libraries or task.assets)
    }
    return needs.values()
