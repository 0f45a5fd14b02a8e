"""Matches the completions that `judge` reads to their tasks and languages, and takes their programs."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from multi_lcb.benchmarks.lcb.harness import LCB_LANGUAGE
from multi_lcb.evaluate.attempts import Attempt, may_end_in_thought, require_driver, shows_thinking
from multi_lcb.evaluate.formats.own_tasks import Located
from multi_lcb.evaluate.questions import Questions
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.evaluate.runs.judged_moves import (
    answers_the_statement,
)
from multi_lcb.evaluate.runs.moving import Move, task_ids
from multi_lcb.judge.toolchains.runtime import Runtime, Runtimes
from multi_lcb.model.runs import Completion, CompletionLine, Key
from multi_lcb.model.task import Task
from multi_lcb.support.errors import InputError
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)


class Matched(NamedTuple):
    where: str
    completion: Completion
    task: Task
    runtime: Runtime


def matched_to_tasks(
    completions: Iterable[Located],
    questions: Questions,
    runtimes: Runtimes,
    language: str | None,
    unknown: dict[str, None],
) -> Iterator[Matched]:
    """Yield the completions that are to be judged. The ids that the dataset lacks are added to `unknown`."""
    chosen = runtimes.get(language) if language else None
    other_languages, outdated = 0, []
    for where, completion in completions:
        runtime = _runtime_of(completion, chosen, runtimes, where)
        if chosen and runtime.name != chosen.name:
            other_languages += 1
        elif (task := questions.tasks.get(completion.question_id)) is None:
            unknown[completion.question_id] = None
        elif isinstance(completion, CompletionLine) and not answers_the_statement(completion, questions):
            outdated.append(completion.key)
        else:
            require_driver(task, runtime, where)
            yield Matched(where, completion, task, runtime)
    if outdated:
        log.warning(
            "left out, since they answer other statements than the dataset has: %s", task_ids(outdated)
        )
    if other_languages:
        log.warning("%s in other languages left out by --language", counted(other_languages, "completion"))


def keeping_outlines(matched: Iterable[Matched], outlines: list[CompletionLine]) -> Iterator[Matched]:
    """Pass the completions on. Those that say who served them are added to `outlines`, without their text."""
    for each in matched:
        if isinstance(each.completion, CompletionLine) and each.completion.served_by:
            outlines.append(replace(each.completion, code=None, response=None, reasoning=None))
        yield each


def attempts_of_run(matched: Iterable[Matched], origin: Run, move: Move, out: Run) -> list[Attempt]:
    attempts = []
    thinks = any(shows_thinking(origin.replaced.whole(line)) for line in move.returning.values())
    for _, line, task, runtime in matched:
        key = Key(line.question_id, line.language or "", line.sample or 0)
        if key in move.returning:
            reply = origin.replaced.whole(move.returning[key])
            as_thinker = thinks or (may_end_in_thought(reply) and origin.replies.thinks())
            attempts.append(Attempt.of(reply, task, runtime, as_thinker))
        else:
            saved = out.results.get(key) if out.saved else None
            attempts.append(origin.replies.attempt(key, task, runtime, saved))
    return sorted(attempts, key=lambda each: (each.runtime.position, each.runtime.name, each.sample))


def attempts_of_file(matched: Iterable[Matched]) -> list[Attempt]:
    """Take the program from each completion of a file.

    Any later row may show that the model thinks, and no reply is kept: a cut one is read both ways.
    """
    thinks = False
    readings: list[tuple[str | None, Attempt, Attempt]] = []
    for where, completion, task, runtime in matched:
        thinks = thinks or shows_thinking(completion)
        attempt = as_thinker = Attempt.of(completion, task, runtime, thinks)
        if not thinks and may_end_in_thought(completion):
            as_thinker = Attempt.of(completion, task, runtime, thinks=True)
        readings.append((None if completion.sample is None else where, attempt, as_thinker))
    attempts = [(where, as_thinker if thinks else attempt) for where, attempt, as_thinker in readings]
    numbered = [(where, attempt) for where, attempt in attempts if where]
    return list(_numbered(numbered, [attempt for where, attempt in attempts if not where]))


def _runtime_of(completion: Completion, chosen: Runtime | None, runtimes: Runtimes, where: str) -> Runtime:
    if completion.language:
        try:
            return runtimes.get(completion.language.strip())
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
    if chosen is None and completion.style != "lcb":
        raise InputError(f"{where}: the row does not say its language: give --language")
    return chosen or runtimes.get(LCB_LANGUAGE)


def _numbered(numbered: list[tuple[str, Attempt]], unnumbered: list[Attempt]) -> Iterator[Attempt]:
    """Give each attempt its sample number.

    A row without a number takes the lowest free one. A reply replaces a failed request of its number.
    """
    taken: dict[Key, Attempt] = {}
    places: dict[Key, str] = {}
    for where, attempt in numbered:
        key = attempt.key
        if key not in taken or taken[key].unanswered:
            taken[key], places[key] = attempt, where
        elif not attempt.unanswered:
            raise InputError(f"{where}: a second completion for {key}; the first is at {places[key]}")
    yield from taken.values()
    numbers: dict[tuple[str, str], Iterator[int]] = defaultdict(count)
    for attempt in unnumbered:
        cell = attempt.key[:2]
        free = next(number for number in numbers[cell] if Key(*cell, number) not in taken)
        yield replace(attempt, sample=free)
