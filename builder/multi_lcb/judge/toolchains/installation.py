"""A folder that is installed once, with an inventory by which later damage shows."""

import json
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

from filelock import FileLock

from multi_lcb.support.files import write_text

_INVENTORY = "installed"
_SECONDS_BETWEEN_FULL_CHECKS = 60


class Installation:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._installed_at = (folder / _INVENTORY).stat().st_mtime_ns
        self._folder_times: dict[str, int] = {}
        self._next_full_check = 0.0

    @staticmethod
    def exists(folder: Path) -> bool:
        return (folder / _INVENTORY).exists()

    @classmethod
    def ensure(cls, folder: Path, install: Callable[[Path], None]) -> Self:
        """Install into a folder, unless it already holds a whole installation.

        The inventory is written last, so an interrupted install starts again from nothing.
        """
        inventory = folder / _INVENTORY
        if not inventory.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{folder}.lock"):
                if not inventory.exists():
                    shutil.rmtree(folder, ignore_errors=True)
                    folder.mkdir()
                    install(folder)
                    write_text(inventory, json.dumps(_sizes(folder)))
        return cls(folder)

    def damage(self) -> str | None:
        """Say what is missing or has another size, and how to mend it."""
        try:
            problem = self._problem()
        except (OSError, ValueError) as error:
            problem = f"{error.filename} is missing" if isinstance(error, FileNotFoundError) else str(error)
        if problem is None:
            return None
        return f"the toolchain is damaged: {problem}. To reinstall it, delete {self._folder} and try again."

    def _problem(self) -> str | None:
        inventory = self._folder / _INVENTORY
        if inventory.stat().st_mtime_ns != self._installed_at:
            return "it was reinstalled while in use"
        # This is asked after each failed program. Folders are few, and a lost file changes its folder's time.
        unchanged = all(os.lstat(name).st_mtime_ns == at for name, at in self._folder_times.items())
        if unchanged and time.monotonic() < self._next_full_check:
            return None
        folder_times = {}
        for name, sizes in json.loads(inventory.read_bytes()).items():
            parent = f"{self._folder}/{name}"
            folder_times[parent] = os.lstat(parent).st_mtime_ns
            for file, size in sizes.items():
                if os.lstat(f"{parent}/{file}").st_size != size:
                    return f"{parent}/{file} has changed"
        self._folder_times = folder_times
        self._next_full_check = time.monotonic() + _SECONDS_BETWEEN_FULL_CHECKS
        return None


def _sizes(folder: Path) -> dict[str, dict[str, int]]:
    """Return each file's size, by folder and name."""
    return {
        os.path.relpath(parent, folder): {name: os.lstat(f"{parent}/{name}").st_size for name in files}
        for parent, _, files in os.walk(folder)
        if files
    }
