"""`judge`: score a file of completions, or the completions of a run."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from pathlib import Path
from typing import NamedTuple

from multi_lcb.benchmarks.lcb.harness import LCB_LANGUAGE
from multi_lcb.benchmarks.own.keys import brings_tests
from multi_lcb.evaluate.attempts import Attempt, may_end_in_thought, require_driver, shows_thinking
from multi_lcb.evaluate.formats.own_tasks import Located, scripted_tasks, with_tests, without_tests
from multi_lcb.evaluate.questions import Questions, open_questions
from multi_lcb.evaluate.runs import judging, served
from multi_lcb.evaluate.runs.blending import Incoming
from multi_lcb.evaluate.runs.folder import Run, writing
from multi_lcb.evaluate.runs.rules import Judging
from multi_lcb.evaluate.selection import Selection, count_and_dates
from multi_lcb.judge.toolchains.runtime import Runtime, Runtimes, load_runtimes
from multi_lcb.model.runs import Completion, CompletionLine, Key, RunRecord
from multi_lcb.model.task import Task
from multi_lcb.store import runs
from multi_lcb.store.jsonrows import read_rows
from multi_lcb.support.errors import InputError
from multi_lcb.support.wording import counted, named

log = logging.getLogger(__name__)

_FILE_ENDING = re.compile(r"(_eval_all)?(\.jsonl?|\.ndjson|\.txt)?(\.gz)?$", re.IGNORECASE)


class _Matched(NamedTuple):
    where: str
    completion: Completion
    task: Task
    runtime: Runtime


@dataclass(frozen=True)
class Submission:
    path: Path
    dataset: str | None
    """By default that of the run which the completions are from, and failing that `fallback_dataset`."""
    fallback_dataset: Callable[[], str]
    selection: Selection
    language: str | None = None
    model: str | None = None
    same_model: bool = False
    """The user vouches that the completions, and any results that they join, are of one model."""


def judge_file(submission: Submission, out: Path | None, how: Judging) -> int:
    """Judge what `out` lacks. Returns the exit status."""
    origin = _origin(submission.path)
    out = out or (origin.folder if origin else None)
    if not out:
        raise InputError("--out is missing: name a folder for the results")
    questions, completions = _open(submission, origin, how)
    runtimes = load_runtimes(how.settings.runtime_folders)
    unknown: dict[str, None] = {}
    matched = _matched(completions, questions, runtimes, submission.language, unknown)
    outlines: list[CompletionLine] = []
    matched = _keeping_outlines(matched, outlines)
    attempts = _of_run(matched, origin, Run(out)) if origin else _of_file(matched)
    programs = {attempt.key: attempt.code for attempt in attempts}
    if unknown:
        log.warning("%s not in the dataset: %s", counted(len(unknown), "unknown id"), named(list(unknown)))
    chosen = submission.selection.unsampled.choose(questions, with_tests_only=False)
    present = {attempt.task.question_id for attempt in attempts}
    answered = [task for task in chosen if task.question_id in present]
    attempts = _choose(attempts, answered, questions, submission)
    # A run has what it asked for, and says itself if it is unfinished.
    missing = {} if origin else _without_completion(attempts, chosen, answered)
    still_to_come = max(origin.record.expected - len(origin.completions), 0) if origin else 0

    order = [attempt.key for attempt in attempts]
    incoming = Incoming(
        submission.path,
        served_by=(origin.replies.served_by() or []) if origin else served.sum_up(outlines),
        programs=programs,
        chosen=set(order),
        language=runtimes.get(submission.language).name if submission.language else None,
        named_by_file=not (origin or submission.model),
    )
    if not (origin or submission.same_model):
        incoming.refuse_two_models()

    with writing(out) as run:
        wanted = _record(submission, origin, questions, how)
        is_origin = origin is not None and origin.folder.samefile(out)
        # Under another name, `begin` refuses with the plainer message.
        if run.saved and run.record.model == wanted.model and not (is_origin or submission.same_model):
            incoming.refuse_blend_with(run)
        run.begin(wanted)
        run.results.drop(incoming.renamed_in(run))
        if earlier := len(run.results.keys - set(order)):
            log.warning("%s also holds %s from an earlier command", out, counted(earlier, "result"))
        if submission.selection.sample_tasks:
            run.record_sample([task for task in answered if task.testable])
        if origin:
            sampled_from = set(origin.record.sampled_from or ())
            run.record_sample([task for task in chosen if task.question_id in sampled_from])
            run.record_finish_reasons(origin.replies.finish_reasons())
        served_before = (run.record.served_by or []) if earlier else []
        run.record_served_by(served.merged(served_before, incoming.served_by) or None)
        expected = len(attempts) + earlier + still_to_come
        if run.generated:
            expected = max(expected, run.record.expected)
        run.record_submission(expected=expected, unknown_ids=list(unknown), without_completion=missing)
        judging.judge_attempts(run, questions, how, attempts)
        status = judging.finish(run, questions, order, how.settings)
    if origin and still_to_come:
        log.warning("%s is unfinished: run its `generate` command again", origin.folder)
        return 1
    return status


def _record(submission: Submission, origin: Run | None, questions: Questions, how: Judging) -> RunRecord:
    limits, max_tests = how.recorded_limits, how.max_tests
    if origin is None:
        model = submission.model or _FILE_ENDING.sub("", submission.path.name, count=1)
        return RunRecord(model=model, dataset=questions.origin, limits=limits, max_tests=max_tests)
    asked, dataset = origin.record, questions.origin
    if dataset.location == asked.dataset.location:  # opened by its commit, it no longer knows its tag
        dataset = replace(dataset, tag=dataset.tag or asked.dataset.tag)
    return RunRecord(
        model=submission.model or asked.model,
        dataset=dataset,
        sampling=asked.sampling,
        samples=asked.samples,
        selection=asked.selection,
        prompt=asked.prompt,
        steps=asked.steps,
        limits=limits,
        max_tests=max_tests,
    )


def _origin(path: Path) -> Run | None:
    """Return the run that generated these completions, if this runner did."""
    folder = path if path.is_dir() else path.parent
    if (path.is_dir() or path.name == runs.COMPLETIONS) and runs.is_run(folder):
        run = Run(folder)
        if run.generated:
            return run
    if path.is_dir():
        raise InputError(f"{path} is a folder that `generate` did not write: name a file of completions")
    return None


def _open(submission: Submission, origin: Run | None, how: Judging) -> tuple[Questions, Iterable[Located]]:
    path = submission.path
    if origin:
        completions: Iterator[Located] = ((str(path), each.line) for each in origin.replies.outlines.values())
    else:
        rows = iter(read_rows(path))
        leading = list(islice(rows, 1))
        if leading and brings_tests(leading[0][1]):
            located, problems = with_tests(chain(leading, rows))
            return Questions.of_problems(str(path.resolve()), problems), located
        completions = without_tests(chain(leading, rows))
    first = next(completions, None)
    if first is None:
        raise InputError(f"{path} holds no completions")
    if first[1].test_suite is None:
        recorded = origin.record.dataset.location if origin else None
        location = submission.dataset or recorded or submission.fallback_dataset()
        return open_questions(location, how.settings), chain([first], completions)
    located = [first, *completions]
    # A run goes on naming the file or the commit that it was asked from.
    asked_from = origin.record.dataset.location if origin else str(path.resolve())
    return Questions.of_suites(asked_from, scripted_tasks(located)), located


def _matched(
    completions: Iterable[Located],
    questions: Questions,
    runtimes: Runtimes,
    language: str | None,
    unknown: dict[str, None],
) -> Iterator[_Matched]:
    """Yield the completions that are to be judged. The ids that the dataset lacks are added to `unknown`."""
    chosen = runtimes.get(language) if language else None
    other_languages = 0
    for where, completion in completions:
        runtime = _runtime_of(completion, chosen, runtimes, where)
        if chosen and runtime.name != chosen.name:
            other_languages += 1
        elif task := questions.tasks.get(completion.question_id):
            require_driver(task, runtime, where)
            yield _Matched(where, completion, task, runtime)
        else:
            unknown[completion.question_id] = None
    if other_languages:
        log.warning("%s in other languages left out by --language", counted(other_languages, "completion"))


def _keeping_outlines(matched: Iterable[_Matched], outlines: list[CompletionLine]) -> Iterator[_Matched]:
    """Pass the completions on. Those that say who served them are added to `outlines`, without their text."""
    for each in matched:
        if isinstance(each.completion, CompletionLine) and each.completion.served_by:
            outlines.append(replace(each.completion, code=None, response=None, reasoning=None))
        yield each


def _of_run(matched: Iterable[_Matched], origin: Run, out: Run) -> list[Attempt]:
    attempts = []
    for _, line, task, runtime in matched:
        key = Key(line.question_id, line.language or "", line.sample or 0)
        saved = out.results.get(key) if out.saved else None
        attempts.append(origin.replies.attempt(key, task, runtime, saved))
    return sorted(attempts, key=lambda each: (each.runtime.position, each.runtime.name, each.sample))


def _of_file(matched: Iterable[_Matched]) -> list[Attempt]:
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


def _choose(
    attempts: list[Attempt], answered: list[Task], questions: Questions, submission: Submission
) -> list[Attempt]:
    """Keep the attempts at the chosen tasks, and put each task's together."""
    by_task: dict[str, list[Attempt]] = defaultdict(list)
    for attempt in attempts:
        by_task[attempt.task.question_id].append(attempt)
    answered = submission.selection.drawn_from(answered)
    if not answered:
        raise InputError(
            f"{submission.path} has no completion for the chosen tasks of {questions.origin.location}"
        )
    attempts = [attempt for task in answered for attempt in by_task[task.question_id]]
    log.info(
        "%s for %s (%s)",
        counted(len(attempts), "completion"),
        count_and_dates(answered),
        submission.selection,
    )
    return attempts


def _without_completion(
    attempts: list[Attempt], chosen: list[Task], answered: list[Task]
) -> dict[str, list[str]]:
    """Find the chosen tasks that the file lacks, by language. Those that a sample left out do not count."""
    present = {attempt.key[:2] for attempt in attempts}
    not_drawn = {task.question_id for task in answered} - {name for name, _ in present}
    chosen = [task for task in chosen if task.question_id not in not_drawn]
    missing: dict[str, list[str]] = {}
    languages_by_gap: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for language in dict.fromkeys(attempt.runtime.name for attempt in attempts):
        if gap := [task.question_id for task in chosen if (task.question_id, language) not in present]:
            missing[language] = gap
            languages_by_gap[tuple(gap)].append(language)
    for ids, languages in languages_by_gap.items():
        log.warning(
            "%s without a completion in %s, and so not scored: %s",
            counted(len(ids), "task"),
            ", ".join(languages),
            named(list(ids)),
        )
    return missing
