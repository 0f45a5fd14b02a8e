"""A package's programs, each of which is one file or one folder."""

import ast
import posixpath
import re
import warnings
from collections.abc import Mapping

from multi_lcb.benchmarks.own.packages.files import MOST_SOURCE_MB, PackageFiles
from multi_lcb.benchmarks.own.packages.yaml_keys import with_constants
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.judge.graders.jury_files import assets_of
from multi_lcb.model.graders import Asset
from multi_lcb.support.errors import InputError

_MOST_FILES = 100
_NOT_SOURCES = (".md", ".pdf", ".png", ".jpg", ".o", ".class", ".pyc", ".exe", ".swp")
_PYTHON_2_SHEBANG = re.compile(r"#!.*(python2|pypy2)")
_PYTHON_2_NAMES = {"raw_input", "xrange"}


def program_files(files: PackageFiles, path: str, constants: Mapping[str, str]) -> dict[str, str]:
    """Read the text files of the program at `path`, by their paths within it."""
    if files.is_folder(path):
        places = {name: f"{path}/{name}" for name in files.below(path) if not name.endswith(_NOT_SOURCES)}
    else:
        places = {posixpath.basename(path): path}
    if len(places) > _MOST_FILES:
        raise PackageError(f"{path} has more files than the limit of {_MOST_FILES}")
    texts = {name: files.source(place) for name, place in places.items()}
    if sum(map(len, texts.values())) > MOST_SOURCE_MB << 20:
        raise PackageError(f"{path} is larger than the limit of {MOST_SOURCE_MB} MB")
    # A compiled program is sometimes left beside its source.
    return {name: with_constants(text, constants) for name, text in texts.items() if "\0" not in text}


def program_paths(files: PackageFiles, folder: str) -> list[str]:
    """List the programs in a folder that may hold several."""
    names = [name for name in files.children(folder) if not name.endswith((*_NOT_SOURCES, ".txt"))]
    return [f"{folder}/{name}" for name in names if not name.upper().startswith("README")]


def only_program(files: PackageFiles, folder: str) -> str:
    """Return the path of the one program in a folder, which may be that folder itself."""
    paths = program_paths(files, folder)
    if not paths:
        raise PackageError(f"it needs the program in {folder}/, which is missing")
    if not all(map(files.is_folder, paths)):
        return folder
    if len(paths) > 1:
        raise PackageError(f"{folder}/ holds several programs, and only one can be run")
    return paths[0]


def jury_assets(files: PackageFiles, path: str, role: str, constants: Mapping[str, str]) -> tuple[Asset, ...]:
    """Read a checker, an interactor, an input validator or a grader. Its main file comes first."""
    texts = program_files(files, path, constants)
    try:
        assets = assets_of(role, texts)
    except InputError as error:
        raise PackageError(f"{path} cannot be run: {error}") from None
    if assets[0].name.endswith(".py") and (problem := why_not_python_3(assets[0].source)):
        raise PackageError(f"{path} cannot be run: {problem}")
    return assets


def why_not_python_3(source: str, version: tuple[int, int] | None = None) -> str | None:
    """Tell Python 2 from Python 3, since both end in `.py`. Nothing is run."""
    if _PYTHON_2_SHEBANG.match(source):
        return "it is in Python 2"
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(source, feature_version=version)))
    except SyntaxError as error:
        return f"it is not valid Python 3 (line {error.lineno}: {error.msg})"
    except (ValueError, RecursionError, MemoryError):
        return None  # its run will show what is wrong
    names = [node for node in nodes if isinstance(node, ast.Name) and node.id in _PYTHON_2_NAMES]
    # A program for both versions defines those names itself, or tries them first.
    for_both = any(isinstance(name.ctx, ast.Store) for name in names) or re.search(
        "NameError|version_info", source
    )
    return "it is in Python 2" if names and not for_both else None
