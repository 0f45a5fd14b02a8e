"""Trees and graphs on the vertices from 0."""

from collections.abc import Callable, Collection
from itertools import combinations

from multi_lcb.generators.drawing.dice import Dice
from multi_lcb.generators.drawing.recipes import Recipe
from multi_lcb.generators.planning.ranges import DeadEndError

Edge = tuple[int, int]

_PARENTS: dict[str, Callable[[int, int], int]] = {
    "path": lambda vertex, count: vertex - 1,
    "star": lambda vertex, count: 0,
    "binary": lambda vertex, count: (vertex - 1) // 2,
    "caterpillar": lambda vertex, count: max(vertex - 2 + vertex % 2, 0),
    "broom": lambda vertex, count: min(vertex - 1, count // 2),
}


def parents(count: int, shape: str, dice: Dice) -> list[int]:
    """The parent of each vertex after the root. It comes before its child."""
    if shape in _PARENTS:
        return [_PARENTS[shape](vertex, count) for vertex in range(1, count)]
    return [dice.below(vertex) for vertex in range(1, count)]


def renumbered(edges: list[Edge], count: int, dice: Dice, *, keep_root: bool) -> list[Edge]:
    names = [0, *dice.shuffled(range(1, count))] if keep_root else dice.shuffled(range(count))
    return [(names[one], names[other]) for one, other in edges]


def graph(vertices: int, count: int, kinds: Collection[str], recipe: Recipe, dice: Dice) -> list[Edge]:
    """`count` edges, with no loop and, as far as the vertices allow, none twice."""
    shape, joined = recipe.graph, any(kind in kinds for kind in ("tree", "connected", "reachable"))
    spanned = min(vertices, count + 1) if joined or shape != "random" else 1
    edges = list(zip(parents(spanned, shape, dice), range(1, spanned), strict=True))
    edges += _more_edges(vertices, count - len(edges), set(edges), dice)
    if len(edges) < count:
        if "simple" in kinds or not edges:
            raise DeadEndError
        edges += [dice.one_of(edges) for _ in range(count - len(edges))]
    if recipe.is_largest or dice.by_chance(3):
        return edges
    if "reachable" in kinds:
        return dice.shuffled(edges)  # the spanning tree leads away from vertex 0
    if vertices <= 2 * count:
        edges = renumbered(edges, vertices, dice, keep_root=shape != "random")
    flips = dice.many(2, count)
    return dice.shuffled(
        [(edge[1], edge[0]) if flip else edge for edge, flip in zip(edges, flips, strict=True)]
    )


def _more_edges(vertices: int, count: int, taken: set[Edge], dice: Dice) -> list[Edge]:
    if count and vertices * (vertices - 1) <= 6 * (count + len(taken)):
        free = [edge for edge in combinations(range(vertices), 2) if edge not in taken]
        return [free[place] for place in dice.different(len(free), min(count, len(free)))]
    found: dict[Edge, None] = {}
    while missing := count - len(found):
        for one, other in zip(dice.many(vertices, missing), dice.many(vertices, missing), strict=True):
            edge = (one, other) if one < other else (other, one)
            if one != other and edge not in taken:
                found[edge] = None
    return list(found)
