"""Commands for a maintainer who releases the dataset."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from multi_lcb.benchmarks.catalog import DEFAULT_BENCHMARK
from multi_lcb.cli import options
from multi_lcb.cli.output import say
from multi_lcb.support import resources
from multi_lcb.support.errors import InputError, MultiLcbError

if TYPE_CHECKING:
    from multi_lcb.benchmarks.hub_upstream import PinMove

app = typer.Typer()

_LINES_A_KIND = 20

DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and change nothing.")]


@app.command()
def follow(
    pin: Annotated[
        Path | None,
        typer.Option(help="Update only this pin file. By default, all of the benchmark's pins in hub/."),
    ] = None,
    benchmark: options.Benchmark = DEFAULT_BENCHMARK,
    dry_run: DryRun = False,
) -> None:
    """Pin the newest commits of the benchmark and its reference solutions, and list the changed files."""
    from multi_lcb.benchmarks import hub_upstream
    from multi_lcb.benchmarks.catalog import benchmark_named

    chosen = benchmark_named(benchmark)
    if not chosen.repos:
        raise InputError(f"{benchmark} has no repository on the Hub to follow")
    pins = {pin: chosen.repos[0]} if pin else {Path("hub", each.pin.name): each for each in chosen.repos}
    for path, upstream in pins.items():
        _say_move(path, hub_upstream.follow(path, upstream, dry_run=dry_run), dry_run=dry_run)
    if chosen.has_submissions and not pin:
        _follow_submissions(dry_run=dry_run)


def _follow_submissions(*, dry_run: bool) -> None:
    """Move the pin of the default references. Their host being down must not hide a new release."""
    from multi_lcb.stages.references.following import follow_submissions
    from multi_lcb.stages.settings import PARAMS, read_params

    path = Path("hub", resources.SUBMISSIONS_PIN.name)
    if not path.exists():
        return
    mirror = read_params().submissions.mirror if PARAMS.exists() else None
    try:
        _say_move(path, follow_submissions(path, mirror, dry_run=dry_run), dry_run=dry_run)
    except InputError:
        raise
    except MultiLcbError as error:
        say(f"{path} stays as it is, because its repository cannot be followed: {error}", err=True)


def _say_move(path: Path, move: "PinMove", *, dry_run: bool) -> None:
    for name, change in move.changes.items():
        say(f"{change}: {name}")
    if move.old == move.new:
        say(f"{path} is at upstream's newest commit, {move.new}", err=True)
    else:
        verb = "would move" if dry_run else "moved"
        note = "" if move.changes else "; no release file differs"
        say(f"{path} {verb} from {move.old or 'no commit'} to {move.new}{note}", err=True)


@app.command()
def publish(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder of a built dataset.")],
    repo: Annotated[
        str,
        typer.Option(metavar="ORG/NAME", help="The dataset repository. It is created if it does not exist."),
    ],
    tag: Annotated[
        str,
        typer.Option(
            help="The benchmark's release and your revision of it, such as v6.0. Own problems use v1.0."
        ),
    ],
    private: Annotated[
        bool, typer.Option("--private", help="Create a private repository, and refuse a public one.")
    ] = False,
    allow_sample: Annotated[
        bool, typer.Option("--allow-sample", help="Publish a build of the sample problems.")
    ] = False,
    allow_unlicensed: Annotated[
        bool, typer.Option("--allow-unlicensed", help="Publish data that has no licence.")
    ] = False,
    receipt: Annotated[Path | None, typer.Option(help="Write the tag and its commit to this file.")] = None,
    refuse: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A,B",
            help="The checks that stop a release, out of dropped, unsettled, unproven, unsolved, failed and "
            "unfinished. The others only warn. The default is all but unsolved, and '' means none.",
        ),
    ] = None,
    overwrite: Annotated[
        str | None,
        typer.Option(
            metavar="COMMIT",
            help="Replace files that someone edited on the Hub, if main is still at this commit.",
        ),
    ] = None,
    source_url: Annotated[
        str | None, typer.Option(help="The address of the pipeline's code, for a link on the dataset card.")
    ] = None,
    dry_run: DryRun = False,
) -> None:
    """Publish a built dataset on the Hugging Face Hub under a tag. It is safe to run again."""
    from multi_lcb.stages.release import publish as stage
    from multi_lcb.stages.release.gate import parse_concerns

    done = stage.publish(
        folder,
        repo,
        tag,
        private=private,
        allow_sample=allow_sample,
        allow_unlicensed=allow_unlicensed,
        refuse=None if refuse is None else parse_concerns(refuse),
        overwrite=overwrite,
        source_url=source_url,
        dry_run=dry_run,
        receipt=receipt,
    )
    for verb, names in (("upload", done.uploaded), ("delete", done.deleted)):
        for name in names:
            say(f"{verb} {name}")
    if done.already_tagged:
        say(f"{repo}@{tag} already holds this build, at commit {done.commit}")
    elif dry_run:
        say(f"would publish {repo}@{tag}; nothing was changed")
    else:
        say(f"published {repo}@{tag} at commit {done.commit}")


@app.command()
def diff(
    old: Annotated[str, typer.Argument(metavar="A", help="The earlier build: a folder or ORG/NAME@TAG.")],
    new: Annotated[str, typer.Argument(metavar="B", help="The later build.")],
    output_format: Annotated[
        Literal["text", "json"],
        typer.Option("--format", help="`text` shortens long lists, and `json` gives every change."),
    ] = "text",
) -> None:
    """List what changed between two builds, and say whether their scores stay comparable."""
    from multi_lcb.stages.release import diff as stage
    from multi_lcb.store.dataset import open_dataset

    found = stage.diff(open_dataset(old), open_dataset(new))
    if output_format == "json":
        say(json.dumps(stage.DIFF_FORMAT.dump(found), indent=2))
        return
    say("\n".join(stage.diff_lines(found, _LINES_A_KIND)))
