"""Draws the blocks as GitHub's Markdown."""

import re
from collections.abc import Iterable, Iterator

from multi_lcb.evaluate.report.tables.blocks import Block, Listing, Table, TableCell
from multi_lcb.evaluate.report.text import printable

_MARKUP = re.compile(
    r"""[\\`*\[\]<>|&~$]
    | (?<![^\W_])_ | _(?![^\W_])  # inside a word it is no emphasis
    | ^[-+\#] | (?<=\s)\#        # these would start a list, or start or end a heading
    """,
    re.VERBOSE,
)


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(part for block in blocks for part in _parts(block) if part) + "\n"


def _parts(block: Block) -> Iterator[str]:
    yield f"### {_text(block.title)}"
    if isinstance(block, Listing):
        yield "\n".join(f"- {_text(item)}" for item in block.items)
    else:
        yield " ".join(map(_text, block.lead))
        yield "\n".join(f"| {' | '.join(row)} |" for row in _rows(block))
        yield " ".join(map(_text, block.captions))


def _rows(table: Table) -> Iterator[list[str]]:
    yield [table.corner, *(_text(column.heading.replace("\n", " ")) for column in table.columns)]
    yield [":---", *["---:"] * len(table.columns)]
    section = ""
    for key, line in table.lines.items():
        if line.section != section:
            section = line.section
            yield [f"*{section}*", *[""] * len(table.columns)]
        yield [_text(line.name), *map(_cell, table.cells(key))]


def _cell(cell: TableCell) -> str:
    said = f"**{cell.text}**" if cell.best else cell.text
    if cell.interval:
        said += f" [{', '.join(cell.interval)}]"
    return f"{said} ({cell.tasks})" if cell.tasks else said.strip()


def _text(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", printable(text).strip())
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped)  # or it would start a numbered list
