"""What lies behind the scores: verdicts, tokens, the causes of each gap, and the tasks that flipped."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from multi_lcb.evaluate.report.metrics import TaskScores, mean_difference, paired
from multi_lcb.evaluate.report.results import Sample
from multi_lcb.evaluate.report.rows import Breakdown, ScoreRow, columns_of, with_own
from multi_lcb.evaluate.report.scores import Report
from multi_lcb.evaluate.report.text import split
from multi_lcb.model.scores import ScoreName
from multi_lcb.model.verdicts import Verdict

ALL_VERDICTS = "all"
OTHER = "other"
CAUSE_OF = {
    Verdict.COMPILE_ERROR: "compile_error",
    Verdict.RUNTIME_ERROR: "runtime_error",
    Verdict.TIME_LIMIT: "time_limit",
    Verdict.WRONG_ANSWER: "wrong_answer",
    Verdict.NO_CODE: "no_program",
    Verdict.TRUNCATED: "no_program",
}
CAUSES = [*dict.fromkeys(CAUSE_OF.values()), OTHER]
FLIP = 0.5
"""A task has flipped when its score moves by more than this."""


@dataclass(frozen=True)
class VerdictRow:
    model: str
    language: str
    verdict: Verdict
    samples: int
    share: float


@dataclass(frozen=True)
class TokenRow:
    model: str
    language: str
    verdict: str
    samples: int
    """Those whose tokens were counted."""
    tokens: int


@dataclass(frozen=True)
class FlipRow:
    model: str
    language: str
    score: ScoreName
    k: int
    question_id: str
    before: float
    """The first model's score."""
    after: float


def verdict_rows(report: Report) -> list[VerdictRow]:
    """Count the verdicts of every chosen sample, whether or not it counts for a score."""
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


def token_rows(report: Report) -> Iterator[TokenRow]:
    for results in report.models:
        counted = [sample for sample in results.samples if sample.tokens is not None]
        by_language = split(counted, lambda sample: sample.language)
        for language in filter(by_language.__contains__, report.titles):
            found = split(by_language[language], lambda sample: sample.verdict.value)
            found[ALL_VERDICTS] = by_language[language]
            for verdict in filter(found.__contains__, [ALL_VERDICTS, *map(str, Verdict)]):
                tokens = sum(sample.tokens or 0 for sample in found[verdict])
                yield TokenRow(results.model, language, verdict, len(found[verdict]), tokens)


def cause_rows(report: Report) -> list[ScoreRow]:
    """Return the points of pass@1 that each cause adds to a language's gap. Together they are the gap."""
    return with_own(report, _causes)


def _causes(report: Report) -> Iterator[ScoreRow]:
    baseline = report.settings.baseline
    runs = {results.model: results.samples_by_task() for results in report.models if results.samples}
    for column, languages in columns_of(report).items():
        if column.k != 1 or column.model not in runs or baseline not in languages:
            continue
        for cause in CAUSES:
            losses: dict[str, TaskScores] = {}
            for language, tasks in languages.items():
                samples = runs[column.model][language]
                losses[language] = {task: -_lost(samples[task], column.score, cause) for task in tasks}
            of_baseline = losses.pop(baseline)
            gaps = {language: paired(lost, of_baseline) for language, lost in losses.items()}
            yield from column.rows(gaps, mean_difference, Breakdown.CAUSE.value, cause)


def _lost(samples: list[Sample], score: ScoreName, cause: str) -> float:
    scored = [sample for sample in samples if sample.passes(score) is not None]
    causes = [CAUSE_OF.get(sample.verdict, OTHER) for sample in scored if not sample.passes(score)]
    return causes.count(cause) / len(scored)


def flip_rows(report: Report) -> Iterator[FlipRow]:
    """Compare each model against the first, on the tasks of their paired difference."""
    first, series = report.models[0].model, report.series
    theirs = {(one.language, one.score, one.k): one.values for one in series if one.model == first}
    for one in series:
        before = theirs.get((one.language, one.score, one.k), {})
        for task, moved in paired(one.values, before).items():
            if round(abs(moved), 9) > FLIP:
                yield FlipRow(one.model, one.language, one.score, one.k, task, before[task], one.values[task])
