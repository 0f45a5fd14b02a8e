"""The report as one HTML file that needs no network. Its scripts work out the figures for any window."""

import base64
import hashlib
import json
from dataclasses import asdict
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from multi_lcb import resources
from multi_lcb.evaluate.report.metrics import Z
from multi_lcb.evaluate.report.notes import input_notes
from multi_lcb.evaluate.report.results import Results, Sample
from multi_lcb.evaluate.report.rows import GROUP_ORDER
from multi_lcb.evaluate.report.scores import Report
from multi_lcb.evaluate.report.terminal import as_text
from multi_lcb.model.verdicts import Verdict
from multi_lcb.records import JsonObject

_FOLDER = Path(__file__).parent
_SCRIPTS = ("stats.js", "dom.js", "tables.js", "charts.js", "failures.js", "main.js")


def as_html(report: Report) -> str:
    script = '"use strict";\n' + "\n".join(map(_asset, _SCRIPTS))
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(_asset("page.html"))
    page = template.render(
        models=[results.model for results in report.models],
        notes=input_notes(report),
        plain=as_text(report),
        version=resources.version(),
        window=report.settings.window,
        style=_asset("page.css"),
        script=script,
        script_sha256=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # Without "<", nothing that a model wrote can end the element that holds it.
        data=json.dumps(_data(report), separators=(",", ":")).replace("<", "\\u003c"),
    )
    return page.encode(errors="replace").decode()  # JSON can spell half a surrogate pair; UTF-8 cannot


def _asset(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _data(report: Report) -> JsonObject:
    settings = report.settings
    texts: dict[str, int] = {}  # the same test fails in many languages and samples; it is stored once
    models = [_model(report, results, texts) for results in report.models]
    return {
        "z": Z,
        "k": settings.k,
        "groupOrder": list(GROUP_ORDER.items()),
        "languages": list(report.titles.items()),
        "verdicts": [{"name": verdict.value, "scored": verdict.scored} for verdict in Verdict],
        "baseline": settings.baseline,
        "cutoff": settings.cutoff.isoformat() if settings.cutoff else None,
        "ownTasks": settings.own_tasks,
        "models": models,
        "texts": list(texts),
    }


def _model(report: Report, results: Results, texts: dict[str, int]) -> JsonObject:
    index = {task: position for position, task in enumerate(results.tasks)}
    languages, verdicts = list(report.titles), list(Verdict)
    return {
        "name": results.model,
        "unfinished": results.unfinished,
        "partial": results.partial,
        "tasks": [{"id": task, **asdict(facts)} for task, facts in results.tasks.items()],
        "scored": [
            [language, sorted(index[task] for task in tasks)]
            for language, tasks in results.scored_tasks().items()
        ],
        "series": [
            {
                "language": series.language,
                "score": series.score,
                "k": series.k,
                "values": [series.values.get(task) for task in results.tasks],
                "tooFew": [index[task] for task in series.too_few],
            }
            for series in report.own
            if series.model == results.model
        ],
        "samples": [
            [
                index[s.question_id],
                languages.index(s.language),
                s.number,
                verdicts.index(s.verdict),
                _shortfall(s, texts),
            ]
            for s in sorted(
                results.samples, key=lambda s: (s.question_id, languages.index(s.language), s.number)
            )
        ],
    }


def _shortfall(sample: Sample, texts: dict[str, int]) -> JsonObject | None:
    if sample.shortfall is None:
        return None
    shown = {"code": sample.shortfall.code, "detail": sample.shortfall.detail}
    facts: JsonObject = {
        "passed": sample.passed,
        "passedPaper": sample.passed_paper,
        "passedStrict": sample.passed_strict,
        "gradable": sample.gradable,
    }
    if failure := sample.shortfall.failure:
        shown |= {"input": failure.input, "expected": failure.expected, "actual": failure.actual}
        facts |= {"test": failure.test, "public": failure.public}
    return facts | {name: texts.setdefault(text, len(texts)) for name, text in shown.items()}
