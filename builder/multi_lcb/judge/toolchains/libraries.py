"""What `--library` names, and what prompts call it. See docs/reference/libraries.md."""

import json
import os
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from multi_lcb.judge.toolchains.header_folders import digest_headers, header_files
from multi_lcb.judge.toolchains.runtime import Runtime, Runtimes
from multi_lcb.judge.toolchains.runtime_yaml import CONDA, HEADERS, Manager
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_file, sha256_json

_SOURCE = re.compile(r"(?:(?P<source>[a-z]+):(?!:))?(?P<rest>.*)", re.DOTALL)
_NAME = r"(?:@\w[\w.-]*/)?\w[\w.-]*"
_SPEC = re.compile(rf"(?P<name>{_NAME})(?P<version>(?:[ @=<>!~\[*][\w .,*+|^~=<>!'\"\[\]@-]*)?)", re.ASCII)
_PATH = re.compile(r"\.\.?(/|$)|~?/")
_LOCAL = "@local."
_NOT_OF_A_PACKAGE = {".git", ".venv", "__pycache__", "node_modules"}


@dataclass(frozen=True, order=True)
class Library:
    language: str
    source: str
    """`conda`, `headers` or a manager. Empty for a name that is conda-forge's or else a manager's."""
    name: str
    version: str = ""
    """As typed, with its operator. That of a local package is a digest of its files."""
    path: Path | None = field(default=None, compare=False)
    """It is never recorded."""

    @property
    def spec(self) -> str:
        return self.name + (self.version.replace("@", "=") if self.source == CONDA else self.version)

    @property
    def is_local(self) -> bool:
        return self.version.startswith(_LOCAL)

    @property
    def recorded(self) -> str:
        """Spell the library as the facts of a toolchain list it."""
        return self.spec if self.source in (CONDA, "") else f"{self.source}:{self.spec}"

    def __str__(self) -> str:
        """Spell the library as `--library` takes it."""
        return ":".join(filter(None, [self.language, self.source, self.spec]))


def given_libraries(texts: Iterable[str], runtimes: Runtimes) -> list[Library]:
    """Parse the values of `--library`. A local package that is named twice keeps its path."""
    parsed = [_given(text, runtimes) for text in texts]
    return sorted(dict.fromkeys(sorted(parsed, key=lambda library: library.path is None)))


def with_absolute_paths(texts: Iterable[str], runtimes: Runtimes) -> tuple[str, ...]:
    """Spell the values of `--library` for a process that starts in another folder."""
    return tuple(
        f"{each.language}:{each.source}:{each.path}" if each.path else str(each)
        for each in given_libraries(texts, runtimes)
    )


def task_libraries(texts: Iterable[str], runtime: Runtime) -> list[Library]:
    """Parse the libraries that a task names for this language.

    They are conda-forge's alone: a dataset must not read this machine's files or use its credentials.
    """
    parsed = []
    for text in texts:
        owner, _, spec = text.partition(":")
        if owner.strip().lower() in runtime.names:
            parsed.append(_named(runtime.name, CONDA, spec, text))
    return parsed


def recorded_libraries(language: str, entries: Iterable[str]) -> list[Library]:
    """Parse libraries that `Library.recorded` spelled."""
    parsed = []
    for entry in entries:
        source, spec = _split(entry)
        parsed.append(_named(language, source or CONDA, spec, entry))
    return parsed


def known_names(libraries: Iterable[Library], runtime: Runtime) -> list[str]:
    """Return what programmers call this language's libraries, without those that it always has."""
    always = set(map(package_name, runtime.packages))
    spelled = {name.lower(): name for name in runtime.package_names}
    names = set()
    for library in libraries:
        name = library.name
        if library.language != runtime.name or name.lower() in always:
            continue
        if library.source in (CONDA, ""):
            name = name.lower().removeprefix(runtime.package_prefix).removesuffix("-base")
            name = spelled.get(name, name)
        names.add(name)
    return sorted(names, key=lambda name: (name.lower(), name))


def library_for(imported: str, runtime: Runtime) -> str | None:
    """Find the `--library` that would most likely give a program this import."""
    package = runtime.package_names.get(imported)
    if package is None and runtime.package_prefix:
        package = runtime.package_prefix + imported.lower()
    elif package is None and runtime.managers:
        package = imported
    return f"{runtime.name}:{package}" if package and re.fullmatch(_NAME, package, re.ASCII) else None


def package_name(spec: str) -> str:
    return re.split(r"[^\w.-]", spec, maxsplit=1)[0].lower()


def local_files(path: Path) -> dict[str, Path]:
    """Return the files of a local package, by their path from the folder that holds it."""
    files = [path] if path.is_file() else []
    for parent, folders, names in os.walk(path):
        folders[:] = set(folders) - _NOT_OF_A_PACKAGE
        files += filter(Path.is_file, (Path(parent, name) for name in names))
    return {file.relative_to(path.parent).as_posix(): file for file in files}


def _split(text: str) -> tuple[str | None, str]:
    parts = _SOURCE.fullmatch(text)
    assert parts is not None
    return parts["source"], parts["rest"]


def _given(text: str, runtimes: Runtimes) -> Library:
    if "://" in text:  # it may hold a password, and so is not repeated
        raise InputError(
            "a library is a name or a path, not a URL. To use another package index, "
            "set it in the package manager's own settings, such as PIP_INDEX_URL or ~/.npmrc"
        )
    language, colon, rest = text.strip().partition(":")
    if not colon:
        raise _malformed(text)
    runtime = runtimes.get(language)
    source, spec = _split(rest.strip())
    sources = [CONDA, *runtime.managers, *([HEADERS] if runtime.takes_headers else [])]
    if source not in (None, *sources):
        offered = " or ".join(sources)
        raise InputError(f"the library {text!r}: {runtime.name} libraries come from {offered}, not {source}")
    if runtime.takes_headers and _names_headers(source, spec):
        return _headers(runtime, spec)
    if _PATH.match(spec):
        return _local(runtime, source or next(iter(runtime.managers), CONDA), spec)
    bare = runtime.library_sources
    return _named(runtime.name, source or (bare[0] if len(bare) == 1 else ""), spec, text)


def _named(language: str, source: str, spec: str, text: str) -> Library:
    parts = _SPEC.fullmatch(spec)
    if not parts or (source in (CONDA, "") and "/" in spec):
        raise _malformed(text)
    return Library(language, source, parts["name"], parts["version"])


def _malformed(text: str) -> InputError:
    return InputError(
        f"a library is LANGUAGE:PACKAGE, LANGUAGE:SOURCE:PACKAGE or LANGUAGE:./PATH, such as python:scipy, "
        f"python:pip:six==1.16.0 or julia:./Mine. {text!r} has none of these forms"
    )


def _names_headers(source: str | None, spec: str) -> bool:
    """Tell a folder of headers from a package of conda-forge, and from a folder that a run has recorded."""
    if source is None:
        return "/" in spec or os.path.isdir(spec)  # noqa: PTH112 (it never raises)
    return source == HEADERS and bool(_PATH.match(spec))


def _headers(runtime: Runtime, typed: str) -> Library:
    folder = Path(os.path.realpath(os.path.expanduser(typed)))  # noqa: PTH111 (these never raise)
    version = _LOCAL + digest_headers(header_files(folder))
    named = folder.parent if folder.name == "include" else folder
    name = "-".join(re.findall(r"\w[\w.]*", named.name, re.ASCII)) or HEADERS
    return Library(runtime.name, HEADERS, name, version, folder)


def _local(runtime: Runtime, source: str, typed: str) -> Library:
    if source == CONDA:
        raise InputError(
            f"the library {typed}: a local package needs a package manager, such as pip or npm. "
            "From conda-forge, a library can only be added by its name"
        )
    path = Path(typed).expanduser().resolve()
    if not path.exists():
        raise InputError(f"the library {typed}: there is no such file or folder")
    if path.is_dir():
        name = _declared_name(path, runtime.managers[source]) or path.name
    else:
        name = re.split(r"-\d|\.(?:tar|tgz|zip)\b", path.name)[0]
    if not re.fullmatch(_NAME, name, re.ASCII):
        raise InputError(f"the library {typed}: {name!r} is not a valid package name")
    contents = sorted(
        (inside.partition("/")[2], sha256_file(file)) for inside, file in local_files(path).items()
    )
    return Library(runtime.name, source, name, _LOCAL + sha256_json(contents)[:16], path)


def _declared_name(folder: Path, manager: Manager) -> str | None:
    present = {folder / name: keys for name, keys in manager.manifests.items() if (folder / name).is_file()}
    if manager.manifests and not present:
        raise InputError(f"{folder} is not a package: it has no {' or '.join(manager.manifests)}")
    for path, keys in present.items():
        for key in keys:
            if isinstance(name := _value_in(path, key), str):
                return name
    return None


def _value_in(path: Path, key: str) -> object:
    try:
        text = path.read_text(encoding="utf-8-sig")
        value: object = json.loads(text) if path.suffix == ".json" else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from None
    for part in key.split("."):
        value = value.get(part) if isinstance(value, dict) else None
    return value
