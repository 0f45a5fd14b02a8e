"""The short record that a build keeps of one solution on one task."""

import math
from dataclasses import dataclass

from multi_lcb.judge.scores import fold
from multi_lcb.model.task import Task
from multi_lcb.model.verdicts import Failure, Grading, Verdict

_SHARE_STEPS = 10


@dataclass(frozen=True)
class Trial:
    """The result of one program on one task."""

    verdict: Verdict
    detail: str
    tests_run: int
    tests_passed: int = 0
    time_share: float | None = None
    """The share of the time limit that it used. It is coarse, so that two machines write the same record."""
    failure: Failure | None = None

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.ACCEPTED

    @property
    def may_lack_a_library(self) -> bool:
        return self.verdict in (Verdict.COMPILE_ERROR, Verdict.RUNTIME_ERROR)


@dataclass(frozen=True)
class PassedSolution:
    """A solution that came with its task, and that the conversion has seen pass."""

    question_id: str
    name: str
    language: str
    code: str
    trial: Trial
    libraries: tuple[str, ...] = ()
    """The build's reference libraries, if it passed only with them."""


def trial_of(task: Task, grading: Grading, time_limit: float) -> Trial:
    judged = fold(task, grading)
    steps = max(1, math.ceil(_SHARE_STEPS * judged.cpu_seconds / time_limit))
    share = steps / _SHARE_STEPS if judged.passed else None
    return Trial(judged.verdict, judged.detail, judged.tests_run, judged.tests_passed, share, judged.failure)
