"""What the page's scripts work from. `data.js` unpacks it."""

from collections.abc import Hashable
from dataclasses import asdict
from typing import Generic, TypeVar

from multi_lcb.evaluate.report import diagnosis
from multi_lcb.evaluate.report.common_tasks import ENOUGH_TASKS
from multi_lcb.evaluate.report.metrics import Z
from multi_lcb.evaluate.report.page.failures import choose_failures
from multi_lcb.evaluate.report.page.outcomes import SampleEnding
from multi_lcb.evaluate.report.results import Results, TaskFacts
from multi_lcb.evaluate.report.rows import GROUP_ORDER
from multi_lcb.evaluate.report.scores import Report
from multi_lcb.evaluate.report.text import split
from multi_lcb.model.verdicts import Verdict
from multi_lcb.support.records import JsonObject

T = TypeVar("T", bound=Hashable)


class _Numbered(dict[T, int], Generic[T]):
    """Gives each new value the next number, so that the file spells it once."""

    def __missing__(self, value: T) -> int:
        self[value] = len(self)
        return self[value]


def page_data(report: Report) -> JsonObject:
    settings, packer = report.settings, _Packer(report)
    models = list(map(packer.model, report.models))
    return {
        "z": Z,
        "flip": diagnosis.FLIP,
        "enoughTasks": ENOUGH_TASKS,
        "causes": diagnosis.CAUSES,
        "verdicts": list(Verdict),
        "groupOrder": list(GROUP_ORDER.items()),
        "k": settings.k,
        "common": not settings.own_tasks,
        "baseline": settings.baseline,
        "cutoff": settings.cutoff.isoformat() if settings.cutoff else "",
        "languages": list(report.titles.items()),
        "tasks": [{"id": task, **asdict(facts)} for task, facts in packer.tasks],
        "outcomes": [outcome._asdict() for outcome in packer.outcomes],
        "texts": list(packer.failures.texts),
        "models": models,
    }


class _Packer:
    def __init__(self, report: Report) -> None:
        self.tasks: _Numbered[tuple[str, TaskFacts]] = _Numbered()
        self.outcomes: _Numbered[SampleEnding] = _Numbered()
        self.failures = choose_failures(report.models)
        self._languages = {language: number for number, language in enumerate(report.titles)}
        self._series = split(report.own, lambda series: series.model)

    def model(self, results: Results) -> JsonObject:
        tasks = {task: self.tasks[task, facts] for task, facts in results.tasks.items()}
        alike = split(results.samples, lambda one: (one.question_id, one.language, SampleEnding.of(one)))
        tallies = []
        for (task, language, outcome), samples in alike.items():
            tokens = [sample.tokens for sample in samples if sample.tokens is not None]
            where = tasks[task], self._languages[language], self.outcomes[outcome]
            tallies.append([*where, len(samples), len(tokens), sum(tokens)])
        failures = sorted(
            self.failures.by_model.get(results.model, []),
            key=lambda pair: (pair[0].question_id, self._languages[pair[0].language], pair[0].number),
        )
        return {
            "name": results.model,
            "unfinished": results.unfinished,
            "partial": results.partial,
            "reasoning": results.setups[0].reasoning,
            "tasks": list(tasks.values()),
            "series": [
                {
                    "language": series.language,
                    "score": series.score,
                    "k": series.k,
                    "values": [series.values.get(task) for task in tasks],
                    "tooFew": [tasks[task] for task in series.too_few],
                }
                for series in self._series.get(results.model, [])
            ],
            "tallies": tallies,
            "failures": [
                [
                    tasks[one.question_id],
                    self._languages[one.language],
                    self.outcomes[SampleEnding.of(one)],
                    one.number,
                    shown,
                ]
                for one, shown in failures
            ],
        }
