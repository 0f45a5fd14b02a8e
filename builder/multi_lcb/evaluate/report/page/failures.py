"""Chooses the failures that the page shows. All of a large run's would be hundreds of megabytes."""

import json
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from multi_lcb.evaluate.report.page.outcomes import SampleEnding
from multi_lcb.evaluate.report.results import Results, Sample, Shortfall
from multi_lcb.support.files import sha256_text
from multi_lcb.support.records import JsonObject

MOST_BYTES = 10_000_000
_LONGEST_TEXT = 20_000
_BYTES_BESIDES_TEXTS = 200  # of one failure, at most


@dataclass
class Failures:
    by_model: dict[str, list[tuple[Sample, JsonObject]]] = field(default_factory=dict)
    """Each sample with what shows why it failed. A text is its place in `texts`."""
    texts: dict[str, int] = field(default_factory=dict)
    """The same test fails in many languages and samples, and is stored once."""


def choose_failures(models: Sequence[Results]) -> Failures:
    chosen, room = Failures(), MOST_BYTES
    for model, sample, shortfall in _in_turn(models):
        texts = _texts(shortfall)
        new = [text for text in texts.values() if text not in chosen.texts]
        room -= _BYTES_BESIDES_TEXTS + len(as_script_text(new))
        if room < 0:
            break
        shown: JsonObject = {
            name: chosen.texts.setdefault(text, len(chosen.texts)) for name, text in texts.items()
        }
        if failure := shortfall.failure:
            shown |= {"test": failure.test, "public": failure.public}
            if failure.interaction:
                shown["interaction"] = True
        chosen.by_model.setdefault(model, []).append((sample, shown))
    return chosen


def as_script_text(value: object) -> str:
    """Write JSON in ASCII and without "<", so that nothing a model wrote can end the element around it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _in_turn(models: Sequence[Results]) -> Iterator[tuple[str, Sample, Shortfall]]:
    """Yield the failures in the order in which the page takes them.

    Each model, language and kind of failure takes its turn, and no task comes twice before all came once.

    The tasks are shuffled by their digests, so that those which fit are of all dates and platforms.
    """
    seen: Counter[Hashable] = Counter()
    places = []
    for results in models:
        lots = {task: sha256_text(task) for task in results.tasks}
        for sample in sorted(results.samples, key=lambda sample: (lots[sample.question_id], sample.number)):
            if sample.shortfall and (failure := SampleEnding.of(sample).failure):
                kind = results.model, sample.language, failure
                seen[kind, sample.question_id] += 1
                repeat = seen[kind, sample.question_id]
                seen[kind, repeat] += 1
                places.append(((repeat, seen[kind, repeat]), (results.model, sample, sample.shortfall)))
    return (failure for _, failure in sorted(places, key=lambda place: place[0]))


def _texts(shortfall: Shortfall) -> dict[str, str]:
    written = {"code": shortfall.code, "detail": shortfall.detail, "replyEnd": shortfall.reply_end}
    texts = {name: text for name, text in written.items() if text}
    if failure := shortfall.failure:
        texts |= {"input": failure.input, "expected": failure.expected, "actual": failure.actual}
    return {name: _cut(text) for name, text in texts.items()}


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]} [...]"
