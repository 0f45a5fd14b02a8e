"""Turns the files of a checker or an interactor into assets, and finds the one that it starts from."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import PurePosixPath

from multi_lcb.judge.toolchains.runtime import Runtime, load_runtimes
from multi_lcb.model.graders import Asset
from multi_lcb.support.errors import InputError

BUILD_SCRIPT, RUN_SCRIPT = "build", "run"
_C_FAMILY = (".c", ".cc", ".cpp", ".cxx", ".c++", ".C")
_PATH = re.compile(r"\w[\w.+-]{0,99}(?:/\w[\w.+-]{0,99}){0,4}", re.ASCII)
_MOST_FILES = 100


def assets_of(folder: str, files: Mapping[str, str]) -> tuple[Asset, ...]:
    """Make an asset named `folder/PATH` of each file, with the main file first.

    `files` holds texts by their paths. Raises InputError if they are no program that the judge can build.
    """
    check_paths(files)
    language, main = _language_and_main(files)
    require_toolchain(load_runtimes().get(language))
    paths = [main, *sorted(files.keys() - {main})]
    return tuple(Asset(f"{folder}/{path}", language, files[path]) for path in paths)


def require_toolchain(runtime: Runtime) -> None:
    """Raise an InputError if this machine lacks a language's toolchain, and cannot install it."""
    if absence := runtime.absence():
        raise InputError(f"this machine lacks {absence}")


def check_paths(paths: Collection[str]) -> None:
    """Raise an InputError unless files with these paths can lie together in a container's folder."""
    if len(paths) > _MOST_FILES:
        raise InputError(f"it has more than {_MOST_FILES} files")
    for path in paths:
        if not _PATH.fullmatch(path):
            raise InputError(f"{path[:60]!r} is not a relative path of letters, digits and _ . + -")
        if any(other.startswith(f"{path}/") for other in paths):
            raise InputError(f"{path} is both a file and a folder")


def path_of(asset: Asset) -> str:
    """Return where an asset lies in its program's folder."""
    return asset.name.split("/", 1)[-1]


def c_family_sources(paths: Collection[str]) -> list[str]:
    """Return the C and C++ sources. Kattis compiles all of them together."""
    return sorted(path for path in paths if PurePosixPath(path).suffix in _C_FAMILY)


def _language_and_main(files: Mapping[str, str]) -> tuple[str, str]:
    # The C++ toolchain has a C compiler too, so a checker in C needs no other.
    compiled = c_family_sources(files)
    if script := next((name for name in (RUN_SCRIPT, BUILD_SCRIPT) if name in files), None):
        return "cpp" if compiled else "python", script
    if compiled:
        return "cpp", compiled[0]
    for runtime in load_runtimes():
        sources = [path for path in sorted(files) if PurePosixPath(path).suffix in runtime.extensions]
        if len(sources) == 1:
            return runtime.name, sources[0]
        if sources and runtime.name == "python":
            return runtime.name, _python_main(sources, files)
        if sources:
            raise InputError(
                f"it has several files in {runtime.title}, which only C, C++ and Python may have"
            )
    raise InputError("none of its files is in a language of the judge")


def _python_main(sources: Sequence[str], files: Mapping[str, str]) -> str:
    """Find `__main__.py` or `main.py`, or else the only file that no other imports."""
    for name in ("__main__.py", "main.py"):
        if name in sources:
            return name
    imports = " ".join(
        re.findall(r"(?m)^[ \t]*(?:from|import)\b.*", "\n".join(map(files.__getitem__, sources)))
    )
    imported = {*re.findall(r"\w+", imports), "__init__"}
    roots = [path for path in sources if PurePosixPath(path).stem not in imported]
    if len(roots) != 1:
        raise InputError("it has several Python files, and none is named __main__.py")
    return roots[0]
