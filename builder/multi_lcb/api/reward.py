"""`Reward`: a number for each completion of a trainer's batch."""

import logging
import os
from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any, Literal, Self

from multi_lcb.api.judge import Entry, Judge
from multi_lcb.benchmarks.own import rows as own_rows
from multi_lcb.benchmarks.scores import job_for_one
from multi_lcb.errors import InputError
from multi_lcb.evaluate.asking.chat import text_of
from multi_lcb.evaluate.asking.thoughts import answers
from multi_lcb.judge.scores import CORRECTED, PAPER, STRICT
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.verdicts import Grading
from multi_lcb.records import JsonObject
from multi_lcb.store.dataset import Dataset

log = logging.getLogger(__name__)

_MOST_WARNINGS = 20
_TASK_COLUMNS = ("question_id", "language")
_COLUMNS = (*_TASK_COLUMNS, *own_rows.KEYS)
_THOUGHT_KEYS = ("reasoning_content", "reasoning", "thinking")

Reply = str | Sequence[Mapping[str, Any]]


class Reward:
    """A reward function for TRL's GRPO trainer: 1 for a program that passes `score`, and 0 for any other.

    With `partial` it is the share of tests passed. With `thinks`, a reply earns nothing until its thought
    has ended. It is None, which the trainer leaves out, for a row that cannot be judged.
    """

    def __init__(
        self,
        dataset: Dataset | str | os.PathLike[str] | None = None,
        language: str | None = None,
        settings: JudgeSettings | None = None,
        score: Literal["corrected", "paper", "strict"] = "corrected",
        *,
        partial: bool = False,
        thinks: bool = False,
    ) -> None:
        if score not in (CORRECTED, PAPER, STRICT):
            raise InputError(f"the reward's score is {PAPER}, {CORRECTED} or {STRICT}, not {score!r}")
        self.__name__ = "multi_lcb"  # the trainer logs rewards under it
        self.judge = Judge(dataset, settings, thinks=thinks)
        self._language = language and self.judge._runtimes.get(language).name
        self._score, self._partial, self._thinks = score, partial, thinks
        self._warned: set[str] = set()
        opened = self.judge.dataset
        if score == STRICT and opened and not any(task.has_strict for task in opened.tasks.values()):
            raise InputError(f"{opened.location} has no generated tests, so it gives no score {STRICT}")

    def __call__(
        self,
        completions: Sequence[Reply],
        question_id: Sequence[str | int | None] | None = None,
        language: Sequence[str | None] | None = None,
        **columns: Any,
    ) -> list[float | None]:
        """The trainer passes each column of its dataset by name, with a value for each completion."""
        rows = self._rows(len(completions), columns | {"question_id": question_id, "language": language})
        entries = {
            number: entry
            for number, (row, reply) in enumerate(zip(rows, completions, strict=True))
            if (entry := self._entry(_without_blanks(row), reply, number))
        }
        work = [
            (entry.attempt, job_for_one(self._score, entry.job(all_tests=False), all_tests=self._partial))
            for entry in entries.values()
        ]
        values = dict(zip(entries, map(self._value, self.judge._grade(work)), strict=True))
        return [values.get(number) for number in range(len(rows))]

    def prepare(self, rows: Iterable[Mapping[str, Any]] | None = None) -> None:
        """`Judge.prepare` for the rows of a training set. Raises for the first whose tests are malformed."""
        if rows is None:
            self.judge.prepare(self._required(self._language))
            return
        runtimes, stored = set(), []
        for number, row in enumerate(map(_without_blanks, rows)):
            dataset, where = self.judge.dataset, f"row {number}"
            if "tests" in row or (dataset and row.get("question_id") in dataset.tasks):
                runtime = self.judge._runtime(self._required(row.get("language", self._language)), where)
                runtimes.add(runtime)
                stored.append(self.judge._check(row, [runtime], where))
        if not runtimes:
            raise InputError("no row has tests, or the question_id of a task in the reward's dataset")
        self.judge._install(list(runtimes), list(filter(None, stored)))

    def close(self) -> None:
        self.judge.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _rows(self, count: int, columns: Mapping[str, Any]) -> list[JsonObject]:
        """What is wrong with a whole batch is a mistake in the set-up, and stops the training."""
        has_tests = columns.get("tests") is not None
        if not (has_tests or (self.judge.dataset and columns["question_id"] is not None)):
            raise InputError("the reward needs a tests column, or a dataset and a question_id column")
        if columns["language"] is None:
            self._required(self._language)
        names = _COLUMNS if has_tests else _TASK_COLUMNS
        given = {name: columns[name] for name in names if columns.get(name) is not None}
        for name, column in given.items():
            if isinstance(column, str | Mapping) or not isinstance(column, Sized) or len(column) != count:
                raise InputError(f"the reward needs the {name} column with a value for each completion")
        return [dict(zip(given, values, strict=True)) for values in zip(*given.values(), strict=True)]

    def _required(self, language: object) -> str:
        if not language:
            raise InputError("the reward needs a language: give it to Reward(...), or as a column")
        return str(language)

    def _entry(self, row: JsonObject, reply: Reply, number: int) -> Entry | None:
        if not ("tests" in row or (self.judge.dataset and "question_id" in row)):
            return None
        row = {"language": self._language, **row, **_said_in(reply, self._thinks)}
        where = f"completion {number}"
        try:
            entry = self.judge._entry(row, where)
        except InputError as error:
            self._warn(where, str(error).removeprefix(f"{where}: "))
            return None
        task = entry.attempt.task
        return entry if task.testable and (task.gradable or self._score == PAPER) else None

    def _value(self, grading: Grading) -> float | None:
        marked = [(test.group, mark) for test in grading.tests for mark in test.marks.values()]
        marks = [grading.error] if grading.error else [mark for _, mark in marked]
        if broken := next((mark for mark in marks if not mark.verdict.scored), None):
            self._warn(broken.verdict, broken.detail[:300])
            return None
        passed = sum(mark.accepted for mark in marks)
        if not self._partial or grading.script_output is not None:
            return float(passed == len(marks)) if marks else None
        # Samples can be printed by rote, so they count only beside a test that the model has not seen.
        unseen = [mark.accepted for group, mark in marked if group != "public"]
        if unseen and not any(unseen):
            return 0.0
        return passed / len(marks) if marks else None

    def _warn(self, subject: str, cause: str) -> None:
        if cause not in self._warned and len(self._warned) < _MOST_WARNINGS:
            self._warned.add(cause)
            log.warning("no reward for %s: %r", subject, cause)


def _without_blanks(row: Mapping[str, Any]) -> JsonObject:
    """A training set has something empty in the columns that are for its other rows."""
    filled = {key: row[key] for key in _COLUMNS if not _is_blank(row.get(key))}
    if not own_rows.brings_tests(filled):
        filled.pop("tests", None)
    if "question_id" in filled:
        filled["question_id"] = str(filled["question_id"])
    return filled


def _is_blank(value: object) -> bool:
    return len(value) == 0 if isinstance(value, Sized) else value is None or value != value


def _said_in(reply: Reply, thinks: bool) -> dict[str, str | None]:
    """Trainers give no finish reason: a thinking model's reply was cut if no answer follows a thought."""
    if isinstance(reply, str):
        reply = [{"content": reply}]
    said = [message for message in reply if message.get("role", "assistant") == "assistant"]
    message = said[-1] if said else {}
    text = text_of(message.get("content")) or ""
    taken_out = any(message.get(key) for key in _THOUGHT_KEYS)
    cut = thinks and not taken_out and not "".join(answers(text, truncated=True, thinks=True) or ()).strip()
    return {"response": text, "finish_reason": "length" if cut else None}
