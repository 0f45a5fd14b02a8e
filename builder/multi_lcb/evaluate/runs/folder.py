"""A run's folder: the settings that it was started with, its replies and its results."""

import json
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from multi_lcb.evaluate.runs.replies import Replies
from multi_lcb.judge.settings import Host
from multi_lcb.model.fingerprint import Fingerprint, ToolchainFacts
from multi_lcb.model.limits import Limits
from multi_lcb.model.runs import CompletionLine, DatasetUsed, RunRecord, ServedReplies
from multi_lcb.model.task import Task
from multi_lcb.store import runs
from multi_lcb.store.journal import Journal
from multi_lcb.store.results import RunResults
from multi_lcb.support import records, resources
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import remove_leftovers

_SECRET = re.compile(
    r"(api|access|auth|secret).?(key|token)|^(key|token)$|secret|password|authorization", re.I
)

_DATASET = "dataset.content_sha256"


class SettingChange(NamedTuple):
    setting: str
    old: object
    new: object


class Run:
    """A run's folder. Each `record_` method changes some facts of run.json, and saves it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.saved = runs.read_record(folder) if runs.is_run(folder) else None
        """None until the run is begun."""
        self._updating = threading.Lock()

    @property
    def record(self) -> RunRecord:
        assert self.saved is not None
        return self.saved

    @property
    def generated(self) -> bool:
        """Whether the folder's completions are this runner's, and not a user's file of the same name."""
        return self.saved is not None and self.saved.generated

    @cached_property
    def replies(self) -> Replies:
        return Replies(self.folder / runs.COMPLETIONS)

    @property
    def completions(self) -> Journal[CompletionLine]:
        return self.replies.journal

    @property
    def has_replies(self) -> bool:
        return self.generated and any(not each.line.error for each in self.replies.outlines.values())

    @cached_property
    def results(self) -> RunResults:
        return RunResults(self.folder / runs.RESULTS)

    def begin(self, wanted: RunRecord) -> None:
        """Record settings, or refuse those that differ from what the saved work was done with.

        A run that saved nothing yet, as after a mistyped model name, takes any.
        """
        if wanted.sampling:
            extra_body = _without_secrets(wanted.sampling.extra_body)
            wanted = replace(wanted, sampling=replace(wanted.sampling, extra_body=extra_body))
        if self.saved and (change := next(_changed_asking(self.saved, wanted), None)):
            self.refuse_if_judged(change)
            if self.has_replies:
                raise self._refusal(change)
            self._start_afresh()
        if self.saved is None:
            self.saved = wanted
        if wanted.limits:
            limits = [records.dump(each) if each else None for each in (self.record.limits, wanted.limits)]
            if change := next(_changes("limits", *limits), None):
                self.refuse_if_judged(change)
            before, now = self.record.max_tests, wanted.max_tests
            if now is not None and (before is None or now < before):  # more tests are growth
                self.refuse_if_judged(SettingChange("max_tests", before, now))
        self._update(
            lambda record: replace(
                record,
                dataset=wanted.dataset,
                samples=wanted.samples,
                selection=wanted.selection,
                prompt=wanted.prompt,
                steps=wanted.steps,
                limits=wanted.limits or record.limits,
            )
        )

    def refuse_if_judged(self, change: SettingChange) -> None:
        """Raise an InputError if the run has a verdict, which was given under the old setting."""
        if any(result.verdict.scored for result in self.results.outlines()):
            raise self._refusal(change)

    def record_sample(self, drawn_from: Sequence[Task]) -> None:
        """Record the tasks that a sample was drawn from, besides those of earlier commands."""
        if drawn_from:
            names = [*(self.record.sampled_from or ()), *(task.question_id for task in drawn_from)]
            self._update(lambda record: replace(record, sampled_from=list(dict.fromkeys(names))))

    def record_requests(self, *, expected: int, pending: bool) -> None:
        """Record that this runner makes the run's replies, and how many results the finished run has."""
        finished = False if pending else self.record.finished
        self._update(lambda record: replace(record, generated=True, expected=expected, finished=finished))

    def record_submission(
        self, *, expected: int, unknown_ids: list[str], without_completion: dict[str, list[str]]
    ) -> None:
        """Record how a file of completions matched the chosen tasks."""
        self._update(
            lambda record: replace(
                record, expected=expected, unknown_ids=unknown_ids, without_completion=without_completion
            )
        )

    def record_served_by(self, served_by: list[ServedReplies] | None) -> None:
        """Record the endpoints and models that made the replies."""
        self._update(lambda record: replace(record, served_by=served_by))

    def record_finish_reasons(self, counts: dict[str, int]) -> None:
        """Record how many replies ended for each reason."""
        self._update(lambda record: replace(record, finish_reasons=counts))

    def record_replies(self) -> None:
        """Sum up the run's own replies: their tokens, how they ended, and who made them."""
        replies = self.replies
        self._update(
            lambda record: replace(
                record,
                tokens=replies.tokens(),
                finish_reasons=replies.finish_reasons(),
                served_by=replies.served_by(),
            )
        )

    def record_host(self, host: Host, *, time_factor: float) -> None:
        """Record where and how judging is about to start."""
        self._update(
            lambda record: replace(
                record,
                finished=False,
                server=host.server,
                sandbox=host.sandbox,
                cold=host.cold,
                host_speed=host.speed,
                time_factor=time_factor,
            )
        )

    def record_rules(
        self,
        fingerprint: Fingerprint,
        toolchains: dict[str, ToolchainFacts],
        chosen: Limits,
        max_tests: int | None,
    ) -> None:
        """Record the rules that all of the run's verdicts are given under."""
        self._update(
            lambda record: replace(
                record,
                fingerprint=fingerprint,
                toolchains=toolchains,
                limits_given=list(chosen.given) or None,
                max_tests=max_tests,
            )
        )

    def record_end(self, *, near_time_limit: int) -> None:
        """Record whether every expected result is saved."""
        finished = len(self.results) >= self.record.expected
        self._update(lambda record: replace(record, finished=finished, near_time_limit=near_time_limit))

    def _update(self, change: Callable[[RunRecord], RunRecord]) -> None:
        """Change the record and save it. Thread-safe."""
        with self._updating:
            self.saved = replace(change(self.record), runner_version=resources.version())
            runs.RUN_FORMAT.write(self.folder / runs.RECORD, self.saved)

    def _refusal(self, change: SettingChange) -> InputError:
        if change.setting == _DATASET:
            return InputError(
                f"{self.folder} was started with dataset {change.old}, and this command has {change.new}. "
                "A task was added or removed, or has another statement, date, platform or difficulty. "
                "Give the earlier dataset to go on, or give another --out."
            )
        return InputError(
            f"{self.folder} was started with {change.setting} = {json.dumps(change.old)}, and this command "
            f"has {json.dumps(change.new)}. Keep the setting to go on, or give another --out."
        )

    def _start_afresh(self) -> None:
        """Empty a run that has saved only errors. They may be of tasks that are no longer chosen."""
        self.results.clear()
        if self.generated:
            self.replies.clear()
        self.saved = None


def asks_the_same(old: DatasetUsed, new: DatasetUsed) -> bool:
    """Whether two datasets ask the same questions. Their tests may differ: each result names its own."""
    # A file of scripts has no such digest, and format 1 recorded none.
    return old.scripted == new.scripted and old.questions_sha256 in (None, new.questions_sha256)


def folder_name(model: str) -> str:
    return re.sub(r"[^\w.+-]+", "_", model).strip("._") or "model"


def default_folder(model: str) -> Path:
    return Path("runs", folder_name(model))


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
        for name in (runs.RECORD, runs.COMPLETIONS, runs.RESULTS):
            remove_leftovers(folder / name)
        yield Run(folder)


def _changed_asking(old: RunRecord, new: RunRecord) -> Iterator[SettingChange]:
    """Yield the changes in the settings that decide the replies. An added step is no change."""
    yield from _changes("model", old.model, new.model)
    if not asks_the_same(old.dataset, new.dataset):
        yield SettingChange(_DATASET, old.dataset.content_sha256, new.dataset.content_sha256)
    yield from _changes("sampling", records.dump(old)["sampling"], records.dump(new)["sampling"])
    for before, after in zip(old.history, new.history, strict=False):
        yield from _changes("samples", before.samples, after.samples)
        yield from _changes("selection", records.dump(before.selection), records.dump(after.selection))
        if before.prompt_sha256 != after.prompt_sha256 and old.prompt and new.prompt:
            yield from _changes("prompt.libraries", old.prompt.libraries or [], new.prompt.libraries or [])
        yield from _changes("prompt.sha256", before.prompt_sha256, after.prompt_sha256)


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
