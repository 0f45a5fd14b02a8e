"""Per-task corrections that a statement alone does not give. See docs/checkers.md for the format."""

import difflib
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from multi_lcb import schemas
from multi_lcb.errors import InputError
from multi_lcb.judge.checkers import NAMES

PACKAGED = Path(__file__).with_name("errata.yaml")


@dataclass(frozen=True)
class Erratum:
    """A field that is None leaves the matter to the statement."""

    reason: str | None = None
    checker: str | None = None
    tolerance: float | None = None
    """0 turns off a tolerance that the statement seems to give."""
    ignore_case: bool | None = None
    gradable: bool | None = None
    exclude: tuple[tuple[int, str], ...] = ()
    """Test indices, each with its reason."""
    note: str | None = None


@dataclass(frozen=True)
class Errata:
    tasks: Mapping[str, Erratum]

    def get(self, question_id: str) -> Erratum | None:
        return self.tasks.get(question_id)


def load_errata(path: Path | None = None) -> Errata:
    """The package's errata, with the file at `path` laid over them key by key and test by test."""
    entries = _read(PACKAGED)
    for question_id, entry in (_read(path) if path else {}).items():
        entries[question_id] = _overlay(entries.get(question_id, {}), entry)
    for entry in entries.values():
        entry["exclude"] = tuple(sorted(entry["exclude"].items()))
    return Errata({question_id: Erratum(**entry) for question_id, entry in entries.items()})


def _overlay(below: dict[str, Any], above: dict[str, Any]) -> dict[str, Any]:
    merged = below | above
    merged["exclude"] = below.get("exclude", {}) | above["exclude"]
    if "checker" in below and "checker" not in above and "reason" in above:
        merged["reason"] = f"{below['reason']} {above['reason']}"
    return merged


def _read(path: Path) -> dict[str, dict[str, Any]]:
    entries = {}
    for entry in schemas.load(path, "errata")["tasks"]:
        question_id = str(entry.pop("question_id"))
        if question_id in entries:
            raise InputError(f"{path}: {question_id} is listed twice")
        if (name := entry.get("checker")) and name not in NAMES:
            close = difflib.get_close_matches(name, NAMES, n=1)
            hint = f"; did you mean {close[0]!r}?" if close else ""
            raise InputError(f"{path}: {question_id}: checker: there is no checker {name!r}{hint}")
        if "tolerance" in entry:
            # YAML reads 1e-6 as text, and lets .nan past the schema's bounds.
            entry["tolerance"] = float(entry["tolerance"])
            if math.isnan(entry["tolerance"]):
                raise InputError(f"{path}: {question_id}: tolerance: not a number")
        excluded = {int(test["index"]): test["reason"] for test in entry.get("exclude", ())}
        entries[question_id] = entry | {"exclude": excluded}
    return entries
