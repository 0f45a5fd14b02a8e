"""A language is a folder: runtime.yaml and a few programs. See docs/guides/add-a-language.md."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from multi_lcb.judge.toolchains.roots.root import Root
from multi_lcb.judge.toolchains.runtime_yaml import FILE, RuntimeKeys, read_keys
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import source_files
from multi_lcb.support.resources import RUNTIMES

log = logging.getLogger(__name__)

_NAME = re.compile(r"[a-z][a-z0-9_]*")
# A language's name is also a config's name, beside these.
_RESERVED = re.compile(r"all|default|validation|tests_v\d+|tests_generated")


@dataclass(frozen=True, eq=False, kw_only=True)
class Runtime(RuntimeKeys):
    name: str
    folders: Sequence[Path]
    """Its own, and then those that it extends. Of two files with one name, the earlier counts."""

    @property
    def folder(self) -> Path:
        return self.folders[0]

    @property
    def names(self) -> list[str]:
        return [name.lower() for name in (self.name, self.title, *self.aliases)]

    @property
    def family(self) -> str:
        """The language that its programs are written in: `python` for both `python` and `pypy`."""
        return self.implements or self.name

    def file(self, name: str) -> Path | None:
        return next((folder / name for folder in self.folders if (folder / name).is_file()), None)

    def support_files(self) -> dict[str, Path]:
        """Return the runtime's support files, by their path in /opt/support."""
        return self._files_in("support")

    def manager_files(self) -> dict[str, Path]:
        """Return the files that package managers' commands need. No other container sees them."""
        return self._files_in("managers")

    def program(self, stem: str) -> str | None:
        """Return the text of `selftest`, `echo` or `preamble`.

        One that containers need too is in support/.
        """
        name = f"{stem}{self.extensions[0]}"
        path = self.file(name) or self.file(f"support/{name}")
        return path.read_text(encoding="utf-8") if path else None

    def absence(self) -> str | None:
        """Say why this machine lacks the toolchain's image, which the judge does not install by itself."""
        root = Root.of(self.name, self)
        return root.absence() if root else None

    def with_opening(self, source: str) -> str:
        """Return the program with the opening that its language needs, such as PHP's tag."""
        if self.opening is None or re.search(self.opening.pattern, source):
            return source
        return self.opening.text + source

    def _files_in(self, name: str) -> dict[str, Path]:
        return {
            path.relative_to(folder / name).as_posix(): path
            for folder in reversed(self.folders)
            for path in source_files(folder / name)
        }


class Runtimes:
    def __init__(self, runtimes: Sequence[Runtime]) -> None:
        self._runtimes = sorted(runtimes, key=lambda runtime: (runtime.position, runtime.name))
        self._by_name: dict[str, Runtime] = {}
        for runtime in runtimes:
            for name in runtime.names:
                if (other := self._by_name.setdefault(name, runtime)) is not runtime:
                    raise InputError(f"{runtime.folder}: the name {name!r} is already used by {other.folder}")

    def __iter__(self) -> Iterator[Runtime]:
        return iter(self._runtimes)

    def find(self, name: str) -> Runtime | None:
        return self._by_name.get(name.strip().lower())

    def get(self, name: str) -> Runtime:
        if runtime := self.find(name):
            return runtime
        known = ", ".join(runtime.name for runtime in self)
        raise InputError(f"unknown language {name!r}: choose from {known}, or add yours with --runtime")

    def faster_than(self, runtime: Runtime) -> Runtime | None:
        """Return the implementation under which a program that is too slow in `runtime` may pass."""
        return next((each for each in self if each.implements == runtime.name), None)

    def select(self, names: str | Sequence[str] | None) -> list[Runtime]:
        """Choose runtimes by names, a comma-separated list, `all` or `default`.

        `default` and None are the paper's twelve. `all` lacks a shipped language whose image is not here.
        """
        if names is None:
            names = "default"
        words = names.split(",") if isinstance(names, str) else names
        chosen: set[Runtime] = set()
        for word in filter(None, (word.strip().lower() for word in words)):
            if word == "default":
                chosen.update(runtime for runtime in self if runtime.default)
            elif word == "all":
                chosen.update(filter(_belongs_to_all, self))
            else:
                chosen.add(self.get(word))
        if not chosen:
            raise InputError("the list of languages is empty")
        return [runtime for runtime in self if runtime in chosen]


def load_runtimes(folders: Sequence[Path] = ()) -> Runtimes:
    """Load the languages that ship with the package, and those in the user's own folders."""
    own = dict.fromkeys(Path(folder).resolve() for folder in folders)
    return Runtimes([*_shipped(), *(_load(folder, checked=True) for folder in own)])


def _belongs_to_all(runtime: Runtime) -> bool:
    absence = runtime.absence() if runtime in _shipped() else None
    if absence:
        _warn_once(f"`all` leaves out {absence}")
    return absence is None


@cache
def _warn_once(message: str) -> None:
    log.warning("%s", message)


@cache
def _shipped() -> list[Runtime]:
    """Load the package's own runtimes. They skip the schema check, which the tests make for them."""
    return [_load(path.parent, checked=False) for path in sorted(RUNTIMES.glob(f"*/{FILE}"))]


def _load(folder: Path, *, checked: bool) -> Runtime:
    keys, folders = read_keys(folder, checked=checked)
    if not _NAME.fullmatch(folder.name) or _RESERVED.fullmatch(folder.name):
        raise InputError(
            f"{folder}: rename this folder, because its name is the language's name. Use a lower-case letter "
            "and then lower-case letters, digits or _, and not a reserved name such as `all` or `default`"
        )
    return Runtime(name=folder.name, folders=folders, **vars(keys))
