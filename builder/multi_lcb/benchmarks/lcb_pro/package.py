"""What a package holds: its limits, its checker and its interactor with their headers, and its tests."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from multi_lcb.benchmarks.lcb_pro.archive import CONFIG, MOST_SOURCE_MB, MOST_TEST_MB, Archive
from multi_lcb.benchmarks.lcb_pro.config import parse_config
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.model.graders import HEADER_NAME, Asset

TESTLIB = "testlib.h"
CHECKER_LANGUAGE = "cpp"

_CHECKER = "checker.cpp"
_USUAL_CHECKERS = (_CHECKER, "chk.cc")
_INTERACTOR = "interactor.cpp"
_USUAL_INTERACTORS = (_INTERACTOR, "interactor.cc")
_WRITES_FOR_CHECKER = re.compile(r"\btout\b|\[\s*2\s*\]")
_TESTS = "testdata/"
_INCLUDE = r"^[ \t]*#[ \t]*include[ \t]*"
_INCLUDES_TESTLIB = re.compile(_INCLUDE + r'["<](?:[^">\n]*/)?testlib\.h[">]', re.MULTILINE)
_INCLUDED = re.compile(_INCLUDE + r'"([^"\n]+)"', re.MULTILINE)


@dataclass(frozen=True)
class CheckerSources:
    program: Asset
    headers: dict[str, bytes] = field(default_factory=dict)
    """Those that the package brings."""
    lacks_testlib: bool = False


class ProPackage:
    """Whatever is wrong with it is a PackageError, when that part is read."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.config = parse_config(archive.read(CONFIG, MOST_SOURCE_MB))
        self.interactive = self.config.kind == "interactive"
        if not (self.interactive or self.config.kind == "default"):
            raise PackageError(f"{CONFIG}: type: {self.config.type!r} is neither default nor interactive")

    @property
    def has_tests(self) -> bool:
        stored = any(name.startswith(_TESTS) and "/." not in name for name in self._archive.names)
        if stored and next(self._test_files(), None) is None:
            raise PackageError(f"{CONFIG} counts none of the files in {_TESTS} as a test")
        return stored

    def tests(self) -> Iterator[tuple[str, str]]:
        """Yield each input with its answer."""
        for given, answer in self._test_files():
            # Some setters name their answers so.
            other = answer.removesuffix(".ans") + ".out"
            named_otherwise = _TESTS + answer not in self._archive and _TESTS + other in self._archive
            name = other if named_otherwise else answer
            # An interactor may need no answer.
            lacks_answer = self.interactive and _TESTS + name not in self._archive
            yield self._test_text(given), "" if lacks_answer else self._test_text(name)

    def unlisted_inputs(self) -> list[str]:
        """List the inputs in testdata/ that config.yaml does not count."""
        listed = {given for given, _ in self._test_files()}
        return [name for name in self._inputs() if name not in listed]

    def checker(self) -> CheckerSources:
        """Read the checker of a task that is not interactive."""
        path = self._checker_path() or _CHECKER
        if self.config.interactor not in (None, path):
            raise PackageError(f"{CONFIG}: it names an interactor, but its type is not interactive")
        return self._program(path, _CHECKER)

    def _interactor(self) -> CheckerSources | None:
        """Read the interactor of an interactive task, if the package has it."""
        path = self._interactor_path()
        return self._program(path, _INTERACTOR) if path else None

    def _checker_after(self, interactor: CheckerSources | None) -> CheckerSources | None:
        """Read the checker of an interactive task, if the interactor writes a file for one to read."""
        path = self._checker_path()
        if not (interactor and _WRITES_FOR_CHECKER.search(interactor.program.source)):
            return None
        if path is None or path not in self._archive or path == self._interactor_path():
            return None
        return self._program(path, _CHECKER)

    def programs(self) -> tuple[CheckerSources | None, CheckerSources | None]:
        """Return its checker and its interactor."""
        if not self.interactive:
            return self.checker(), None
        interactor = self._interactor()
        return self._checker_after(interactor), interactor

    def _checker_path(self) -> str | None:
        if self.config.checker:
            return str(PurePosixPath(self.config.checker))
        return next((name for name in _USUAL_CHECKERS if name in self._archive), None)

    def _interactor_path(self) -> str | None:
        if (self.config.interactor_type or "testlib").lower() not in ("testlib", "spj"):
            raise PackageError(f"{CONFIG}: interactor_type: {self.config.interactor_type!r} is not testlib")
        named = [str(PurePosixPath(self.config.interactor))] if self.config.interactor else _USUAL_INTERACTORS
        if found := next((name for name in named if name in self._archive), None):
            return found
        # Some packages give their interactor as the checker.
        checker = self._checker_path()
        if checker and checker in self._archive and "registerInteraction" in self._source(checker):
            return checker
        return None

    def _program(self, file: str, asset_name: str) -> CheckerSources:
        path = PurePosixPath(file)
        program = Asset(asset_name, CHECKER_LANGUAGE, self._source(file))
        headers: dict[str, bytes] = {}
        unread, lacks_testlib = [program.source], False
        while unread:
            for name in _INCLUDED.findall(unread.pop()):
                beside = str(path.parent / name)
                if name in headers or not re.fullmatch(HEADER_NAME, name):
                    continue
                if beside not in self._archive:
                    lacks_testlib |= name == TESTLIB
                elif name == TESTLIB:
                    headers[name] = self._archive.read(beside, MOST_SOURCE_MB)
                else:
                    unread.append(self._source(beside))
                    headers[name] = unread[-1].encode()
        return CheckerSources(program, headers, lacks_testlib)

    def _test_files(self) -> Iterator[tuple[str, str]]:
        config = self.config
        if config.subtasks:
            return config.listed_tests()
        numbers = [
            n.removeprefix(config.input_prefix).removesuffix(config.input_suffix) for n in self._inputs()
        ]
        return map(config.files_of, sorted(numbers, key=lambda number: (len(number), number)))

    def _inputs(self) -> list[str]:
        names = [name.removeprefix(_TESTS) for name in self._archive.names if name.startswith(_TESTS)]
        return [
            name for name in names if name.endswith(self.config.input_suffix) and not name.startswith(".")
        ]

    def _test_text(self, name: str) -> str:
        """Read a test's file with Linux line ends: a right program need not expect a carriage return."""
        try:
            return self._archive.read(_TESTS + name, MOST_TEST_MB).decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError as error:
            raise PackageError(f"{_TESTS}{name} is not UTF-8, at byte {error.start}") from None

    def _source(self, name: str) -> str:
        """Read a source file, and make it include testlib.h from its own folder."""
        text = self._archive.read(name, MOST_SOURCE_MB).decode("utf-8-sig", errors="replace")
        return _INCLUDES_TESTLIB.sub(f'#include "{TESTLIB}"', text.replace("\r\n", "\n"))
