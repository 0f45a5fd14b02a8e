"""`multi-lcb libraries`."""

import json
import shlex
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from multi_lcb.cli import options
from multi_lcb.cli.groups import with_groups
from multi_lcb.cli.output import say
from multi_lcb.evaluate.report.text import printable

if TYPE_CHECKING:
    from multi_lcb.evaluate.libraries import Imported

app = typer.Typer()

_LONGEST_NAME = 60
_STATES = {False: "", True: "missing", None: "not tried"}


@app.command("libraries")
@with_groups
def count_imports(
    run: Annotated[
        Path, typer.Argument(metavar="RUN", help="A run's folder. The run need not be judged yet.")
    ],
    settings: options.JudgingOptions,
    languages: Annotated[
        str | None,
        typer.Option(
            metavar="NAMES", help="Language names separated by commas. Default: all languages of the run."
        ),
    ] = None,
    form: Annotated[
        Literal["table", "json"],
        typer.Option("--format", case_sensitive=False, help="How to print the counts."),
    ] = "table",
) -> None:
    """Count the libraries that a run's programs import, and mark those that are not installed."""
    from multi_lcb.evaluate.libraries import survey

    found = survey(run, settings, languages)
    if form == "json":
        say(json.dumps(list(map(vars, found)), indent=2))
    else:
        say("\n".join([*_table(found), *_advice(found)]))


def _table(found: Sequence["Imported"]) -> Iterator[str]:
    for language, rows in groupby(found, key=lambda row: row.language):
        yield language
        yield f"  {'Programs':>8}  {'Crashed':>7}  {'':<9}  Import"
        for row in rows:
            name = printable(row.name[:_LONGEST_NAME]) + ("..." if len(row.name) > _LONGEST_NAME else "")
            yield f"  {row.programs:>8}  {row.crashed:>7}  {_STATES[row.missing]:<9}  {name}"
        yield ""


def _advice(found: Sequence["Imported"]) -> Iterator[str]:
    missing = [row for row in found if row.missing]
    if not missing:
        yield "No missing library was found." if found else "No imports were found."
    if libraries := dict.fromkeys(row.library for row in missing if row.library):
        yield "To add the missing libraries, start a new run in another --out folder with:"
        yield "  " + " ".join(f"--library {shlex.quote(library)}" for library in libraries)
        yield "Look each name up first: a model may have made it up, and anyone may have published under it."
    if without := dict.fromkeys(row.language for row in missing if not row.library):
        yield f"No --library can be suggested for some missing imports in {', '.join(without)}."
