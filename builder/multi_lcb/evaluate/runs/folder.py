"""A run's folder: the settings that it was started with, its replies and its results."""

import json
import logging
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from multi_lcb.evaluate.runs.changes import SettingChange, changed_asking, changed_judging
from multi_lcb.evaluate.runs.replies import ReplacedReplies, Replies
from multi_lcb.judge.settings import Host
from multi_lcb.model.fingerprint import Fingerprint, ToolchainFacts
from multi_lcb.model.limits import Limits
from multi_lcb.model.runs import CompletionLine, RunRecord, ServedReplies
from multi_lcb.model.task import Task
from multi_lcb.store import runs
from multi_lcb.store.journal import Journal
from multi_lcb.store.results import RunResults
from multi_lcb.support import resources
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import remove_leftovers

log = logging.getLogger(__name__)

_LONGEST_LABEL = 200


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

    @cached_property
    def replaced(self) -> ReplacedReplies:
        return ReplacedReplies(self.folder / runs.REPLACED)

    def paid_replies(self) -> list[CompletionLine]:
        """Return the outline of every reply that the folder holds, in use or replaced."""
        if not self.generated:
            return []
        in_use = [each.line for each in self.replies.outlines.values() if not each.line.error]
        return [*in_use, *self.replaced.outlines.values()]

    @property
    def has_replies(self) -> bool:
        return bool(self.paid_replies())

    @property
    def has_verdicts(self) -> bool:
        return any(result.verdict.scored for result in self.results.outlines())

    @cached_property
    def results(self) -> RunResults:
        return RunResults(self.folder / runs.RESULTS)

    def check(self, wanted: RunRecord, *, moving: bool = False) -> None:
        """Refuse settings that differ from those that the saved work was done with. Nothing is written.

        A run that has saved nothing yet, as after a mistyped model name, takes any settings.
        A run that is `moving` takes another dataset, and the prompts that come with it.
        """
        if self.saved is None:
            return
        change = next(changed_asking(self.saved, wanted, moving=moving), None)
        if change and self.has_replies:
            raise self._refusal(change)
        if change := change or next(changed_judging(self.saved, wanted), None):
            self.refuse_if_judged(change)

    def begin(self, wanted: RunRecord, *, moving: bool = False) -> None:
        """Record settings, after `check` has accepted them."""
        self.check(wanted, moving=moving)
        if self.saved and any(changed_asking(self.saved, wanted, moving=moving)):
            self._start_afresh()
        if self.saved and wanted.label and wanted.label != self.saved.name:
            log.warning(
                "%s was called %r in reports, and becomes %r", self.folder, self.saved.name, wanted.label
            )
        record = self.saved or wanted
        if moving:
            record = _moved(record, wanted)
        self.saved = replace(
            record,
            label=(record.label if wanted.label is None else wanted.label) or None,
            dataset=wanted.dataset,
            samples=wanted.samples,
            selection=wanted.selection,
            prompt=wanted.prompt,
            steps=wanted.steps,
            limits=wanted.limits or record.limits,
        )
        self._update(lambda record: record)

    def refuse_if_judged(self, change: SettingChange) -> None:
        """Raise an InputError if the run has a verdict, which was given under the old setting."""
        if self.has_verdicts:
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
                judged_at=timestamp(),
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
        return InputError(
            f"{self.folder} was started with {change.setting} = {json.dumps(change.old)}, and this command "
            f"has {json.dumps(change.new)}. Keep the setting to resume the run, or give another --out."
        )

    def _start_afresh(self) -> None:
        """Empty a run that has saved only errors. They may be of tasks that are no longer chosen."""
        self.results.clear()
        if self.generated:
            self.replies.clear()
        self.saved = None


def _moved(record: RunRecord, wanted: RunRecord) -> RunRecord:
    """Note the dataset that a run leaves. It is unfinished until it has been judged on the new one."""
    earlier = {each.content_sha256: each for each in (*(record.moved_from or ()), record.dataset)}
    earlier.pop(wanted.dataset.content_sha256, None)
    return replace(
        record,
        moved_from=list(earlier.values()) or None,
        sampled_from=wanted.sampled_from,
        expected=wanted.expected,
        finished=False,
    )


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def folder_name(model: str) -> str:
    return re.sub(r"[^\w.+-]+", "_", model).strip("._") or "model"


def default_folder(model: str, label: str | None = None) -> Path:
    """Name a run's folder after its label, or else its model. Two names must not end up in one folder."""
    folder = Path("runs", folder_name(label or model))
    taken_by = runs.read_record(folder).label if label and runs.is_run(folder) else None
    if taken_by not in (None, label):
        raise InputError(f"{folder} holds the run labelled {taken_by!r}: give --out to choose a folder")
    return folder


def checked_label(label: str | None) -> str | None:
    """Return a label without the white space around it. An empty one takes a run's label away."""
    if label is None:
        return None
    if len(label) > _LONGEST_LABEL:
        raise InputError(f"a label may have {_LONGEST_LABEL} characters, and this one has {len(label):,}")
    return label.strip().encode(errors="replace").decode()


def reading(folder: Path) -> Run:
    """Open the run in a folder, which need not exist yet. Nothing is written."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file: --out names the run's folder")
    if (folder / runs.RESULTS).exists() and not runs.is_run(folder):
        raise InputError(f"{folder} has a {runs.RESULTS} but no {runs.RECORD}: give another --out")
    return Run(folder)


@contextmanager
def writing(folder: Path) -> Iterator[Run]:
    """Open or start a run, which no other command can write to meanwhile."""
    reading(folder)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"another command is writing to {folder}") from None
    with held:
        for name in (runs.RECORD, runs.COMPLETIONS, runs.RESULTS):
            remove_leftovers(folder / name)
        yield Run(folder)
