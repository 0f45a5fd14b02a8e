"""`judge`: score a file of completions, or the completions of a run."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from typing import Any

from multi_lcb.errors import InputError
from multi_lcb.evaluate.attempts import Key, Program
from multi_lcb.evaluate.formats.completions import Completion, completions_of
from multi_lcb.evaluate.formats.lcb import LCB_LANGUAGE
from multi_lcb.evaluate.questions import Question, Questions, Suite, open_questions
from multi_lcb.evaluate.runs import folder as runs
from multi_lcb.evaluate.runs import judging as grading
from multi_lcb.evaluate.selection import Selection, count_and_dates
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.runtime import Runtime, Runtimes, load_runtimes
from multi_lcb.store.jsonrows import read_rows
from multi_lcb.wording import counted, named

log = logging.getLogger(__name__)

_FILE_ENDING = re.compile(r"(_eval_all)?(\.jsonl?|\.ndjson|\.txt)?(\.gz)?$", re.IGNORECASE)

Located = tuple[str, Completion]


@dataclass(frozen=True)
class Submission:
    path: Path
    dataset: str | None
    """By default that of the run which the completions are from, and failing that `fallback_dataset`."""
    fallback_dataset: Callable[[], str]
    selection: Selection
    language: str | None = None
    model: str | None = None


def judge_file(submission: Submission, out: Path | None, settings: JudgeSettings) -> int:
    """Judge what `out` lacks. Returns the exit status."""
    origin = _origin(submission.path)
    out = out or (origin.folder if origin else None)
    if not out:
        raise InputError("--out is missing: name a folder for the results")
    known = origin.record if origin else {}
    questions, completions = _open(submission, origin)
    programs, unknown = _programs(completions, questions, load_runtimes(settings.runtime_folders), submission)
    programs, missing = _choose(programs, unknown, questions, submission)

    with runs.writing(out) as run:
        model = submission.model or known.get("model") or _FILE_ENDING.sub("", submission.path.name, count=1)
        generation: dict[str, Any] = {name: known.get(name) for name in runs.GENERATION_SETTINGS}
        run.settle(
            {"model": model, "dataset": questions.record(), **generation, **grading.limits_of(settings)}
        )
        order = [program.key for program in programs]
        if earlier := len(run.results.keys - set(order)):
            log.warning("%s also holds %s from an earlier command", out, counted(earlier, "result"))
        run.note(
            expected=max(len(programs) + earlier, run.record["expected"] if run.generated else 0),
            unknown_ids=unknown,
            without_completion=missing,
        )
        if pending := grading.still_to_judge(run, programs):
            run.note(finished=False)
        grading.grade(run, questions, settings, [program.runtime.name for program in programs], pending)
        status = grading.finish(run, order)
    if origin and known.get("expected", 0) > len(origin.completions):
        log.warning("%s is unfinished: run its `generate` command again", origin.folder)
        return 1
    return status


def _origin(path: Path) -> runs.Run | None:
    """The run that generated these completions, if this runner did."""
    folder = path if path.is_dir() else path.parent
    if (path.is_dir() or path.name == runs.COMPLETIONS) and runs.is_run(folder):
        run = runs.Run(folder)
        if run.generated:
            return run
    if path.is_dir():
        raise InputError(f"{path} is a folder that `generate` did not write: name a file of completions")
    return None


def _open(submission: Submission, origin: runs.Run | None) -> tuple[Questions, Iterable[Located]]:
    path = submission.path
    rows = ((str(path), row) for row in origin.completions.rows()) if origin else read_rows(path)
    completions = ((where, completion) for where, row in rows for completion in completions_of(row, where))
    first = next(completions, None)
    if first is None:
        raise InputError(f"{path} holds no completions")
    if first[1].test_suite is None:
        location = submission.dataset or (origin and origin.record["dataset"]["location"])
        return open_questions(location or submission.fallback_dataset()), chain([first], completions)
    located = [first, *completions]
    suites: dict[str, Suite] = {}
    for where, completion in located:
        if completion.test_suite is None:
            raise InputError(f"{where}: no test_suite, though the first row has one")
        suite = Suite(completion.question_id, "", completion.test_suite)
        if suites.setdefault(suite.question_id, suite) != suite:
            raise InputError(f"{where}: an earlier row gives {suite.question_id} another test_suite")
    return Questions.of_suites(path, suites.values()), located


def _programs(
    completions: Iterable[Located], questions: Questions, runtimes: Runtimes, submission: Submission
) -> tuple[list[Program], list[str]]:
    """The programs, each with a sample number, and the ids that the dataset lacks."""
    chosen = runtimes.get(submission.language) if submission.language else None
    found: list[tuple[str, Program, bool]] = []
    unknown: dict[str, None] = {}
    other_languages = 0
    for where, completion in completions:
        runtime = _runtime_of(completion, chosen, runtimes, where)
        if chosen and runtime.name != chosen.name:
            other_languages += 1
        elif question := questions.by_id.get(completion.question_id):
            found.append((where, Program.of(completion, question, runtime), completion.sample is not None))
        else:
            unknown[completion.question_id] = None
    if other_languages:
        log.warning("%s in other languages left out by --language", counted(other_languages, "completion"))
    return list(_numbered(found)), list(unknown)


def _runtime_of(completion: Completion, chosen: Runtime | None, runtimes: Runtimes, where: str) -> Runtime:
    if completion.language:
        try:
            return runtimes.get(completion.language.strip())
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
    if chosen is None and completion.style != "lcb":
        raise InputError(f"{where}: the row does not say its language: give --language")
    return chosen or runtimes.get(LCB_LANGUAGE)


def _numbered(found: list[tuple[str, Program, bool]]) -> Iterator[Program]:
    """A row without a number takes the lowest free one. A reply replaces a failed request of its number."""
    programs: dict[Key, tuple[str, Program]] = {}
    for where, program, _ in filter(lambda entry: entry[2], found):
        earlier = programs.get(program.key)
        if earlier is None or earlier[1].unanswered:
            programs[program.key] = where, program
        elif not program.unanswered:
            raise InputError(f"{where}: a second completion for {program.key}; the first is at {earlier[0]}")
    yield from (program for _, program in programs.values())
    numbers: dict[tuple[str, str], Iterator[int]] = defaultdict(count)
    for _, program, _ in filter(lambda entry: not entry[2], found):
        task = program.key[:2]
        yield replace(program, sample=next(n for n in numbers[task] if Key(*task, n) not in programs))


def _choose(
    programs: list[Program], unknown: list[str], questions: Questions, submission: Submission
) -> tuple[list[Program], dict[str, list[str]]]:
    """The chosen tasks' programs, a task's together; and by language, the chosen tasks without one."""
    if unknown:
        log.warning("%s not in the dataset: %s", counted(len(unknown), "unknown id"), named(unknown))
    by_task: dict[str, list[Program]] = defaultdict(list)
    for program in programs:
        by_task[program.question.question_id].append(program)
    chosen = submission.selection.choose(questions, with_tests_only=False)
    answered: list[Question] = [question for question in chosen if question.question_id in by_task]
    if not answered:
        raise InputError(f"{submission.path} has no completion for the chosen tasks of {questions.location}")
    programs = [program for question in answered for program in by_task[question.question_id]]
    log.info(
        "%s for %s (%s)",
        counted(len(programs), "completion"),
        count_and_dates(answered),
        submission.selection,
    )

    present = {program.key[:2] for program in programs}
    missing: dict[str, list[str]] = {}
    languages_by_gap: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for language in dict.fromkeys(program.runtime.name for program in programs):
        if gap := [q.question_id for q in chosen if (q.question_id, language) not in present]:
            missing[language] = gap
            languages_by_gap[tuple(gap)].append(language)
    for ids, languages in languages_by_gap.items():
        log.warning(
            "%s without a completion in %s, and so not scored: %s",
            counted(len(ids), "task"),
            ", ".join(languages),
            named(list(ids)),
        )
    return programs, missing
