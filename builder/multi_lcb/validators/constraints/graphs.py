"""Checks for a graph, whose edges are two columns of vertices or the rows of one list."""

import operator
from collections.abc import Sequence

from multi_lcb.validators.constraints.properties import Property, require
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
    checks = [simple_graph(starts, ends, directed=directed)] if simple and not tree else []
    if tree:
        checks.append(_tree(starts, ends))
    elif connected:
        checks.append(_connected(starts, ends, nodes))
    return checks


def simple_graph(starts: Term, ends: Term, *, directed: bool) -> Check:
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
        holds = _is_tree(list(starts.column(values)), list(ends.column(values)))
        return None if holds else "the graph has a cycle or is not connected"

    return Property("tree", (starts, ends), check)


def _joins(starts: Term, ends: Term, values: Values) -> int:
    """How many edges a spanning forest has."""
    if len(starts.column(values)) > _WORTH_NUMPY:
        nodes, components = _nodes_and_components(starts.column(values), ends.column(values))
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


def tree_in_list(subject: Term) -> Check:
    """A list of edges, or of each node's parent with -1 for the root's."""
    require(subject.depth in (1, 2) and not subject.textual and not subject.axes)

    def check(values: Values) -> str | None:
        given = subject.evaluate(values)
        if subject.depth == 2:
            ends = [list(map(operator.itemgetter(side), given)) for side in (0, 1)]
        else:
            # The roots hang from one more node, -1, which makes a forest a tree: count them too.
            if (roots := operator.countOf(given, -1)) != 1:
                return f"{subject.text} has {roots} roots"
            ends = [list(range(len(given))), given]
        return None if _is_tree(*ends) else f"{subject.text} has a cycle or is not connected"

    ends = (subject.items().index(0), subject.items().index(1)) if subject.depth == 2 else (subject.items(),)
    return Property("tree", ends, check)


def _is_tree(starts: list[int], ends: list[int]) -> bool:
    """Whether the edges join their nodes, however numbered, without a cycle."""
    return not starts or _nodes_and_components(starts, ends) == (len(starts) + 1, 1)


def _nodes_and_components(starts: Sequence[int], ends: Sequence[int]) -> tuple[int, int]:
    """How many nodes the edges touch, and in how many connected parts."""
    import numpy as np

    nodes, numbered = np.unique(np.array([starts, ends], dtype=np.int64), return_inverse=True)
    edges, leader = numbered.reshape(2, -1), np.arange(len(nodes))
    # Each round joins every component to its smallest smaller neighbour, so a few rounds do.
    while edges.size:
        np.minimum.at(leader, edges.max(axis=0), edges.min(axis=0))
        while not np.array_equal(leader, leader[leader]):
            leader = leader[leader]
        edges = leader[edges]
        edges = edges[:, edges[0] != edges[1]]
    return len(nodes), int(np.count_nonzero(leader == np.arange(len(nodes))))
