"""Reads a built dataset from a folder or from a revision on the Hugging Face Hub."""

import os
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from multi_lcb.model.graders import Header
from multi_lcb.model.manifest import Manifest
from multi_lcb.model.task import Messages, Task
from multi_lcb.model.tests import Test
from multi_lcb.model.validation import Validation
from multi_lcb.store import hub, tables
from multi_lcb.store.manifest import MANIFEST, read_manifest, verify_file
from multi_lcb.support import records
from multi_lcb.support.errors import InputError

T = TypeVar("T")

HUB_LOCATION = re.compile(r"(?P<repo>\w[\w.-]*/\w[\w.-]*)(?:@(?P<revision>.+))?")
# Hashing a larger file of tests would read every task in it; each task has a digest of its own.
_HASH_TESTS_UP_TO = 4 << 20


@dataclass(frozen=True)
class Dataset:
    """A built dataset. Files are fetched, and checked against the manifest, when they are first needed."""

    location: str
    """An absolute folder, or `org/name@commit`: opening it again gives the same content."""
    manifest: Manifest = field(repr=False, hash=False)
    _paths: dict[str, Path] = field(default_factory=dict, repr=False, compare=False)
    tag: str | None = field(default=None, compare=False)
    """The Hub's tag or branch that it was opened by."""

    @cached_property
    def tasks(self) -> dict[str, Task]:
        """Every task by its id, in upstream's order."""
        return {task.question_id: task for path in self._files("default") for task in tables.read_tasks(path)}

    def task(self, question_id: str | int) -> Task:
        try:
            return self.tasks[str(question_id)]
        except KeyError:
            raise InputError(f"{self.location} has no task {question_id}") from None

    def tests(self, task: Task) -> list[Test]:
        """Read all of a task's tests from upstream, excluded ones too."""
        if not task.test_count:
            return []
        size_only = self.manifest.files[task.tests_file]["bytes"] > _HASH_TESTS_UP_TO
        return tables.read_tests(self._path(task.tests_file, size_only=size_only), task)

    def generated_tests(self, task: Task) -> list[Test]:
        """Read the tests that count for `strict` alone."""
        return self.tests(task.with_generated_tests())

    def header(self, header: Header) -> bytes:
        """Read a file that a task's checker program includes."""
        return self.read(header.file)

    def read(self, name: str) -> bytes:
        """Read a file that the manifest lists, by its path in the dataset."""
        if name not in self.manifest.files:
            raise InputError(f"{self.location} has no file {name}")
        return self._path(name).read_bytes()

    def prompts(self, language: str) -> dict[str, Messages]:
        """Read the stored messages by task id. A language that the dataset was not built in has none."""
        if language not in self.manifest.languages:
            return {}
        return {prompt.question_id: prompt.messages for prompt in self._rows(language, tables.Prompt)}

    def validation(self) -> list[Validation]:
        return self._rows("validation", Validation)

    def __reduce__(self) -> tuple[object, ...]:
        # Sent to another machine, it finds and checks the files there.
        return Dataset, (self.location, self.manifest)

    def _rows(self, config: str, kind: type[T]) -> list[T]:
        return [records.parse(kind, row) for path in self._files(config) for row in tables.read_rows(path)]

    def _files(self, config: str) -> list[Path]:
        return list(map(self._path, self.manifest.configs.get(config, {}).get("test", [])))

    def _path(self, name: str, *, size_only: bool = False) -> Path:
        if name not in self._paths:
            path = _fetch(self.location, name)
            verify_file(self.manifest, name, path, size_only=size_only)
            self._paths[name] = path
        return self._paths[name]


def open_dataset(location: str | os.PathLike[str]) -> Dataset:
    """Open a local folder, or `org/name@tag` on the Hugging Face Hub."""
    tag = None
    if Path(location).is_dir():
        pinned = str(Path(location).resolve())
    elif Path(location).is_file():
        raise InputError(f"{location} is a file, and a built dataset is a folder or org/name@tag")
    elif match := HUB_LOCATION.fullmatch(str(location)):
        pinned = f"{match['repo']}@{hub.resolve(match['repo'], match['revision'] or 'main', MANIFEST)}"
        if pinned != location:
            tag = match["revision"] or "main"
    else:
        raise InputError(f"{location} is neither a dataset folder nor of the form org/name@tag")
    return Dataset(pinned, read_manifest(_fetch(pinned, MANIFEST)), tag=tag)


def _fetch(location: str, name: str) -> Path:
    if Path(location).is_absolute():
        return Path(location, name)
    repo, _, commit = location.partition("@")
    return hub.download(repo, commit, name)
