"""Finds the files of a C or C++ library in a folder of headers. See docs/reference/libraries.md."""

import os
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path, PurePosixPath

from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_file, sha256_json

MOST_ENTRIES = 50_000
MOST_MB = 256

_HEADER_SUFFIXES = {".h", ".hh", ".hpp", ".hxx", ".h++"}
# Headers include these too. Many have no suffix at all, as <atcoder/all>.
_OTHER_SUFFIXES = {"", ".c", ".cc", ".cpp", ".def", ".inc", ".inl", ".ipp", ".tcc", ".tpp"}
_DIRECTIVE = re.compile(rb"#[ \t]*(?:include[ \t]*[<\"]|pragma once|ifndef |define )")
_INCLUDE = re.compile(rb"#[ \t]*include[ \t]*[<\"]([\w./+-]+)")


def header_files(folder: Path) -> dict[str, Path]:
    """Return a library's files, by the names under which a program includes them."""
    if not folder.is_dir():
        cause = "it is a file, so give its folder" if folder.exists() else "there is no such folder"
        raise InputError(f"the library {folder}: {cause}")
    try:
        files = _within_limits(folder)
        if not any(map(_is_header, files.values())):
            raise InputError(f"the library {folder}: it holds no header, such as a .h or .hpp file")
        if _includes_itself_as(folder.name, files):
            return {f"{folder.name}/{name}": path for name, path in files.items()}
    except OSError as error:
        raise InputError(f"the library {folder}: {error.filename}: {error.strerror}") from None
    public = {name.removeprefix("include/"): files[name] for name in files if name.startswith("include/")}
    return files | public


def digest_headers(files: Mapping[str, Path]) -> str:
    return sha256_json(sorted((name, sha256_file(path)) for name, path in files.items()))[:16]


def _within_limits(folder: Path) -> dict[str, Path]:
    entries = list(islice(_entries(folder, [folder]), MOST_ENTRIES + 1))
    if len(entries) > MOST_ENTRIES:
        raise InputError(f"the library {folder}: it holds more than {MOST_ENTRIES:,} files and folders")
    files = [path for path in entries if _can_be_included(path) and path.is_file()]
    if sum(path.stat().st_size for path in files) > MOST_MB << 20:
        raise InputError(f"the library {folder}: its headers take more than {MOST_MB} MB")
    for path in files:
        path.open("rb").close()  # one that cannot be read is an error now, and not halfway through a run
    return {path.relative_to(folder).as_posix(): path for path in files}


def _entries(folder: Path, above: list[Path]) -> Iterator[Path]:
    """Yield all that is not hidden. `above` holds the real folders from the top one down to this one."""
    library = above[0]
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        real = Path(os.path.realpath(path)) if path.is_symlink() else above[-1] / path.name
        if path.is_symlink() and (path.is_dir() or _can_be_included(path)):
            link = f"the library {library}: the link {path.relative_to(library)}"
            if not real.is_relative_to(library):
                raise InputError(f"{link} leaves the folder: put a copy of its target there")
            if real in above or not path.exists():
                raise InputError(f"{link} leads in a circle, or to nothing")
        yield path
        if path.is_dir():
            yield from _entries(path, [*above, real])


def _can_be_included(path: Path) -> bool:
    return path.suffix.lower() in _HEADER_SUFFIXES | _OTHER_SUFFIXES


def _is_header(path: Path) -> bool:
    if path.suffix:
        return path.suffix.lower() in _HEADER_SUFFIXES
    return bool(_DIRECTIVE.search(path.read_bytes()))


def _includes_itself_as(name: str, files: Mapping[str, Path]) -> bool:
    """Tell whether the folder's name starts its headers' names, as `atcoder` does in <atcoder/dsu>."""
    if any(PurePosixPath(file).parts[0] in (name, "include") for file in files):
        return False
    with_name = {os.fsencode(f"{name}/{file}") for file in files}
    return any(with_name.intersection(_INCLUDE.findall(path.read_bytes())) for path in files.values())
