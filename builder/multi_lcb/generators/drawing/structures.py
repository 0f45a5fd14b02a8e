"""Columns that are drawn as a whole: a graph's edges, a tree's parents, a copy of another column."""

from itertools import islice

from multi_lcb.generators.drawing import graphs
from multi_lcb.generators.drawing.dice import Dice
from multi_lcb.generators.planning.expressions import MIRRORED, Variable
from multi_lcb.generators.planning.plan import Plan
from multi_lcb.generators.planning.ranges import DeadEndError, Ranges, UnboundedError, is_bounded
from multi_lcb.generators.planning.traits import Graph

_NO_PARENT = -1


def edge_columns(
    graph: Graph, count: int, shape: str, plan: Plan, ranges: Ranges, dice: Dice
) -> dict[Variable, list[int]]:
    ends = (graph.starts, graph.ends)
    first, last = min(ranges[end][0] for end in ends), max(ranges[end][1] for end in ends)
    if "tree" in graph.kinds:
        if not is_bounded(first, 0):
            first = min((vertex for end in ends for vertex in plan.seen[end]), default=0)
        last = first + count
    if not is_bounded(first, last):
        raise UnboundedError(graph.starts)
    if count and first >= last:
        raise DeadEndError
    edges = graphs.graph(last - first + 1, count, graph.kinds, shape, dice) if count else []
    if symbol := _order_of(*ends, plan):
        edges = [(max(edge), min(edge)) if ">" in symbol else (min(edge), max(edge)) for edge in edges]
    return {end: [edge[side] + first for edge in edges] for side, end in enumerate(ends)}


def parent_column(count: int, shape: str, dice: Dice) -> list[int]:
    """Vertex 0 is the root."""
    edges = list(zip(graphs.parents(count, shape, dice), range(1, count), strict=True))
    if not dice.by_chance(2):
        edges = graphs.renumbered(edges, count, dice, keep_root=True)
    column = [_NO_PARENT] * count
    for parent, child in edges:
        column[child] = parent
    return column


def copied_column(source: list[int], count: int, dice: Dice, *, in_order: bool) -> list[int]:
    if count > len(source):
        raise DeadEndError
    return (
        [source[place] for place in dice.different(len(source), count)] if in_order else dice.shuffled(source)
    )


def dealt(
    values: list[int], columns: tuple[Variable, ...], counts: list[int], plan: Plan
) -> dict[Variable, list[int]]:
    """Share the values out among the columns, row by row if they are equally long."""
    if len(set(counts)) > 1:
        rest = iter(values)
        shares = [list(islice(rest, count)) for count in counts]
    else:
        shares = [values[place :: len(columns)] for place in range(len(columns))]
        if len(columns) == 2 and (symbol := _order_of(columns[0], columns[1], plan)):
            shares = [list(map(pick, *shares)) for pick in ((max, min) if ">" in symbol else (min, max))]
    return dict(zip(columns, shares, strict=True))


def _order_of(one: Variable, other: Variable, plan: Plan) -> str | None:
    """The symbol in `one < other`, if a rule orders them."""
    for rule in plan.about[one]:
        if {rule.left, rule.right} == {one, other} and rule.symbol != "!=":
            return rule.symbol if rule.left is one else MIRRORED[rule.symbol]
    return None
