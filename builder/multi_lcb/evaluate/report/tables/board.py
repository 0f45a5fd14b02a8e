"""The table of models by languages."""

from collections.abc import Iterator
from dataclasses import replace

from multi_lcb.evaluate.report.rows import AVERAGE, ScoreRow
from multi_lcb.evaluate.report.scores import Report
from multi_lcb.evaluate.report.standings import Apart, Standing, standings
from multi_lcb.evaluate.report.tables.blocks import (
    Column,
    Table,
    TableCell,
    TableLine,
    figure,
    span,
    tasks_of,
)
from multi_lcb.evaluate.report.text import split
from multi_lcb.support.wording import counted, named


def boards(report: Report) -> Iterator[Table]:
    """Yield a table for each score and k. Where the common tasks are fewer, the models' own follow."""
    uncut = report.on_own_tasks()
    own = standings(uncut) if report.cut_models else {}
    for (score, k), models in standings(report).items():
        title = f"{score} pass@{k}, {report.settings.filters.of_tasks}"
        if any(standing.overall.own for standing in models):
            yield _board(report, f"{title}, on the tasks that the models have in common", models)
            yield _board(uncut, f"{title}, on each model's own tasks", own[score, k])
        else:
            yield _board(report, title, models)


def _board(report: Report, title: str, models: list[Standing]) -> Table:
    columns = [Column("tasks", {one.model: TableCell(tasks_of([one.overall])) for one in models})]
    for language, heading in (report.titles | {AVERAGE: "Average"}).items():
        column = _column(heading, [(one, one.scores[language]) for one in models if language in one.scores])
        columns.append(replace(column, cells=_with_best(column.cells, language, models)))
    columns.append(
        Column("95%\ninterval", {one.model: TableCell("", figure(one.overall).interval) for one in models})
    )
    if gaps := [(one, one.gap) for one in models if one.gap]:
        columns.append(_column(f"gap to\n{report.baseline_title}", gaps, signed=True))
    columns = [column for column in columns if column.cells]
    lines = {one.model: _line(report, one, models) for one in models}
    return Table(title, "model", lines, columns, list(_captions(columns)), list(_lead(report, models)))


def _column(heading: str, rows: list[tuple[Standing, ScoreRow]], signed: bool = False) -> Column:
    """Make a column of scores.

    A count that the row's own does not give is in the cell, or in the heading if all cells have it.
    """
    cells = {standing.model: replace(figure(row, signed), interval=None) for standing, row in rows}
    fewer = {
        standing.model: span(row.counts)
        for standing, row in rows
        if row.counts != standing.overall.counts and min(row.counts) < max(standing.overall.counts)
    }
    if fewer and len(counts := {span(row.counts) for _, row in rows}) == 1:
        return Column(f"{heading}\n({counts.pop()})", cells)
    return Column(heading, {model: replace(cell, tasks=fewer.get(model)) for model, cell in cells.items()})


def _with_best(cells: dict[str, TableCell], language: str, models: list[Standing]) -> dict[str, TableCell]:
    """Mark the best figure of a column. Figures that read the same are marked alike."""
    ranked = {one.model: float(cells[one.model].text) for one in models if language in one.comparable}
    best = max(ranked.values()) if len(ranked) > 1 else None
    return cells | {
        model: replace(cells[model], best=True) for model, value in ranked.items() if value == best
    }


def _line(report: Report, standing: Standing, models: list[Standing]) -> TableLine:
    name = report.display_name(standing.model)
    if standing.overall.languages and standing.scores.keys() != models[0].scores.keys():
        name += f" ({counted(len(standing.overall.languages), 'language')})"
    return TableLine(name, section=f"Not ranked: {standing.apart}" if standing.apart else "")


def _lead(report: Report, models: list[Standing]) -> Iterator[str]:
    """Say which dates the ranking covers, where they are not all that was chosen, and who is not in it."""
    ranked = [one for one in models if not one.apart]
    if len(ranked) < len(models) or any(one.overall.own for one in ranked):
        if ranked and (days := report.scored_days(ranked[0].model)):
            yield f"The ranked models' tasks date from {days[0]} to {days[-1]}."
        unranked = split([one for one in models if one.apart], lambda one: one.apart or "")
        for apart, group in unranked.items():
            names = [_with_task_count(one) if apart is Apart.TASKS else one.model for one in group]
            yield f"Not ranked ({apart}): {named(names)}."


def _with_task_count(standing: Standing) -> str:
    counts = standing.overall.counts
    return f"{standing.model} ({span(counts)} {'task' if max(counts) == 1 else 'tasks'})"


def _captions(columns: list[Column]) -> Iterator[str]:
    cells = [cell for column in columns for cell in column.cells.values()]
    if any(cell.best for cell in cells):
        yield "In each column, the best of the figures that rest on the same tasks is marked."
    if any(column.heading == "Average" and len(column.cells) < len(columns[0].cells) for column in columns):
        yield "The interval is that of the average, or of a model's only language."
    if any(cell.tasks for cell in cells) or any(column.heading.endswith(")") for column in columns):
        yield "A figure on fewer tasks than the most in its row has their number in parentheses."
