"""verl's custom reward function. See docs/guides/train-with-the-reward.md."""

import os
import threading
from collections.abc import Mapping
from functools import cache
from typing import Any

from multi_lcb import JudgeSettings, Limits, Reward
from multi_lcb.api.bad_rows import id_of
from multi_lcb.api.tally import Tally
from multi_lcb.benchmarks.own import keys as own_keys
from multi_lcb.model.scores import ScoreName
from multi_lcb.support.errors import InputError

# verl passes these itself where a run also has a reward model.
_FROM_VERL = {"reward_router_address", "reward_model_tokenizer"}
_OPTIONS = "dataset, language, score, partial, thinks, cpu_seconds and server"

_creating = threading.Lock()


def compute_score(
    data_source: object,
    solution_str: str,
    ground_truth: object,
    extra_info: Mapping[str, Any] | None = None,
    *,
    dataset: str | os.PathLike[str] | None = None,
    language: str = "python",
    score: ScoreName = "corrected",
    partial: bool = False,
    thinks: bool | None = None,
    cpu_seconds: float | None = None,
    server: str | None = None,
    **others: object,
) -> dict[str, float]:
    """Return the reward of one completion.

    `ground_truth` is tests, as JSON or not, or else a question id of `dataset`.

    verl needs a number for every sample, so one that cannot be judged has the score 0, and `judged` 0.
    A warning names it.
    """
    if unknown := [name for name, value in others.items() if name not in _FROM_VERL and value is not None]:
        raise InputError(f"compute_score has no option {unknown[0]!r}: it takes {_OPTIONS}")
    extra = extra_info or {}
    row = {"question_id" if _is_question_id(ground_truth) else "tests": ground_truth}
    row["id"] = id_of(extra)
    row |= {key: value for key, value in extra.items() if _is_for_us(key)}
    with _creating:
        location = os.fspath(dataset) if dataset else os.environ.get("MULTI_LCB_DATASET") or None
        address = server or os.environ.get("MULTI_LCB_SERVER") or None
        settings = JudgeSettings(Limits(cpu_seconds), server=address)
        reward = _reward(location, language, score, partial, thinks, settings)
    columns: Mapping[str, Any] = {key: [value] for key, value in ({"tests": None} | row).items()}
    (value,) = reward([solution_str], **columns)
    return {"score": value or 0.0, "acc": float(value == 1), "judged": float(value is not None)}


def _is_for_us(key: str) -> bool:
    """Whether the reward reads this key of `extra_info`. The tests come from `ground_truth` alone."""
    if key in ("tests", *own_keys.SET_TESTS):
        return False
    return key in ("language", "prompt", "finish_reason") or own_keys.is_read(key)


def _is_question_id(ground_truth: object) -> bool:
    if isinstance(ground_truth, str):
        return not ground_truth.lstrip().startswith(("{", "["))
    return not hasattr(ground_truth, "__len__")


@cache
def _reward(
    dataset: str | None,
    language: str,
    score: ScoreName,
    partial: bool,
    thinks: bool | None,
    settings: JudgeSettings,
) -> Reward:
    """Make one reward for all of a worker's threads, so that its containers stay warm."""
    reward = Reward(dataset, language, settings, score, partial=partial, thinks=thinks)
    reward._tally = Tally(as_zero=True)
    return reward
