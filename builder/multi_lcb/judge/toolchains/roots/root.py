"""A runtime's root file system: where it comes from, its digest, and its one copy in the cache."""

import io
import json
import logging
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Self

from multi_lcb.judge.toolchains import layout
from multi_lcb.judge.toolchains.installation import Installation
from multi_lcb.judge.toolchains.roots.image import Image, MissingImageError
from multi_lcb.judge.toolchains.roots.snapshot import Snapshot
from multi_lcb.judge.toolchains.roots.tree import RootError, Tree
from multi_lcb.judge.toolchains.runtime_yaml import IMAGE_NAME, RuntimeKeys
from multi_lcb.support.errors import HarnessError, InputError
from multi_lcb.support.files import write_json
from multi_lcb.support.resources import cache_folder
from multi_lcb.support.wording import named

log = logging.getLogger(__name__)

_VARIABLES = "variables.json"
_ELF = b"\x7fELF"
_ELF_MACHINE, _X86_64 = slice(18, 20), b"\x3e\x00"


class Root:
    def __init__(self, language: str, origin: Path | Image) -> None:
        self._language, self._origin = language, origin

    @classmethod
    def of(cls, language: str, keys: RuntimeKeys, sandbox: str | None = None) -> Self | None:
        """Return the root that the user's variables or else runtime.yaml names, unless it names packages."""
        if keys.packages:
            return None
        root_variable, image_variable = _variables_of(language)
        root, image = os.environ.get(root_variable), os.environ.get(image_variable)
        if root and image:
            raise InputError(f"set {root_variable} or {image_variable}, not both")
        if image and not re.fullmatch(IMAGE_NAME, image):
            raise InputError(f"{image_variable}: {image!r} is not a valid image name")
        if not root and not image:
            root, image = keys.root, keys.image
        return cls(language, Path(os.path.realpath(root)) if root else Image(str(image), sandbox))

    @cached_property
    def digest(self) -> str:
        with self._explaining():
            return self._source.digest

    @property
    def version(self) -> str:
        """Name it for manifests and runs, which record no path and no registry."""
        if isinstance(self._origin, Path):
            return f"root {self.digest[:12]}"
        return f"image {self._origin.short_name.rpartition('/')[2]} {self.digest[:12]}"

    @property
    def advice(self) -> str:
        """Say where to look when a command fails in it."""
        return (
            f"Check that {self._subject} has all that the command needs. A program whose loader is missing, "
            "such as /lib64/ld-linux-x86-64.so.2, is reported as not found."
        )

    @property
    def tree(self) -> Tree:
        """Its copy, which `install` makes."""
        return Tree(self._home / "files")

    @cached_property
    def environment(self) -> dict[str, str]:
        """The usual PATH, and the variables that an image sets. Only an unpacked image tells those."""
        self.install()
        variables: dict[str, str] = json.loads((self._home / _VARIABLES).read_bytes())
        variables.pop("HOME", None)  # programs need one that they may write to
        return {"PATH": layout.ROOT_PATH} | variables

    def absence(self) -> str | None:
        """Say why this machine lacks the image that runtime.yaml names, and how to get it."""
        is_users_choice = any(map(os.environ.get, _variables_of(self._language)))
        if isinstance(self._origin, Path) or is_users_choice:
            return None
        try:
            if not Installation.exists(self._home):
                with self._explaining():
                    self._origin.require()
        except MissingImageError as error:
            return str(error)
        return None

    def install(self) -> Installation:
        return Installation.ensure(self._home, self._unpack)

    def require_commands(self, commands: Iterable[str], search_path: str) -> None:
        """Raise an InputError unless the root has each command, for x86-64."""
        with self._explaining():
            for command in commands:
                with self._find(command, search_path).open("rb") as stream:
                    header = stream.read(_ELF_MACHINE.stop)
                if header.startswith(_ELF) and header[_ELF_MACHINE] != _X86_64:
                    raise RootError(f"its `{command}` is for another processor, and the judge needs x86-64")

    @cached_property
    def _source(self) -> Snapshot | Image:
        return Snapshot.of(self._origin) if isinstance(self._origin, Path) else self._origin

    @property
    def _home(self) -> Path:
        return cache_folder() / "roots" / self.digest[:16]

    def _unpack(self, home: Path) -> None:
        try:
            with self._explaining():
                if isinstance(self._origin, Image):
                    self._origin.require()
                log.info("Unpacking %s", self._subject)
                write_json(home / _VARIABLES, self._source.unpack(self.tree.folder))
                for name in layout.NOT_FROM_A_ROOT:
                    self.tree.remove(name)
                users = layout.PASSWD.encode()
                self.tree.add_file("/etc/passwd", io.BytesIO(users), len(users), mode=0o644, modified=0)
        except BaseException:
            shutil.rmtree(home, ignore_errors=True)  # it may be gigabytes
            raise

    def _find(self, command: str, search_path: str) -> Path:
        names = [command] if "/" in command else [f"{each}/{command}" for each in search_path.split(":")]
        for place in map(self.tree.resolve, names):
            if place.is_file() and place.stat().st_mode & 0o111:
                return place
        if damage := self.install().damage():
            raise HarnessError(damage)
        searched = "" if "/" in command else f" in {search_path}"
        top = named(sorted(path.name for path in self.tree.folder.iterdir()))
        raise RootError(
            f"it has no command `{command}`{searched}. Its top folder, which is `/`, holds: {top}"
        )

    @property
    def _subject(self) -> str:
        origin = self._origin
        return f"{self._language}'s " + (
            f"root {origin}" if isinstance(origin, Path) else f"image {origin.short_name}"
        )

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Name the language and its root in an error."""
        try:
            yield
        except (RootError, OSError) as error:
            raise InputError(f"{self._subject}: {error}") from None
        except MissingImageError as error:
            root_variable, image_variable = _variables_of(self._language)
            raise MissingImageError(
                f"{self._subject}: {error}. To use another source, name a folder or an archive in "
                f"{root_variable}, or an image in {image_variable}."
            ) from None


def _variables_of(language: str) -> tuple[str, str]:
    return f"MULTI_LCB_ROOT_{language.upper()}", f"MULTI_LCB_IMAGE_{language.upper()}"
