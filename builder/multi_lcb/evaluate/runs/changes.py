"""Finds the settings in which a command differs from the run that it continues."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from multi_lcb.model.runs import DatasetUsed, RunRecord, Sampling
from multi_lcb.support import records

_SECRET = re.compile(
    r"(api|access|auth|secret).?(key|token)|^(key|token)$|secret|password|authorization", re.I
)


class SettingChange(NamedTuple):
    setting: str
    old: object
    new: object


def asks_the_same(old: DatasetUsed, new: DatasetUsed) -> bool:
    """Whether two datasets ask the same questions. Their tests may differ: each result names its own."""
    # A file of scripts has no such digest, and format 1 recorded none.
    return old.scripted == new.scripted and old.questions_sha256 in (None, new.questions_sha256)


def changed_asking(old: RunRecord, new: RunRecord, *, moving: bool) -> Iterator[SettingChange]:
    """Yield the changes in the settings that decide the replies. An added step is no change."""
    yield from _changes("model", old.model, new.model)
    if not (moving or asks_the_same(old.dataset, new.dataset)):
        yield SettingChange("dataset", old.dataset.content_sha256, new.dataset.content_sha256)
    yield from _changes("sampling", records.dump(old)["sampling"], records.dump(new)["sampling"])
    for before, after in zip(old.history, new.history, strict=False):
        yield from _changes("samples", before.samples, after.samples)
        yield from _changes("selection", records.dump(before.selection), records.dump(after.selection))
        if before.prompt_sha256 != after.prompt_sha256:
            languages = before.selection.languages
            yield from _changes("prompt.libraries", _libraries(old, languages), _libraries(new, languages))
            if moving:
                yield from _changed_template(old, new)
            else:
                yield SettingChange("prompt.sha256", before.prompt_sha256, after.prompt_sha256)


def changed_judging(old: RunRecord, new: RunRecord) -> Iterator[SettingChange]:
    """Yield the changes in the settings that decide the verdicts. More tests are no change."""
    if new.limits:
        yield from _changes("limits", old.limits and records.dump(old.limits), records.dump(new.limits))
        if new.max_tests is not None and (old.max_tests is None or new.max_tests < old.max_tests):
            yield SettingChange("max_tests", old.max_tests, new.max_tests)


def as_recorded(sampling: Sampling) -> Sampling:
    """Hide the values of the extra body that may be secrets."""
    return replace(sampling, extra_body=_without_secrets(sampling.extra_body))


def _libraries(record: RunRecord, languages: list[str]) -> list[str]:
    named = (record.prompt.libraries if record.prompt else None) or []
    return [library for library in named if library.partition(":")[0] in languages]


def _changed_template(old: RunRecord, new: RunRecord) -> Iterator[SettingChange]:
    if old.prompt and new.prompt:
        if old.prompt.template_sha256 and new.prompt.template_sha256:
            yield from _changes(
                "prompt.template_sha256", old.prompt.template_sha256, new.prompt.template_sha256
            )
        else:
            yield from _changes("prompt.template", old.prompt.template, new.prompt.template)


def _changes(name: str, old: object, new: object) -> Iterator[SettingChange]:
    if old == new:
        return
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield SettingChange(name, old, new)
        return
    for key in new | old:
        yield from _changes(f"{name}.{key}", old.get(key), new.get(key))


def _without_secrets(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: "[hidden]" if _SECRET.search(key) else _without_secrets(item) for key, item in value.items()
        }
    return [_without_secrets(item) for item in value] if isinstance(value, list) else value
