"""The tables of one model each, with a line for each language."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from multi_lcb.evaluate.report import diagnosis
from multi_lcb.evaluate.report.rows import AVERAGE, Breakdown, ScoreRow, breakdown_rows, score_rows
from multi_lcb.evaluate.report.scores import Report
from multi_lcb.evaluate.report.tables.blocks import (
    Column,
    Listing,
    Table,
    TableCell,
    TableLine,
    figure,
    span,
    tasks_of,
)
from multi_lcb.evaluate.report.text import percent, split
from multi_lcb.model.verdicts import Verdict
from multi_lcb.support.wording import counted

_TASKS = "\0tasks"  # the key of a line that no language can have


class ModelTables:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.baseline = report.baseline_title
        self.headline = score_rows(report)
        self.gaps = breakdown_rows(report, Breakdown.GAP)
        self._lines = {language: TableLine(title) for language, title in report.titles.items()}
        self._lines |= {AVERAGE: TableLine("Average", "bold"), _TASKS: TableLine("tasks", "dim")}

    def scores(self) -> Iterator[Table]:
        gaps = split(self.gaps, lambda row: (row.model, row.k, row.score))
        for (model, k), rows in split(self.headline, lambda row: (row.model, row.k)).items():
            scores = split(rows, lambda row: row.score)
            columns = [_task_counts(rows), *(_column(score, part) for score, part in scores.items())]
            headline = next(iter(scores))
            if gap := gaps.get((model, k, headline)):
                heading = f"gap to {self.baseline}" + (f"\n({headline})" if len(scores) > 1 else "")
                columns.append(_column(heading, gap, signed=True, beside=scores[headline]))
            title = f"{self.report.display_name(model)}: pass@{k}, {self._chosen(model)}"
            yield self._table(title + _if_cut(rows), columns, rows)

    def groups(self, all_rows: list[ScoreRow], subject: str) -> Iterator[Table]:
        for (model, k, score), rows in split(all_rows, lambda row: (row.model, row.k, row.score)).items():
            columns = []
            for group, part in split(rows, lambda row: row.group or "").items():
                most = max(count for row in part for count in row.counts)
                cells = {row.language: _counted(row, (most,), signed=group == "change") for row in part}
                columns.append(Column(group, cells | {_TASKS: TableCell(tasks_of(part))}))
            title = f"{self.report.display_name(model)}: {score} pass@{k} {subject}{_if_cut(rows)}"
            yield replace(self._table(title, columns, rows), may_drop_intervals=True)

    def differences(self, all_rows: list[ScoreRow], other: str) -> Iterator[Table]:
        for (model, k), rows in split(all_rows, lambda row: (row.model, row.k)).items():
            scores = split(rows, lambda row: row.score)
            columns = [_column(score, part, signed=True) for score, part in scores.items()]
            title = f"{model} minus {other}: pass@{k}, paired on common tasks"
            yield self._table(title, [_task_counts(rows), *columns], rows)

    def causes(self) -> Iterator[Table]:
        gaps = split(self.gaps, lambda row: (row.model, row.score, row.k))
        found = split(diagnosis.cause_rows(self.report), lambda row: (row.model, row.score))
        for (model, score), rows in found.items():
            gap = gaps[model, score, 1]
            causes = split(rows, lambda row: row.group or "")
            columns = [_column(cause.replace("_", "\n"), part, signed=True) for cause, part in causes.items()]
            columns = [_task_counts(gap), _column("gap", gap, signed=True), *columns]
            title = (
                f"{model}: the gap to {self.baseline} by cause, in points of {score} pass@1, paired by task"
            )
            yield replace(self._table(title, columns, gap), may_drop_intervals=True)

    def flips(self) -> Iterator[Listing]:
        first = self.report.models[0].model
        found = split(diagnosis.flip_rows(self.report), lambda row: (row.model, row.score, row.k))
        for (model, score, k), rows in found.items():
            items = []
            for language, flips in split(rows, lambda row: row.language).items():
                ways = split(flips, lambda row: "gained" if row.after > row.before else "lost")
                for way, tasks in sorted(ways.items()):
                    named = ", ".join(map(_flip, tasks))
                    items.append(f"{self.report.titles[language]}, {len(tasks):,} {way}: {named}")
            yield Listing(f"From {first} to {model}: the tasks that flipped in {score} pass@{k}", items)
        flipped = {model for model, _, _ in found}
        paired = {row.model for row in breakdown_rows(self.report, Breakdown.RUN)}
        others = [results.model for results in self.report.models[1:] if results.model not in flipped]
        for has_pairs, models in split(others, paired.__contains__).items():
            why = "no common task flipped" if has_pairs else "there is no common task to compare"
            yield Listing(f"From {first} to {', '.join(models)}: {why}")

    def verdicts(self) -> Iterator[Table]:
        for model, rows in split(diagnosis.verdict_rows(self.report), lambda row: row.model).items():
            found = split(rows, lambda row: row.verdict)
            columns = [
                Column(
                    verdict.replace("_", "\n"),
                    {row.language: TableCell(f"{row.samples:,}") for row in found[verdict]},
                )
                for verdict in Verdict
                if verdict in found
            ]
            samples = counted(sum(row.samples for row in rows), "sample")
            yield self._table(f"{model}: {samples} by verdict", columns)

    def tokens(self) -> Iterator[Table]:
        for model, rows in split(diagnosis.token_rows(self.report), lambda row: row.model).items():
            found = split(rows, lambda row: row.verdict)
            whole = found[diagnosis.ALL_VERDICTS]
            columns = [
                Column("replies", {row.language: TableCell(f"{row.samples:,}") for row in whole}),
                Column("total", {row.language: TableCell(f"{row.tokens:,}") for row in whole}),
            ]
            for verdict in filter(found.__contains__, [diagnosis.ALL_VERDICTS, *map(str, Verdict)]):
                means = {
                    row.language: TableCell(f"{row.tokens / row.samples:,.0f}") for row in found[verdict]
                }
                heading = "mean" if verdict == diagnosis.ALL_VERDICTS else verdict.replace("_", "\n")
                columns.append(Column(heading, means))
            yield self._table(f"{model}: completion tokens, and their mean by verdict", columns)

    def _chosen(self, model: str) -> str:
        filters, days = self.report.settings.filters, self.report.scored_days(model)
        said = filters.of_tasks
        dates = f"{days[0]} to {days[-1]}" if days else str(filters.window)
        return said if dates == str(filters.window) else f"{said} (tasks of {dates})"

    def _table(self, title: str, columns: list[Column], rows: Sequence[ScoreRow] = ()) -> Table:
        lines = {key: line for key, line in self._lines.items() if any(key in one.cells for one in columns)}
        # The notes name the languages of each headline average; any other average names its own.
        noted = {(row.model, row.score, row.k, row.languages) for row in self.headline}
        others = [
            row for row in rows if row.languages and (row.model, row.score, row.k, row.languages) not in noted
        ]
        captions = []
        for languages, covering in split(others, lambda row: row.languages).items():
            grouped = [row for row in covering if row.by not in (Breakdown.GAP, Breakdown.RUN)]
            groups = ", ".join(dict.fromkeys(row.group or "" for row in grouped))
            subject = f"Average ({groups})" if groups else "Average"
            captions.append(f"{subject} of {self.report.language_list(languages)}.")
        return Table(title, "language", lines, columns, captions)


def _if_cut(rows: list[ScoreRow]) -> str:
    return ", on the common tasks" if any(row.own for row in rows) else ""


def _column(
    heading: str, rows: list[ScoreRow], signed: bool = False, beside: Sequence[ScoreRow] = ()
) -> Column:
    """Make a column of scores.

    The table gives the task counts of `beside`, or else those of the rows themselves.
    """
    given = {row.language: row.counts for row in beside or rows}
    return Column(heading, {row.language: _counted(row, given[row.language], signed) for row in rows})


def _counted(row: ScoreRow, given: tuple[int, ...], signed: bool) -> TableCell:
    cell = figure(row, signed)
    return cell if span(row.counts) == span(given) else replace(cell, tasks=span(row.counts))


def _task_counts(rows: list[ScoreRow]) -> Column:
    """Make the column of task counts: one count, or each score's where they differ."""
    cells = {}
    for language, part in split(rows, lambda row: row.language).items():
        counts = [tasks_of([row]) for row in part]
        while len(counts) > 1 and counts[-1] == counts[0]:
            counts.pop()
        cells[language] = TableCell("/".join(counts))
    return Column("tasks", cells)


def _flip(row: diagnosis.FlipRow) -> str:
    if abs(row.after - row.before) == 1:
        return row.question_id
    return f"{row.question_id} ({percent(row.before)} to {percent(row.after)})"
