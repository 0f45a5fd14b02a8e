"""`Judge`: completions in, judgements out."""

import os
import weakref
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Self

from multi_lcb.api.bad_rows import BadRows
from multi_lcb.api.rows import Item, RowReader
from multi_lcb.api.warming import warm_up
from multi_lcb.evaluate.attempts import Attempt
from multi_lcb.evaluate.questions import Questions, open_questions
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.jobs import GradingJob
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.verdicts import Grading, Judgement
from multi_lcb.store.dataset import Dataset
from multi_lcb.support import futures

Tasks = Dataset | Questions | str | os.PathLike[str]
"""A dataset, or anything that `--dataset` takes."""


class Judge:
    """Judges completions, for any number of threads at once.

    Its workers start with the first one, and stay until it is closed. A forked child starts its own.
    Where the model thinks, a reply that the token limit cut has no program unless its thought has ended.
    Unless `thinks` says whether it does, the first reply that shows a thought settles that.
    """

    def __init__(
        self,
        dataset: Tasks | None = None,
        settings: JudgeSettings | None = None,
        *,
        thinks: bool | None = None,
    ) -> None:
        questions = _questions_in(dataset, settings)
        self.dataset = questions.dataset if questions else None
        self._engine = Engine(settings or JudgeSettings(), shares_machine=True)
        self._rows = RowReader(questions, self._engine.rules.toolchains.runtimes, thinks)
        weakref.finalize(self, self._engine.close)

    def __call__(
        self, completions: Iterable[Item], *, all_tests: bool = False, tests: object = None
    ) -> list[Judgement]:
        """Judge completions, and return their judgements in order. A mapping is a line of a completions file.

        `tests` are for those that bring none.
        """
        entries = self._rows.read_all(completions, tests)
        gradings = self._grade([(entry.attempt, entry.job(all_tests)) for entry in entries])
        return [entry.judgement(each, all_tests) for entry, each in zip(entries, gradings, strict=True)]

    def submit(self, row: Item, *, all_tests: bool = False, tests: object = None) -> Future[Judgement]:
        """Return a future of one completion's judgement at once. Cancelling it stops the program."""
        entry = self._rows.read(row, "the completion", tests)
        if entry.attempt.without_code:
            grading = futures.finished(Grading((), entry.attempt.without_code))
        else:
            grading = self._engine.submit(entry.job(all_tests))
        return futures.mapped(grading, partial(entry.judgement, all_tests=all_tests))

    def prepare(
        self, languages: str | Sequence[str], rows: Iterable[Mapping[str, object]] | None = None
    ) -> None:
        """Install and self-test toolchains, and fetch and check the tests of `rows`, or of the dataset.

        One error names all the rows that cannot be judged.
        """
        runtimes, questions = self._rows.runtimes.select(languages), self._rows.questions
        tasks = list(questions.tasks.values()) if questions and rows is None else []
        bad = BadRows()
        for number, row in enumerate(() if rows is None else rows):
            with bad.catching(row, number) as where:
                tasks += filter(None, [self._rows.check(row, runtimes, where)])
        bad.raise_if_any()
        warm_up(self._engine, runtimes, questions, tasks)

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[object, ...]:
        # Trainers copy their reward functions to other processes, where each starts workers of its own.
        tasks = self.dataset or self._rows.questions
        return partial(Judge, thinks=self._rows.thinks), (tasks, self._engine.settings)

    def _grade(self, work: Sequence[tuple[Attempt, GradingJob]]) -> list[Grading]:
        gradings = [Grading((), attempt.without_code) for attempt, _ in work]
        to_run = [number for number, (attempt, _) in enumerate(work) if not attempt.without_code]
        # A task's jobs go together, so that its tests are decoded once.
        to_run.sort(key=lambda number: work[number][0].key)
        if to_run:
            for number, grading in self._engine.run_all((number, work[number][1]) for number in to_run):
                gradings[number] = grading
        return gradings


def _questions_in(tasks: Tasks | None, settings: JudgeSettings | None) -> Questions | None:
    if tasks is None or isinstance(tasks, Questions):
        return tasks
    return Questions.of_dataset(tasks) if isinstance(tasks, Dataset) else open_questions(tasks, settings)
