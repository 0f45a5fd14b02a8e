"""Turns a row's `checker` and `interactor` into the stored records and their assets."""

import re

from multi_lcb.benchmarks.own.rows import GivenProgram
from multi_lcb.judge.checkers.kattis_default import read_flags
from multi_lcb.judge.graders.jury_files import check_paths, require_toolchain
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model.graders import Asset, Checker, Interactor
from multi_lcb.support.errors import InputError

# In most other languages a crash has exit status 1, which is testlib's wrong answer.
_FOR_ANY_CONVENTION = ("python", "pypy", "cpp")
_INCLUDES_TESTLIB = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]testlib\.h[">]', re.MULTILINE)
_MOST_FLAGS = 100


def read_checker(given: GivenProgram, test_count: int, where: str) -> tuple[Checker, tuple[Asset, ...]]:
    """Read a row's `checker`. One in the convention `kattis` with no code is the default comparison."""
    try:
        _check_groups(given, test_count)
        if given == GivenProgram(convention="kattis", groups=given.groups):
            for group in given.groups:
                read_flags(group.flags)
            return Checker(convention="kattis", groups=given.groups), ()
        main, *others = assets = _assets(given, "checker")
    except InputError as error:
        raise InputError(f"{where}: checker: {error}") from None
    files = tuple(asset.name for asset in others)
    return Checker(program=main.name, convention=given.convention, files=files, groups=given.groups), assets


def read_interactor(given: GivenProgram, test_count: int, where: str) -> tuple[Interactor, tuple[Asset, ...]]:
    """Read a row's `interactor`."""
    if given.convention == "open-r1":
        raise InputError(f"{where}: interactor: convention: it is testlib or kattis, as open-r1 has none")
    try:
        _check_groups(given, test_count)
        main, *others = assets = _assets(given, "interactor")
    except InputError as error:
        raise InputError(f"{where}: interactor: {error}") from None
    files = tuple(asset.name for asset in others)
    return Interactor(
        program=main.name, convention=given.convention, files=files, groups=given.groups
    ), assets


def _check_groups(given: GivenProgram, test_count: int) -> None:
    for group in given.groups:
        if outside := [index for index in group.tests if not 0 <= index < test_count]:
            raise InputError(
                f"groups: there is no test {outside[0]}: the row has {test_count}, counted from 0"
            )
        if len(group.flags) > _MOST_FLAGS or not all(flag.isprintable() for flag in group.flags):
            raise InputError(f"groups: flags: give at most {_MOST_FLAGS}, of printable characters")
        if given.convention != "kattis" and (group.least_score, group.most_score) != (None, None):
            raise InputError("groups: only the convention kattis has scores")


def _assets(given: GivenProgram, role: str) -> tuple[Asset, ...]:
    """Return the program's files as assets, with the main file first."""
    if not (given.language and given.code and given.code.strip()):
        raise InputError("it needs a `language` and its `code`")
    language, extension = _language(given.language, given.convention)
    main = given.name or f"{role}{extension}"
    # A row that was exported from a dataset spells the paths as its assets' names.
    paths = [name.removeprefix(f"{role}/") for name in (main, *(file.name for file in given.files))]
    texts = [given.code, *(file.code for file in given.files)]
    if len(set(paths)) < len(paths):
        raise InputError("files: two of its files have the same name")
    check_paths(paths)
    if language == "cpp" and "testlib.h" not in paths and _INCLUDES_TESTLIB.search(given.code):
        raise InputError(
            "it includes testlib.h, which multi-lcb does not ship. "
            'Add your copy as "files": [{"name": "testlib.h", "code": ...}].'
        )
    if not (given.name or given.files or extension == ".c") or paths == [role]:
        return (Asset(role, language, given.code),)
    return tuple(Asset(f"{role}/{path}", language, text) for path, text in zip(paths, texts, strict=True))


def _language(name: str, convention: str) -> tuple[str, str]:
    """Return the language whose toolchain builds the program, and the extension of its main file."""
    if name.strip().lower() == "c":
        return "cpp", ".c"
    runtime = load_runtimes().find(name)
    if runtime is None or not (runtime.name in _FOR_ANY_CONVENTION or convention == "kattis"):
        others = "nor another language of the judge" if convention == "kattis" else "nor c"
        raise InputError(f"language: {name!r} is neither python nor cpp, {others}")
    require_toolchain(runtime)
    return runtime.name, runtime.extensions[0]
