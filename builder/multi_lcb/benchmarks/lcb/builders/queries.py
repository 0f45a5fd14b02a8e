"""Builds the inputs of AtCoder's tasks in which each query must fit the state that the earlier ones left."""

from collections import defaultdict
from itertools import combinations

from multi_lcb.benchmarks.lcb.builders.shared import (
    BILLION,
    MOST_ITEMS,
    Builder,
    Parts,
    take_one,
    two_different,
)
from multi_lcb.generators.draws import Draw


def edges_added_and_cleared(draw: Draw) -> Parts:
    count, queries = draw.length(2, 300_000), []
    joined: defaultdict[int, set[int]] = defaultdict(set)
    for _ in range(draw.length(3, 300_000)):
        one, other = two_different(count, draw)
        if other in joined[one] or draw.dice.by_chance(4):
            for each in joined.pop(one):
                joined[each].remove(one)
            queries.append([2, one])
        else:
            joined[one].add(other)
            joined[other].add(one)
            queries.append([1, one, other])
    return [[count, len(queries)], *queries]


def appends_and_lookups(draw: Draw) -> Parts:
    queries, length = [], 0
    for _ in range(draw.length(2, 100) - 1):
        if length and draw.dice.by_chance(2):
            queries.append([2, draw.number(1, length)])
        else:
            queries.append([1, draw.number(1, BILLION)])
            length += 1
    return [len(queries) + 1, *queries, [2, draw.number(1, length)]]


def insertions_and_removals(draw: Draw) -> Parts:
    count, steps = draw.length(1, MOST_ITEMS), draw.length(1, MOST_ITEMS)
    least = 1 if draw.large else draw.number(1, BILLION - count - steps)
    values = draw.order(range(least, least + count + steps))
    present, absent, queries = values[:count], values[count:], []
    for _ in range(steps):
        if len(present) > 1 and draw.dice.by_chance(2):
            absent.append(take_one(present, draw))
            queries.append([2, absent[-1]])
        else:
            queries.append([1, present[draw.number(0, len(present) - 1)], absent[-1]])
            present.append(absent.pop())
    return [count, values[:count], steps, *queries]


def balls_in_a_bag(draw: Draw) -> Parts:
    bag: list[int] = []
    queries = []
    for _ in range(draw.length(1, MOST_ITEMS) - 1):
        kind = draw.dice.one_of([1, 1, 2, 3] if bag else [1, 3])
        if kind == 1:
            bag.append(draw.number(1, 10**6))
            queries.append([1, bag[-1]])
        else:
            queries.append([2, take_one(bag, draw)] if kind == 2 else [3])
    return [len(queries) + 1, *queries, 3]


def sums_and_few_products(draw: Draw) -> Parts:
    """At most six places ever hold a factor, of at most 4, so no answer passes its bound."""
    count = draw.length(1, 100_000)
    places = draw.dice.many(count, 6)
    factors = [draw.dice.between(1, 4) if place in places else 1 for place in range(count)]

    def question() -> list[int]:
        return [3, *sorted(place + 1 for place in draw.dice.many(count, 2))]

    def change() -> list[int]:
        if draw.dice.by_chance(2):
            return [1, draw.dice.between(1, count), draw.number(1, BILLION)]
        return [2, draw.dice.one_of(places) + 1, draw.dice.between(1, 4)]

    queries = [draw.dice.one_of([question, change])() for _ in range(draw.length(1, 100_000) - 1)]
    return [count, draw.numbers(count, 1, BILLION), factors, len(queries) + 1, *queries, question()]


def roads_that_close(draw: Draw) -> Parts:
    count, steps = draw.length(2, 300), draw.length(3, MOST_ITEMS)
    one_road_in = draw.dice.one_of([1, 2, 4])
    pairs = [pair for pair in combinations(range(1, count + 1), 2) if draw.dice.by_chance(one_road_in)]
    roads = [[*pair, draw.number(1, BILLION)] for pair in draw.order(pairs)]
    closed = draw.dice.shuffled(range(1, len(roads) + 1))[: min(300, steps // 2)]
    queries = [[2, *sorted(two_different(count, draw))] for _ in range(steps - len(closed))]
    for road in closed:
        queries.insert(draw.dice.below(len(queries)), [1, road])
    return [[count, len(roads), steps], *roads, *queries]


def hands_on_a_ring(draw: Draw) -> Parts:
    parts, hands, instructions = draw.length(3, 100), {"L": 1, "R": 2}, []
    for _ in range(draw.length(1, 100)):
        hand, other = draw.dice.shuffled("LR")
        hands[hand] = draw.dice.one_of([part for part in range(1, parts + 1) if part != hands[other]])
        instructions.append([hand, hands[hand]])
    return [[parts, len(instructions)], *instructions]


BUILDERS: dict[str, Builder] = {
    "abc302_e": edges_added_and_cleared,
    "abc340_b": appends_and_lookups,
    "abc344_e": insertions_and_removals,
    "abc366_c": balls_in_a_bag,
    "abc368_g": sums_and_few_products,
    "abc375_f": roads_that_close,
    "abc376_b": hands_on_a_ring,
}
