"""LiveCodeBench's own errata, which the package carries, and how a user's file is laid over them."""

import difflib
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from multi_lcb.benchmarks.errata import ABSOLUTE, ANY_ORDER, TOKENS, Erratum, Exclusion, read_errata
from multi_lcb.benchmarks.lcb.checkers import ANSWER_CHECKS
from multi_lcb.benchmarks.lcb.validators import VALIDATORS
from multi_lcb.support.errors import InputError

PACKAGED = Path(__file__).with_name("errata.yaml")


def load_errata(path: Path | None = None) -> dict[str, Erratum]:
    """Return the package's errata, with the file at `path` laid over them key by key and test by test."""
    errata = dict(_read_packaged(PACKAGED))
    for question_id, erratum in (_read_with_known_names(path) if path else {}).items():
        errata[question_id] = _overlay(errata.get(question_id, Erratum(question_id)), erratum)
    return errata


@cache
def _read_packaged(path: Path) -> dict[str, Erratum]:
    """Read the package's file once, though several stages ask for it."""
    return _read_with_known_names(path)


def _read_with_known_names(path: Path) -> dict[str, Erratum]:
    """Read a file, and refuse the name of a built-in checker or validator that does not exist."""
    errata, checkers = read_errata(path), [TOKENS, ABSOLUTE, ANY_ORDER, *ANSWER_CHECKS]
    for erratum in errata.values():
        where, checker = f"{path}: {erratum.question_id}", erratum.checker_name
        if checker in VALIDATORS and checker not in checkers:
            raise InputError(f"{where}: checker: {checker!r} is a validator: list it under `validators`")
        if checker:
            _require_known(checker, checkers, f"{where}: checker: there is no checker")
        for name in erratum.validators or ():
            _require_known(name, VALIDATORS, f"{where}: validators: there is no validator")
    return errata


def _overlay(below: Erratum, above: Erratum) -> Erratum:
    merged = replace(below, **{key: value for key, value in vars(above).items() if value is not None})
    restated = {each.line for each in above.constraints} - {None}
    merged = replace(
        merged,
        exclude=_by_index(below.exclude, above.exclude, undone=above.restore),
        restore=_by_index(below.restore, above.restore, undone=above.exclude),
        reject=(*below.reject, *above.reject),
        constraints=(*above.constraints, *(each for each in below.constraints if each.line not in restated)),
    )
    keeps_checker = below.checker and above.checker is None
    keeps_validators = below.validators and above.validators is None
    if above.reason and (keeps_checker or keeps_validators):
        return replace(merged, reason=f"{below.reason} {above.reason}")
    return merged


def _by_index(
    below: Sequence[Exclusion], above: Sequence[Exclusion], undone: Sequence[Exclusion]
) -> tuple[Exclusion, ...]:
    tests = {test.index: test for test in (*below, *above)}
    return tuple(tests[index] for index in sorted(tests.keys() - {test.index for test in undone}))


def _require_known(name: str, known: Collection[str], complaint: str) -> None:
    if name not in known:
        close = difflib.get_close_matches(name, known, n=1)
        raise InputError(f"{complaint} {name!r}" + (f"; did you mean {close[0]!r}?" if close else ""))
