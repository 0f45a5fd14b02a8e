"""`multi-lcb export`."""

from pathlib import Path
from typing import Annotated

import typer

from multi_lcb.cli import run_options as asked
from multi_lcb.cli.groups import with_groups
from multi_lcb.cli.options import Force

app = typer.Typer()
formats = typer.Typer(no_args_is_help=True, help="Write a run or a dataset in another tool's format.")
app.add_typer(formats, name="export")

RunFolder = Annotated[Path, typer.Argument(metavar="RUN", help="A judged run's folder.")]
OutFile = Annotated[Path, typer.Option("--out", metavar="FILE", help="The file to write.")]
OutFolder = Annotated[
    Path, typer.Option("--out", metavar="DIR", file_okay=False, help="The folder to write in.")
]
Language = Annotated[str | None, typer.Option("--language", help="Only this language's results.")]


@formats.command()
@with_groups
def openai_batch(
    model: asked.Model,
    out: OutFile,
    sampling: asked.SamplingOptions,
    open_plan: asked.PlanOptions,
    run: Annotated[
        Path | None,
        typer.Option(
            "--run",
            metavar="RUN",
            help="Leave out the requests that this run of judged batches has answered.",
        ),
    ] = None,
    force: Force = False,
) -> None:
    """The requests of `generate` as an OpenAI batch. `judge` reads the batch's output."""
    from multi_lcb.evaluate.exports import export_batch

    export_batch(open_plan(False), model, sampling, out, run=run, force=force)


@formats.command()
def leaderboard(run: RunFolder, out: OutFolder, force: Force = False) -> None:
    """A run in the Multi-LCB leaderboard's layout: DIR/MODEL/LANGUAGE.jsonl."""
    from multi_lcb.evaluate.exports import RunExport

    export = RunExport(run, force=force)
    export.leaderboard(out)
    raise typer.Exit(export.status)


@formats.command()
def eval_all(
    run: RunFolder,
    out: OutFile,
    language: Language = None,
    dataset: asked.DatasetName = None,
    force: Force = False,
) -> None:
    """A run as LiveCodeBench's *_eval_all.json."""
    from multi_lcb.evaluate.exports import RunExport

    export = RunExport(run, language, force=force)
    export.eval_all(out, dataset)
    raise typer.Exit(export.status)


@formats.command()
def bigcodebench(run: RunFolder, out: OutFile, language: Language = None, force: Force = False) -> None:
    """A run of scripted suites as BigCodeBench-MultiPL's results."""
    from multi_lcb.evaluate.exports import RunExport

    export = RunExport(run, language, force=force)
    export.suite_results(out)
    raise typer.Exit(export.status)


@formats.command()
def upstream(
    out: OutFolder,
    dataset: asked.DatasetName = None,
    valid_only: Annotated[
        bool, typer.Option("--valid-only", help="Leave out invalid tests, and tasks that need a checker.")
    ] = False,
    force: Force = False,
) -> None:
    """A dataset as its upstream's rows, in upstream's layout."""
    from multi_lcb.benchmarks.opening import open_any_dataset
    from multi_lcb.evaluate.export_upstream import export_upstream

    export_upstream(
        open_any_dataset(dataset or asked.default_dataset()), out, valid_only=valid_only, force=force
    )
