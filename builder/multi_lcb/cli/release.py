"""Commands for a maintainer who releases the dataset."""

import json
from itertools import groupby
from pathlib import Path
from typing import Annotated, Literal

import typer

app = typer.Typer()

_LINES_A_KIND = 20

DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and change nothing.")]


@app.command()
def follow(
    pin: Annotated[Path, typer.Option(help="The file that pins upstream's commit.")] = Path("hub/pin.yaml"),
    dry_run: DryRun = False,
) -> None:
    """Move the pin to upstream's newest commit, and list the release files that differ."""
    from multi_lcb.stages.pull import hub_upstream

    move = hub_upstream.follow(pin, dry_run=dry_run)
    for name, change in move.changes.items():
        typer.echo(f"{change}: {name}")
    if move.old == move.new:
        typer.echo(f"{pin} is at upstream's newest commit, {move.new}", err=True)
    else:
        verb = "would move" if dry_run else "moved"
        note = "" if move.changes else "; no release file differs"
        typer.echo(f"{pin} {verb} from {move.old} to {move.new}{note}", err=True)


@app.command()
def publish(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A build.")],
    repo: Annotated[str, typer.Option(metavar="ORG/NAME", help="The dataset repository; made if missing.")],
    tag: Annotated[str, typer.Option(help="Upstream's release and our revision of it, such as v6.0.")],
    private: Annotated[bool, typer.Option("--private", help="The repository must be private.")] = False,
    allow_sample: Annotated[bool, typer.Option("--allow-sample", help="Accept a sample build.")] = False,
    receipt: Annotated[Path | None, typer.Option(help="Write the tag and its commit to this file.")] = None,
    dry_run: DryRun = False,
) -> None:
    """Release a build on the Hugging Face Hub under a tag. It is safe to run again."""
    from multi_lcb.stages.release import publish as stage

    done = stage.publish(
        folder, repo, tag, private=private, allow_sample=allow_sample, dry_run=dry_run, receipt=receipt
    )
    for verb, names in (("upload", done.uploaded), ("delete", done.deleted)):
        for name in names:
            typer.echo(f"{verb} {name}")
    if done.already_tagged:
        typer.echo(f"{repo}@{tag} already holds this build, at commit {done.commit}")
    elif dry_run:
        typer.echo(f"would publish {repo}@{tag}; nothing was changed")
    else:
        typer.echo(f"published {repo}@{tag} at commit {done.commit}")


@app.command()
def diff(
    old: Annotated[str, typer.Argument(metavar="A", help="The earlier build: a folder or ORG/NAME@TAG.")],
    new: Annotated[str, typer.Argument(metavar="B", help="The later build.")],
    output_format: Annotated[
        Literal["text", "json"], typer.Option("--format", help="Text cuts long lists short; json does not.")
    ] = "text",
) -> None:
    """List what changed between two builds, and say whether their scores stay comparable."""
    from multi_lcb.stages.release import diff as stage
    from multi_lcb.store.dataset import open_dataset

    found = stage.diff(open_dataset(old), open_dataset(new))
    if output_format == "json":
        typer.echo(json.dumps(stage.DIFF_FORMAT.dump(found), indent=2))
        return
    if not found.changes:
        typer.echo("no changes")
    for kind, group in groupby(found.changes, lambda change: change.kind):
        changes = list(group)
        typer.echo(f"{kind} ({len(changes)})")
        for change in changes[:_LINES_A_KIND]:
            subject = " ".join(filter(None, [change.question_id, change.language]))
            typer.echo(f"  {subject}: {change.detail}" if subject else f"  {change.detail}")
        if len(changes) > _LINES_A_KIND:
            typer.echo(f"  and {len(changes) - _LINES_A_KIND} more, which --format json lists")
    for score in found.scores:
        typer.echo(f"{score.score} scores: {score.summary}")
