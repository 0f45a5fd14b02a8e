"""Commands that build the dataset."""

from pathlib import Path
from typing import Annotated

import typer

from multi_lcb.cli import options
from multi_lcb.cli.groups import with_groups
from multi_lcb.errors import InputError

app = typer.Typer()

_AUTHORING = "Model-written references"


@app.command()
@with_groups
def build(
    *,
    source: Annotated[str, typer.Option(help="`sample`, `hub`, or a folder in upstream's layout.")],
    out: Annotated[Path, typer.Option(help="The dataset's folder.")] = Path("multi-lcb"),
    languages: options.Languages = None,
    references: Annotated[
        list[Path] | None, typer.Option(help="A folder of solutions, or an LCB *_eval_all.json.")
    ] = None,
    revision: Annotated[
        str | None, typer.Option(help="For `hub`: a commit or `latest`, not the pin.")
    ] = None,
    errata: Annotated[Path | None, typer.Option(help="Errata to lay over the package's.")] = None,
    validate: Annotated[bool, typer.Option(help="A build without validation cannot be published.")] = True,
    base_url: Annotated[
        str | None, typer.Option(help="An OpenAI-compatible endpoint to ask.", rich_help_panel=_AUTHORING)
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="The endpoint's name for the model.", rich_help_panel=_AUTHORING)
    ] = None,
    max_requests: Annotated[
        int, typer.Option(min=0, help="The most requests that one build sends.", rich_help_panel=_AUTHORING)
    ] = 100,
    max_tokens: Annotated[
        int,
        typer.Option(
            min=0,
            help="The most tokens, of prompts and replies, that one build uses.",
            rich_help_panel=_AUTHORING,
        ),
    ] = 1_000_000,
    repairs: Annotated[
        int,
        typer.Option(min=0, help="How often the model may mend each program.", rich_help_panel=_AUTHORING),
    ] = 2,
    judge: options.JudgingOptions,
) -> None:
    """Pull, convert, validate and package the dataset, without DVC."""
    from multi_lcb.stages import build as stages
    from multi_lcb.stages.settings import Authoring, BuildSettings

    if bool(base_url) != bool(model):
        raise InputError("--base-url and --model go together")
    settings = BuildSettings(
        source=source,
        out=out,
        languages=languages,
        references=stages.name_references(references or ()),
        validate=validate,
        revision=revision,
        errata=errata,
        judge=judge,
        authoring=Authoring(base_url, model, max_requests, max_tokens, repairs=repairs),
    )
    counts = stages.build(settings).counts
    typer.echo(
        "{tasks} tasks ({converted} converted, {gradable} gradable), "
        "{tests} tests ({excluded_tests} excluded)".format(**counts)
    )
    for language, statuses in counts["validation"].items():
        typer.echo(f"{language:<12}" + "".join(f"{count:>6} {status}" for status, count in statuses.items()))


@app.command(hidden=True)
def stage(stage: str, name: Annotated[str, typer.Argument()] = "") -> None:
    """Run one stage of dvc.yaml."""
    from multi_lcb.stages.build import run_stage

    run_stage(stage, name)
