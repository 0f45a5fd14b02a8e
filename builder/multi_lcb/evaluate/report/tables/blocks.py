"""What a text report is made of, whichever format draws it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from multi_lcb.evaluate.report.rows import ScoreRow
from multi_lcb.evaluate.report.text import percent


@dataclass(frozen=True)
class TableCell:
    text: str = ""
    interval: tuple[str, str] | None = None
    tasks: str | None = None
    """Its task count, where the table does not give it elsewhere."""
    best: bool = False
    tone: Literal["", "green", "red"] = ""


@dataclass(frozen=True)
class TableLine:
    name: str
    style: Literal["", "bold", "dim"] = ""
    section: str = ""
    """The heading of the lines that stand together."""


@dataclass(frozen=True)
class Column:
    heading: str
    """Narrow formats break it at each newline."""
    cells: dict[str, TableCell]
    """By the key of the line."""


@dataclass(frozen=True)
class Table:
    title: str
    corner: str
    lines: dict[str, TableLine]
    columns: Sequence[Column]
    captions: Sequence[str] = ()
    lead: Sequence[str] = ()
    """What a reader must know before the figures. It stands above the table."""
    may_drop_intervals: bool = False
    """A terminal leaves them out rather than go on in a second table."""

    def cells(self, line: str) -> list[TableCell]:
        return [column.cells.get(line, TableCell()) for column in self.columns]


@dataclass(frozen=True)
class Listing:
    title: str
    items: Sequence[str] = ()


Block = Table | Listing


def figure(row: ScoreRow, signed: bool = False) -> TableCell:
    """Make the cell of a score. A difference has a tone only when its interval leaves out zero."""
    found = row.estimate
    interval = percent(found.low, signed), percent(found.high, signed)
    if signed and (found.low > 0 or found.high < 0):
        return TableCell(percent(found.value, signed), interval, tone="green" if found.low > 0 else "red")
    return TableCell(percent(found.value, signed), interval)


def span(counts: Iterable[int]) -> str:
    found = sorted(counts)
    return str(found[0]) if found[0] == found[-1] else f"{found[0]}-{found[-1]}"


def tasks_of(rows: Sequence[ScoreRow]) -> str:
    """Spell the number of tasks: `131`, `128-131` where languages differ, or `128 of 131` in a comparison."""
    said = span(count for row in rows for count in row.counts)
    if any(row.own for row in rows):
        said += f" of {span(count for row in rows for count in (row.own or row).counts)}"
    return said
