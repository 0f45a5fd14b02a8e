"""`judge`: score a file of completions, or the completions of a run."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from multi_lcb.benchmarks.own.keys import brings_tests
from multi_lcb.evaluate.attempts import Attempt
from multi_lcb.evaluate.formats.own_tasks import Located, scripted_tasks, with_tests, without_tests
from multi_lcb.evaluate.questions import Questions, open_questions
from multi_lcb.evaluate.runs import judging, served
from multi_lcb.evaluate.runs.blending import Incoming
from multi_lcb.evaluate.runs.folder import Run, writing
from multi_lcb.evaluate.runs.growth import sampled_from
from multi_lcb.evaluate.runs.judged_moves import (
    OutdatedResults,
    is_on_another_release,
    replies_for,
)
from multi_lcb.evaluate.runs.matching import (
    attempts_of_file,
    attempts_of_run,
    keeping_outlines,
    matched_to_tasks,
)
from multi_lcb.evaluate.runs.moving import Move
from multi_lcb.evaluate.runs.replies import count_finish_reasons
from multi_lcb.evaluate.runs.rules import Judging
from multi_lcb.evaluate.selection import Selection, count_and_dates
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model.runs import CompletionLine, Key, RunRecord
from multi_lcb.model.task import Task
from multi_lcb.store import runs
from multi_lcb.store.jsonrows import read_rows
from multi_lcb.support.errors import InputError
from multi_lcb.support.wording import counted, named

log = logging.getLogger(__name__)

_FILE_ENDING = re.compile(r"(_eval_all)?(\.jsonl?|\.ndjson|\.txt)?(\.gz)?$", re.IGNORECASE)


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
    label: str | None = None


def judge_file(submission: Submission, out: Path | None, how: Judging) -> int:
    """Judge what `out` lacks. Returns the exit status."""
    origin = _origin(submission.path)
    out = out or (origin.folder if origin else None)
    if not out:
        raise InputError("--out is missing: name a folder for the results")
    is_origin = origin is not None and out.exists() and origin.folder.samefile(out)
    questions, completions = _open(submission, origin, how)
    move = replies_for(origin, questions, in_place=is_origin) if origin else None
    if origin and move:
        completions = [(str(submission.path), line) for line in move.lines.values()]
        if is_on_another_release(origin, questions):
            move.tell(questions.origin, moved=is_origin)
    runtimes = load_runtimes(how.settings.runtime_folders)
    unknown: dict[str, None] = {}
    matched = matched_to_tasks(completions, questions, runtimes, submission.language, unknown)
    outlines: list[CompletionLine] = []
    matched = keeping_outlines(matched, outlines)
    attempts = (
        attempts_of_run(matched, origin, move, Run(out)) if origin and move else attempts_of_file(matched)
    )
    programs = {attempt.key: attempt.code for attempt in attempts}
    if unknown:
        log.warning("%s not in the dataset: %s", counted(len(unknown), "unknown id"), named(list(unknown)))
    chosen = submission.selection.unsampled.choose(questions, with_tests_only=False)
    present = {attempt.task.question_id for attempt in attempts}
    answered = [task for task in chosen if task.question_id in present]
    attempts = _choose(attempts, answered, questions, submission)
    still_to_come = _unanswered_in(origin, move, questions) if origin and move else 0

    order = [attempt.key for attempt in attempts]
    incoming = Incoming(
        submission.path,
        served_by=served.sum_up(move.lines.values() if move else outlines),
        programs=programs,
        chosen=set(order),
        language=runtimes.get(submission.language).name if submission.language else None,
        named_by_file=not (origin or submission.model),
        is_a_run=origin is not None,
    )
    if not (origin or submission.same_model):
        incoming.refuse_two_models()

    with writing(out) as run:
        wanted = _record(submission, origin, run, questions, how)
        if is_origin:
            _begin_in_place(run, wanted, questions)
        else:
            _begin_elsewhere(run, wanted, questions, incoming, same_model=submission.same_model)
        if earlier := len(run.results.keys - set(order)):
            log.warning("%s also holds %s from an earlier command", out, counted(earlier, "result"))
        if submission.selection.sample_tasks:
            run.record_sample([task for task in answered if task.testable])
        if move:
            drawn_from = set(wanted.sampled_from or ())
            run.record_sample([task for task in chosen if task.question_id in drawn_from])
            run.record_finish_reasons(count_finish_reasons(move.lines.values()))
        served_before = (run.record.served_by or []) if earlier else []
        run.record_served_by(served.merged(served_before, incoming.served_by) or None)
        expected = len(attempts) + earlier + still_to_come
        if run.generated:
            expected = max(expected, run.record.expected)
        # A run has what it asked for, and says itself if it is unfinished.
        missing = {} if origin else _without_completion(attempts, chosen, answered, run.results.keys)
        run.record_submission(expected=expected, unknown_ids=list(unknown), without_completion=missing)
        judging.judge_attempts(run, questions, how, attempts)
        status = judging.finish(run, questions, order, how.settings)
    if origin and still_to_come:
        log.warning(
            "%s is unfinished: it lacks %s. Run its `generate` command with this dataset.",
            origin.folder,
            counted(still_to_come, "completion"),
        )
        return 1
    return status


def _unanswered_in(origin: Run, move: Move, questions: Questions) -> int:
    expected = len(move.wanted) if questions.dataset else origin.record.expected
    return max(expected - len(move.lines), 0)


def _begin_in_place(run: Run, wanted: RunRecord, questions: Questions) -> None:
    """Begin to judge a run's own replies, and move it if the dataset is another release."""
    move = replies_for(run, questions, in_place=True)
    run.begin(wanted, moving=is_on_another_release(run, questions))
    if move.leaving or move.returning:
        move.make(run)
        run.record_replies()


def _begin_elsewhere(
    run: Run, wanted: RunRecord, questions: Questions, incoming: Incoming, *, same_model: bool
) -> None:
    """Begin to judge completions into a folder that may hold the results of earlier commands."""
    outdated = OutdatedResults.of(run, questions)
    gone = set(outdated.programs)
    moving = outdated.moving or _follows_a_move(run, wanted, incoming)
    if moving and incoming.is_a_run:  # it may no longer choose some of the tasks
        gone |= {key for key in run.results.keys - incoming.programs.keys() if incoming.has_language_of(key)}
    if run.saved and run.record.model == wanted.model:  # under another name, `check` has the plainer message
        if not incoming.is_a_run:
            outdated.refuse_the_earlier_file(run, incoming.path, incoming.programs)
        if not same_model:
            incoming.refuse_blend_with(run, without=gone)
    run.check(wanted, moving=moving)
    outdated.drop_from(run)
    run.results.drop(gone & run.results.keys)
    drawn_from = run.record.sampled_from if run.saved else None
    still_there = [name for name in drawn_from or () if name in questions.tasks]
    run.begin(replace(wanted, sampled_from=still_there or None), moving=moving)
    run.results.drop(incoming.renamed_in(run))


def _follows_a_move(run: Run, wanted: RunRecord, incoming: Incoming) -> bool:
    """Whether the folder holds the results of a run that has since been asked from another release."""
    if not (run.saved and run.record.prompt and wanted.prompt):
        return False
    asked_anew = run.record.prompt.dataset_sha256 not in (None, wanted.prompt.dataset_sha256)
    return asked_anew and not run.results.keys.isdisjoint(incoming.programs)


def _record(
    submission: Submission, origin: Run | None, run: Run, questions: Questions, how: Judging
) -> RunRecord:
    limits, max_tests, label = how.recorded_limits, how.max_tests, submission.label
    if origin is None:
        model = submission.model or _FILE_ENDING.sub("", submission.path.name, count=1)
        return RunRecord(
            model=model, label=label, dataset=questions.origin, limits=limits, max_tests=max_tests
        )
    asked, dataset = origin.record, questions.origin
    if dataset.location == asked.dataset.location:  # opened by its commit, it no longer knows its tag
        dataset = replace(dataset, tag=dataset.tag or asked.dataset.tag)
    if label is None and not (run.saved or submission.model):  # a new copy starts with the run's label
        label = asked.label
    prompt = asked.prompt
    if prompt and not prompt.dataset_sha256 and is_on_another_release(origin, questions):
        prompt = replace(prompt, dataset_sha256=asked.dataset.content_sha256)
    return RunRecord(
        model=submission.model or asked.model,
        label=label,
        dataset=dataset,
        sampling=asked.sampling,
        samples=asked.samples,
        selection=asked.selection,
        prompt=prompt,
        steps=asked.steps,
        sampled_from=sampled_from(asked.history, questions) if questions.dataset else asked.sampled_from,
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
        lines = [each.line for each in origin.replies.outlines.values()] or origin.paid_replies()
        completions: Iterator[Located] = ((str(path), line) for line in lines)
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
    attempts: list[Attempt], chosen: list[Task], answered: list[Task], judged: set[Key]
) -> dict[str, list[str]]:
    """Find the chosen tasks that the file lacks, by language.

    Those that a sample left out do not count, and nor do those that were `judged` from an earlier file.
    """
    present = {attempt.key[:2] for attempt in attempts} | {key[:2] for key in judged}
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
