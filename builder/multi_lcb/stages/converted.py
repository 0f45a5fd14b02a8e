"""The convert stage's output, as later stages read it."""

from dataclasses import dataclass
from pathlib import Path

from multi_lcb.model.graders import Header
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Test
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.store import tables

TASKS = "tasks.parquet"
REWRITTEN = f"rewrite/{TASKS}"
"""The rewrite stage's tasks, in the work folder."""


@dataclass(frozen=True)
class Converted:
    """As a source of tests, it can be sent to workers that see the same folder."""

    folder: Path

    def tasks(self) -> list[Task]:
        return tables.read_tasks(self.folder / TASKS)

    def tests(self, task: Task) -> list[Test]:
        return tables.read_tests(self.folder / task.tests_file, task)

    def header(self, header: Header) -> bytes:
        return (self.folder / header.file).read_bytes()


def converted(settings: BuildSettings) -> Converted:
    return Converted(settings.work_folder.resolve() / "convert" / "data")
