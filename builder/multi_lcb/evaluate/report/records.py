"""The report as JSON and CSV. `schemas/report-rows.schema.json` describes the rows."""

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from multi_lcb.documents import Format
from multi_lcb.evaluate.report.results import ScoreName
from multi_lcb.evaluate.report.rows import (
    Breakdown,
    ScoreRow,
    VerdictRow,
    breakdown_rows,
    cutoff_rows,
    score_rows,
    verdict_rows,
)
from multi_lcb.evaluate.report.scores import Report
from multi_lcb.evaluate.report.text import printable
from multi_lcb.model.fields import ABSENT_IF_NONE, Positive
from multi_lcb.model.verdicts import Verdict
from multi_lcb.records import dump

_ALWAYS = ("model", "language", "score", "k", "tasks", "value", "low", "high")
_SOMETIMES = ("languages", "by", "group", "samples", "partial")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")

_Percent = Annotated[float, Field(ge=-100, le=100)]
_Partial = Annotated[bool | None, ABSENT_IF_NONE, Field(description="True for a quick run.")]


@dataclass(frozen=True)
class ScoreRecord:
    model: str
    language: str
    """A language's name, or `average`."""
    score: ScoreName
    k: Positive
    tasks: Positive
    value: _Percent
    """Percent; percentage points for a gap, a run or a change."""
    low: _Percent
    """The lower end of the 95% interval."""
    high: _Percent
    languages: Annotated[tuple[str, ...] | None, ABSENT_IF_NONE] = None
    """Those that an average covers."""
    by: Annotated[str | None, ABSENT_IF_NONE] = None
    """The breakdown, or `cutoff`."""
    group: Annotated[str | None, ABSENT_IF_NONE] = None
    partial: _Partial = None


@dataclass(frozen=True)
class VerdictRecord:
    model: str
    language: str
    by: Literal["verdict"]
    group: Verdict
    samples: Positive
    value: _Percent
    """Percent of the language's samples."""
    partial: _Partial = None


Record = ScoreRecord | VerdictRecord

REPORT_FORMAT = Format(
    "report-rows",
    list[Record],
    "The output of `multi-lcb report --format json`; CSV has the same columns",
    closed=True,
)


def records(report: Report, by: Sequence[Breakdown] = ()) -> list[Record]:
    """The scores, and after them each breakdown that was asked for."""
    found: list[Record] = [_of_score(row) for row in score_rows(report)]
    for breakdown in by:
        if breakdown is Breakdown.VERDICT:
            found += map(_of_verdict, verdict_rows(report))
        else:
            found += map(_of_score, breakdown_rows(report, breakdown))
    found += map(_of_score, cutoff_rows(report))
    partial = report.partial_models
    return [replace(row, partial=True) if _rests_on(row, partial) else row for row in found]


def _rests_on(row: Record, models: set[str]) -> bool:
    return row.model in models or (row.by == Breakdown.RUN and row.group in models)


def as_json(found: list[Record]) -> str:
    return json.dumps(REPORT_FORMAT.dump(found), indent=2) + "\n"


def as_csv(found: list[Record]) -> str:
    rows = list(map(dump, found))
    columns = [*_ALWAYS, *(name for name in _SOMETIMES if any(name in row for row in rows))]
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = " ".join(value)
    if not isinstance(value, str):
        return value
    # A spreadsheet would run a text that starts like a formula.
    quote = "'" if value.lstrip(" ").startswith(_FORMULA_STARTS) else ""
    return quote + printable(value)


def _percent(fraction: float) -> float:
    return round(100 * fraction, 10)


def _of_score(row: ScoreRow) -> ScoreRecord:
    estimate = row.estimate
    return ScoreRecord(
        model=row.model,
        language=row.language,
        score=row.score,
        k=row.k,
        tasks=estimate.tasks,
        value=_percent(estimate.value),
        low=_percent(estimate.low),
        high=_percent(estimate.high),
        languages=row.languages or None,
        by=row.by,
        group=row.group,
    )


def _of_verdict(row: VerdictRow) -> VerdictRecord:
    return VerdictRecord(row.model, row.language, "verdict", row.verdict, row.samples, _percent(row.share))
