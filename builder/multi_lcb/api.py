"""The Python API, whose names are all at the top of `multi_lcb`."""

import copy
import os
import threading
import weakref
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from multi_lcb.errors import InputError
from multi_lcb.errors import MultiLcbError as MultiLcbError
from multi_lcb.evaluate.asking.client import text_of
from multi_lcb.evaluate.asking.prompts import build_messages
from multi_lcb.evaluate.attempts import Program
from multi_lcb.evaluate.formats.completions import Completion as Completion
from multi_lcb.evaluate.formats.completions import completions_of
from multi_lcb.judge.engine import Executor, open_executor
from multi_lcb.judge.settings import JudgeSettings as JudgeSettings
from multi_lcb.judge.settings import Limits as Limits
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model.task import Task as Task
from multi_lcb.model.verdicts import Judgement as Judgement
from multi_lcb.model.verdicts import Verdict as Verdict
from multi_lcb.store.dataset import Dataset as Dataset
from multi_lcb.store.dataset import Messages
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
) -> Messages:
    """The chat messages that ask for one task in one language, as `multi-lcb generate` sends them."""
    task, runtime = dataset.task(question_id), _runtimes(tuple(map(Path, runtime_folders))).get(language)
    if template is None and (stored := _stored_prompts(dataset, runtime.name).get(task.question_id)):
        return copy.deepcopy(stored)
    return build_messages(task, runtime, None if template is None else Path(template))


class Judge:
    """Judges batches of completions. Its workers start with the first batch, and stay until it is closed."""

    def __init__(self, dataset: Dataset | StrPath, settings: JudgeSettings | None = None) -> None:
        self.dataset = dataset if isinstance(dataset, Dataset) else open_dataset(dataset)
        self._settings = settings or JudgeSettings()
        self._runtimes = load_runtimes(self._settings.runtime_folders)
        self._executor: Executor | None = None
        self._languages: set[str] = set()
        self._lock = threading.Lock()
        self._open = ExitStack()
        weakref.finalize(self, self._open.close)

    def __call__(self, completions: Iterable[Completion | Mapping[str, Any]]) -> list[Judgement]:
        """A judgement for each completion, in their order. A mapping is a line of a completions file."""
        programs = [self._program(item, f"completion {number}") for number, item in enumerate(completions)]
        judgements = {number: program.settled for number, program in enumerate(programs) if program.settled}
        # A task's jobs go together, so that its tests are decoded once.
        to_run = sorted(set(range(len(programs))) - set(judgements), key=lambda number: programs[number].key)
        if to_run:
            with self._lock:
                executor = self._executor_for({programs[number].runtime.name for number in to_run})
                futures: dict[int, Future[Any]] = {
                    number: executor.submit(programs[number].job(self.dataset)) for number in to_run
                }
                judgements |= {number: future.result() for number, future in futures.items()}
        return [judgements[number] for number in range(len(programs))]

    def close(self) -> None:
        self._executor = None
        self._open.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        # Trainers copy their reward functions to other processes, where each starts workers of its own.
        return Judge, (self.dataset, self._settings)

    def _program(self, item: Completion | Mapping[str, Any], where: str) -> Program:
        found = [item] if isinstance(item, Completion) else completions_of(dict(item), where)
        if len(found) != 1 or not found[0].language:
            raise InputError(f"{where}: give one program or response, and its language")
        completion = found[0]
        runtime = self._runtimes.get(found[0].language)
        return Program.of(completion, self.dataset.task(completion.question_id), runtime)

    def _executor_for(self, languages: set[str]) -> Executor:
        if self._executor is None or not languages <= self._languages:
            self.close()
            wanted = self._languages | languages
            self._executor = self._open.enter_context(open_executor(self._settings, sorted(wanted)))
            self._languages = wanted
        return self._executor


class Reward:
    """A reward function for TRL's GRPO trainer: 1 for an accepted program and 0 for any other.

    It is None, which the trainer leaves out, where the harness failed or the task is not gradable.
    """

    def __init__(
        self,
        dataset: Dataset | StrPath,
        language: str | None = None,
        settings: JudgeSettings | None = None,
    ) -> None:
        self.__name__ = "multi_lcb"  # the trainer logs rewards under it
        self.judge = Judge(dataset, settings)
        self._language = language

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
        return [
            float(judgement.passed) if task.gradable and judgement.verdict.scored else None
            for task, judgement in zip(tasks, self.judge(batch), strict=True)
        ]


def _reply_in(completion: str | Sequence[Mapping[str, Any]]) -> str | None:
    if isinstance(completion, str):
        return completion
    said = [message for message in completion if message.get("role", "assistant") == "assistant"]
    return text_of(said[-1].get("content")) if said else None
