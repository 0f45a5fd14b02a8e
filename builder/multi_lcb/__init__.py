"""LiveCodeBench in many languages. See docs/reference/python-api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from multi_lcb.api import (
        Completion,
        Dataset,
        Judge,
        Judgement,
        JudgeSettings,
        Limits,
        MultiLcbError,
        Reward,
        Task,
        Verdict,
        messages,
        open_dataset,
        run_eval,
    )

__all__ = [
    "Completion",
    "Dataset",
    "Judge",
    "JudgeSettings",
    "Judgement",
    "Limits",
    "MultiLcbError",
    "Reward",
    "Task",
    "Verdict",
    "messages",
    "open_dataset",
    "run_eval",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use: the command line and every worker import this package.
    if name in __all__:
        return getattr(import_module("multi_lcb.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
