"""Chooses the tasks that count, and gives each its pass@k."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Self

from multi_lcb.evaluate.report.common_tasks import compared_models
from multi_lcb.evaluate.report.filters import Filters
from multi_lcb.evaluate.report.inputs.reading import read_results
from multi_lcb.evaluate.report.metrics import TaskScores, pass_at_k
from multi_lcb.evaluate.report.results import Results, Sample
from multi_lcb.evaluate.report.text import split
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model.scores import PAPER, ScoreName, counts_task
from multi_lcb.support.errors import InputError


@dataclass(frozen=True)
class ReportSettings:
    filters: Filters = field(default_factory=Filters)
    k: tuple[int, ...] = (1,)
    cutoff: date | None = None
    """The last day that the models may have seen in training."""
    own_tasks: bool = False
    """Score each model on all of its tasks, though the others lack some."""
    baseline: str = "python"
    """The language that gaps are measured from."""
    public: bool = False
    """Of a request's fields, show only those that steer sampling."""
    hidden_tests: bool = False
    """Show hidden tests in failures, even if the benchmark does not publish them."""


@dataclass(frozen=True)
class Series:
    """One model's pass@k on each task, in one language and by one score."""

    model: str
    language: str
    score: ScoreName
    k: int
    values: TaskScores
    too_few: tuple[str, ...] = ()
    """Tasks that were given fewer than k samples. While there is one, pass@k is not computed."""
    lost: tuple[str, ...] = ()
    """Tasks that errors of the endpoint or the harness left with fewer than k samples."""

    @property
    def computed(self) -> bool:
        return bool(self.values) and not self.too_few


@dataclass(frozen=True)
class Report:
    settings: ReportSettings
    titles: dict[str, str]
    """The title of each language that has results, in the order to show them."""
    everyone: list[Results]
    """As read, before the filters."""
    models: list[Results]
    """Those with a result that the filters keep, and only those results."""
    own: list[Series]
    """On each model's own tasks, computed or not."""
    series: list[Series]
    """What the figures come from: computed, and on the common tasks unless `own_tasks` is set."""

    @property
    def incomplete(self) -> bool:
        return any(
            results.unfinished or not all(sample.verdict.scored for sample in results.samples)
            for results in self.models
        )

    @property
    def partial_models(self) -> set[str]:
        return {results.model for results in self.models if results.partial}

    @property
    def cut_models(self) -> set[str]:
        """Return the models that have more tasks than the common ones."""
        pairs = zip(self.series, self.on_own_tasks().series, strict=True)
        return {series.model for series, own in pairs if len(series.values) < len(own.values)}

    @property
    def baseline_title(self) -> str:
        return self.titles.get(self.settings.baseline, self.settings.baseline.title())

    def on_own_tasks(self) -> Self:
        series = [series for series in self.own if series.computed]
        return replace(self, settings=replace(self.settings, own_tasks=True), series=series)

    def display_name(self, model: str) -> str:
        return f"{model} (partial)" if model in self.partial_models else model

    def language_list(self, languages: Iterable[str]) -> str:
        return ", ".join(self.titles[language] for language in languages)

    def scored_days(self, model: str) -> list[str]:
        facts = next(results.tasks for results in self.models if results.model == model)
        tasks = {task for series in self.series if series.model == model for task in series.values}
        return sorted({day for task in tasks if (day := facts[task].day)})


def make_report(
    paths: Sequence[Path], settings: ReportSettings, shortfalls: bool = False, tokens: bool = False
) -> Report:
    runtimes = load_runtimes()
    everyone = read_results(paths, runtimes, shortfalls, tokens, settings.hidden_tests)
    if settings.public:
        everyone = [results.for_the_public() for results in everyone]
    filters = settings.filters.checked(everyone, runtimes)
    settings = replace(settings, filters=filters)
    models = [results for results in map(filters.apply, everyone) if results.tasks]
    if not models:
        days = sorted(day for results in everyone for day in results.days)
        span = f"run from {days[0]} to {days[-1]}" if days else "have no dates"
        raise InputError(f"no task is chosen ({filters}): the tasks {span}")
    present = {language for results in models for language in results.languages}
    titles = {runtime.name: runtime.title for runtime in runtimes if runtime.name in present}
    titles |= {language: language for language in sorted(present - set(titles))}
    own = [series for results in models for series in _series(results, list(titles), settings.k)]
    computed = [series for series in own if series.computed]
    compared = computed if settings.own_tasks else _on_common_tasks(models, computed)
    return Report(settings, titles, everyone, models, own, compared)


def _series(results: Results, languages: list[str], ks: Sequence[int]) -> Iterator[Series]:
    by_language, scores = results.samples_by_task(), results.scores
    for language in languages:
        if language in results.recorded and 1 in ks:
            yield Series(results.model, language, PAPER, 1, results.recorded[language])
        if language in by_language:
            for k in ks:
                for score in scores:
                    yield _of_samples(Series(results.model, language, score, k, {}), by_language[language])


def _of_samples(empty: Series, tasks: dict[str, list[Sample]]) -> Series:
    values, too_few, lost = {}, [], []
    for task, samples in tasks.items():
        scored = [passed for sample in samples if (passed := sample.passes(empty.score)) is not None]
        if not counts_task(empty.score, gradable=all(sample.gradable for sample in samples)):
            continue
        if len(samples) < empty.k:
            too_few.append(task)
        elif len(scored) < empty.k:
            lost.append(task)
        else:
            values[task] = pass_at_k(len(scored), sum(scored), empty.k)
    return replace(empty, values=values, too_few=tuple(too_few), lost=tuple(lost))


def shared_tasks(models: list[Results], computed: list[Series]) -> dict[tuple[str, ScoreName, int], set[str]]:
    """Find the tasks that all compared models have, by language, score and k.

    A model without that score or k still narrows them, so that a run's `corrected` and `paper` columns
    stay on the same tasks beside a leaderboard folder.
    """
    scored = {results.model: results.scored_tasks() for results in models}
    not_whole = {results.model for results in models if results.partial or results.unfinished}
    shared = {}
    for language, in_language in split(computed, lambda one: one.language).items():
        own = {model: tasks[language] for model, tasks in scored.items() if language in tasks}
        compared = compared_models(own, not_whole)
        common = set.intersection(*(own[model] for model in compared))
        for (score, k), rivals in split(in_language, lambda one: (one.score, one.k)).items():
            counted = (one.values for one in rivals if one.model in compared)
            shared[language, score, k] = common.intersection(*counted)
    return shared


def _on_common_tasks(models: list[Results], computed: list[Series]) -> list[Series]:
    """Narrow each series to the common tasks. One that lacks some of them keeps its own."""
    shared = shared_tasks(models, computed)
    narrowed = []
    for series in computed:
        tasks = shared[series.language, series.score, series.k]
        if tasks and tasks <= series.values.keys():
            values = {task: value for task, value in series.values.items() if task in tasks}
            narrowed.append(replace(series, values=values))
        else:
            narrowed.append(series)
    return narrowed
