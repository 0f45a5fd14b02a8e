"""`multi-lcb report`."""

import logging
import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from multi_lcb.errors import InputError

if TYPE_CHECKING:
    from multi_lcb.evaluate.report.rows import Breakdown
    from multi_lcb.evaluate.report.scores import Report

app = typer.Typer()
log = logging.getLogger(__name__)


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    HTML = "html"


@app.command()
def report(
    paths: Annotated[
        list[Path],
        typer.Argument(help="Run folders, results files, leaderboard folders, or folders of those."),
    ],
    start: Annotated[str | None, typer.Option("--from", metavar="DATE", help="First contest day.")] = None,
    end: Annotated[
        str | None, typer.Option("--to", metavar="DATE", help="Last contest day, included.")
    ] = None,
    k: Annotated[str, typer.Option("--k", metavar="1,5", help="The k of each pass@k.")] = "1",
    by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A,B", help="Breakdowns: difficulty, platform, month, release, verdict, gap, run, or all."
        ),
    ] = None,
    cutoff: Annotated[
        str | None, typer.Option(metavar="DATE", help="Training cutoff: adds scores before and after it.")
    ] = None,
    own_tasks: Annotated[
        bool, typer.Option("--own-tasks", help="Score each model on all its tasks, not on the common ones.")
    ] = False,
    chosen_format: Annotated[
        Format | None,
        typer.Option("--format", case_sensitive=False, help="By default, --out's extension or a table."),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write here instead of to stdout.")] = None,
) -> None:
    """Show the scores of runs or leaderboard folders."""
    from multi_lcb import files
    from multi_lcb.evaluate.dates import Window, last_day
    from multi_lcb.evaluate.report.notes import notes
    from multi_lcb.evaluate.report.scores import ReportSettings, make_report

    if out and out.is_dir():
        raise InputError(f"--out {out} is a folder; name a file")
    if out and (out.suffix == ".jsonl" or out.name in ("run.json", "meta.json")):
        raise InputError(f"--out {out} is named like a report's input; choose another name")
    extension = out.suffix.lower().removeprefix(".") if out else ""
    form = chosen_format or next((form for form in Format if form == extension), Format.TABLE)
    last_seen = None if cutoff is None else last_day(cutoff, "--cutoff")
    settings = ReportSettings(Window.parse(start, end), parse_k(k), last_seen, own_tasks)
    breakdowns = _parse_breakdowns(by or [])
    made = make_report(paths, settings, shortfalls=form is Format.HTML)
    if form is not Format.TABLE:
        for note in notes(made):
            log.info("note: %s", note)
    if out:
        files.write_text(out, _render(made, form, breakdowns))
        log.info("wrote %s", out)
    elif form is Format.TABLE:
        _print_tables(made, breakdowns)
    else:
        sys.stdout.buffer.write(_render(made, form, breakdowns).encode())
    raise typer.Exit(int(made.incomplete))


def print_report(paths: Sequence[Path], k: Sequence[int] = (1,)) -> int:
    """Print the tables. The result is the exit status: 1 if a run is unfinished or has rows of errors."""
    from multi_lcb.evaluate.report.scores import ReportSettings, make_report

    made = make_report(paths, ReportSettings(k=tuple(sorted(set(k)))))
    _print_tables(made, [])
    return int(made.incomplete)


def parse_k(text: str) -> tuple[int, ...]:
    parts = text.replace(",", " ").split()
    if not parts or not all(part.isdecimal() and int(part) > 0 for part in parts):
        raise InputError(f"--k {text!r}: give whole numbers from 1 up, such as 1,5")
    return tuple(sorted(set(map(int, parts))))


def _parse_breakdowns(values: list[str]) -> list["Breakdown"]:
    from multi_lcb.evaluate.report.rows import Breakdown

    names = ",".join(values).lower().replace(",", " ").split()
    if unknown := [name for name in names if name not in [*Breakdown, "all"]]:
        raise InputError(f"--by {unknown[0]!r}: choose from {', '.join(Breakdown)}, all")
    return list(Breakdown) if "all" in names else [Breakdown(name) for name in dict.fromkeys(names)]


def _print_tables(made: "Report", by: Sequence["Breakdown"]) -> None:
    from rich.console import Console

    from multi_lcb.evaluate.report.terminal import print_tables

    print_tables(made, Console(), by)


def _render(made: "Report", form: Format, by: Sequence["Breakdown"]) -> str:
    from multi_lcb.evaluate.report import records
    from multi_lcb.evaluate.report.page import as_html
    from multi_lcb.evaluate.report.terminal import as_text

    if form is Format.HTML:
        return as_html(made)
    if form is Format.TABLE:
        return as_text(made, by)
    return (records.as_json if form is Format.JSON else records.as_csv)(records.records(made, by))
