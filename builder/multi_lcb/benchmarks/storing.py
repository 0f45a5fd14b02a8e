"""The folder of converted tasks: a conversion writes it, and later stages read it."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from multi_lcb.benchmarks.trials import PassedSolution
from multi_lcb.model.graders import Header
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Test
from multi_lcb.store import tables
from multi_lcb.store.jsonrows import read_rows, write_rows
from multi_lcb.support.documents import Format
from multi_lcb.support.files import replacing, sha256_file, source_files

TASKS = "tasks.parquet"
_DESCRIPTION, _SOLUTIONS = "description.json", "solutions.jsonl"
SHARD_BYTES = 256 << 20
"""About how much of a source goes into one file of tests."""


@dataclass(frozen=True)
class Description:
    title: str
    licence: str | None
    """As the Hub names it. Without one, `publish` asks for consent."""


_DESCRIPTION_FORMAT = Format("description", Description, "A dataset's title and licence", private=True)
_SOLUTION_FORMAT = Format("passed-solution", PassedSolution, "A task's own solution", private=True)


@dataclass(frozen=True)
class Converted:
    """As a source of tests, it can be sent to workers that see the same folder."""

    folder: Path

    @classmethod
    def in_work_folder(cls, work: Path) -> "Converted":
        return cls(work.resolve() / "convert" / "data")

    @property
    def cache_folder(self) -> Path:
        """The place for a conversion's work caches. No later stage depends on it."""
        return self.folder.with_name("cache")

    def tasks(self) -> list[Task]:
        return tables.read_tasks(self.folder / TASKS)

    def tests(self, task: Task) -> list[Test]:
        return tables.read_tests(self.folder / task.tests_file, task)

    def header(self, header: Header) -> bytes:
        return (self.folder / header.file).read_bytes()

    def description(self) -> Description:
        return _DESCRIPTION_FORMAT.load_own(self.folder / _DESCRIPTION)

    def passed_solutions(self) -> Iterator[PassedSolution]:
        return (_SOLUTION_FORMAT.parse_own(row, where) for where, row in read_rows(self.folder / _SOLUTIONS))

    def write_tests(self, stem: str, members: Iterable[tuple[Task, Sequence[Test]]]) -> list[Task]:
        """Write these tasks' tests to one file, and return the tasks with their `tests_file`.

        The file's name is `stem` and a digest of its content.
        """
        tasks: list[Task] = []

        def take(member: tuple[Task, Sequence[Test]]) -> tuple[str, Sequence[Test]]:
            task, tests = member
            tasks.append(task)
            return task.question_id, tests

        with replacing(self.folder / stem) as scratch:
            tables.write_tests(scratch, map(take, members))  # `map` holds no tests between two tasks
        name = f"{stem}-{sha256_file(self.folder / stem)[:16]}.parquet"
        (self.folder / stem).replace(self.folder / name)
        return [replace(task, tests_file=name if task.test_count else "") for task in tasks]

    def write_headers(self, contents: Mapping[Header, bytes]) -> None:
        for header, content in contents.items():
            with replacing(self.folder / header.file) as scratch:
                scratch.write_bytes(content)

    def write_tasks(self, tasks: Sequence[Task]) -> None:
        """Write the table of tasks, and delete each file that none of them needs."""
        with replacing(self.folder / TASKS) as scratch:
            tables.write_table(scratch, Task, tasks)
        kept = {self.folder / name for name in (TASKS, _DESCRIPTION, _SOLUTIONS)} | self._files_of(tasks)
        for path in set(source_files(self.folder)) - kept:
            path.unlink()

    def write_description(self, description: Description) -> None:
        _DESCRIPTION_FORMAT.write(self.folder / _DESCRIPTION, description)

    def write_passed_solutions(self, solutions: Iterable[PassedSolution]) -> None:
        write_rows(self.folder / _SOLUTIONS, solutions, _SOLUTION_FORMAT)

    def files_for_cache(self, tasks: Iterable[Task]) -> list[str]:
        """Name these tasks' files of tests and headers, as a WorkCache in `cache_folder` takes them."""
        return sorted(os.path.relpath(path, self.cache_folder) for path in self._files_of(tasks))

    def _files_of(self, tasks: Iterable[Task]) -> set[Path]:
        names = set()
        for task in tasks:
            names |= {task.tests_file, *(header.file for header in task.headers)}
        return {self.folder / name for name in names if name}
