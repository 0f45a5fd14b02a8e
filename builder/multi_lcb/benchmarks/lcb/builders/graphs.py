"""Builds the inputs of AtCoder's tasks on trees and graphs."""

from collections.abc import Iterable

from multi_lcb.benchmarks.lcb.builders.shared import (
    BILLION,
    MOST_ITEMS,
    Builder,
    Parts,
    take_one,
    two_different,
)
from multi_lcb.generators.drawing.graphs import Edge
from multi_lcb.generators.draws import Draw


def _simple(edges: Iterable[Edge]) -> list[Edge]:
    """Put each edge's lower end first, and drop repeats."""
    return list(dict.fromkeys((min(edge), max(edge)) for edge in edges))


def joined_stars(draw: Draw) -> Parts:
    most, count = draw.length(9, MOST_ITEMS), 0
    edges: list[Edge] = []
    leaves: list[int] = []
    while most - count >= 3:
        level = min(draw.dice.one_of([2, 3, draw.number(2, most)]), most - count - 1)
        new = list(range(count + 1, count + level + 1))
        edges += [(count, leaf) for leaf in new]
        if leaves:
            edges.append((take_one(leaves, draw), new.pop()))
        leaves += new
        count += level + 1
    names = draw.order(range(1, count + 1))
    return [count, *draw.order([(names[one], names[other]) for one, other in edges])]


def pairs_with_no_path(draw: Draw) -> Parts | None:
    """Join only vertices that are equal modulo some number, and list only pairs that are not."""
    count = draw.length(2, MOST_ITEMS)
    groups = draw.number(2, count)
    edges = [
        (vertex, vertex + groups) for vertex in range(1, count - groups + 1) if not draw.dice.by_chance(9)
    ]
    drawn = _simple(two_different(count, draw) for _ in range(draw.length(1, MOST_ITEMS) // 2 + 1))
    pairs = [draw.dice.shuffled(pair) for pair in drawn if (pair[1] - pair[0]) % groups]
    questions = [two_different(count, draw) for _ in range(draw.length(1, MOST_ITEMS))]
    lines = [[count, len(edges)], *draw.order(edges), len(pairs), *pairs, len(questions), *questions]
    return lines if pairs else None


def two_components(draw: Draw) -> Parts:
    sizes, edges = [draw.length(1, 150_000), draw.length(1, 150_000)], []
    for first, size in [(1, sizes[0]), (sizes[0] + 1, sizes[1])]:
        extra = 0 if draw.large else draw.dice.below(size)
        part = [*draw.tree(size), *((draw.dice.below(size), draw.dice.below(size)) for _ in range(extra))]
        edges += _simple((first + one, first + other) for one, other in part)
    return [[*sizes, len(edges)], *draw.order(edges)]


def matches_of_teams(draw: Draw) -> Parts:
    count = draw.length(2, MOST_ITEMS)
    return [count, *draw.order([draw.dice.shuffled([one + 1, other + 1]) for one, other in draw.tree(count)])]


def books_without_a_cycle(draw: Draw) -> Parts:
    """Put the books in an order in which each needs only later ones. Book 1 is not the last."""
    count = draw.length(2, MOST_ITEMS)
    order = draw.order(range(2, count + 1))
    order.insert(0 if draw.large else draw.dice.below(count // 2), 1)
    needs = {}
    for place, book in enumerate(order):
        if draw.large:
            needs[book] = order[place + 1 : place + 2]
        else:
            later = draw.dice.shuffled(order[place + 1 : place + 6])
            needs[book] = later[: draw.dice.between(int(book == 1), 3)]
    return [count, *([len(needs[book]), *needs[book]] for book in sorted(needs))]


def consistent_positions(draw: Draw) -> Parts:
    count = draw.length(1, MOST_ITEMS // 2)  # more would not fit a task's room for tests
    one_lost_in = count * count if draw.large else draw.dice.between(3, 20)
    facts = []
    for one, other in draw.tree(count):
        x, y = draw.numbers(2, -BILLION, BILLION)
        both_ways = draw.dice.shuffled([[one + 1, other + 1, x, y], [other + 1, one + 1, -x, -y]])
        if not draw.dice.by_chance(one_lost_in):
            facts += both_ways[: 1 if draw.large else draw.dice.between(1, 2)]
    return [[count, len(facts)], *draw.order(facts)]


def no_odd_cycle(draw: Draw) -> Parts:
    count = draw.length(2, MOST_ITEMS)
    sides = draw.dice.many(2, count + 1)
    drawn = _simple(two_different(count, draw) for _ in range(draw.length(0, count)))
    edges = [(one, other) for one, other in drawn if sides[one] != sides[other]]
    return [[count, len(edges)], *edges]


def tree_of_matched_pairs(draw: Draw) -> Parts:
    pairs = draw.length(1, 125_000)
    matching = [(2 * each + 1, 2 * each + 2) for each in range(pairs)]
    links = [
        (draw.dice.one_of(matching[one]), draw.dice.one_of(matching[other]))
        for one, other in draw.tree(pairs)
    ]
    return [2 * pairs, *matching, *_simple(links)]


BUILDERS: dict[str, Builder] = {
    "abc303_e": joined_stars,
    "abc304_e": pairs_with_no_path,
    "abc309_d": two_components,
    "abc314_f": matches_of_teams,
    "abc315_e": books_without_a_cycle,
    "abc320_d": consistent_positions,
    "abc398_g": no_odd_cycle,
    "arc183_d": tree_of_matched_pairs,
}
