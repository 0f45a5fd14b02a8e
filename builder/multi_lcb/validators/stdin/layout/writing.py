"""Write values as a test's input, line for line as the statement shows it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from multi_lcb.validators.stdin.layout.nodes import (
    TYPE,
    Item,
    Layout,
    Line,
    Node,
    Queries,
    query_field,
    shapes_of,
)


def write_cases(layout: Layout, cases: Sequence[Sequence[Any]]) -> str:
    if not layout.case_count and len(cases) != 1:
        raise ValueError(f"this input is one case, not {len(cases)}")
    names = [shape.name for shape in layout.shapes]
    lines = [str(len(cases))] if layout.case_count else []
    for values in cases:
        known = dict(zip(names, values, strict=True))
        for node in layout.nodes:
            lines += _lines(node, known)
    return "\n".join([*lines, ""])


def _lines(node: Node, known: Mapping[str, Any]) -> Iterable[str]:
    if isinstance(node, Line):
        return _line_of_each_row(node, {item.name: [known[item.name]] for item in node.items})
    if isinstance(node, Queries):
        return _query_lines(node, known)
    lines = [inner for inner in node.body if isinstance(inner, Line)]
    if len(lines) == len(node.body):
        return chain.from_iterable(zip(*(_line_of_each_row(line, known) for line in lines), strict=True))
    names = [shape.name for shape in shapes_of(node)]
    rows = (dict(zip(names, row, strict=True)) for row in zip(*(known[name] for name in names), strict=True))
    return (line for row in rows for inner in node.body for line in _lines(inner, row))


def _line_of_each_row(line: Line, columns: Mapping[str, Any]) -> list[str]:
    texts = (_texts(item, columns[item.name]) for item in line.items)
    # An empty list leaves no space behind.
    return [" ".join(filter(None, row)) for row in zip(*texts, strict=True)]


def _texts(item: Item, column: Iterable[Any]) -> Iterable[str]:
    if item.extent and not item.joined:
        return (" ".join(map(str, values)) for values in column)
    return map(str, column)


def _query_lines(queries: Queries, known: Mapping[str, Any]) -> list[str]:
    by_type = {}
    for kind, variables in queries.variables.items():
        types = [kind] * known[TYPE].count(kind)
        rows = zip(types, *(known[query_field(variable, kind)] for variable in variables), strict=True)
        by_type[kind] = iter([" ".join(map(str, row)) for row in rows])
    return [next(by_type[kind]) for kind in known[TYPE]]
