"""BigCodeBench-MultiPL's rows. Its scripted suites are tasks whose grader is a script."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from multi_lcb.benchmarks.bigcodebench.unsafe_calls import unsafe_call_in
from multi_lcb.model.fields import TaskId, Text
from multi_lcb.model.graders import Asset, ScriptGrader, TestsGrader
from multi_lcb.model.limits import TaskLimits
from multi_lcb.model.runs import ScriptEnding
from multi_lcb.model.task import Task
from multi_lcb.store import jsonrows
from multi_lcb.store.row_files import parquet_rows
from multi_lcb.support.documents import Format
from multi_lcb.support.errors import InputError
from multi_lcb.support.records import JsonObject

log = logging.getLogger(__name__)

# runtimes/python/runtime.yaml locks these as a set.
LIBRARIES = (
    "python:beautifulsoup4",
    "python:matplotlib-base",
    "python:nltk",
    "python:numpy",
    "python:pandas",
    "python:pytest",
    "python:pytz",
    "python:requests",
    "python:scikit-learn",
    "python:scipy",
    "python:seaborn-base",
)


@dataclass(frozen=True)
class SuiteTask:
    task_id: TaskId
    prompt: Text
    test_suite: str


@dataclass(frozen=True)
class SuiteCompletion:
    task_id: TaskId
    program: str | None
    test_suite: str
    language: str | None = None


@dataclass(frozen=True)
class SuiteResult(ScriptEnding):
    task_id: str
    language: str | None = None
    sample: int | None = None


TASK_FORMAT = Format("suite-task", SuiteTask, "One row of BigCodeBench-MultiPL's data set")
COMPLETION_FORMAT = Format(
    "suite-completion", SuiteCompletion, "One line of BigCodeBench-MultiPL's completions"
)
RESULT_FORMAT = Format("suite-result", SuiteResult, "One line of BigCodeBench-MultiPL's results")


def scripted_task(question_id: str, statement: str, suite: str, *, free_start: bool = False) -> Task:
    script = Asset("suite.py", "python", suite)
    return Task(
        question_id=question_id,
        question_content=statement,
        statement=statement,
        platform="scripted",
        grader=ScriptGrader(script.name, free_start=free_start),
        limits=TaskLimits(cpu_seconds=ScriptGrader.seconds),
        libraries=LIBRARIES,
        assets=(script,),
    )


def refuse_if_unsafe(task: Task) -> Task:
    """Take away a suite that would let a program choose its own verdict. The task then gets no score."""
    fault = unsafe_call_in(task.script.source) if task.script else None
    if fault is None:
        return task
    log.warning("task %s is refused, and gets no score. %s", task.question_id, fault)
    return replace(task, grader=TestsGrader(), gradable=False, ungradable_reason=str(fault))


def read_tasks(*paths: Path) -> Iterator[Task]:
    """Read scripted suites from JSON Lines or Parquet files."""
    seen: set[str] = set()
    for where, document in chain.from_iterable(map(rows_of, paths)):
        row = TASK_FORMAT.parse(document, f"{where}: a dataset without a manifest must hold scripted suites")
        if row.task_id in seen:
            raise InputError(f"{where}: a second row for the task {row.task_id}")
        seen.add(row.task_id)
        yield scripted_task(row.task_id, row.prompt, row.test_suite)


def rows_of(path: Path) -> Iterable[tuple[str, JsonObject]]:
    if path.suffix != ".parquet":
        return jsonrows.read_rows(path)
    return ((f"{path}: {place}", row) for place, row in parquet_rows(path))
