"""A folder or an archive on this machine, as it is at one moment."""

import os
import stat
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from multi_lcb.judge.toolchains import layout
from multi_lcb.judge.toolchains.roots import archives
from multi_lcb.judge.toolchains.roots.tree import RootError, Tree, require_within_limits
from multi_lcb.support.files import sha256_file, sha256_json, write_text
from multi_lcb.support.resources import cache_folder

# A file system's clock is coarse: a second change this soon after the first may get the same time.
_SETTLED_SECONDS = 2


@dataclass(frozen=True, eq=False)
class Snapshot:
    path: Path
    entries: dict[str, os.stat_result]
    """By their paths in the folder, each folder before what it holds. An archive is the one entry ""."""

    @classmethod
    def of(cls, path: Path) -> "Snapshot":
        if path.is_file():
            return cls(path, {"": path.stat()})
        if not path.is_dir():
            raise RootError("there is no such folder or archive")
        if cache_folder().resolve().is_relative_to(path):
            raise RootError(f"it holds the judge's cache, {cache_folder()}: keep the two in separate folders")
        return cls(path, _list(path))

    @cached_property
    def digest(self) -> str:
        """Digest the names, contents, links and executable bits, which are the same in every copy.

        The files are read only when a name, a size or a time differs from the last time.
        """
        saved = cache_folder() / "roots" / "digests" / self._stamp
        if saved.exists():
            return saved.read_text()
        started = time.time()
        digest = sha256_json([(name, self._content(name)) for name in self.entries])
        if all(status.st_ctime < started - _SETTLED_SECONDS for status in self.entries.values()):
            write_text(saved, digest)
        return digest

    def unpack(self, folder: Path) -> dict[str, str]:
        """Write the root into a new folder. Returns the variables that a saved image sets."""
        variables = {}
        if "" in self.entries:
            variables = archives.unpack(self.path, folder)
        else:
            folder.mkdir()
            self._copy(Tree(folder))
        if Snapshot.of(self.path)._stamp != self._stamp:
            raise RootError("it changed while it was in use: run the command again")
        return variables

    @cached_property
    def _stamp(self) -> str:
        """Digest what shows a change without a file being read. No program can set `st_ctime` back."""
        facts = [
            name if stat.S_ISDIR(s.st_mode) else (name, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns)
            for name, s in self.entries.items()
        ]
        return sha256_json([str(self.path), facts])

    def _content(self, name: str) -> tuple[str, str]:
        mode, path = self.entries[name].st_mode, self.path / name
        if stat.S_ISDIR(mode):
            return "folder", ""
        if stat.S_ISLNK(mode):
            return "link", str(path.readlink())
        return "program" if name and mode & 0o111 else "file", sha256_file(path)

    def _copy(self, tree: Tree) -> None:
        first_names: dict[tuple[int, int], str] = {}
        for name, status in self.entries.items():
            if stat.S_ISDIR(status.st_mode):
                tree.add_folder(name)
            elif stat.S_ISLNK(status.st_mode):
                tree.add_symlink(name, str((self.path / name).readlink()))
            elif (first := first_names.setdefault((status.st_dev, status.st_ino), name)) != name:
                tree.add_hard_link(name, first)
            else:
                with (self.path / name).open("rb") as content:
                    tree.add_file(name, content, status.st_size, status.st_mode, status.st_mtime)


def _list(folder: Path) -> dict[str, os.stat_result]:
    """List a root's links, and the folders and files that this user may read. No link is followed."""
    entries, size, waiting = {}, 0, [""]
    while waiting:
        parent = waiting.pop()
        for entry in sorted(os.scandir(folder / parent), key=lambda entry: entry.name):
            name, status = parent + entry.name, entry.stat(follow_symlinks=False)
            if f"/{name}" in layout.NOT_FROM_A_ROOT:
                continue
            if stat.S_ISLNK(status.st_mode):
                entries[name] = status
            elif stat.S_ISDIR(status.st_mode) and os.access(entry, os.R_OK | os.X_OK):
                entries[name] = status
                waiting.append(f"{name}/")
            elif stat.S_ISREG(status.st_mode) and os.access(entry, os.R_OK):
                entries[name] = status
                size += status.st_size // max(status.st_nlink, 1)
            require_within_limits(len(entries), size)
    return entries
