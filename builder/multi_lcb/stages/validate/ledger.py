"""Judges references and echo programs, and keeps a short record of each in the work cache."""

import logging
from pathlib import Path
from typing import Any

from multi_lcb.benchmarks.echo import EchoResult
from multi_lcb.benchmarks.trials import Trial, trial_of
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.findings import Findings
from multi_lcb.judge.jobs import Job
from multi_lcb.model.verdicts import Grading
from multi_lcb.support.errors import HarnessError

log = logging.getLogger(__name__)

Ledger = Findings[Trial]


def open_ledger(engine: Engine, path: Path) -> Ledger:
    """Open the cache of trials that one stage keeps at `path`."""

    def summary(job: Job[Any], found: Grading | EchoResult) -> Trial:
        if isinstance(found, EchoResult):
            trial = Trial(found.mark.verdict, found.mark.detail, found.tests_run)
        else:
            trial = trial_of(job.task, found, engine.rules.limits_of(job).cpu_seconds)
        if not trial.verdict.scored:
            cause = f"validating {job.task.question_id} in {job.program.language}: {trial.detail}"
            # A checker or an interactor may fail on what one reference prints. That loses no other task.
            if not ((job.task.checker_program or job.task.interactive) and trial.failure):
                raise HarnessError(cause)
            log.warning("%r", cause)
        return trial

    return Findings(engine, path, Trial, summary)
