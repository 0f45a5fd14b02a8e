"""The tasks that a model is asked: those of a dataset, or of a file that holds their scripts or tests."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from multi_lcb.asking.prompts import build_messages, library_names
from multi_lcb.benchmarks.bigcodebench import suites
from multi_lcb.benchmarks.catalog import catalog_entry
from multi_lcb.benchmarks.opening import open_own_problems
from multi_lcb.benchmarks.own.problem import Problem
from multi_lcb.evaluate import suite_files
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.libraries import Library, recorded_libraries
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.fingerprint import given_in
from multi_lcb.model.runs import DatasetUsed
from multi_lcb.model.task import Messages, Task, TestSource
from multi_lcb.store.dataset import Dataset, open_dataset
from multi_lcb.store.hub import HubUnreachableError, NotOnHubError
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_json


@dataclass(frozen=True)
class Questions:
    origin: DatasetUsed
    tasks: Mapping[str, Task]
    dataset: Dataset | None = None
    """It holds their stored tests and prompts."""
    problems: Mapping[str, Problem] = field(default_factory=dict)
    """Where the tasks came with their tests."""

    @classmethod
    def of_dataset(cls, dataset: Dataset) -> Self:
        asked = [
            [
                task.question_id,
                task.statement,
                task.platform,
                task.contest_date,
                task.difficulty,
                task.release,
            ]
            for task in dataset.tasks.values()
        ]
        content = dataset.manifest.content_sha256
        scripted = any(task.script for task in dataset.tasks.values())
        origin = DatasetUsed(
            dataset.location,
            content,
            scripted,
            questions_sha256=sha256_json(asked),
            tag=dataset.tag,
            sample=dataset.manifest.sample or None,
            tests_published=catalog_entry(dataset.manifest.benchmark).publishes_tests,
            benchmark=dataset.manifest.benchmark,
        )
        return cls(origin, dataset.tasks, dataset)

    @classmethod
    def of_suites(cls, location: str, tasks: Iterable[Task]) -> Self:
        by_id = {task.question_id: suites.refuse_if_unsafe(task) for task in tasks}
        scripts = {name: [asset.sha256 for asset in task.assets] for name, task in by_id.items()}
        return cls(DatasetUsed(location, sha256_json(scripts), scripted=True), by_id)

    @classmethod
    def of_problems(cls, location: str, problems: Mapping[str, Problem]) -> Self:
        tasks = {name: problem.task for name, problem in problems.items()}
        content = sha256_json({name: repr(task) for name, task in tasks.items()})
        return cls(DatasetUsed(location, content), tasks, problems=problems)

    @property
    def sha256(self) -> str:
        """A digest of all that prompts are made from. The content of a file of suites is only its scripts."""
        if self.dataset:
            return self.origin.content_sha256
        return sha256_json([self.origin.content_sha256, [task.statement for task in self.tasks.values()]])

    def tests_of(self, task: Task) -> TestSource | None:
        return self.problems.get(task.question_id, self.dataset)

    def messages(
        self,
        chosen: Iterable[Task],
        runtime: Runtime,
        template: Path | None = None,
        libraries: Sequence[Library] = (),
    ) -> dict[str, Messages]:
        """Return each task's messages.

        They are the dataset's own, unless it lacks the language, has other libraries, or a template is given.
        """
        stored = self.dataset.prompts(runtime.name) if self.dataset and not template else {}
        if self.dataset is None:  # runs on files of suites began without these, and must be able to go on
            chosen = [replace(task, libraries=()) for task in chosen]
        built_with, messages = self.built_with(runtime), {}
        for task in chosen:
            own = usable_stored_prompt(stored.get(task.question_id), task, runtime, built_with, libraries)
            messages[task.question_id] = own or build_messages(task, runtime, template, libraries)
        return messages

    def built_with(self, runtime: Runtime) -> list[Library]:
        return libraries_of(self.dataset, runtime) if self.dataset else []


def libraries_of(dataset: Dataset, runtime: Runtime) -> list[Library]:
    """Return the libraries that a dataset's build added to this language."""
    facts = dataset.manifest.toolchains.get(runtime.name)
    return recorded_libraries(runtime.name, given_in(facts)) if facts else []


def usable_stored_prompt(
    stored: Messages | None,
    task: Task,
    runtime: Runtime,
    built_with: Sequence[Library],
    libraries: Sequence[Library],
) -> Messages | None:
    """Return the stored prompt if it names exactly the libraries that the program will have, or else None."""
    names = library_names(task, runtime, libraries)
    if not stored or names != library_names(task, runtime, built_with):
        return None
    # A prompt that an earlier version stored names no library.
    return stored if ", ".join(names) in stored[-1]["content"] else None


def open_questions(
    location: str | os.PathLike[str], judge: JudgeSettings | None = None, *, statements_only: bool = False
) -> Questions:
    """Open a dataset, problems of the user's own, or scripted suites: in a file, in a folder or on the Hub.

    `judge` runs the solutions that come with the user's problems. With `statements_only`, the caller
    will judge nothing, so no program is run.
    """
    path = Path(location)
    if own := open_own_problems(path, judge, statements_only=statements_only):
        return Questions.of_dataset(own)
    if path.is_file():
        return Questions.of_suites(str(path.resolve()), suites.read_tasks(path))
    if path.suffix in (".jsonl", ".json", ".gz", ".parquet") and not path.exists():
        raise InputError(f"{path}: no such file")
    found = suite_files.in_folder(path)
    if found is None:
        try:
            return Questions.of_dataset(open_dataset(location))
        except (NotOnHubError, HubUnreachableError) as error:
            found = suite_files.on_hub(str(location), reachable=isinstance(error, NotOnHubError))
            if found is None:
                raise
    return Questions.of_suites(found.location, suites.read_tasks(*found.paths))
