"""`multi-lcb report`."""

import logging
import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from multi_lcb.cli import lists, options
from multi_lcb.support.errors import InputError

if TYPE_CHECKING:
    from multi_lcb.evaluate.report.rows import Breakdown
    from multi_lcb.evaluate.report.scores import Report

app = typer.Typer()
log = logging.getLogger(__name__)


class ReportFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    HTML = "html"
    MARKDOWN = "markdown"
    LATEX = "latex"


_EXTENSIONS = {form.value: form for form in ReportFormat} | {
    "md": ReportFormat.MARKDOWN,
    "tex": ReportFormat.LATEX,
}


@app.command()
def report(
    paths: Annotated[
        list[Path],
        typer.Argument(help="Runs, results files, leaderboard folders, or folders that hold any of these."),
    ],
    start: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help="The first contest day.")
    ] = None,
    end: Annotated[
        str | None, typer.Option("--to", metavar="DATE", help="The last contest day, included.")
    ] = None,
    languages: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="Only these languages, such as python,rust.")
    ] = None,
    difficulty: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="Only these difficulties, such as hard.")
    ] = None,
    platform: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="Only these platforms, such as atcoder.")
    ] = None,
    ids: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Only these task ids. @FILE reads them from a file."),
    ] = None,
    k: Annotated[str, typer.Option("--k", metavar="1,5", help="The k of each pass@k.")] = "1",
    by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A,B",
            help="Add breakdowns by difficulty, platform, month, release, verdict, tokens, gap, cause, run "
            "or flip, or all of them.",
        ),
    ] = None,
    cutoff: Annotated[
        str | None, typer.Option(metavar="DATE", help="Add the scores before and after this training cutoff.")
    ] = None,
    own_tasks: Annotated[
        bool, typer.Option("--own-tasks", help="Score each model on all its tasks, not on the common ones.")
    ] = False,
    chosen_format: Annotated[
        ReportFormat | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="The default goes by the extension of --out, or is a table.",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the report to this file instead of to stdout.")
    ] = None,
    public: Annotated[
        bool,
        typer.Option(
            "--public",
            help="Leave out programs, replies, tests, endpoints, and request fields other than sampling.",
        ),
    ] = False,
    hidden_tests: Annotated[
        bool,
        typer.Option("--hidden-tests", help="Put failed hidden tests in the page, even unpublished ones."),
    ] = False,
    force: options.Force = False,
) -> None:
    """Show the scores of runs or leaderboard folders."""
    from multi_lcb.evaluate.dates import Window, last_day
    from multi_lcb.evaluate.outputs import Outputs
    from multi_lcb.evaluate.report.filters import Filters
    from multi_lcb.evaluate.report.notes import notes
    from multi_lcb.evaluate.report.rows import Breakdown
    from multi_lcb.evaluate.report.scores import ReportSettings, make_report
    from multi_lcb.support import files

    if out and out.is_dir():
        raise InputError(f"--out {out} is a folder; name a file")
    if out and (out.suffix == ".jsonl" or out.name in ("run.json", "meta.json")):
        raise InputError(f"--out {out} is named like a report's input; choose another name")
    if public and hidden_tests:
        raise InputError("--public leaves out all tests, so it cannot be combined with --hidden-tests")
    outputs = Outputs("report", force=force)
    if out:
        outputs.check([out])
    extension = out.suffix.lower().removeprefix(".") if out else ""
    form = chosen_format or _EXTENSIONS.get(extension, ReportFormat.TABLE)
    last_seen = None if cutoff is None else last_day(cutoff, "--cutoff")
    filters = Filters(
        Window.parse(start, end),
        lists.names("--languages", languages),
        lists.names("--difficulty", difficulty),
        lists.names("--platform", platform),
        lists.ids(ids),
    )
    is_page = form is ReportFormat.HTML
    settings = ReportSettings(
        filters, parse_k(k), last_seen, own_tasks, public=public, hidden_tests=hidden_tests
    )
    breakdowns = _parse_breakdowns(by or [])
    tokens = is_page or Breakdown.TOKENS in breakdowns
    made = make_report(paths, settings, shortfalls=is_page and not public, tokens=tokens)
    if form is not ReportFormat.TABLE:
        for note in notes(made, breakdowns):
            log.info("note: %s", note)
    if out:
        files.write_text(out, _render(made, form, breakdowns))
        outputs.remember(out)
        log.info("wrote %s", out)
    elif form is ReportFormat.TABLE:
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

    from multi_lcb.evaluate.report.tables import document, terminal

    terminal.print_blocks(document.for_terminal(made, by), Console())


def _render(made: "Report", form: ReportFormat, by: Sequence["Breakdown"]) -> str:
    from multi_lcb.evaluate.report import records
    from multi_lcb.evaluate.report.page import as_html
    from multi_lcb.evaluate.report.tables import document, latex, markdown, terminal

    match form:
        case ReportFormat.HTML:
            return as_html(made)
        case ReportFormat.TABLE:
            return terminal.as_text(document.for_terminal(made, by))
        case ReportFormat.MARKDOWN:
            return markdown.as_markdown(document.for_paper(made, by))
        case ReportFormat.LATEX:
            return latex.as_latex(document.for_paper(made, by))
        case ReportFormat.JSON:
            return records.as_json(records.records(made, by))
        case ReportFormat.CSV:
            return records.as_csv(records.records(made, by))
