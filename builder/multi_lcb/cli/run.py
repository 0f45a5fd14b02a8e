"""`multi-lcb eval`, `generate` and `judge`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from multi_lcb.cli import options
from multi_lcb.cli import run_options as asked
from multi_lcb.cli.groups import with_groups
from multi_lcb.cli.output import say
from multi_lcb.cli.report import parse_k, print_report

if TYPE_CHECKING:
    from multi_lcb.evaluate.runs.agenda import Subject
    from multi_lcb.evaluate.runs.plan import Plan
    from multi_lcb.evaluate.runs.rules import Judging

app = typer.Typer()

_CONCURRENCY = 8

Out = Annotated[
    Path | None,
    typer.Option(metavar="RUN", help="The run's folder. The default is runs/LABEL, or else runs/MODEL."),
]


@app.command("eval")
@with_groups
def evaluate(
    subject: asked.SubjectOptions,
    client: asked.ClientOptions,
    open_plan: asked.PlanOptions,
    settings: options.JudgingAndLimitOptions,
    max_tests: asked.MaxTests = None,
    out: Out = None,
    k: Annotated[
        str | None,
        typer.Option("--k", metavar="1,5", help="The k of each pass@k. The default is 1 and --samples."),
    ] = None,
    concurrency: asked.Concurrency = _CONCURRENCY,
    same_model: asked.SameModel = False,
) -> None:
    """Ask a model, judge its programs as they arrive, and print the report.

    The same command resumes a run, or moves it to another release of the dataset.
    """
    from multi_lcb.evaluate.runs import generation
    from multi_lcb.evaluate.runs.folder import default_folder
    from multi_lcb.evaluate.runs.rules import Judging

    plan = open_plan(client is None)
    ks = parse_k(k) if k else (1, plan.samples)
    folder = out or default_folder(subject.model, subject.label)
    how = Judging(settings, max_tests)
    if client is None:
        _print_dry_run(plan, subject, folder, how)
        return
    with _resumable():
        status = generation.generate(
            plan, client, folder, concurrency, how, label=subject.label, same_model=same_model
        )
    raise typer.Exit(max(status, print_report([folder], ks)))


@app.command()
@with_groups
def generate(
    subject: asked.SubjectOptions,
    client: asked.ClientOptions,
    open_plan: asked.PlanOptions,
    out: Out = None,
    concurrency: asked.Concurrency = _CONCURRENCY,
    same_model: asked.SameModel = False,
) -> None:
    """Ask a model, and save its replies in RUN/completions.jsonl.

    The same command resumes a run, or moves it to another release of the dataset.
    """
    from multi_lcb.evaluate.runs import generation
    from multi_lcb.evaluate.runs.folder import default_folder

    plan = open_plan(client is None)
    folder = out or default_folder(subject.model, subject.label)
    if client is None:
        _print_dry_run(plan, subject, folder)
        return
    with _resumable():
        status = generation.generate(
            plan, client, folder, concurrency, label=subject.label, same_model=same_model
        )
    raise typer.Exit(status)


@app.command()
@with_groups
def judge(
    *,
    file: Annotated[Path, typer.Argument(help="A file of completions, or the folder of a run.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="RUN", help="The folder for the verdicts. For a run, the default is its own."),
    ] = None,
    language: Annotated[
        str | None, typer.Option(help="The language of rows that name none. Other languages are left out.")
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="The model's name. The default is the file's name.")
    ] = None,
    label: asked.LabelOption,
    dataset: asked.DatasetName = None,
    chosen: asked.SelectionOptions,
    settings: options.JudgingAndLimitOptions,
    max_tests: asked.MaxTests = None,
    same_model: asked.SameModel = False,
) -> None:
    """Judge completions, and save the verdicts in RUN/results.jsonl. The same command resumes a run."""
    from multi_lcb.evaluate.runs.rules import Judging
    from multi_lcb.evaluate.runs.submission import Submission, judge_file

    submission = Submission(file, dataset, asked.default_dataset, chosen, language, model, same_model, label)
    with _resumable():
        raise typer.Exit(judge_file(submission, out, Judging(settings, max_tests)))


def _print_dry_run(plan: "Plan", subject: "Subject", folder: Path, how: "Judging | None" = None) -> None:
    from multi_lcb.evaluate.runs.dry_run import count_requests

    say(count_requests(plan, subject, folder, how))
    say(f"This was a dry run: nothing was sent, and {folder} was not written to.")


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        say("stopped: what has arrived is saved, and the same command resumes the run", err=True)
        raise typer.Exit(1) from None
