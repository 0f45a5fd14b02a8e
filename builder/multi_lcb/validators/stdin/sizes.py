"""What a layout asks of its fields, as checks: `A.length == N`. Parsed values have these sizes already."""

from multi_lcb.validators.constraints import properties
from multi_lcb.validators.constraints.values import Check
from multi_lcb.validators.stdin.layout.nodes import ROW, TYPE, Layout, Queries
from multi_lcb.validators.stdin.lines.formulas import read_formula
from multi_lcb.validators.stdin.lines.scope import StdinScope


def size_checks(layout: Layout, scope: StdinScope, *, of_strings: bool) -> list[tuple[str, Check]]:
    """Each with its formula. The parser does not measure the strings of joined characters."""
    found: list[tuple[str, Check]] = []
    for shape in layout.shapes:
        for level, extent in enumerate(shape.extents):
            if (level == shape.depth) == of_strings:
                indices = "".join(f"[{letter}]" for letter in "ijk"[:level])
                formula = f"{shape.name}{indices}.length == {extent.size.replace(ROW, 'i')}"
                found += [(formula, check) for check in read_formula(formula, scope)]
    for node in layout.nodes:
        if isinstance(node, Queries) and not of_strings:
            found.append((TYPE, properties.among(scope.arguments[TYPE], frozenset(node.variables))))
    return found
