"""Tells the maintainer which of the model's programs failed, and why."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from multi_lcb.model.verdicts import Verdict
from multi_lcb.support.documents import Format
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)

_FAILED = "translate/failed.json"


@dataclass(frozen=True)
class FailedProgram:
    """The model's last program for a task and a language in which none of its programs passed."""

    question_id: str
    language: str
    source: str
    verdict: Verdict
    test: int | None
    detail: str
    code: str


_FORMAT = Format("failed-programs", list[FailedProgram], "The model's programs that failed", private=True)


def report_failures(work: Path, failed: Iterable[FailedProgram]) -> None:
    """Write the list of failed programs, and warn if there are any."""
    listed = sorted(failed, key=lambda each: (each.question_id, each.language))
    _FORMAT.write(work / _FAILED, listed)
    if listed:
        log.warning(
            "translate: %s failed. By verdict: %s. By language: %s. See %s",
            counted(len(listed), "program"),
            _tally(each.verdict for each in listed),
            _tally(each.language for each in listed),
            work / _FAILED,
        )


def _tally(names: Iterable[str]) -> str:
    return ", ".join(f"{name} {number}" for name, number in Counter(names).most_common())
