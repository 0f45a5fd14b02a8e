"""Leaderboard folders for the report's tests."""

import json
import os
import random
from pathlib import Path

import pytest

from tests.support.reports import TWELVE, board_line
from tests.support.runner import write_lines
from tests.support.shared import LCB

REAL = LCB / "leaderboard"
WHOLE_BOARD = Path(os.environ.get("MULTI_LCB_REAL_BOARD", REAL))
needs_whole_board = pytest.mark.skipif(
    len(list(WHOLE_BOARD.glob("*/python.jsonl"))) != 39, reason="MULTI_LCB_REAL_BOARD lacks the 39 models"
)

TASKS = range(48)
LATE = range(36, 48)
"""From 2025-02-01. Three a month go before them, from 2024-02."""


def facts_of(task):
    month = 1 + task // 3
    day = f"{2024 + month // 12}-{month % 12 + 1:02}-{task % 3 * 9 + 1:02}"
    platform = ("atcoder", "leetcode")[task % 2]
    return {"date": day, "platform": platform, "difficulty": ("easy", "medium", "hard")[task % 3]}


def write_model(folder, value_of, tasks=TASKS, languages=TWELVE, **meta):
    """`value_of` takes a language and a task's number. None leaves the task out."""
    for language in languages:
        values = {task: value_of(language, task) for task in tasks}
        lines = [
            board_line(f"t{task}", value, **facts_of(task))
            for task, value in values.items()
            if value is not None
        ]
        write_lines(folder / f"{language}.jsonl", lines)
    (folder / "meta.json").write_text(json.dumps({"temperature": 0.2, "top_p": 0.95, **meta}))
    return folder


def steady_value(language, task):
    """1 on the easy tasks and 0.5 on the medium ones. On the hard ones, 0.2 in Python alone."""
    return (1, 0.5, 0.2 if language == "python" else 0)[task % 3]


def write_board(folder):
    """Forty models, with each kind of hole that the public leaderboard has."""
    chance = random.Random(0)

    def of_skill(skill):
        return lambda language, task: sum(chance.random() < skill for _ in range(5)) / 5

    for number in range(35):
        write_model(folder / f"model-{number}", of_skill(0.1 + number / 50), reasoning=number % 2 == 0)
    write_model(folder / "steady", steady_value)
    write_model(folder / "late", of_skill(0.9), LATE, temperature=1.0)
    write_model(folder / "holed", lambda language, task: None if (language, task) == ("kotlin", 47) else 0.5)
    write_model(folder / "nine-languages", of_skill(0.95), languages=TWELVE[:9])
    write_model(folder / "python-only", of_skill(1), languages=["python"])
    return folder
