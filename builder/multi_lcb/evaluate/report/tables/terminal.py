"""Draws the blocks so that they fit a terminal of 80 columns."""

import io
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from multi_lcb.evaluate.report.tables.blocks import Block, Column, Listing, Table, TableCell
from multi_lcb.evaluate.report.text import printable

_Drawn = tuple[str, dict[str, Text]]
"""A column's heading, and its cells by line."""

_GAP_BETWEEN_COLUMNS = 2


def print_blocks(blocks: Iterable[Block], console: Console) -> None:
    for position, block in enumerate(blocks):
        if position:
            console.print()
        console.print(Text(_wrapped(block.title, console), style="bold"), soft_wrap=True)
        if isinstance(block, Listing):
            for item in block.items:
                console.print(Text(_wrapped(item, console, "- ")), soft_wrap=True)
            continue
        for sentence in block.lead:
            console.print(Text(_wrapped(sentence, console)), soft_wrap=True)
        for number, grid in enumerate(_grids(block, console.width)):
            if number:
                console.print()
            console.print(grid)
        for caption in block.captions:
            console.print(Text(_wrapped(caption, console), style="dim"), soft_wrap=True)


def as_text(blocks: Iterable[Block]) -> str:
    text = io.StringIO()
    print_blocks(blocks, Console(file=text, width=80, color_system=None, force_jupyter=False))
    return text.getvalue()


def _wrapped(text: str, console: Console, bullet: str = "") -> str:
    return textwrap.fill(
        bullet + printable(text),
        console.width,
        subsequent_indent=" " * len(bullet),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _grids(table: Table, width: int) -> Iterator[Grid]:
    names = [table.corner, *(text for line in table.lines.values() for text in (line.name, line.section))]
    room = width - min(max(cell_len(printable(name)) for name in names), width * 3 // 5)
    parts = _fitted([_drawn(column) for column in table.columns], room)
    if len(parts) > 1 and table.may_drop_intervals:
        parts = _fitted([_drawn(_without_intervals(column)) for column in table.columns], room)
    return (_grid(table, part) for part in parts)


def _without_intervals(column: Column) -> Column:
    return replace(column, cells={key: replace(cell, interval=None) for key, cell in column.cells.items()})


def _fitted(columns: list[_Drawn], room: int) -> list[list[_Drawn]]:
    """Split columns into tables that fit the terminal, since a cut or folded figure misleads."""
    parts: list[list[_Drawn]] = []
    left = 0
    for heading, cells in columns:
        width = _GAP_BETWEEN_COLUMNS + max(cell.cell_len for cell in cells.values())
        if width > left:
            parts.append([])
            left = room
        parts[-1].append((heading, cells))
        left -= width
    return parts


def _drawn(column: Column) -> _Drawn:
    """Turn a column into text. What follows the figures is padded, so that their digits line up."""
    intervals = [cell.interval for cell in column.cells.values() if cell.interval]
    widths = [max(map(len, ends)) for ends in zip(*intervals, strict=True)]
    marked = any(cell.best for cell in column.cells.values())
    asides = {key: _aside(cell, widths) for key, cell in column.cells.items()}
    aside_width = max(map(len, asides.values()))
    cells = {
        key: Text.assemble(
            (cell.text, "bold" if cell.best else cell.tone),
            "*" if cell.best else " " * marked,
            (asides[key].ljust(aside_width), "dim"),
        )
        for key, cell in column.cells.items()
    }
    heading = [printable(line) for line in column.heading.split("\n")]
    width = max(*map(cell_len, heading), *(cell.cell_len for cell in cells.values()))
    for cell in cells.values():
        cell.pad_left(width - cell.cell_len)  # to align a cell itself, rich would drop that padding
    return "\n".join(heading), cells


def _aside(cell: TableCell, widths: list[int]) -> str:
    interval = f" [{','.join(map(str.rjust, cell.interval, widths))}]" if cell.interval else ""
    return f"{interval} ({cell.tasks})" if cell.tasks else interval


def _grid(table: Table, columns: list[_Drawn]) -> Grid:
    grid = Grid(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1), border_style="dim"
    )
    grid.add_column(table.corner, overflow="fold")
    for heading, _ in columns:
        grid.add_column(Text(heading, justify="right"), no_wrap=True)
    section = ""
    for key, line in table.lines.items():
        if line.section != section:
            section = line.section
            grid.add_row()
            grid.add_row(Text(section, style="italic"))
        grid.add_row(
            Text(printable(line.name)), *(cells.get(key, "") for _, cells in columns), style=line.style
        )
    return grid
