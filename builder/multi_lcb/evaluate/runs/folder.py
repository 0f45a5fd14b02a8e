"""A run's folder: the settings that it was started with, its replies and its results."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from multi_lcb import records, resources
from multi_lcb.errors import InputError
from multi_lcb.model.runs import CompletionLine, DatasetUsed, Result, RunRecord
from multi_lcb.store import runs
from multi_lcb.store.journal import Journal

# These decide the replies. The limits decide only the verdicts.
_ASKING_SETTINGS = ("model", "dataset", "sampling", "samples", "selection", "prompt")
_SECRET = re.compile(
    r"(api|access|auth|secret).?(key|token)|^(key|token)$|secret|password|authorization", re.I
)


class Change(NamedTuple):
    setting: str
    old: object
    new: object


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.saved = runs.read_record(folder) if runs.is_run(folder) else None
        """None until the run is begun."""

    @property
    def record(self) -> RunRecord:
        assert self.saved is not None
        return self.saved

    @property
    def generated(self) -> bool:
        """The folder's completions are this runner's, and not a user's file of the same name."""
        return self.saved is not None and self.saved.generated

    @cached_property
    def completions(self) -> Journal[CompletionLine]:
        return Journal(self.folder / runs.COMPLETIONS, runs.COMPLETION_FORMAT)

    @cached_property
    def results(self) -> Journal[Result]:
        return Journal(self.folder / runs.RESULTS, runs.RESULT_FORMAT)

    def begin(self, wanted: RunRecord) -> None:
        """Record settings, or refuse those that differ from what the saved work was done with.

        A run that saved nothing yet, as after a mistyped model name, takes any.
        """
        if wanted.sampling:
            extra_body = _without_secrets(wanted.sampling.extra_body)
            wanted = replace(wanted, sampling=replace(wanted.sampling, extra_body=extra_body))
        if self.saved and (change := next(_changed_asking(self.saved, wanted), None)):
            self.refuse_if_judged(change)
            if self.generated and any(not line.error for line in self.completions.rows()):
                raise self._refusal(change)
            self._start_afresh()
        if self.saved is None:
            self.saved = wanted
        if wanted.limits:
            limits = [records.dump(each) if each else None for each in (self.record.limits, wanted.limits)]
            if change := next(_changes("limits", *limits), None):
                self.refuse_if_judged(change)
        self.note(dataset=wanted.dataset, prompt=wanted.prompt, limits=wanted.limits or self.record.limits)

    def refuse_if_judged(self, change: Change) -> None:
        if any(result.verdict.scored for result in self.results.rows()):
            raise self._refusal(change)

    def note(self, **facts: Any) -> None:
        """Save these fields of the record."""
        self.saved = replace(self.record, runner_version=resources.version(), **facts)
        runs.RUN_FORMAT.write(self.folder / runs.RECORD, self.saved)

    def _refusal(self, change: Change) -> InputError:
        return InputError(
            f"{self.folder} was started with {change.setting} = {json.dumps(change.old)}, and this command "
            f"has {json.dumps(change.new)}. Keep the setting to go on, or give another --out."
        )

    def _start_afresh(self) -> None:
        """Only errors are saved, and they may be of tasks that are no longer chosen."""
        self.results.clear()
        if self.generated:
            self.completions.clear()
        self.saved = None


def asks_the_same(old: DatasetUsed, new: DatasetUsed) -> bool:
    """Tests, checkers and scripts may differ: each result says which it was judged by."""
    # A file of scripts has no such digest, and format 1 recorded none.
    return old.scripted == new.scripted and old.questions_sha256 in (None, new.questions_sha256)


def folder_name(model: str) -> str:
    return re.sub(r"[^\w.+-]+", "_", model).strip("._") or "model"


@contextmanager
def writing(folder: Path) -> Iterator[Run]:
    """Open or start a run, which no other command can write to meanwhile."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file: --out names the run's folder")
    if (folder / runs.RESULTS).exists() and not runs.is_run(folder):
        raise InputError(f"{folder} has a {runs.RESULTS} but no {runs.RECORD}: give another --out")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"another command is writing to {folder}") from None
    with held:
        yield Run(folder)


def _changed_asking(old: RunRecord, new: RunRecord) -> Iterator[Change]:
    before, after = records.dump(old), records.dump(new)
    for name in _ASKING_SETTINGS:
        if name != "dataset":
            yield from _changes(name, before[name], after[name])
        elif not asks_the_same(old.dataset, new.dataset):
            yield Change("dataset.content_sha256", old.dataset.content_sha256, new.dataset.content_sha256)


def _changes(name: str, old: object, new: object) -> Iterator[Change]:
    # A template's name does not matter, as long as the messages are the same.
    if old == new or name == "prompt.template":
        return
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield Change(name, old, new)
        return
    for key in new | old:
        yield from _changes(f"{name}.{key}", old.get(key), new.get(key))


def _without_secrets(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: "[hidden]" if _SECRET.search(key) else _without_secrets(item) for key, item in value.items()
        }
    return [_without_secrets(item) for item in value] if isinstance(value, list) else value
