"""Per-task corrections that a statement alone does not give.

See docs/reference/errata.md for the format.
"""

import difflib
import logging
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, InstanceOf, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema

from multi_lcb.benchmarks.checker_files import CheckerEntry, LoadedChecker, load_checker
from multi_lcb.model.fields import Count, TaskId, Text
from multi_lcb.model.graders import Header
from multi_lcb.support.documents import Format
from multi_lcb.support.errors import InputError
from multi_lcb.validators.constraints import Restatement
from multi_lcb.validators.stdin import format_fault

log = logging.getLogger(__name__)

TOKENS, ABSOLUTE, ANY_ORDER = "tokens", "absolute_tolerance", "any_order"
_NEED_A_REASON = ("checker", "interactor", "validators", "tolerance", "absolute", "ignore_case", "gradable")


def _a_number(value: float) -> float:
    if math.isnan(value):  # YAML's .nan gets past the schema's bounds
        raise ValueError("not a number")
    return value


_Tolerance = Annotated[
    float,
    AfterValidator(_a_number),
    # YAML reads 1e-6 as text.
    WithJsonSchema(
        {
            "type": ["number", "string"],
            "minimum": 0,
            "exclusiveMaximum": 1,
            "pattern": "^[1-9][eE]-[1-9][0-9]?$",
        }
    ),
]


@dataclass(frozen=True)
class Exclusion:
    index: Count
    """Upstream's order, public tests first, from 0."""
    reason: Text


@dataclass(frozen=True)
class RejectedReference:
    reference: Text
    """Its source or its SHA-256, as `multi-lcb show`, the reviews and the validation give them."""
    reason: Text


@dataclass(frozen=True)
class Erratum:
    """A key that is left out leaves the matter to the statement."""

    question_id: TaskId
    reason: Text | None = None
    """Why the keys below are set. It is published with the task."""
    checker: Text | CheckerEntry | SkipJsonSchema[InstanceOf[LoadedChecker]] | None = None
    """`tokens`, `absolute_tolerance`, `any_order`, a built-in checker's name, or a checker program."""
    validators: tuple[Text, ...] | None = None
    """The names of built-in checks of a test's input."""
    tolerance: _Tolerance | None = None
    """0 compares numbers as text."""
    absolute: bool | None = None
    """The tolerance is not also a relative one."""
    ignore_case: bool | None = None
    gradable: bool | None = None
    exclude: tuple[Exclusion, ...] = ()
    restore: tuple[Exclusion, ...] = ()
    """Tests that are valid, although a check of their input or the package's errata exclude them."""
    input_format: Text | None = None
    """For a STDIN task, in place of its Input section and in the same notation."""
    constraints: tuple[Restatement, ...] = ()
    note: Text | None = None
    """Something reported about the task that changes no grading."""
    reject: tuple[RejectedReference, ...] = ()
    """Reference solutions that are wrong. They do not vote, and are no evidence for `solved`."""
    interactor: Text | CheckerEntry | SkipJsonSchema[InstanceOf[LoadedChecker]] | None = None
    """The program that reads each test, and that a solution talks to."""

    @property
    def program(self) -> LoadedChecker | None:
        return self.checker if isinstance(self.checker, LoadedChecker) else None

    @property
    def interactor_program(self) -> LoadedChecker | None:
        return self.interactor if isinstance(self.interactor, LoadedChecker) else None

    @property
    def programs(self) -> list[LoadedChecker]:
        """Its checker program and its interactor, as far as it has them."""
        return [program for program in (self.program, self.interactor_program) if program]

    @property
    def header_contents(self) -> dict[Header, bytes]:
        """The files that those programs include."""
        return {header: text for each in self.programs for header, text in each.header_contents.items()}

    @property
    def checker_name(self) -> str | None:
        return self.checker if isinstance(self.checker, str) else None


_WRITTEN_RULES = {"minProperties": 2, "dependentRequired": {key: ["reason"] for key in _NEED_A_REASON}}


@dataclass(frozen=True)
class _ErrataFile:
    tasks: list[Annotated[Erratum, Field(json_schema_extra=_WRITTEN_RULES)]]


ERRATA_FORMAT = Format(
    "errata", _ErrataFile, "An errata file: per-task corrections to the `corrected` score", closed=True
)


def read_errata(path: Path) -> dict[str, Erratum]:
    """Read one file of errata, with the checker programs that it names."""
    errata: dict[str, Erratum] = {}
    for written in ERRATA_FORMAT.load(path).tasks:
        where = f"{path}: {written.question_id}"
        if written.question_id in errata:
            raise InputError(f"{where} is listed twice")
        if not written.reason and any(getattr(written, key) is not None for key in _NEED_A_REASON):
            raise InputError(f"{where}: reason: it is empty")
        erratum = _with_programs_loaded(written, path.parent, where)
        _require_consistent(erratum, where)
        errata[erratum.question_id] = erratum
    return errata


def withdrawn_by(errata: Mapping[str, Erratum], gradable: Collection[str]) -> dict[str, str]:
    """Find the tasks that are left out of `corrected` on purpose, each with its reason.

    Their erratum says `gradable: false`, or holds nothing but the reason why the task stays out.
    """
    return {
        question_id: erratum.reason
        for question_id, erratum in errata.items()
        if erratum.reason
        and question_id not in gradable
        and (erratum.gradable is False or erratum == Erratum(question_id, erratum.reason))
    }


def _with_programs_loaded(erratum: Erratum, folder: Path, where: str) -> Erratum:
    if (entry := erratum.interactor) is not None:
        entry = CheckerEntry(file=entry) if isinstance(entry, str) else entry
        assert isinstance(entry, CheckerEntry)
        erratum = replace(
            erratum, interactor=load_checker(entry, folder, f"{where}: interactor", "interactor")
        )
    entry = erratum.checker
    if isinstance(entry, str) and "." in entry:  # a path; no built-in checker's name has a dot
        entry = CheckerEntry(file=entry)
    if not isinstance(entry, CheckerEntry):
        return erratum
    return replace(erratum, checker=load_checker(entry, folder, f"{where}: checker"))


def _require_consistent(erratum: Erratum, where: str) -> None:
    if both := {test.index for test in erratum.exclude} & {test.index for test in erratum.restore}:
        raise InputError(f"{where}: test {min(both)} is both excluded and restored")
    interactor = erratum.interactor_program
    if interactor and erratum.checker and not (erratum.program and interactor.convention == "testlib"):
        raise InputError(
            f"{where}: checker: beside an interactor, it must be a program that reads testlib's file"
        )
    for each in erratum.constraints:
        if each.means is None and each.implied_by is None:
            raise InputError(f"{where}: constraints: an entry needs `means` or `implied_by`")
        if each.line is None and not (each.means or each.implied_by):
            raise InputError(f"{where}: constraints: an empty list needs the `line` that it vouches for")
    if erratum.input_format and (fault := format_fault(erratum.input_format)):
        raise InputError(f"{where}: input_format: {fault}")


def refuse_other_keys(erratum: Erratum, keys: Collection[str], path: Path | None, why: str) -> None:
    """Raise an InputError if the erratum sets anything but `keys` and those that every benchmark takes."""
    blank = vars(Erratum(erratum.question_id))
    for key, value in vars(erratum).items():
        if key not in (*keys, "reason", "note", "reject") and value != blank[key]:
            raise InputError(f"{path}: {erratum.question_id}: {key}: {why}")


def warn_of_unknown_ids(path: Path | None, known: Collection[str]) -> None:
    """Warn of each erratum in the user's file that is for no task of the source."""
    for question_id, erratum in read_errata(path).items() if path else ():
        if question_id not in known:
            effect = "only lets a release drop it" if erratum.gradable is False else "does nothing"
            close = difflib.get_close_matches(question_id, known, n=1)
            hint = f"; did you mean {close[0]}?" if close else ""
            log.warning("%s: upstream has no task %s, so its erratum %s%s", path, question_id, effect, hint)
