"""A folder of the programs that a model wrote for each task. A maintainer may edit them, or add more."""

from pathlib import Path
from urllib.parse import quote

from multi_lcb.model.task import Task
from multi_lcb.support.files import sha256_text, write_text

_LONGEST_NAME = 200  # file systems allow 255 bytes, and a name may get a suffix


def file_name_of(task: Task) -> str:
    """Return the task's id as one harmless part of a path."""
    name = quote(task.question_id, safe="").replace(".", "%2E")
    return name if len(name) <= _LONGEST_NAME else f"{name[:100]}-{sha256_text(name)[:16]}"


class ProgramFolder:
    """Holds a folder for each task, and the model's replies."""

    def __init__(self, folder: Path, readme: str) -> None:
        self.folder = folder
        self.replies = folder / "replies"
        self._readme = readme

    def create(self) -> None:
        write_text(self.folder / "README.txt", self._readme)

    def path(self, task: Task, name: str) -> Path:
        return self.folder / file_name_of(task) / name

    def read(self, task: Task, name: str) -> str | None:
        """Return a program's code, or None if there is no such file."""
        path = self.path(task, name)
        return path.read_text("utf-8-sig", errors="replace") if path.is_file() else None
