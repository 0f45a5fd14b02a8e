"""Finds the problems of a source: files of rows, or problem packages."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, islice
from pathlib import Path, PurePosixPath
from typing import Protocol

from multi_lcb.benchmarks.own.entry import Entry
from multi_lcb.benchmarks.own.keys import brings_tests
from multi_lcb.benchmarks.own.packages.reading import Package, find_packages, read_package
from multi_lcb.benchmarks.own.row_entries import id_of, read_row, unreadable
from multi_lcb.judge.engine import Engine
from multi_lcb.store.row_files import rows_or_faults
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_text
from multi_lcb.support.records import JsonObject

_ROW_FILES = (".jsonl", ".jsonl.gz", ".parquet")
# A batch is in memory at once, and its tests share a file, which is searched for each task.
_ROWS_A_BATCH, _BYTES_A_BATCH = 200, 32 << 20
_ROWS_LOOKED_AT = 20


class SourceProblem(Protocol):
    """A problem that has been found, but not yet read."""

    @property
    def question_id(self) -> str: ...

    @property
    def folders(self) -> Sequence[str]:
        """The names of the folders that hold it, the nearest first."""

    def digest(self) -> str:
        """Digest all that `read` reads."""

    def read(self, engine: Engine, *, runs_programs: bool) -> Entry: ...


@dataclass(frozen=True)
class Source:
    path: Path
    packages: list[Package]
    row_files: dict[str, Path]
    """By their paths from the source. A folder that holds packages has none."""

    @property
    def holds_problems(self) -> bool:
        """Tell it from the other things that a user may name as a dataset, such as scripted suites."""
        leading = (islice(rows_or_faults(path), _ROWS_LOOKED_AT) for path in self.row_files.values())
        rows = [row for _, row in next(leading, ()) if isinstance(row, dict) and "test_suite" not in row]
        return bool(self.packages) or any("statement" in row or brings_tests(row) for row in rows)

    def batches(self) -> Iterator[Sequence[SourceProblem]]:
        """Yield the problems in order, each with an id of its own. A package is a batch by itself."""
        taken: set[str] = set()
        for package in self.packages:
            place = PurePosixPath(self.path.resolve().name, package.place)
            question_id = _free_id([package.name, f"{place.parent.name}-{package.name}"], taken)
            yield [_PackageProblem(question_id, package, place.parent.parts[::-1])]
        for name, path in self.row_files.items():
            yield from _in_batches(_row_problems(name, path, taken))


def find_source(path: Path) -> Source:
    if path.is_file() and path.suffix.lower() != ".zip":
        return Source(path, [], {path.name: path})
    if not path.exists():
        raise InputError(f"source: {path} is not `sample`, a folder or a file")
    if packages := find_packages(path):
        return Source(path, packages, {})
    # No deeper, where a build or a run may lie. `data/` is where the Hub's data sets have their rows.
    files = sorted(
        file for file in [*path.glob("[!.]*"), *path.glob("data/[!.]*")] if file.name.endswith(_ROW_FILES)
    )
    return Source(path, [], {file.relative_to(path).as_posix(): file for file in files})


@dataclass(frozen=True)
class _PackageProblem:
    question_id: str
    package: Package
    folders: Sequence[str]

    def digest(self) -> str:
        return self.package.digest()

    def read(self, engine: Engine, *, runs_programs: bool) -> Entry:
        return read_package(self.package, engine, runs_programs=runs_programs)


@dataclass(frozen=True)
class _RowProblem:
    question_id: str
    where: str
    row: JsonObject
    fault: str = ""
    """Why the row is set aside unread."""
    folders: Sequence[str] = ()

    @cached_property
    def text(self) -> str:
        return json.dumps([self.where, self.fault, self.row], default=str)

    def digest(self) -> str:
        return sha256_text(self.text)

    def read(self, engine: Engine, *, runs_programs: bool) -> Entry:
        if self.fault:
            return unreadable(self.question_id, f"{self.where}: {self.fault}")
        return read_row(self.row, self.question_id, self.where, engine.rules.toolchains.runtimes)


def _row_problems(name: str, path: Path, taken: set[str]) -> Iterator[_RowProblem]:
    for place, row in rows_or_faults(path):
        where, by_place = f"{name}: {place}", place.replace(" ", "-")
        if isinstance(row, ValueError):
            yield _RowProblem(_free_id([by_place], taken), where, {}, str(row))
        elif (given := id_of(row)) in taken:
            fault = f"an earlier row has the id {given}"
            yield _RowProblem(_free_id([f"{given}-{by_place}"], taken), where, {}, fault)
        else:
            yield _RowProblem(_free_id([given], taken), where, row)


def _free_id(choices: Sequence[str], taken: set[str]) -> str:
    """Take the first of the choices that is free, or else the last one with a number."""
    numbered = (f"{choices[-1]}-{number}" for number in count(2))
    free = next(name for name in chain(choices, numbered) if name not in taken)
    taken.add(free)
    return free


def _in_batches(problems: Iterable[_RowProblem]) -> Iterator[list[_RowProblem]]:
    batch: list[_RowProblem] = []
    size = 0
    for problem in problems:
        batch.append(problem)
        size += len(problem.text)
        if len(batch) == _ROWS_A_BATCH or size >= _BYTES_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
