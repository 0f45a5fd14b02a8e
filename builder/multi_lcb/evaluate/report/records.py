"""The report as JSON and CSV. `schemas/report-rows.schema.json` describes the rows."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from multi_lcb.evaluate.report import diagnosis
from multi_lcb.evaluate.report.results import Setup
from multi_lcb.evaluate.report.rows import Breakdown, ScoreRow, breakdown_rows, cutoff_rows, score_rows
from multi_lcb.evaluate.report.run_facts import RunFacts, common_facts
from multi_lcb.evaluate.report.scores import Report
from multi_lcb.evaluate.report.setups import differing
from multi_lcb.evaluate.report.standings import Apart, set_apart
from multi_lcb.evaluate.report.text import printable
from multi_lcb.model.fields import ABSENT_IF_NONE, Count, Positive
from multi_lcb.model.scores import ScoreName
from multi_lcb.model.verdicts import Verdict
from multi_lcb.support.documents import Format
from multi_lcb.support.records import dump

_ALWAYS = ("model", "language", "score", "k", "tasks", "value", "low", "high")
_SOMETIMES = ("languages", "by", "group", "samples", "partial")  # any others follow these
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")

_Percent = Annotated[float, Field(ge=-100, le=100)]
_Text = Annotated[str | None, ABSENT_IF_NONE]
_Partial = Annotated[bool | None, ABSENT_IF_NONE, Field(description="True for a quick run.")]


@dataclass(frozen=True)
class _Figure:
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
    by: _Text = None
    """The breakdown, or `cutoff`."""
    group: _Text = None
    partial: _Partial = None
    fewest_tasks: Annotated[Positive | None, ABSENT_IF_NONE] = None
    """Of an average, where one of its languages has fewer than `tasks`."""
    own_tasks: Annotated[Positive | None, ABSENT_IF_NONE] = None
    """This and `own_value` are what `--own-tasks` gives, where the common tasks are fewer."""
    own_value: Annotated[_Percent | None, ABSENT_IF_NONE] = None
    apart: Annotated[Apart | None, ABSENT_IF_NONE] = None
    """Why the model is not ranked. This and the keys below are only in rows without `by`."""
    dataset: _Text = None
    prompt: _Text = None
    sampling: _Text = None
    limits: _Text = None
    toolchain: _Text = None
    differs: Annotated[tuple[str, ...] | None, ABSENT_IF_NONE] = None
    """The settings in which the report's runs differ."""


@dataclass(frozen=True)
class ScoreRecord(RunFacts, _Figure):
    """A figure. One without `by` also says how its run was made."""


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


@dataclass(frozen=True)
class TokenRecord:
    model: str
    language: str
    by: Literal["tokens"]
    group: str
    """A verdict, or `all`."""
    samples: Positive
    """Those whose tokens were counted."""
    tokens: Count
    """Completion tokens of them all."""
    value: float
    """Their mean."""
    partial: _Partial = None


@dataclass(frozen=True)
class FlipRecord:
    model: str
    language: str
    score: ScoreName
    k: Positive
    by: Literal["flip"]
    group: str
    """The first model."""
    question_id: str
    value: _Percent
    """This model's score on the task, minus the first model's."""
    partial: _Partial = None


Record = ScoreRecord | VerdictRecord | TokenRecord | FlipRecord

REPORT_FORMAT = Format(
    "report-rows",
    list[Record],
    "The output of `multi-lcb report --format json`; CSV has the same columns",
    closed=True,
)


def records(report: Report, by: Sequence[Breakdown] = ()) -> list[Record]:
    """Return the scores, and after them each breakdown that was asked for."""
    found: list[Record] = list(_headlines(report))
    for breakdown in by:
        found += _breakdown(report, breakdown)
    found += map(_of_score, cutoff_rows(report))
    partial = report.partial_models
    return [replace(row, partial=True) if _rests_on(row, partial) else row for row in found]


def _headlines(report: Report) -> Iterator[ScoreRecord]:
    apart, differs = set_apart(report), tuple(differing(report)) or None
    setups = {results.model: results.setups for results in report.models}
    for row in score_rows(report):
        languages = row.languages or (row.language,)
        behind = [setup for setup in setups[row.model] if setup.languages.intersection(languages)]
        yield replace(
            _of_score(row),
            apart=apart.get((row.model, row.score, row.k)),
            dataset=_said(behind, "dataset"),
            prompt=_said(behind, "prompt"),
            sampling=_said(behind, "sampling"),
            limits=_said(behind, "limits"),
            toolchain=behind[0].toolchains.get(row.language),
            differs=differs,
            **vars(common_facts([setup.facts for setup in behind])),
        )


def _said(setups: list[Setup], name: str) -> str | None:
    return "; ".join(dict.fromkeys(filter(None, (getattr(setup, name) for setup in setups)))) or None


def _breakdown(report: Report, by: Breakdown) -> Iterable[Record]:
    match by:
        case Breakdown.VERDICT:
            return map(_of_verdict, diagnosis.verdict_rows(report))
        case Breakdown.TOKENS:
            return map(_of_tokens, diagnosis.token_rows(report))
        case Breakdown.FLIP:
            return (_of_flip(row, report.models[0].model) for row in diagnosis.flip_rows(report))
        case Breakdown.CAUSE:
            return map(_of_score, diagnosis.cause_rows(report))
        case _:
            return map(_of_score, breakdown_rows(report, by))


def _rests_on(row: Record, models: set[str]) -> bool:
    return row.model in models or (row.by in (Breakdown.RUN, Breakdown.FLIP) and row.group in models)


def as_json(found: list[Record]) -> str:
    return json.dumps(REPORT_FORMAT.dump(found), indent=2) + "\n"


def as_csv(found: list[Record]) -> str:
    rows = list(map(dump, found))
    present = dict.fromkeys(name for row in rows for name in row)
    columns = dict.fromkeys([*_ALWAYS, *(name for name in _SOMETIMES if name in present), *present])
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns), lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _cell(name, value) for name, value in row.items()} for row in rows)
    return text.getvalue()


def _cell(name: str, value: object) -> object:
    if isinstance(value, list):
        value = (" " if name == "languages" else ", ").join(value)
    if isinstance(value, dict):
        value = json.dumps(value)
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
        fewest_tasks=min(row.counts) if min(row.counts) < estimate.tasks else None,
        own_tasks=row.own.estimate.tasks if row.own else None,
        own_value=_percent(row.own.estimate.value) if row.own else None,
    )


def _of_verdict(row: diagnosis.VerdictRow) -> VerdictRecord:
    return VerdictRecord(row.model, row.language, "verdict", row.verdict, row.samples, _percent(row.share))


def _of_tokens(row: diagnosis.TokenRow) -> TokenRecord:
    mean = round(row.tokens / row.samples, 10)
    return TokenRecord(row.model, row.language, "tokens", row.verdict, row.samples, row.tokens, mean)


def _of_flip(row: diagnosis.FlipRow, first: str) -> FlipRecord:
    moved = _percent(row.after - row.before)
    return FlipRecord(row.model, row.language, row.score, row.k, "flip", first, row.question_id, moved)
