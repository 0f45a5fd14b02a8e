"""The ways in which a task is tested, as a dataset stores them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Annotated, Literal, Protocol, runtime_checkable

from pydantic import Field

from multi_lcb.model.fields import Sha256
from multi_lcb.support.files import sha256_text

FLOAT_TOLERANCE = 1e-5
"""For a function that returns a float, where nothing names another."""

Convention = Literal["testlib", "kattis", "open-r1"]
InteractorConvention = Literal["testlib", "kattis"]


@dataclass(frozen=True)
class Asset:
    """A source file that belongs to a task. It is only ever run in a container."""

    name: str
    language: str
    source: str
    sha256: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sha256", sha256_text(self.source))


HEADER_NAME = r"^\w[\w.+-]{0,99}\.(h|hh|hpp)$"


@dataclass(frozen=True)
class Header:
    """A file that a checker or an interactor includes. A dataset holds it once, however many name it."""

    name: Annotated[str, Field(pattern=HEADER_NAME)]
    sha256: Sha256

    @property
    def file(self) -> str:
        """The path of its file, relative to the dataset."""
        return f"headers/{self.sha256[:16]}.h"


@runtime_checkable
class HeaderSource(Protocol):
    """A source of tests that also holds its tasks' headers."""

    def header(self, header: Header) -> bytes: ...


@dataclass(frozen=True, kw_only=True)
class GroupRules:
    """What a package says of the checking of some of its tests."""

    tests: tuple[int, ...] = ()
    """Their indices. Rules that name no test apply to every test that no other rules name."""
    flags: tuple[str, ...] = ()
    """The further arguments of the checker or the interactor, or the flags of Kattis's default comparison."""
    least_score: float | None = None
    """A `score.txt` with a lower number is less than full marks."""
    most_score: float | None = None
    """A `score.txt` with a higher number is less than full marks, where the score is to be minimised."""


def rules_for(groups: Sequence[GroupRules], test_index: int) -> GroupRules:
    """Return the rules that apply to a test."""
    named = (group for group in groups if test_index in group.tests)
    general = (group for group in groups if not group.tests)
    return next(chain(named, general), GroupRules())


@dataclass(frozen=True, kw_only=True)
class Checker:
    """An output is right if its tokens are the stored answer's under these rules, or `built_in` says so."""

    tolerance: float | None = None
    absolute: bool = False
    """The tolerance is not also a relative one."""
    any_order: bool = False
    ignore_case: bool = False
    built_in: str | None = None
    """The name of a function in this package that reads the input and the output."""
    program: str | None = None
    """The name of one of the task's assets. It alone then decides."""
    headers: tuple[Header, ...] = ()
    """What that program includes."""
    convention: Convention = "testlib"
    """How that program is called, and how it gives its verdict.

    `kattis` with no program is the default comparison of Kattis packages, under the flags of `groups`.
    """
    exact: bool = False
    """Lines must be equal, but for white space at their ends. No other rule applies."""
    integers_exact: bool = False
    """The tolerance does not apply where the stored number and the printed one are both integers."""
    least_error: float | None = None
    """The tolerance is only a relative one, and this absolute error is allowed on top of it."""
    files: tuple[str, ...] = ()
    """The names of the assets that lie beside `program`: its other sources, its headers and its data."""
    groups: tuple[GroupRules, ...] = ()

    def __repr__(self) -> str:
        # Stored runs hold a digest of this text, from releases that had neither `files` nor `groups`.
        shown = {
            name: value for name, value in vars(self).items() if value or name not in ("files", "groups")
        }
        return f"Checker({', '.join(f'{name}={value!r}' for name, value in shown.items())})"

    @property
    def is_kattis_default(self) -> bool:
        return self.convention == "kattis" and self.program is None


@dataclass(frozen=True, kw_only=True)
class Interactor:
    """The program that a solution talks to. Its fields mean what those of a `Checker` do."""

    program: str
    headers: tuple[Header, ...] = ()
    convention: InteractorConvention = "testlib"
    files: tuple[str, ...] = ()
    groups: tuple[GroupRules, ...] = ()


@dataclass(frozen=True)
class TestsGrader:
    """The program runs on each stored test, and the checker reads its output."""

    __test__ = False  # not a pytest class, whatever its name

    checker: Checker = field(default_factory=Checker)
    kind: Literal["tests"] = "tests"

    @property
    def script(self) -> None:
        return None

    @property
    def interactor(self) -> None:
        return None

    def time_allowed(self, cpu_seconds: float, time_factor: float) -> float:
        """Return the CPU time that one run may use. `cpu_seconds` is the limit on this host."""
        return cpu_seconds


@dataclass(frozen=True)
class ScriptGrader:
    """A script runs the program as often as it likes, and raises an error if it is wrong."""

    script: str
    """The name of one of the task's assets."""
    seconds: float = 15.0
    """For all the program's runs together: CPU time and sleep, but not waiting for a core."""
    kind: Literal["script"] = "script"
    free_start: bool = False
    """Each run's CPU time counts only past its runtime's allowance."""

    @property
    def checker(self) -> Checker:
        """Return a checker with no rule and no program: the script alone reads the output."""
        return Checker()

    @property
    def interactor(self) -> None:
        return None

    def time_allowed(self, cpu_seconds: float, time_factor: float) -> float:
        """Return the CPU time that one run may use, which is all that the script allows."""
        return self.seconds * time_factor


@dataclass(frozen=True)
class InteractiveGrader:
    """The program talks to the interactor, once for each stored test. Only the interactor sees the test."""

    interactor: Interactor
    checker: Checker = field(default_factory=Checker)
    """Only its program counts, if it has one. That reads the file which a testlib interactor writes."""
    kind: Literal["interactive"] = "interactive"

    @property
    def script(self) -> None:
        return None

    def time_allowed(self, cpu_seconds: float, time_factor: float) -> float:
        """Return the CPU time that one run may use. `cpu_seconds` is the limit on this host."""
        return cpu_seconds


Grader = TestsGrader | ScriptGrader | InteractiveGrader
"""Each has `checker`, `script`, `interactor` and `time_allowed`, and a `grade()` in `judge/graders/`."""
