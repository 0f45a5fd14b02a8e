"""What a stage has found by judging. It is an output, so a colleague judges nothing again."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from multi_lcb import progress
from multi_lcb.benchmarks.lcb.echo import EchoResult
from multi_lcb.documents import Format
from multi_lcb.errors import HarnessError
from multi_lcb.files import sha256_json
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.jobs import Job
from multi_lcb.judge.scores import fold
from multi_lcb.model.task import Task
from multi_lcb.model.verdicts import Failure, Grading, Verdict
from multi_lcb.store.jsonrows import read_rows, write_rows

Label = TypeVar("Label")

_SHARE_STEPS = 10


@dataclass(frozen=True)
class Trial:
    """One program on one task. Its time is coarse, so that two machines write the same line."""

    key: str
    """A digest of the program, and of the rules that it was judged under."""
    verdict: Verdict
    detail: str
    tests_run: int
    tests_passed: int = 0
    time_share: float | None = None
    failure: Failure | None = None

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.ACCEPTED


TRIAL_FORMAT = Format("trial", Trial, "One line of a stage's trials.jsonl", closed=True)


class Ledger:
    """Answers from the trials that are saved, in its own file or an earlier stage's, and judges the rest."""

    def __init__(self, engine: Engine, path: Path, *earlier: Path) -> None:
        self._engine, self._path = engine, path
        self._own = _read(path) if engine.settings.cache else {}
        self._known = {key: trial for each in earlier for key, trial in _read(each).items()} | self._own
        self._used: dict[str, Trial] = {}

    def trials(self, jobs: Mapping[Label, Job[Any]], title: str) -> dict[Label, Trial]:
        keys = {label: self._key(job) for label, job in jobs.items()}
        missing = {key: jobs[label] for label, key in keys.items() if key not in self._known}
        if missing:
            self._engine.prepare(job.program.language for job in missing.values())
            for key, found in progress.track(self._engine.run_all(missing.items()), title, len(missing)):
                self._known[key] = _trial(key, missing[key], found)
        self._used |= {key: self._known[key] for key in keys.values()}
        return {label: self._known[key] for label, key in keys.items()}

    def trial(self, job: Job[Any]) -> Trial:
        """Threads may call it at once."""
        key = self._key(job)
        if key not in self._known:
            self._known[key] = _trial(key, job, self._engine.submit(job).result())
        return self._used.setdefault(key, self._known[key])

    def any_new(self, trials: Iterable[Trial]) -> bool:
        return any(trial.key not in self._own for trial in trials)

    def save(self) -> None:
        """Only the trials that were asked for."""
        write_rows(self._path, map(self._used.__getitem__, sorted(self._used)), TRIAL_FORMAT)

    def _key(self, job: Job[Any]) -> str:
        return sha256_json(
            [self._engine.rules.digest_of(job), job.program.source, self._engine.settings.cold]
        )


def _read(path: Path) -> dict[str, Trial]:
    trials = (TRIAL_FORMAT.parse_own(row, where) for where, row in (read_rows(path) if path.exists() else ()))
    return {trial.key: trial for trial in trials}


def _trial(key: str, job: Job[Any], found: Grading | EchoResult) -> Trial:
    if isinstance(found, EchoResult):
        trial = Trial(key, found.mark.verdict, found.mark.detail, found.tests_run)
    else:
        trial = _graded(key, job.task, found)
    if not trial.verdict.scored:
        raise HarnessError(f"validating {job.task.question_id} in {job.program.language}: {trial.detail}")
    return trial


def _graded(key: str, task: Task, grading: Grading) -> Trial:
    judged = fold(task, grading)
    steps = max(1, math.ceil(_SHARE_STEPS * judged.cpu_seconds / task.limits.cpu_seconds))
    share = steps / _SHARE_STEPS if judged.passed else None
    return Trial(
        key, judged.verdict, judged.detail, judged.tests_run, judged.tests_passed, share, judged.failure
    )
