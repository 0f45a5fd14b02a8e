"""The two places where a package's files can lie: a folder and a zip."""

import os
import stat
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Protocol

from multi_lcb.benchmarks.zips import PackageError, inflate, is_link, zip_entries

MOST_FILES = 100_000

_LITTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
_TIME_LIMIT_FILE = ".timelimit"


@dataclass(frozen=True)
class StoredFile:
    size: int
    is_link: bool = False


class Storage(Protocol):
    """Names are relative to the package's folder. No link is followed."""

    def listing(self) -> dict[str, StoredFile]: ...

    def read(self, name: str, most_mb: int) -> bytes:
        """Return a file's content, or a link's target."""


def is_litter(name: str) -> bool:
    """Tell whether a file or folder of this name is no part of a package."""
    if name == _TIME_LIMIT_FILE:
        return False
    return name.startswith((".", "-")) or name.endswith("~") or name in _LITTER


class FolderStorage:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()

    def listing(self) -> dict[str, StoredFile]:
        files = {}
        for path in self._paths():
            status = path.lstat()
            if stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode):
                name = path.relative_to(self._folder).as_posix()
                files[name] = StoredFile(status.st_size, stat.S_ISLNK(status.st_mode))
            if len(files) > MOST_FILES:
                raise PackageError(f"it has more files than the limit of {MOST_FILES:,}")
        return files

    def read(self, name: str, most_mb: int) -> bytes:
        path = self._folder / name
        if path.is_symlink():
            target = path.readlink()
            return os.fsencode(os.path.relpath(target, path.parent) if target.is_absolute() else target)
        if path.stat().st_size > most_mb << 20:
            raise PackageError(f"{name} is larger than the limit of {most_mb} MB")
        return path.read_bytes()

    def _paths(self) -> Iterator[Path]:
        unread = [self._folder]
        while unread:
            for path in unread.pop().iterdir():
                if is_litter(path.name):
                    continue
                if path.is_dir() and not path.is_symlink():
                    unread.append(path)
                else:
                    yield path


class ZipStorage:
    def __init__(self, opened: zipfile.ZipFile, root: str = ".") -> None:
        """`root` is the package's folder within the zip."""
        self._zip = opened
        self._entries = {
            path.relative_to(root).as_posix(): entry
            for path, entry in zip_entries(opened, MOST_FILES).items()
            if path.is_relative_to(root)
            and path != PurePosixPath(root)
            and not any(map(is_litter, path.parts))
        }

    def listing(self) -> dict[str, StoredFile]:
        return {name: StoredFile(entry.file_size, is_link(entry)) for name, entry in self._entries.items()}

    def read(self, name: str, most_mb: int) -> bytes:
        return inflate(self._zip, self._entries[name], name, most_mb)
