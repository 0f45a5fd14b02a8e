"""Draws the blocks as a piece of LaTeX, for `\\input`."""

import re
from collections.abc import Iterable, Iterator

from multi_lcb.evaluate.report.tables.blocks import Block, Listing, Table, TableCell
from multi_lcb.evaluate.report.text import printable

_FLOATS_AT_ONCE = 16  # LaTeX stops when too many wait for a page
_SPECIAL = str.maketrans(
    {char: f"\\{char}" for char in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
    }
)


def as_latex(blocks: Iterable[Block]) -> str:
    parts = [r"% Needs \usepackage{booktabs,graphicx}."]
    for number, block in enumerate(blocks, 1):
        parts.append("\n".join(_listing(block) if isinstance(block, Listing) else _table(block)))
        if number % _FLOATS_AT_ONCE == 0:
            parts.append(r"\clearpage")
    return "\n\n".join(parts) + "\n"


def _listing(listing: Listing) -> Iterator[str]:
    yield rf"\par\noindent\textbf{{{_text(listing.title)}}}"
    if listing.items:
        yield r"\begin{itemize}\footnotesize\raggedright\setlength{\itemsep}{0pt}"
        yield from (rf"\item {_text(item)}" for item in listing.items)
        yield r"\end{itemize}"


def _table(table: Table) -> Iterator[str]:
    yield r"\begin{table}[htbp]"
    yield r"\centering\small\setlength{\tabcolsep}{3pt}\setlength{\belowcaptionskip}{6pt}"
    yield rf"\caption{{{_text(' '.join([f'{table.title}.', *table.lead, *table.captions]))}}}"
    yield r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
    yield rf"\begin{{tabular}}{{l{'r' * len(table.columns)}}}"
    yield r"\toprule"
    yield _row([table.corner, *(_heading(column.heading) for column in table.columns)])
    section = None
    for key, line in table.lines.items():
        if line.section != section or line.style == "bold":
            yield r"\midrule"
        if line.section not in ("", section):
            yield _row([rf"\multicolumn{{{len(table.columns) + 1}}}{{l}}{{\emph{{{line.section}}}}}"])
        section = line.section
        yield _row([_text(line.name), *map(_cell, table.cells(key))])
    yield r"\bottomrule"
    yield r"\end{tabular}}"
    yield r"\end{table}"


def _heading(text: str) -> str:
    lines = r"\\".join(map(_text, text.split("\n")))
    return rf"\shortstack[r]{{{lines}}}" if "\n" in text else lines


def _row(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"


def _cell(cell: TableCell) -> str:
    said = rf"\textbf{{{_number(cell.text)}}}" if cell.best else _number(cell.text)
    if cell.interval:
        said += rf" {{\scriptsize [{', '.join(map(_number, cell.interval))}]}}"
    return rf"{said} {{\scriptsize ({_number(cell.tasks)})}}" if cell.tasks else said


def _number(text: str) -> str:
    """Spell a figure's minus sign, and the dash of a range, for LaTeX."""
    return f"$-${text[1:]}" if text.startswith("-") else text.replace("-", "--")


def _text(text: str) -> str:
    escaped = printable(text).translate(_SPECIAL)
    # A row or an item that starts with one of these would be read as an argument of the command before it.
    if escaped.lstrip().startswith(("[", "*", "(")):
        escaped = "{}" + escaped
    return re.sub(r"-(?=-)", "-{}", escaped)  # two would become a dash
