"""verl's custom reward function. See docs/training.md."""

import os
import threading
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal

from multi_lcb import JudgeSettings, Limits, Reward

_FROM_EXTRA_INFO = ("language", "tolerance", "ignore_case", "function", "limits")

_creating = threading.Lock()


def compute_score(
    data_source: object,
    solution_str: str,
    ground_truth: object,
    extra_info: Mapping[str, Any] | None = None,
    *,
    dataset: str | os.PathLike[str] | None = None,
    language: str = "python",
    score: Literal["corrected", "paper", "strict"] = "corrected",
    partial: bool = False,
    thinks: bool = False,
    cpu_seconds: float | None = None,
    **_: object,
) -> dict[str, float]:
    """`ground_truth` is tests, as JSON or not, or else a question id of `dataset`.

    verl needs a number for every sample, so one that cannot be judged has the score 0, and `judged` 0.
    """
    extra = extra_info or {}
    row = {"question_id" if _is_question_id(ground_truth) else "tests": ground_truth}
    row |= {key: extra[key] for key in _FROM_EXTRA_INFO if key in extra}
    with _creating:
        location = os.fspath(dataset) if dataset else os.environ.get("MULTI_LCB_DATASET") or None
        reward = _reward(location, language, score, partial, thinks, cpu_seconds)
    columns: Mapping[str, Any] = {key: [value] for key, value in ({"tests": None} | row).items()}
    (value,) = reward([solution_str], **columns)
    return {"score": value or 0.0, "acc": float(value == 1), "judged": float(value is not None)}


def _is_question_id(ground_truth: object) -> bool:
    if isinstance(ground_truth, str):
        return not ground_truth.lstrip().startswith(("{", "["))
    return not hasattr(ground_truth, "__len__")


@cache
def _reward(
    dataset: str | None,
    language: str,
    score: Literal["corrected", "paper", "strict"],
    partial: bool,
    thinks: bool,
    cpu_seconds: float | None,
) -> Reward:
    """One for all of a worker's threads, so that its containers stay warm."""
    settings = JudgeSettings(Limits() if cpu_seconds is None else Limits(cpu_seconds))
    return Reward(dataset, language, settings, score, partial=partial, thinks=thinks)
