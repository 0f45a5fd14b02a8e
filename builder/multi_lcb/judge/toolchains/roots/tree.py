"""A folder that stands for `/`. No name and no link leads out of it, and what is written to it is limited."""

import os
import shutil
from pathlib import Path, PurePosixPath
from typing import IO

from multi_lcb.support.errors import InputError

MOST_GB = 32
MOST_FILES = 1_000_000
MOST_DEPTH = 100
_MOST_LINKS_IN_A_PATH = 40  # as in Linux


class RootError(InputError):
    """A root cannot be used. Whoever knows where it came from adds that to the message."""


def require_within_limits(files: int, size: int) -> None:
    if files > MOST_FILES:
        raise RootError(f"it has more files than the limit of {MOST_FILES:,}")
    if size > MOST_GB << 30:
        raise RootError(f"its files together are larger than the limit of {MOST_GB} GB")


class Tree:
    """Everyone may read what it writes, since programs run as another user. Owners are not kept."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._files = self._size = 0

    def resolve(self, name: str) -> Path:
        """Return the place that a name leads to for a program that has this folder as its root."""
        place, links = self.folder, 0
        waiting = list(reversed(name.split("/")))
        while waiting:
            part = waiting.pop()
            if part == "..":
                place = place if place == self.folder else place.parent
            elif part in ("", "."):
                continue
            elif (place / part).is_symlink():
                links += 1
                if links > _MOST_LINKS_IN_A_PATH:
                    raise RootError(f"{name!r} leads through a loop of links")
                target = (place / part).readlink()
                place = self.folder if target.is_absolute() else place
                waiting += reversed(str(target).split("/"))
            else:
                place /= part
        return place

    def add_folder(self, name: str) -> None:
        if not PurePosixPath(name).name:  # the root itself
            return
        place = self._place(name)
        if place.is_symlink() or not place.is_dir():
            self._make_room(name).mkdir()
            place.chmod(0o755)

    def add_file(self, name: str, content: IO[bytes], size: int, mode: int, modified: float) -> None:
        """Write a file. Its time is kept, since caches of compiled modules are checked against it."""
        self._count(files=0, size=size)
        place = self._make_room(name)
        with place.open("xb") as stream:
            shutil.copyfileobj(content, stream, 1 << 20)
        place.chmod(0o755 if mode & 0o111 else 0o644)
        os.utime(place, (int(modified), int(modified)))  # an image keeps whole seconds

    def add_symlink(self, name: str, target: str) -> None:
        self._make_room(name).symlink_to(target)

    def add_hard_link(self, name: str, target: str) -> None:
        original = self._place(target)
        if original.is_symlink():
            self.add_symlink(name, str(original.readlink()))
        elif not original.is_file():
            raise RootError(f"{name!r} is a hard link to {target!r}, which is not in the archive")
        elif original != self._place(name):
            self._make_room(name).hardlink_to(original)

    def remove(self, name: str) -> None:
        """Remove a file, a link or a whole folder, if it is there."""
        place = self._place(name)
        if place.is_dir() and not place.is_symlink():
            shutil.rmtree(place)
        elif os.path.lexists(place):
            place.unlink()

    def _place(self, name: str) -> Path:
        """Return where a name belongs. A link in its last part is not followed."""
        path = PurePosixPath(name)
        if ".." in path.parts or not path.name:
            raise RootError(f"{name!r} is not a path inside the root")
        place = self.resolve(str(path.parent)) / path.name
        if len(place.parts) - len(self.folder.parts) > MOST_DEPTH:
            raise RootError(f"its folders are deeper than the limit of {MOST_DEPTH}")
        return place

    def _make_room(self, name: str) -> Path:
        place = self._place(name)
        if os.path.lexists(place):
            self.remove(name)
        if not place.parent.is_dir():
            self.add_folder(str(place.parent.relative_to(self.folder)))
        self._count(files=1, size=0)
        return place

    def _count(self, files: int, size: int) -> None:
        self._files += files
        self._size += size
        require_within_limits(self._files, self._size)
