"""The report's figures, as rows: the scores themselves, and each breakdown of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from multi_lcb.evaluate.report.metrics import (
    Estimate,
    TaskScores,
    change,
    mean_difference,
    mean_score,
    paired,
)
from multi_lcb.evaluate.report.results import ScoreName, TaskFacts
from multi_lcb.evaluate.report.scores import Report
from multi_lcb.model.verdicts import Verdict

AVERAGE = "average"
UNKNOWN = "unknown"
GROUP_ORDER = {"easy": -3, "medium": -2, "hard": -1, "before": -1, UNKNOWN: 1}


class Breakdown(StrEnum):
    DIFFICULTY = "difficulty"
    PLATFORM = "platform"
    MONTH = "month"
    RELEASE = "release"
    VERDICT = "verdict"
    GAP = "gap"
    RUN = "run"


@dataclass(frozen=True)
class ScoreRow:
    model: str
    language: str
    score: ScoreName
    k: int
    estimate: Estimate
    languages: tuple[str, ...] = ()
    """Those that an average covers."""
    by: str | None = None
    group: str | None = None


@dataclass(frozen=True)
class VerdictRow:
    model: str
    language: str
    verdict: Verdict
    samples: int
    share: float


@dataclass(frozen=True)
class _Column:
    """One model's scores of one kind, in all of its languages."""

    model: str
    score: ScoreName
    k: int

    def rows(
        self,
        languages: Mapping[str, TaskScores],
        estimate: Callable[[Collection[TaskScores]], Estimate] = mean_score,
        by: str | None = None,
        group: str | None = None,
    ) -> Iterator[ScoreRow]:
        present = {language: scores for language, scores in languages.items() if scores}
        for language, scores in present.items():
            yield ScoreRow(self.model, language, self.score, self.k, estimate([scores]), (), by, group)
        if len(present) > 1:
            average = estimate(present.values())
            yield ScoreRow(self.model, AVERAGE, self.score, self.k, average, tuple(present), by, group)


def score_rows(report: Report) -> list[ScoreRow]:
    return [row for column, languages in _columns(report).items() for row in column.rows(languages)]


def breakdown_rows(report: Report, by: Breakdown) -> list[ScoreRow]:
    """Any breakdown but the one by verdict, which counts samples and has rows of its own."""
    if by is Breakdown.GAP:
        return list(_gaps(report))
    if by is Breakdown.RUN:
        return list(_against_first(report))
    if by is Breakdown.MONTH:
        return list(_grouped(report, by.value, _month))
    return list(_grouped(report, by.value, lambda facts: getattr(facts, by.value)))


def cutoff_rows(report: Report) -> list[ScoreRow]:
    """Scores up to and including the cutoff day, scores after it, and the change between them."""
    if report.settings.cutoff is None:
        return []
    cutoff = report.settings.cutoff.isoformat()

    def side(facts: TaskFacts) -> str | None:
        if not facts.day:
            return None
        return "before" if facts.day <= cutoff else "after"

    def key(row: ScoreRow) -> tuple[object, ...]:
        return row.model, row.language, row.score, row.k, row.languages

    rows = list(_grouped(report, "cutoff", side))
    before = {key(row): row.estimate for row in rows if row.group == "before"}
    changes = [
        replace(row, estimate=change(before[key(row)], row.estimate), group="change")
        for row in rows
        if row.group == "after" and key(row) in before
    ]
    return rows + changes


def verdict_rows(report: Report) -> list[VerdictRow]:
    """Every sample in the window, whether or not it counts for a score."""
    rows = []
    for results in report.models:
        counts = Counter((sample.language, sample.verdict) for sample in results.samples)
        totals = Counter(sample.language for sample in results.samples)
        rows += [
            VerdictRow(results.model, language, verdict, count, count / totals[language])
            for language in report.titles
            for verdict in Verdict
            if (count := counts[language, verdict])
        ]
    return rows


def _columns(report: Report) -> dict[_Column, dict[str, TaskScores]]:
    columns: dict[_Column, dict[str, TaskScores]] = defaultdict(dict)
    for series in report.series:
        columns[_Column(series.model, series.score, series.k)][series.language] = series.values
    return dict(columns)


def _month(facts: TaskFacts) -> str | None:
    return facts.day[:7] if facts.day else None


def _grouped(report: Report, by: str, group_of: Callable[[TaskFacts], str | None]) -> Iterator[ScoreRow]:
    tasks = {results.model: results.tasks for results in report.models}
    for column, languages in _columns(report).items():
        groups: dict[str, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
        for language, scores in languages.items():
            for task, value in scores.items():
                group = group_of(tasks[column.model][task]) or UNKNOWN
                groups[group][language][task] = value
        for group in sorted(groups, key=lambda name: (GROUP_ORDER.get(name, 0), name)):
            yield from column.rows(groups[group], mean_score, by, group)


def _gaps(report: Report) -> Iterator[ScoreRow]:
    baseline = report.settings.baseline
    for column, languages in _columns(report).items():
        gaps = {
            language: paired(scores, languages.get(baseline, {}))
            for language, scores in languages.items()
            if language != baseline
        }
        yield from column.rows(gaps, mean_difference, Breakdown.GAP.value, baseline)


def _against_first(report: Report) -> Iterator[ScoreRow]:
    first, columns = report.models[0].model, _columns(report)
    for column, languages in columns.items():
        if column.model != first:
            theirs = columns.get(_Column(first, column.score, column.k), {})
            gaps = {
                language: paired(scores, theirs.get(language, {})) for language, scores in languages.items()
            }
            yield from column.rows(gaps, mean_difference, Breakdown.RUN.value, first)
