"""The two places where a package's files can lie: a folder and a zip."""

import os
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath
from typing import Protocol

from multi_lcb.benchmarks.zips import PackageError, inflate, is_link, zip_entries

MOST_FILES = 100_000
DEEPEST = 40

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


def printable(name: str) -> str:
    """Replace the bytes of a file's name that are not UTF-8, since no dataset can hold them."""
    return os.fsencode(name).decode(errors="replace")


class FolderStorage:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._files: dict[str, Path] = {}
        for path in self._paths():
            self._files[_name_within(self._folder, path)] = path
            if len(self._files) > MOST_FILES:
                raise PackageError(f"it has more files than the limit of {MOST_FILES:,}")

    def listing(self) -> dict[str, StoredFile]:
        return {
            name: StoredFile(path.lstat().st_size, path.is_symlink()) for name, path in self._files.items()
        }

    def read(self, name: str, most_mb: int) -> bytes:
        path = self._files[name]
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
                if path.is_symlink() or path.is_file():
                    yield path
                elif path.is_dir():
                    unread.append(path)


class ZipStorage:
    def __init__(self, opened: zipfile.ZipFile, root: str = ".") -> None:
        """`root` is the package's folder within the zip."""
        self._zip = opened
        folder = PurePosixPath(root)
        self._entries = {
            _name_within(folder, path): entry
            for path, entry in zip_entries(opened, MOST_FILES).items()
            if path.parts[:-1][: len(folder.parts)] == folder.parts and not any(map(is_litter, path.parts))
        }

    def listing(self) -> dict[str, StoredFile]:
        return {name: StoredFile(entry.file_size, is_link(entry)) for name, entry in self._entries.items()}

    def read(self, name: str, most_mb: int) -> bytes:
        return inflate(self._zip, self._entries[name], name, most_mb)


def _name_within(folder: PurePath, path: PurePath) -> str:
    parts = path.parts[len(folder.parts) :]
    if len(parts) > DEEPEST:
        raise PackageError(f"its folders are nested deeper than the limit of {DEEPEST}")
    return printable("/".join(parts))
