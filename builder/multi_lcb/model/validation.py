"""What is known of a task in a language."""

from dataclasses import dataclass
from typing import Literal

from multi_lcb.model.fields import Count

Status = Literal["solved", "readable", "failed", "unchecked"]
STATUSES: tuple[Status, ...] = ("solved", "readable", "failed", "unchecked")
StatusCounts = dict[str, dict[Status, Count]]
"""Tasks by language and status."""


@dataclass(frozen=True, slots=True)  # there is one for each task and language
class Validation:
    question_id: str
    language: str
    status: Status
    tests_run: Count = 0
    reference_source: str | None = None
    reference_sha256: str | None = None
    reference_model: str | None = None
    detail: str | None = None
    rests_on: Literal["hidden_tests", "samples"] | None = None
    """For `solved` and `readable`: `samples` where the task has no valid test but its public ones."""
    time_share: float | None = None
    """For `solved`: the slowest test's share of the time limit, rounded up to a tenth."""
    reference_libraries: str | None = None
    """For `solved`: the libraries that the reference needed and that models lack, with commas between."""
    solved_under: str | None = None
    """For a row that is not `solved`: the faster runtime, `pypy`, under which a slow reference passed."""
