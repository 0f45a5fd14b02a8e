"""Reads the checker or the interactor that an erratum brings, with the headers that it includes."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from multi_lcb.judge.toolchains.runtime import Runtime, load_runtimes
from multi_lcb.model.fields import Text
from multi_lcb.model.graders import HEADER_NAME, Asset, Checker, Convention, Header, Interactor
from multi_lcb.support.errors import InputError

_LANGUAGES = ("python", "cpp")
_LARGEST_FILE_MB = 4
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]{1,200})[">]', re.MULTILINE)


@dataclass(frozen=True)
class CheckerEntry:
    """A checker program or an interactor, as an errata file gives it."""

    file: Text | None = None
    """Its path, from the folder of the errata file."""
    code: Text | None = None
    """Its source, in place of `file`."""
    language: Text | None = None
    """`python` or `cpp`. By default the file's extension tells."""
    convention: Convention = "testlib"


@dataclass(frozen=True)
class LoadedChecker:
    """Such a program, once it is read. Its `repr` changes with its content, so caches can digest it."""

    program: Asset
    convention: Convention
    headers: tuple[Header, ...]
    header_contents: Mapping[Header, bytes] = field(repr=False, compare=False)
    files: tuple[Path, ...] = field(repr=False, compare=False)
    """The files that it was read from."""

    def added_to(self, rules: Checker) -> Checker:
        return replace(rules, program=self.program.name, headers=self.headers, convention=self.convention)

    def as_interactor(self) -> Interactor:
        assert self.convention != "open-r1"
        return Interactor(program=self.program.name, headers=self.headers, convention=self.convention)


def load_checker(entry: CheckerEntry, folder: Path, where: str, role: str = "checker") -> LoadedChecker:
    """Read a checker or an interactor. `folder` holds the errata file, and `where` starts each error."""
    if (entry.file is None) == (entry.code is None):
        raise InputError(f"{where}: give either `file` or `code`")
    if role == "interactor" and entry.convention == "open-r1":
        raise InputError(f"{where}: convention: it is testlib or kattis, as open-r1 has no interactors")
    path = folder / entry.file if entry.file else None
    runtime = _runtime_of(entry, where)
    source = _read(path, where) if path else entry.code or ""
    includes = _Includes(where)
    if runtime.name == "cpp":
        source = includes.follow(source, path.parent if path else folder)
    contents = {
        Header(name, hashlib.sha256(text).hexdigest()): text for name, text in sorted(includes.texts.items())
    }
    return LoadedChecker(
        program=Asset(f"{role}{runtime.extensions[0]}", runtime.name, source),
        convention=entry.convention,
        headers=tuple(contents),
        header_contents=contents,
        files=(*([path] if path else []), *includes.paths.values()),
    )


def _runtime_of(entry: CheckerEntry, where: str) -> Runtime:
    suffix = Path(entry.file or "").suffix.lower()
    for runtime in map(load_runtimes().get, _LANGUAGES):
        if entry.language.lower() in runtime.names if entry.language else suffix in runtime.extensions:
            return runtime
    raise InputError(
        f"{where}: such a program is in Python or C++. "
        "Name a .py or .cpp file, or set `language` to python or cpp."
    )


class _Includes:
    """Collects headers by name. They will all lie beside the program, whatever folder they came from."""

    def __init__(self, where: str) -> None:
        self._where = where
        self.paths: dict[str, Path] = {}
        self.texts: dict[str, bytes] = {}

    def follow(self, source: str, folder: Path) -> str:
        """Collect the headers that `source` finds from `folder`, and make it include them by name alone."""
        return _INCLUDE.sub(lambda line: self._collect(folder / line[1]) or line[0], source)

    def _collect(self, path: Path) -> str | None:
        """Return the new #include line, or None for a header that the compiler must find itself."""
        name = path.name
        if not (re.fullmatch(HEADER_NAME, name) and path.is_file()):
            return None
        if name not in self.paths:
            self.paths[name] = path
            self.texts[name] = self.follow(_read(path, self._where), path.parent).encode()
        elif not path.samefile(self.paths[name]):
            raise InputError(f"{self._where}: it includes two files named {name}: rename one")
        return f'#include "{name}"'


def _read(path: Path, where: str) -> str:
    if not path.is_file():
        raise InputError(f"{where}: there is no file {path}")
    if path.stat().st_size > _LARGEST_FILE_MB << 20:
        raise InputError(f"{where}: {path} is larger than the limit of {_LARGEST_FILE_MB} MB")
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{where}: {path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise InputError(f"{where}: {path} is not UTF-8, at byte {error.start}") from None
