"""Checks for a graph whose edges are two columns of vertices: `u_i` and `v_i`."""

import operator

from multi_lcb.validators.constraints.properties import Property, is_tree, nodes_and_components, require
from multi_lcb.validators.constraints.terms import Term
from multi_lcb.validators.constraints.values import Check, Values, show

_WORTH_NUMPY = 500


def graph(
    starts: Term,
    ends: Term,
    nodes: Term,
    *,
    tree: bool = False,
    connected: bool = False,
    simple: bool = False,
    directed: bool = False,
) -> list[Check]:
    """The range of the vertices is left to a formula."""
    require(starts.numeric and ends.numeric and starts.axes == ends.axes and len(starts.axes) == 1)
    require(nodes.numeric and not nodes.axes)
    checks = [_simple(starts, ends, directed=directed)] if simple and not tree else []
    if tree:
        checks.append(_tree(starts, ends))
    elif connected:
        checks.append(_connected(starts, ends, nodes))
    return checks


def perhaps_simple(starts: Term, ends: Term) -> Check:
    """A ban on repeated edges may also cover one that is turned round, or has another weight."""
    strictest = _simple(starts, ends, directed=False)
    return Property("simple", (starts, ends), lambda values: strictest(values) if values.strictest else None)


def _simple(starts: Term, ends: Term, *, directed: bool) -> Check:
    """No loop, and no edge twice. At its strictest, a directed graph has no edge both ways either."""

    def check(values: Values) -> str | None:
        one, other = starts.column(values), ends.column(values)
        if any(map(operator.eq, one, other)):
            return f"there is a loop at {show(next(a for a, b in zip(one, other, strict=True) if a == b))}"
        edges = set(zip(one, other, strict=True))
        both_ways = (values.strictest or not directed) and not edges.isdisjoint(zip(other, one, strict=True))
        return "an edge is repeated" if len(edges) < len(one) or both_ways else None

    return Property("simple", (starts, ends), check)


def _connected(starts: Term, ends: Term, vertices: Term) -> Check:
    """The edges, taken both ways, join that many vertices, however numbered."""

    def check(values: Values) -> str | None:
        parts = vertices.evaluate(values) - _joins(starts, ends, values)
        return None if parts == 1 else f"the graph has {parts} components"

    return Property("connected", (starts, ends, vertices), check)


def _tree(starts: Term, ends: Term) -> Check:

    def check(values: Values) -> str | None:
        holds = is_tree(list(starts.column(values)), list(ends.column(values)))
        return None if holds else "the graph has a cycle or is not connected"

    return Property("tree", (starts, ends), check)


def _joins(starts: Term, ends: Term, values: Values) -> int:
    """How many edges a spanning forest has."""
    if len(starts.column(values)) > _WORTH_NUMPY:
        nodes, components = nodes_and_components(starts.column(values), ends.column(values))
        return nodes - components
    leader: dict[int, int] = {}

    def root(vertex: int) -> int:
        while (above := leader.get(vertex, vertex)) != vertex:
            leader[vertex] = leader.get(above, above)
            vertex = leader[vertex]
        return vertex

    for one, other in zip(starts.column(values), ends.column(values), strict=True):
        if (first := root(one)) != (second := root(other)):
            leader[first] = second
    return len(leader)
