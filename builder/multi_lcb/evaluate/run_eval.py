"""`multi-lcb eval` as a function."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from multi_lcb.asking.client import ChatClient
from multi_lcb.evaluate.dates import Window
from multi_lcb.evaluate.questions import Questions, open_questions
from multi_lcb.evaluate.report.notes import notes
from multi_lcb.evaluate.report.records import ScoreRecord, records
from multi_lcb.evaluate.report.scores import ReportSettings, make_report
from multi_lcb.evaluate.runs.agenda import Subject
from multi_lcb.evaluate.runs.dry_run import count_requests
from multi_lcb.evaluate.runs.folder import checked_label, default_folder
from multi_lcb.evaluate.runs.generation import generate
from multi_lcb.evaluate.runs.plan import Plan
from multi_lcb.evaluate.runs.rules import Judging
from multi_lcb.evaluate.selection import Selection
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model.runs import Sampling
from multi_lcb.store.dataset import Dataset
from multi_lcb.store.runs import SAMPLING_FORMAT
from multi_lcb.support.errors import InputError

_Names = str | Sequence[str]


@dataclass(frozen=True)
class Evaluation:
    folder: Path
    complete: bool
    """False where `eval` would exit with 1: rows are missing or hold errors. The same call tries again."""
    scores: list[ScoreRecord]
    """The rows of `report --format json`."""
    notes: list[str]
    requests: int | None = None
    """From a dry run: how many requests are left to send."""
    prompt_tokens: int | None = None
    """From a dry run: an estimate of the tokens in their prompts."""


def run_eval(
    model: str,
    base_url: str | None,
    dataset: Dataset | str | os.PathLike[str],
    out: str | os.PathLike[str] | None = None,
    *,
    preset: str | None = None,
    languages: _Names | None = None,
    releases: _Names = (),
    start: str | None = None,
    end: str | None = None,
    platforms: _Names = (),
    difficulties: _Names = (),
    ids: _Names = (),
    limit: int | None = None,
    sample_tasks: int | None = None,
    task_seed: int = 0,
    samples: int | None = None,
    template: str | os.PathLike[str] | None = None,
    temperature: float | None = Sampling.temperature,
    top_p: float | None = Sampling.top_p,
    max_tokens: int | None = None,
    extra_body: Mapping[str, object] | None = None,
    api_key: str | None = None,
    concurrency: int = 8,
    retries: int = 6,
    timeout: float = 1800,
    stream: bool = True,
    settings: JudgeSettings | None = None,
    max_tests: int | None = None,
    k: Sequence[int] | None = None,
    same_model: bool = False,
    label: str | None = None,
    dry_run: bool = False,
) -> Evaluation:
    """Ask a model, judge its programs, and return the scores. The same call resumes, grows or moves a run.

    With `dry_run` it only counts what is left to ask, and `base_url` may be None.
    """
    if k is not None and min(k, default=0) < 1:
        raise InputError(f"k must hold whole numbers from 1 up, not {k}")
    how = Judging(settings or JudgeSettings(), max_tests)
    numbers = {"temperature": temperature, "top_p": top_p, "max_tokens": max_tokens}
    sampling = SAMPLING_FORMAT.parse(numbers | {"extra_body": dict(extra_body or {})}, "sampling")
    label, client = checked_label(label), None
    if not dry_run:
        client = ChatClient(
            base_url or "", model, sampling, api_key=api_key, retries=retries, timeout=timeout, stream=stream
        )
    selection = Selection(
        _names(releases),
        Window.parse(start, end),
        _names(platforms),
        _names(difficulties),
        _names(ids),
        limit,
        sample_tasks,
        task_seed,
    )
    plan = Plan.of(
        Questions.of_dataset(dataset)
        if isinstance(dataset, Dataset)
        else open_questions(dataset, how.settings, statements_only=dry_run),
        selection,
        load_runtimes(how.settings.runtime_folders),
        languages=languages,
        samples=samples,
        template=None if template is None else Path(template),
        preset=preset,
        libraries=how.settings.libraries,
    )
    folder = default_folder(model, label) if out is None else Path(out)
    if client is None:
        cost = count_requests(plan, Subject(model, sampling, label), folder, how)
        return Evaluation(folder, False, [], [str(cost)], cost.requests, cost.prompt_tokens)
    status = generate(plan, client, folder, concurrency, how, label=label, same_model=same_model)
    report = make_report([folder], ReportSettings(k=tuple(sorted(set(k or (1, plan.samples))))))
    scores = [row for row in records(report) if isinstance(row, ScoreRecord)]
    return Evaluation(folder, not (status or report.incomplete), scores, notes(report))


def _names(given: _Names) -> tuple[str, ...]:
    """Read names from a list, or from text with commas as on the command line."""
    return tuple(given.replace(",", " ").split() if isinstance(given, str) else map(str, given))
