"""`Reward`: a number for each completion of a trainer's batch."""

import reprlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Self

from multi_lcb.api.bad_rows import ID_COLUMNS, BadRows, id_of
from multi_lcb.api.judge import Judge, Tasks
from multi_lcb.api.replies import Reply, ReplyReader
from multi_lcb.api.rows import PreparedCompletion
from multi_lcb.api.tally import Outcome, Tally, Unrewarded
from multi_lcb.api.warming import warm_up
from multi_lcb.benchmarks.own import keys as own_keys
from multi_lcb.benchmarks.own.cells import is_blank
from multi_lcb.benchmarks.scores import job_for_one
from multi_lcb.evaluate.attempts import Attempt
from multi_lcb.judge.jobs import GradingJob
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.scores import CORRECTED, PAPER, SCORE_NAMES, STRICT, ScoreName, counts_task
from multi_lcb.model.task import Task
from multi_lcb.model.verdicts import Grading, Verdict
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_text
from multi_lcb.support.records import JsonObject

_TASK_COLUMNS = ("question_id", "language")

# Enough of a row to tell it from others. The whole of one may be gigabytes.
_SKETCH = reprlib.Repr()
_SKETCH.maxstring, _SKETCH.maxlist, _SKETCH.maxdict, _SKETCH.maxlevel = 1000, 30, 30, 4


class Reward:
    """A reward function for TRL's GRPO trainer: 1 for a program that passes `score`, and 0 for any other.

    With `partial` it is the share of tests passed. It is None, which the trainer leaves out, for a row
    that cannot be judged. A thinking model's reply earns nothing until its thought has ended. Whether the
    model thinks is told from its prompts and replies, unless `thinks` says.
    """

    def __init__(
        self,
        dataset: Tasks | None = None,
        language: str | None = None,
        settings: JudgeSettings | None = None,
        score: ScoreName = "corrected",
        *,
        partial: bool = False,
        thinks: bool | None = None,
    ) -> None:
        if score not in SCORE_NAMES:
            raise InputError(f"the reward's score is {PAPER}, {CORRECTED} or {STRICT}, not {score!r}")
        self.__name__ = "multi_lcb"  # the trainer logs rewards under it
        self.judge = Judge(dataset, settings, thinks=False)  # the reader sees to that
        self._language = language and self.judge._rows.runtimes.get(language).name
        self._score, self._partial = score, partial
        self._reader = ReplyReader(thinks)
        self._tally = Tally()
        opened = self.judge._rows.questions
        if score == STRICT and opened and not any(task.has_strict for task in opened.tasks.values()):
            raise InputError(
                f"{opened.origin.location} has no generated tests, so it gives no score {STRICT}"
            )

    def __call__(
        self,
        completions: Sequence[Reply],
        question_id: Sequence[str | int | None] | None = None,
        language: Sequence[str | None] | None = None,
        **columns: Any,
    ) -> list[float | None]:
        """Return the reward of each completion.

        The trainer passes each column of its dataset by name, with a value for each completion.
        """
        rows = self._rows(len(completions), columns | {"question_id": question_id, "language": language})
        prompts = _column(columns, "prompts", len(rows)) or _column(columns, "prompt", len(rows))
        replies = self._reader.read(completions, prompts, _column(columns, "finish_reason", len(rows)))
        outcomes: dict[int, Outcome] = {}
        work: dict[int, tuple[Attempt, GradingJob]] = {}
        for number, (row, reply) in enumerate(zip(rows, replies, strict=True)):
            entry = self._entry(row, reply, number)
            if isinstance(entry, Unrewarded):
                outcomes[number] = Outcome(entry)
            else:
                job = job_for_one(self._score, entry.job(all_tests=False), all_tests=self._partial)
                work[number] = entry.attempt, job
        for number, grading in zip(work, self.judge._grade(list(work.values())), strict=True):
            outcomes[number] = self._outcome(grading, rows[number], number)
        batch = [outcomes[number] for number in range(len(rows))]
        log_metric = columns.get("log_metric")
        self._tally.add(batch, log_metric if callable(log_metric) else None)
        return [None if isinstance(each.reward, Unrewarded) else each.reward for each in batch]

    @property
    def counts(self) -> dict[str, int]:
        """Return how many completions have had each verdict, and under `none` how many had no reward."""
        return self._tally.counts

    def prepare(self, rows: Iterable[Mapping[str, Any]] | None = None) -> None:
        """Run `Judge.prepare` on the rows of a training set. One error names all that cannot be judged."""
        if rows is None:
            self.judge.prepare(self._required(self._language))
            return
        reader, bad = self.judge._rows, BadRows()
        known = reader.questions.tasks if reader.questions else {}
        runtimes: set[Runtime] = set()
        tasks: list[Task] = []
        for number, given in enumerate(rows):
            row = _without_blanks(given)
            if reader.brings_tests(row) or row.get("question_id") in known:
                language = self._required(row.get("language", self._language))
                with bad.catching(given, number) as where:
                    runtimes.add(runtime := reader.runtime(language, where))
                    tasks += filter(None, [reader.check(row, [runtime], where)])
        bad.raise_if_any()
        if not runtimes:
            raise InputError("no row has tests, or the question_id of a task in the reward's dataset")
        warm_up(self.judge._engine, list(runtimes), reader.questions, tasks)

    def close(self) -> None:
        self._tally.log_counts()
        self.judge.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _rows(self, count: int, columns: Mapping[str, Any]) -> list[JsonObject]:
        """Turn a batch's columns into a row for each completion.

        What is wrong with a whole batch is a mistake in the set-up, and stops the training.
        """
        has_tests = any(columns.get(name) is not None for name in ("tests", *own_keys.SET_TESTS))
        if not (has_tests or (self.judge._rows.questions and columns["question_id"] is not None)):
            raise InputError("the reward needs a tests column, or a dataset and a question_id column")
        if columns["language"] is None:
            self._required(self._language)
        read = [name for name in columns if _is_read(name) or _holds_ids(name, columns[name])]
        given = {name: column for name in read if (column := _column(columns, name, count))}
        return [dict(zip(given, values, strict=True)) for values in zip(*given.values(), strict=True)]

    def _required(self, language: object) -> str:
        if not language:
            raise InputError("the reward needs a language: give it to Reward(...), or as a column")
        return str(language)

    def _entry(
        self, row: JsonObject, reply: Mapping[str, object], number: int
    ) -> PreparedCompletion | Unrewarded:
        rows, filled, where = self.judge._rows, _without_blanks(row), "the row"
        if not (rows.brings_tests(filled) or (rows.questions and "question_id" in filled)):
            return _unrewarded(row, number, "it has no tests, and names no task of a dataset", usual=True)
        try:
            entry = rows.read({"language": self._language, **filled, **reply}, where)
        except InputError as error:
            return _unrewarded(row, number, str(error).removeprefix(f"{where}: "))
        task = entry.attempt.task
        if task.testable and counts_task(self._score, gradable=task.gradable):
            return entry
        return _unrewarded(row, number, f"its task is not gradable: {task.ungradable_reason}", usual=True)

    def _outcome(self, grading: Grading, row: JsonObject, number: int) -> Outcome:
        marked = [(test.group, mark) for test in grading.tests for mark in test.marks.values()]
        marks = [grading.error] if grading.error else [mark for _, mark in marked]
        if broken := next((mark for mark in marks if not mark.verdict.scored), None):
            return Outcome(_unrewarded(row, number, f"{broken.verdict}: {broken.detail}"), broken.verdict)
        if not marks:
            return Outcome(_unrewarded(row, number, f"no test of its task counts for {self._score}"))
        failed = [mark.verdict for mark in marks if not mark.accepted]
        if not failed:
            return Outcome(1.0, Verdict.ACCEPTED)
        # Samples can be printed by rote, so they count only beside a test that the model has not seen.
        unseen = [mark.accepted for group, mark in marked if group != "public"]
        if not self._partial or grading.script_output is not None or (unseen and not any(unseen)):
            return Outcome(0.0, failed[0])
        return Outcome((len(marks) - len(failed)) / len(marks), failed[0])


def _unrewarded(row: JsonObject, number: int, cause: str, *, usual: bool = False) -> Unrewarded:
    name = id_of(row)
    return Unrewarded(name or f"completion {number}", cause, name or sha256_text(_SKETCH.repr(row)), usual)


def _is_read(column: str) -> bool:
    return column in _TASK_COLUMNS or own_keys.is_read(column)


def _holds_ids(name: str, column: object) -> bool:
    return name in ID_COLUMNS and isinstance(column, Collection) and not isinstance(column, str)


def _column(columns: Mapping[str, Any], name: str, count: int) -> list[Any] | None:
    if (column := columns.get(name)) is None:
        return None
    if isinstance(column, str | Mapping) or not isinstance(column, Collection) or len(column) != count:
        raise InputError(f"the reward needs the {name} column with a value for each completion")
    return list(column)


def _without_blanks(row: Mapping[str, Any]) -> JsonObject:
    """Keep the columns of a row that the reward reads and that are filled.

    A training set has something empty in the columns that are for its other rows.
    """
    filled = {key: value for key, value in row.items() if _is_read(key) and not is_blank(value)}
    if "question_id" in filled:
        filled["question_id"] = str(filled["question_id"])
    return filled
