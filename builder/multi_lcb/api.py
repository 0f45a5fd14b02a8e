"""The Python API, whose names are all at the top of `multi_lcb`."""

import copy
import os
import weakref
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Literal, Self

from multi_lcb import futures
from multi_lcb.errors import InputError
from multi_lcb.errors import MultiLcbError as MultiLcbError
from multi_lcb.evaluate.asking.chat import text_of
from multi_lcb.evaluate.asking.prompts import build_messages
from multi_lcb.evaluate.attempts import Attempt
from multi_lcb.evaluate.formats.completions import completions_of
from multi_lcb.evaluate.questions import if_it_names, libraries_of
from multi_lcb.evaluate.run_eval import run_eval as run_eval
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.scores import CORRECTED, STRICT, fold
from multi_lcb.judge.settings import JudgeSettings as JudgeSettings
from multi_lcb.judge.toolchains.libraries import given_libraries
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model.limits import Limits as Limits
from multi_lcb.model.runs import Completion as Completion
from multi_lcb.model.task import Messages
from multi_lcb.model.task import Task as Task
from multi_lcb.model.verdicts import Grading
from multi_lcb.model.verdicts import Judgement as Judgement
from multi_lcb.model.verdicts import Verdict as Verdict
from multi_lcb.store.dataset import Dataset as Dataset
from multi_lcb.store.dataset import open_dataset as open_dataset

StrPath = str | os.PathLike[str]

_stored_prompts = lru_cache(maxsize=32)(Dataset.prompts)
_runtimes = lru_cache(maxsize=8)(load_runtimes)


def messages(
    dataset: Dataset,
    question_id: str | int,
    language: str,
    *,
    template: StrPath | None = None,
    runtime_folders: Sequence[StrPath] = (),
    libraries: Sequence[str] = (),
) -> Messages:
    """The chat messages that ask for one task in one language, as `multi-lcb generate` sends them."""
    runtimes = _runtimes(tuple(map(Path, runtime_folders)))
    task, runtime, given = (
        dataset.task(question_id),
        runtimes.get(language),
        given_libraries(libraries, runtimes),
    )
    if template is not None:
        return build_messages(task, runtime, Path(template), given)
    stored = _stored_prompts(dataset, runtime.name).get(task.question_id)
    own = if_it_names(stored, task, runtime, libraries_of(dataset, runtime), given)
    return copy.deepcopy(own) or build_messages(task, runtime, libraries=given)


class Judge:
    """Judges completions, for any number of threads at once.

    Its workers start with the first one, and stay until it is closed. A forked child starts its own.
    """

    def __init__(self, dataset: Dataset | StrPath, settings: JudgeSettings | None = None) -> None:
        self.dataset = dataset if isinstance(dataset, Dataset) else open_dataset(dataset)
        self._engine = Engine(settings or JudgeSettings())
        weakref.finalize(self, self._engine.close)

    def __call__(self, completions: Iterable[Completion | Mapping[str, object]]) -> list[Judgement]:
        """A judgement for each completion, in their order. A mapping is a line of a completions file."""
        attempts = [self._attempt(item, f"completion {number}") for number, item in enumerate(completions)]
        gradings = [Grading((), attempt.without_code) for attempt in attempts]
        to_run = [number for number, attempt in enumerate(attempts) if not attempt.without_code]
        # A task's jobs go together, so that its tests are decoded once.
        to_run.sort(key=lambda number: attempts[number].key)
        if to_run:
            jobs = ((number, attempts[number].job(self.dataset)) for number in to_run)
            for number, grading in self._engine.run_all(jobs):
                gradings[number] = grading
        return [fold(attempt.task, grading) for attempt, grading in zip(attempts, gradings, strict=True)]

    def submit(self, row: Completion | Mapping[str, object]) -> Future[Judgement]:
        """Returns at once, with a future of one completion's judgement."""
        attempt = self._attempt(row, "the completion")
        if attempt.without_code:
            grading = futures.finished(Grading((), attempt.without_code))
        else:
            grading = self._engine.submit(attempt.job(self.dataset))
        return futures.mapped(grading, partial(fold, attempt.task))

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[object, ...]:
        # Trainers copy their reward functions to other processes, where each starts workers of its own.
        return Judge, (self.dataset, self._engine.settings)

    def _attempt(self, item: Completion | Mapping[str, object], where: str) -> Attempt:
        found = [item] if isinstance(item, Completion) else completions_of(dict(item), where)
        if len(found) != 1 or not found[0].language:
            raise InputError(f"{where}: give one program or response, and its language")
        runtime = self._engine.rules.toolchains.runtimes.get(found[0].language)
        return Attempt.of(found[0], self.dataset.task(found[0].question_id), runtime)


class Reward:
    """A reward function for TRL's GRPO trainer: 1 for an accepted program and 0 for any other.

    It is None, which the trainer leaves out, where the harness failed or the task is not gradable.
    With the score `strict`, a program must also pass the task's generated tests.
    """

    def __init__(
        self,
        dataset: Dataset | StrPath,
        language: str | None = None,
        settings: JudgeSettings | None = None,
        score: Literal["corrected", "strict"] = "corrected",
    ) -> None:
        if score not in (CORRECTED, STRICT):
            raise InputError(f"the reward's score is {CORRECTED} or {STRICT}, not {score!r}")
        self.__name__ = "multi_lcb"  # the trainer logs rewards under it
        self.judge = Judge(dataset, settings)
        self._language, self._strict = language, score == STRICT
        dataset = self.judge.dataset
        if self._strict and not any(task.has_strict for task in dataset.tasks.values()):
            raise InputError(f"{dataset.location} has no generated tests, so it gives no score {STRICT}")

    def __call__(
        self,
        completions: Sequence[str | Sequence[Mapping[str, Any]]],
        question_id: Sequence[str | int] | None = None,
        language: Sequence[str] | None = None,
        **_: object,
    ) -> list[float | None]:
        """The trainer passes each column of its dataset by name, with a value for each completion."""
        languages = [self._language] * len(completions) if language is None else language
        if question_id is None or not len(completions) == len(question_id) == len(languages):
            raise InputError("the reward needs a question_id column, with a value for each completion")
        if not all(languages):
            raise InputError("the reward needs a language: give it to Reward(...), or as a column")
        batch = [
            Completion(str(task), name, response=_reply_in(completion))
            for completion, task, name in zip(completions, question_id, languages, strict=True)
        ]
        tasks = map(self.judge.dataset.task, question_id)
        return [self._reward(*pair) for pair in zip(tasks, self.judge(batch), strict=True)]

    def _reward(self, task: Task, judgement: Judgement) -> float | None:
        passed = judgement.passed_strict if self._strict else judgement.passed
        return float(passed) if task.gradable and judgement.verdict.scored and passed is not None else None


def _reply_in(completion: str | Sequence[Mapping[str, Any]]) -> str | None:
    if isinstance(completion, str):
        return completion
    said = [message for message in completion if message.get("role", "assistant") == "assistant"]
    return text_of(said[-1].get("content")) if said else None
