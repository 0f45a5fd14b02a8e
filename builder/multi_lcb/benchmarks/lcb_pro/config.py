"""A package's config.yaml."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from multi_lcb.benchmarks.lcb_pro.archive import CONFIG
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.model.fields import CountOrDigits
from multi_lcb.model.limits import TaskLimits
from multi_lcb.support.documents import Format, parse_document
from multi_lcb.support.errors import InputError

_AMOUNT = re.compile(r"(\d{1,12}(?:\.\d*)?|\.\d+)\s*([a-z]*)", re.ASCII)
# Both mean a checker that is called as testlib's are. Other judges' checkers take other arguments.
_CheckerType = Literal["testlib", "SPJ", "spj"]


@dataclass(frozen=True)
class _Measure:
    units: Mapping[str, float]
    """The worth of each. A bare number is in the unit that is worth 1."""
    least: float
    most: float
    unit: str
    example: str

    def read(self, key: str, written: str | float) -> float:
        text = written.strip() if isinstance(written, str) else f"{written:.12g}"
        match = _AMOUNT.fullmatch(text.lower())
        if match and match[2] in self.units:
            value = round(float(match[1]) * self.units[match[2]], 6)
            if self.least <= value <= self.most:
                return value
        raise PackageError(
            f"{CONFIG}: {key}: {text[:40]!r} is not from {self.least:g} to {self.most:g} "
            f"{self.unit}. Write it as {self.example}."
        )


def _units(words: Mapping[str, float]) -> dict[str, float]:
    return {"": 1} | {word: worth for spellings, worth in words.items() for word in spellings.split()}


_TIME = _Measure(
    _units({"s sec secs second seconds": 1, "ms millisecond milliseconds": 1e-3}),
    least=0.01,
    most=120,
    unit="s",
    example="2s or 1500ms",
)
_MEMORY = _Measure(
    _units({"k kb kib kilobytes": 1 / 1024, "m mb mib megabytes": 1, "g gb gib gigabyte gigabytes": 1024}),
    least=4,
    most=16384,
    unit="MB",
    example="256m or 1g",
)


@dataclass(frozen=True, kw_only=True)
class _Limited:
    time_limit: str | float | None = None
    """Such as 2s, 1.5s or 1000ms."""
    memory_limit: str | float | None = None
    """Such as 256m or 1g."""
    time: str | float | None = None
    """Another name for time_limit."""
    memory: str | float | None = None
    """Another name for memory_limit."""


@dataclass(frozen=True, kw_only=True)
class _Case(_Limited):
    input: str
    output: str
    score: object = None


@dataclass(frozen=True, kw_only=True)
class _Subtask(_Limited):
    n_cases: CountOrDigits | None = None
    """So many tests, numbered on from the last subtask's."""
    cases: list[_Case] | None = None
    type: Literal["min", "sum"] | None = None
    """With either, the full score takes every test."""
    score: object = None
    id: object = None
    name: object = None

    def __post_init__(self) -> None:
        if (self.n_cases is None) == (self.cases is None):
            raise ValueError("a subtask needs either n_cases or cases")


@dataclass(frozen=True, kw_only=True)
class _Described:
    """Keys that have no part in grading. Any unknown key might have one, and so is refused."""

    id: object = None
    name: object = None
    title: object = None
    description: object = None
    comment: object = None
    notes: object = None
    url: object = None
    author: object = None
    source: object = None
    tags: object = None
    difficulty: object = None
    score: object = None
    filename: object = None
    """The name under which upstream's judge saves a submission."""


@dataclass(frozen=True, kw_only=True)
class Config(_Limited, _Described):
    type: str | None = None
    """`default` or `interactive`."""
    checker: str | None = None
    checker_type: _CheckerType | None = None
    cheker_type: _CheckerType | None = None
    """As some packages spell it."""
    interactor: str | None = None
    interactor_type: str | None = None
    subtasks: list[_Subtask] | None = None
    """Without any, the tests are all those in testdata/."""
    input_prefix: str = ""
    output_prefix: str = ""
    input_suffix: str = ".in"
    output_suffix: str = ".ans"

    @property
    def kind(self) -> str:
        return (self.type or "default").strip().lower()

    @property
    def limits(self) -> TaskLimits:
        """Where its tests have different ones, the largest."""
        # The first of a test's scopes that has a limit decides it.
        scopes: list[list[_Limited]] = [] if self.subtasks else [[self]]
        for subtask in self.subtasks or ():
            scopes += [[case, subtask, self] for case in subtask.cases or ()] or [[subtask, self]]
        return TaskLimits(
            cpu_seconds=max(_first(each, _TIME, "time_limit", "time") for each in scopes),
            memory_mb=round(max(_first(each, _MEMORY, "memory_limit", "memory") for each in scopes)),
        )

    def listed_tests(self) -> Iterator[tuple[str, str]]:
        """Yield the names of each test's input and answer in testdata/."""
        numbered = 0
        for subtask in self.subtasks or ():
            if subtask.n_cases is None:
                yield from ((case.input, case.output) for case in subtask.cases or ())
                continue
            yield from map(self.files_of, range(numbered + 1, numbered + subtask.n_cases + 1))
            numbered += subtask.n_cases

    def files_of(self, number: int | str) -> tuple[str, str]:
        return (
            f"{self.input_prefix}{number}{self.input_suffix}",
            f"{self.output_prefix}{number}{self.output_suffix}",
        )


CONFIG_FORMAT = Format("pro-config", Config, "config.yaml in a package of LiveCodeBench-Pro", closed=True)


def parse_config(content: bytes) -> Config:
    try:
        return CONFIG_FORMAT.parse(parse_document(content, CONFIG), CONFIG)
    except InputError as error:
        raise PackageError(str(error)) from None


def _first(scopes: list[_Limited], measure: _Measure, *keys: str) -> float:
    for scope in scopes:
        for key in keys:
            if (written := getattr(scope, key)) is not None:
                return measure.read(key, written)
    raise PackageError(f"{CONFIG}: it lacks {keys[0]}")
