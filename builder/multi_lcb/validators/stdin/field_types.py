"""Tell strings from integers, by the statement's words and by its samples."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from multi_lcb.validators.stdin.layout.nodes import TYPE, Layout
from multi_lcb.validators.stdin.layout.parsing import Parser
from multi_lcb.validators.stdin.lines.rules import EACH, SUBJECTS

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")
_CALLED_A_STRING = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rf"^{EACH}({SUBJECTS})(?: \([^()]*\))? "
        r"(?:(?:is|are) .*\b(?:strings?|real|decimal)\b|consists? of (?!.*integer))",
        rf"^The lengths? of ({SUBJECTS}) (?:is|are)",
    )
]
_WIDER_THAN_64_BITS = re.compile(rf"({SUBJECTS}) <=? 10\^\(?(?:19|[2-9]\d|\d{{3,}})")


def textual_fields(layout: Layout, constraints: str, samples: Sequence[str]) -> frozenset[str]:
    """An integer that may pass 64 bits, and a number with a point, are strings too. Raises MalformedError."""
    shapes = layout.shapes
    formulas = " ".join(f"{extent.first} {extent.last}" for shape in shapes for extent in shape.extents)
    candidates = {shape.name for shape in shapes} - {TYPE, *re.findall(r"\w+", formulas)}
    named = [
        name
        for pattern in (*_CALLED_A_STRING, _WIDER_THAN_64_BITS)
        for subjects in pattern.findall(constraints)
        for name in re.findall(r"(?<![\[\w])\w+", subjects)
    ]
    textual = {shape.name for shape in shapes if shape.joined or shape.name in named}
    for sample in samples:
        for case in Parser(layout, candidates, sample).cases():
            for shape, value in zip(shapes, case, strict=True):
                if not all(map(_INTEGER.fullmatch, _tokens(value))):
                    textual.add(shape.name)
    return frozenset(textual & candidates)


def _tokens(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _tokens(item)
    else:
        yield str(value)
