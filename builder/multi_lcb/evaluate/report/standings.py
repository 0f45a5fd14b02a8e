"""Ranks the models that can be compared, and sets the others apart."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from multi_lcb.evaluate.report.rows import AVERAGE, Breakdown, ScoreRow, breakdown_rows, score_rows
from multi_lcb.evaluate.report.scores import Report, Series
from multi_lcb.evaluate.report.text import split
from multi_lcb.model.scores import ScoreName

_Coverage = frozenset[tuple[str, frozenset[str]]]
"""Each language with its tasks."""


class Apart(StrEnum):
    TASKS = "other tasks"
    LANGUAGES = "other languages"
    PARTIAL = "partial or unfinished"


@dataclass(frozen=True)
class Standing:
    model: str
    scores: dict[str, ScoreRow]
    """By language, with their average if there are several."""
    gap: ScoreRow | None
    apart: Apart | None
    """Why it is not ranked."""
    comparable: frozenset[str]
    """The keys of `scores` that rest on the other models' tasks. An unranked model may have some."""

    @property
    def overall(self) -> ScoreRow:
        return _overall(self.scores)


def standings(report: Report) -> dict[tuple[ScoreName, int], list[Standing]]:
    """Return the ranked models from the best down, then the others by their reason."""
    gaps = split(breakdown_rows(report, Breakdown.GAP), lambda row: (row.model, row.score, row.k))
    apart, ranked = set_apart(report), _ranked_by_language(report)
    found: dict[tuple[ScoreName, int], list[Standing]] = {}
    for key, rows in split(score_rows(report), lambda row: (row.model, row.score, row.k)).items():
        gap = _overall({row.language: row for row in gaps[key]}) if key in gaps else None
        scores = {row.language: row for row in rows}
        comparable = {language for language in scores if (*key, language) in ranked}
        if key not in apart:
            comparable |= scores.keys() & {AVERAGE}
        standing = Standing(key[0], scores, gap, apart.get(key), frozenset(comparable))
        found.setdefault(key[1:], []).append(standing)
    order = sorted(found, key=lambda key: (key[1], key[0]))
    return {key: sorted(found[key], key=_place) for key in order}


def set_apart(report: Report) -> dict[tuple[str, ScoreName, int], Apart]:
    """Find the models that cannot be ranked, as their tasks or languages are not the others'."""
    apart: dict[tuple[str, ScoreName, int], Apart] = {}
    for (score, k), series in split(report.series, lambda one: (one.score, one.k)).items():
        apart |= {(model, score, k): why for model, why in _reasons(report, series).items() if why}
    return apart


def _ranked_by_language(report: Report) -> set[tuple[str, ScoreName, int, str]]:
    ranked = set()
    for key, series in split(report.series, lambda one: (one.score, one.k, one.language)).items():
        ranked |= {(model, *key) for model, why in _reasons(report, series).items() if not why}
    return ranked


def _reasons(report: Report, series: list[Series]) -> dict[str, Apart | None]:
    """Say of each model why it is not ranked on these series, if it is not."""
    not_whole = {results.model for results in report.models if results.partial or results.unfinished}
    covered: dict[str, _Coverage] = {
        model: frozenset((one.language, frozenset(one.values)) for one in own)
        for model, own in split(series, lambda one: one.model).items()
    }
    ranked = _ranked_coverage([coverage for model, coverage in covered.items() if model not in not_whole])

    def reason(model: str, coverage: _Coverage) -> Apart | None:
        if model in not_whole:
            return Apart.PARTIAL
        if dict(coverage).keys() != dict(ranked).keys():
            return Apart.LANGUAGES
        return Apart.TASKS if coverage != ranked else None

    return {model: reason(model, coverage) for model, coverage in covered.items()}


def _ranked_coverage(coverages: list[_Coverage]) -> _Coverage:
    """Choose the coverage that fills the most cells of the table, and of those the one with the most tasks.

    One that only a single model has comes last, as it compares nothing.
    """
    models = Counter(coverages)

    def size(coverage: _Coverage) -> tuple[bool, int, int]:
        tasks = sum(len(tasks) for _, tasks in coverage)
        return models[coverage] > 1, models[coverage] * len(coverage), tasks

    return max(models, key=size, default=frozenset())


def _overall(rows: dict[str, ScoreRow]) -> ScoreRow:
    """Return the average, or the only language."""
    return rows.get(AVERAGE) or next(iter(rows.values()))


def _place(standing: Standing) -> tuple[int, int, float]:
    return [None, *Apart].index(standing.apart), -len(standing.scores), -standing.overall.estimate.value
