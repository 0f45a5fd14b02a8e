"""A package's files, with its links resolved. Nothing outside its folder is ever read."""

import hashlib
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from multi_lcb.benchmarks.own.packages.storage import DEEPEST, MOST_FILES, Storage, StoredFile
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.support.files import sha256_json

MOST_SOURCE_MB = 4
MOST_TEST_MB = 128
MOST_READ_MB = 2048

_MOST_LINKS_IN_A_ROW = 40
_LONGEST_LINK = 1024
_RELATIVE_PATH = re.compile(r"[\w.+/-]+", re.ASCII)
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
# They can be large, and decide nothing.
_UNREAD_SUFFIXES = (".pdf", ".png", ".jpg", ".jpeg", ".svg", ".zip")


class PackageFiles:
    """Whatever is wrong with a file is a PackageError, when that file is read."""

    def __init__(self, storage: Storage) -> None:
        self._storage, self._stored, self._bytes_read = storage, storage.listing(), 0
        self._children: defaultdict[str, set[str]] = defaultdict(set)
        for name in self._stored:
            while name:
                name, child = posixpath.split(name)
                self._children[name].add(child)
        links = {name: self._link_target(name, file) for name, file in self._stored.items()}
        self._links = {name: target for name, target in links.items() if target}

    def __contains__(self, name: str) -> bool:
        """Tell whether the package has this file or folder, if only as a link that leads nowhere."""
        folder, child = posixpath.split(name)
        target = self.resolved(folder)
        return target is not None and child in self._children.get(target, ())

    def is_folder(self, name: str) -> bool:
        return self.resolved(name) in self._children

    def leads_nowhere(self, name: str) -> bool:
        target = self.resolved(name)
        return target not in self._stored and target not in self._children

    def children(self, folder: str) -> list[str]:
        """List the names in a folder, sorted. One that does not exist has none."""
        target = self.resolved(folder)
        return sorted(self._children.get(target, ())) if target is not None else []

    def below(self, folder: str) -> list[str]:
        """List the files at any depth below a folder, by their paths from it."""
        names = []
        for name in self._walk(folder, above=()):
            names.append(name.removeprefix(f"{folder}/"))
            if len(names) > MOST_FILES:
                raise PackageError(
                    f"with its links, {folder} has more files than the limit of {MOST_FILES:,}"
                )
        return names

    def resolved(self, name: str) -> str | None:
        """Return the path that a name stands for. Returns None if it leaves the package, or loops."""
        done: list[str] = []
        left, links_followed = name.split("/")[::-1], 0
        while left:
            part = left.pop()
            if part == "..":
                if not done:
                    return None
                done.pop()
            elif target := self._links.get("/".join([*done, part])):
                links_followed += 1
                if target.startswith("/") or links_followed > _MOST_LINKS_IN_A_ROW:
                    return None
                left += target.split("/")[::-1]
            elif part not in ("", "."):
                done.append(part)
        return "/".join(done)

    def read(self, name: str, most_mb: int = MOST_SOURCE_MB) -> bytes:
        target = self.resolved(name)
        if target is None:
            raise PackageError(f"{name} leads out of the package's folder, or is a link to itself")
        if target not in self._stored:
            raise PackageError(
                f"{name} is missing" if target == name else f"{name} leads to the missing {target}"
            )
        if self._bytes_read > MOST_READ_MB << 20:
            raise PackageError(f"its files are larger than the limit of {MOST_READ_MB} MB together")
        content = self._storage.read(target, most_mb)
        self._bytes_read += len(content)
        if content.startswith(_LFS_POINTER):
            raise PackageError(f"{name} is only a Git LFS pointer: run `git lfs pull`")
        return content

    def text(self, name: str, most_mb: int = MOST_SOURCE_MB) -> str:
        """Read a file with Linux line ends: a right program need not expect a carriage return."""
        try:
            return _with_linux_line_ends(self.read(name, most_mb).decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise PackageError(f"{name} is not UTF-8, at byte {error.start}") from None

    def source(self, name: str) -> str:
        """Read a program's file. Its comments may be in any encoding."""
        return _with_linux_line_ends(self.read(name).decode("utf-8-sig", errors="replace"))

    def digest(self) -> str:
        """Digest the package's content, whether it lies in a folder or in a zip."""
        return sha256_json({name: self._links.get(name) or self._digest_of(name) for name in self._stored})

    def _digest_of(self, name: str) -> str:
        if name.endswith(_UNREAD_SUFFIXES):
            return ""
        try:
            return hashlib.sha256(self.read(name, MOST_TEST_MB)).hexdigest()
        except PackageError as error:
            return str(error)

    def _walk(self, folder: str, above: tuple[str | None, ...]) -> Iterator[str]:
        target = self.resolved(folder)
        if target in above or len(above) > DEEPEST:
            raise PackageError(f"{folder} is a link to a folder that holds it")
        for child in self.children(folder):
            if self.is_folder(name := f"{folder}/{child}"):
                yield from self._walk(name, (*above, target))
            else:
                yield name

    def _link_target(self, name: str, file: StoredFile) -> str | None:
        """Return where a file points, if it is a link.

        Where Git cannot make a link, it writes a plain file that holds only the target's path.
        """
        if file.size > _LONGEST_LINK:
            return None
        target = self._storage.read(name, 1).decode(errors="replace")
        if file.is_link:
            return target
        stem, suffix = posixpath.splitext(target)
        if not (
            _RELATIVE_PATH.fullmatch(target) and stem.strip("./") and suffix == posixpath.splitext(name)[1]
        ):
            return None
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
        exists = path in self._stored or path in self._children
        return target if path != name and (exists or target.startswith("../")) else None


def _with_linux_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
