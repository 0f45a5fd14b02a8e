"""The report as tables that fit a terminal of 80 columns."""

import io
import textwrap
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from multi_lcb.evaluate.report.notes import language_list, notes
from multi_lcb.evaluate.report.rows import (
    AVERAGE,
    Breakdown,
    ScoreRow,
    breakdown_rows,
    cutoff_rows,
    score_rows,
    verdict_rows,
)
from multi_lcb.evaluate.report.scores import Report
from multi_lcb.evaluate.report.text import percent, printable
from multi_lcb.model.verdicts import Verdict
from multi_lcb.wording import counted

T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)
Column = tuple[str, dict[str, Text]]
"""A heading, and the cells by line."""

_PAIRED = (Breakdown.GAP, Breakdown.RUN)
_GAP_BETWEEN_COLUMNS = 2
_TASKS = "\0tasks"  # the key of a line that no language can have


def print_tables(report: Report, console: Console, by: Sequence[Breakdown] = ()) -> None:
    """Verdicts, and the difference between two runs, are shown without being asked for."""
    tables = _Tables(report, console.width)
    parts = list(tables.scores())
    for breakdown in by:
        if breakdown not in (Breakdown.VERDICT, *_PAIRED):
            parts += tables.groups(breakdown_rows(report, breakdown), f"by {breakdown}")
    parts += tables.groups(cutoff_rows(report), f"around the cutoff {report.settings.cutoff}")
    if Breakdown.GAP in by:
        parts += tables.differences(breakdown_rows(report, Breakdown.GAP), tables.baseline)
    if Breakdown.RUN in by or len(report.models) == 2:
        parts += tables.differences(breakdown_rows(report, Breakdown.RUN), report.models[0].model)
    parts += [*tables.verdicts(), *tables.ranking()]
    for part in parts:
        console.print(part)
    for note in [tables.legend(), *notes(report)]:
        console.print(Text(tables.wrapped(note, "- ")), soft_wrap=True)


def as_text(report: Report, by: Sequence[Breakdown] = ()) -> str:
    text = io.StringIO()
    print_tables(report, Console(file=text, width=80, color_system=None, force_jupyter=False), by)
    return text.getvalue()


class _Tables:
    def __init__(self, report: Report, width: int) -> None:
        self.report, self.width = report, width
        self.baseline = report.titles.get(report.settings.baseline, report.settings.baseline)
        self.headline = score_rows(report)
        self.lines = report.titles | {AVERAGE: "Average", _TASKS: "tasks"}

    def _name(self, model: str) -> str:
        return f"{model} (partial)" if model in self.report.partial_models else model

    def legend(self) -> str:
        said = "Figures are percent, and brackets hold 95% intervals over tasks."
        if any(not sample.gradable for results in self.report.models for sample in results.samples):
            said += " Two counts of tasks are corrected/paper."
        if any(row.score == "strict" for row in self.headline):
            said += " strict is corrected, with the generated tests too."
        if len(self.report.titles) > 2 and self.report.settings.baseline in self.report.titles:
            said += f" Gaps are paired by task, and their average leaves out {self.baseline}."
        return said

    def wrapped(self, text: str, bullet: str = "") -> str:
        return textwrap.fill(
            bullet + printable(text),
            self.width,
            subsequent_indent=" " * len(bullet),
            break_long_words=False,
            break_on_hyphens=False,
        )

    def scores(self) -> Iterator[RenderableType]:
        gaps = _split(breakdown_rows(self.report, Breakdown.GAP), lambda row: (row.model, row.k, row.score))
        for (model, k), rows in _split(self.headline, lambda row: (row.model, row.k)).items():
            scores = _split(rows, lambda row: row.score)
            columns = [_task_counts(rows), *((score, _cells(part)) for score, part in scores.items())]
            headline = next(iter(scores))
            if gap := gaps.get((model, k, headline)):
                heading = f"gap to {self.baseline}"
                if len(scores) > 1:
                    heading += f"\n({headline})"
                columns.append((heading, _cells(gap, signed=True)))
            yield from self._table(f"{self._name(model)}: pass@{k}, {self._dates(model)}", columns, rows)

    def groups(self, all_rows: list[ScoreRow], subject: str) -> Iterator[RenderableType]:
        for (model, k, score), rows in _split(all_rows, lambda row: (row.model, row.k, row.score)).items():
            groups = _split(rows, lambda row: row.group or "")
            for intervals in (True, False):  # many months leave no room for them
                columns = [
                    (group, _cells(part, signed=group == "change", intervals=intervals) | _tasks_line(part))
                    for group, part in groups.items()
                ]
                if len(self._fitted(columns, self.lines)) == 1:
                    break
            yield from self._table(f"{self._name(model)}: {score} pass@{k} {subject}", columns, rows)

    def differences(self, all_rows: list[ScoreRow], other: str) -> Iterator[RenderableType]:
        for (model, k), rows in _split(all_rows, lambda row: (row.model, row.k)).items():
            scores = _split(rows, lambda row: row.score)
            columns = [
                _task_counts(rows),
                *((score, _cells(part, signed=True)) for score, part in scores.items()),
            ]
            yield from self._table(f"{model} minus {other}: pass@{k}, paired on common tasks", columns, rows)

    def verdicts(self) -> Iterator[RenderableType]:
        for model, rows in _split(verdict_rows(self.report), lambda row: row.model).items():
            found = _split(rows, lambda row: row.verdict)
            columns = [
                (
                    verdict.replace("_", "\n"),
                    {row.language: Text(f"{row.samples:,}") for row in found[verdict]},
                )
                for verdict in Verdict
                if verdict in found
            ]
            yield from self._table(
                f"{model}: {counted(sum(row.samples for row in rows), 'sample')} by verdict", columns, []
            )

    def ranking(self) -> Iterator[RenderableType]:
        """Only averages over the same languages are ranked together."""
        averages = [row for row in self.headline if row.language == AVERAGE]
        comparable = _split(averages, lambda row: (row.score, row.k, row.languages))
        for (score, k, languages), rows in comparable.items():
            if len(rows) > 2:
                rows.sort(key=lambda row: -row.estimate.value)
                columns = [
                    ("tasks", {row.model: Text(f"{row.estimate.tasks:,}") for row in rows}),
                    (score, _cells(rows, line=lambda row: row.model)),
                ]
                title = f"Average pass@{k} of {language_list(self.report, languages)}"
                yield Text(self.wrapped(title), style="bold")
                yield _grid("model", {row.model: self._name(row.model) for row in rows}, columns)
                yield ""

    def _dates(self, model: str) -> str:
        window, days = str(self.report.settings.window), self.report.scored_days(model)
        span = f"{days[0]} to {days[-1]}" if days else window
        return window if span == window else f"{window} (tasks of {span})"

    def _table(self, title: str, columns: list[Column], rows: list[ScoreRow]) -> Iterator[RenderableType]:
        lines = {key: name for key, name in self.lines.items() if any(key in cells for _, cells in columns)}
        yield Text(self.wrapped(title), style="bold")
        for position, part in enumerate(self._fitted(columns, lines)):
            if position:
                yield ""
            yield _grid("language", lines, part)
        # The notes name the languages of each headline average; any other average names its own.
        noted = {(row.model, row.score, row.k, row.languages) for row in self.headline}
        others = [
            row for row in rows if row.languages and (row.model, row.score, row.k, row.languages) not in noted
        ]
        for languages, covering in _split(others, lambda row: row.languages).items():
            groups = ", ".join(dict.fromkeys(row.group or "" for row in covering if row.by not in _PAIRED))
            subject = f"Average ({groups})" if groups else "Average"
            caption = f"{subject} of {language_list(self.report, languages)}."
            yield Text(self.wrapped(caption), style="dim")
        yield ""

    def _fitted(self, columns: list[Column], lines: dict[str, str]) -> list[list[Column]]:
        """Columns that do not fit go on in another table, since a cut or folded figure misleads."""
        room = self.width - max(map(len, ["language", *lines.values()]))
        parts: list[list[Column]] = []
        left = 0
        for heading, cells in columns:
            texts = heading.split("\n") + [cell.plain for cell in cells.values()]
            width = _GAP_BETWEEN_COLUMNS + max(map(len, texts))
            if width > left:
                parts.append([])
                left = room
            parts[-1].append((heading, cells))
            left -= width
        return parts


def _split(items: Iterable[T], key: Callable[[T], Key]) -> dict[Key, list[T]]:
    parts = defaultdict(list)
    for item in items:
        parts[key(item)].append(item)
    return parts


def _grid(corner: str, lines: dict[str, str], columns: list[Column]) -> Table:
    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1), border_style="dim"
    )
    table.add_column(corner, overflow="fold")
    for heading, _ in columns:
        table.add_column(Text("\n".join(map(printable, heading.split("\n")))), justify="right", no_wrap=True)
    for key, name in lines.items():
        style = {AVERAGE: "bold", _TASKS: "dim"}.get(key)
        table.add_row(Text(printable(name)), *(cells.get(key, "") for _, cells in columns), style=style)
    return table


def _cells(
    rows: list[ScoreRow],
    signed: bool = False,
    intervals: bool = True,
    line: Callable[[ScoreRow], str] = lambda row: row.language,
) -> dict[str, Text]:
    ends = [(percent(row.estimate.low, signed), percent(row.estimate.high, signed)) for row in rows]
    low_width = max(len(low) for low, _ in ends)
    high_width = max(len(high) for _, high in ends)
    cells = {}
    for row, (low, high) in zip(rows, ends, strict=True):
        colour = _colour(row) if signed else ""
        cell = Text.assemble((percent(row.estimate.value, signed), colour))
        if intervals:
            cell.append(f" [{low:>{low_width}},{high:>{high_width}}]", style="dim")
        cells[line(row)] = cell
    return cells


def _colour(difference: ScoreRow) -> str:
    """A difference is coloured only when its interval leaves out zero."""
    if difference.estimate.low > 0:
        return "green"
    if difference.estimate.high < 0:
        return "red"
    return ""


def _task_counts(rows: list[ScoreRow]) -> Column:
    """One count, or `corrected/paper` where they differ."""
    return "tasks", {
        language: Text("/".join(dict.fromkeys(str(row.estimate.tasks) for row in part)))
        for language, part in _split(rows, lambda row: row.language).items()
    }


def _tasks_line(rows: list[ScoreRow]) -> dict[str, Text]:
    counts = [row.estimate.tasks for row in rows]
    fewest, most = min(counts), max(counts)
    return {_TASKS: Text(str(most) if fewest == most else f"{fewest}-{most}")}
