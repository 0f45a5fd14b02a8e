"""Commands that build the dataset."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from multi_lcb.cli import authoring_options
from multi_lcb.cli.build_options import BuildOptions
from multi_lcb.cli.groups import with_groups
from multi_lcb.cli.output import say
from multi_lcb.support.wording import counted

if TYPE_CHECKING:
    from multi_lcb.authoring.estimate import RequestEstimate
    from multi_lcb.stages.settings import BuildSettings

app = typer.Typer()

_DRY_RUN = "Estimate the requests and tokens that the authoring model needs, and send no request."


@app.command()
@with_groups
def build(
    settings: BuildOptions,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help=_DRY_RUN, rich_help_panel=authoring_options.PANEL)
    ] = False,
) -> None:
    """Build a dataset from LiveCodeBench, another benchmark or your own problems, without DVC."""
    from multi_lcb.stages import build as stages

    if dry_run:
        say("\n".join(stages.estimate_requests(settings).describe(settings.authoring)))
        return
    counts = stages.build(settings).counts
    tasks, tests = counted(counts["tasks"], "task"), counted(counts["tests"], "test")
    say(
        f"{tasks} ({counts['converted']} converted, {counts['gradable']} gradable), "
        f"{tests} ({counts['excluded_tests']} excluded)"
    )
    if generated := counts.get("generated_tests"):
        with_tests = counted(counts.get("tasks_with_generated_tests", 0), "task")
        say(f"{counted(generated, 'generated test')}, for {with_tests}")
    for language, statuses in counts["validation"].items():
        say(f"{language:<12}" + "".join(f"{count:>6} {status}" for status, count in statuses.items()))


@app.command()
def rewrite(dry_run: Annotated[bool, typer.Option("--dry-run", help=_DRY_RUN)] = False) -> None:
    """Have the authoring model in params.yaml rewrite BigCodeBench's tasks, as `dvc repro` does."""
    from multi_lcb.stages.convert import estimate_conversion

    _ask_the_model("convert", estimate_conversion, dry_run=dry_run)


@app.command()
def translate(dry_run: Annotated[bool, typer.Option("--dry-run", help=_DRY_RUN)] = False) -> None:
    """Have the authoring model in params.yaml write the missing reference solutions, as `dvc repro` does."""
    from multi_lcb.stages.build import estimate_after_screen

    _ask_the_model("validate", estimate_after_screen, dry_run=dry_run)


def _ask_the_model(
    stage: str, estimate: "Callable[[BuildSettings], RequestEstimate]", *, dry_run: bool
) -> None:
    from multi_lcb.stages.build import ask_the_model
    from multi_lcb.stages.settings import read_params

    if dry_run:
        settings = read_params()
        say("\n".join(estimate(settings).describe(settings.authoring)))
    else:
        ask_the_model(stage)


@app.command(hidden=True)
def stage(stage: str, name: Annotated[str, typer.Argument()] = "") -> None:
    """Run one stage of dvc.yaml."""
    from multi_lcb.stages.build import run_stage

    run_stage(stage, name)
