"""What a model is asked: a dataset's tasks, or scripted suites in BigCodeBench-MultiPL's format."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pyarrow as pa

from multi_lcb import schemas
from multi_lcb.errors import InputError
from multi_lcb.evaluate.asking.prompts import render_messages
from multi_lcb.files import sha256_json
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.task import Task
from multi_lcb.store import tables
from multi_lcb.store.dataset import Dataset, Messages, open_dataset
from multi_lcb.store.jsonrows import Row, id_text, read_rows


@dataclass(frozen=True)
class Suite:
    """A task whose tests are a Python script. It has a task's columns, so that both are reported alike."""

    question_id: str
    statement: str
    test_suite: str
    platform: str = "scripted"
    gradable: bool = True
    contest_date: None = None
    difficulty: None = None
    release: None = None


Question = Task | Suite


@dataclass(frozen=True)
class Questions:
    location: str
    content_sha256: str
    by_id: Mapping[str, Question]
    dataset: Dataset | None = None
    """None for scripted suites."""

    @classmethod
    def of_dataset(cls, dataset: Dataset) -> Self:
        return cls(dataset.location, dataset.manifest.content_sha256, dataset.tasks, dataset)

    @classmethod
    def of_suites(cls, path: Path, suites: Iterable[Suite]) -> Self:
        by_id = {suite.question_id: suite for suite in suites}
        digest = sha256_json({question_id: suite.test_suite for question_id, suite in by_id.items()})
        return cls(str(path.resolve()), digest, by_id)

    def record(self) -> dict[str, Any]:
        return {
            "location": self.location,
            "content_sha256": self.content_sha256,
            "scripted": not self.dataset,
        }

    def messages(
        self, chosen: Iterable[Question], runtime: Runtime, template: Path | None = None
    ) -> dict[str, Messages]:
        """The dataset's own messages, unless it lacks the language or a template is given."""
        stored = self.dataset.prompts(runtime.name) if self.dataset and not template else {}
        return {
            question.question_id: stored.get(question.question_id)
            or render_messages(question.statement, question, runtime, template)
            for question in chosen
        }


def open_questions(location: str | os.PathLike[str]) -> Questions:
    """A dataset's folder, `org/name@tag`, or a file of scripted suites."""
    path = Path(location)
    if path.is_file():
        return Questions.of_suites(path, _read_suites(path))
    if path.suffix in (".jsonl", ".json", ".gz", ".parquet") and not path.exists():
        raise InputError(f"{path}: no such file")
    return Questions.of_dataset(open_dataset(location))


def _read_suites(path: Path) -> Iterator[Suite]:
    seen: set[str] = set()
    for where, row in _parquet_rows(path) if path.suffix == ".parquet" else read_rows(path):
        schemas.check(row, "suite-task", f"{where}: a dataset that is one file must hold scripted suites")
        question_id = id_text(row["task_id"])
        if question_id in seen:
            raise InputError(f"{where}: a second row for the task {question_id}")
        seen.add(question_id)
        yield Suite(question_id, row["prompt"], row["test_suite"])


def _parquet_rows(path: Path) -> list[tuple[str, Row]]:
    try:
        return [(f"{path}: row {number}", row) for number, row in enumerate(tables.read_rows(path), 1)]
    except pa.ArrowException as error:
        raise InputError(f"{path}: {error}") from None
