"""The checkers' shortcuts against exhaustive search on small inputs, and their work on the largest."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations, permutations, product
from operator import xor

import pytest

from multi_lcb.model.graders import Checker
from multi_lcb.model.tests import Test
from tests.support.checking import stored_answer_fault


def text(value):
    return " ".join(map(text, value)) if isinstance(value, list | tuple | range) else str(value)


def right(task, given, answer):
    return stored_answer_fault(Checker(built_in=task), None, Test(0, text(given), text(answer))) is None


def agrees(task, given, candidates, good, refusal):
    """The checker takes just the good candidates, and the refusal just when there is none."""
    assert [answer for answer in candidates if right(task, given, answer)] == good, given
    assert right(task, given, refusal) is (not good), given


@pytest.fixture
def chance():
    return random.Random(7)


def test_abc_grids():
    for size in (3, 4):
        rows = sorted({"".join(row) for row in permutations("ABC".ljust(size, "."))})
        edges = {}
        for grid in permutations(rows, size):
            columns = ["".join(column) for column in zip(*grid, strict=True)]
            if all(column in rows for column in columns):
                edges[tuple("".join(line.strip(".")[0] for line in side) for side in (grid, columns))] = grid
        sides = ["".join(side) for side in product("ABC", repeat=size)]
        for edge in [*edges, *product(sides[::5], sides[::3])]:
            assert right("abc326_d", [size, edge], "No") is (edge not in edges)
        assert all(right("abc326_d", [size, edge], ["Yes", grid]) for edge, grid in edges.items())


def test_potions(chance):
    def most_held(events, picks):
        bag, most, picks = [], 0, iter(picks)
        for kind, potion in events:
            if kind == 1:
                bag += [potion] * next(picks)
            elif potion in bag:
                bag.remove(potion)
            else:
                return None
            most = max(most, len(bag))
        return most

    for _ in range(100):
        events = [(chance.choice([1, 1, 2]), chance.randint(1, 2)) for _ in range(7)]
        ways = list(product((0, 1), repeat=sum(kind == 1 for kind, _ in events)))
        wins = [(most, picks) for picks in ways if (most := most_held(events, picks)) is not None]
        good = [win for win in wins if win[0] == min(wins)[0]]
        agrees("abc333_e", [7, events], product(range(4), ways), sorted(good), -1)


def test_cube_volumes(chance):
    for _ in range(150):
        corners = [[chance.randint(0, 13 if axis == 0 else 6) for axis in range(3)] for _ in range(3)]
        cells = Counter(cell for at in corners for cell in product(*(range(low, low + 7) for low in at)))
        volumes = [list(cells.values()).count(times) for times in (1, 2, 3)]
        assert right("abc343_e", volumes, ["Yes", corners])
        assert not right("abc343_e", volumes, "No")
    # The volumes add up, but no box with sides up to 7 has the volume 11.
    assert right("abc343_e", [1029 - 3 * 11, 0, 11], "No")


def test_palindromic_products():
    limit = 1500
    factors = [number for number in range(1, limit) if "0" not in str(number)]
    formulas = {number: str(number) for number in factors if str(number) == str(number)[::-1]}
    for value in range(1, limit):
        for factor in factors[1:] if value in formulas else ():
            if (grown := value * factor * int(str(factor)[::-1])) < limit:
                formulas[grown] = f"{factor}*{formulas[value]}*{str(factor)[::-1]}"
    assert [number for number in range(1, limit) if not right("abc363_f", number, -1)] == sorted(formulas)
    assert all(right("abc363_f", *found) for found in formulas.items())


def test_xor_neighbours(chance):
    for _ in range(150):
        size = chance.randint(1, 6)
        edges = [edge for edge in combinations(range(1, size + 1), 2) if chance.random() < 0.6]
        around = [[sum(edge) - vertex for edge in edges if vertex in edge] for vertex in range(1, size + 1)]
        planes = [
            bits
            for bits in product((0, 1), repeat=size)
            if not any(reduce(xor, (bits[other - 1] for other in others), 0) for others in around)
        ]
        solvable = all(map(any, zip(*planes, strict=True)))
        assert right("abc366_g", [size, len(edges), edges], "No") is not solvable


def test_least_sums(chance):
    for _ in range(40):
        edges = [(chance.randint(1, 4), chance.randint(1, 4), chance.randint(0, 3)) for _ in range(2)]
        ways = list(product(range(4), repeat=4))
        fits = [way for way in ways if all(way[x - 1] ^ way[y - 1] == z for x, y, z in edges)]
        agrees("abc396_e", [4, 2, edges], ways, [way for way in fits if sum(way) == min(map(sum, fits))], -1)


def test_differences_of_cubes():
    differences = {x**3 - y**3 for x in range(40) for y in range(1, x)}
    assert all(right("abc397_d", number, -1) is (number not in differences) for number in range(1, 2000))
    for x, y in [(10**6, 1), (577_350_269, 577_350_268)]:
        assert not right("abc397_d", x**3 - y**3, -1)


def has_perfect_matching(vertices, edges):
    if not vertices:
        return True
    first = min(vertices)
    return any(
        has_perfect_matching(vertices - edge, edges) for edge in edges if first in edge and edge <= vertices
    )


def distances_from(start, edges):
    found, waiting = {start: 0}, [start]
    for vertex in waiting:
        for other in {end for edge in edges if vertex in edge for end in edge} - found.keys():
            found[other] = found[vertex] + 1
            waiting.append(other)
    return found


@pytest.mark.parametrize(("size", "trees"), [(2, 1), (6, 10), (10, 25), (16, 25), (22, 6)])
def test_leaf_removals(chance, size, trees):
    pairs = [(vertex, vertex + 1) for vertex in range(1, size, 2)]
    for _ in range(trees):
        links = [(chance.randint(1, low - 1), low + chance.randint(0, 1)) for low, _ in pairs[1:]]
        check_leaf_removals(chance, size, pairs + links)


def check_leaf_removals(chance, size, pairs):
    edges, everything = list(map(frozenset, pairs)), frozenset(range(1, size + 1))
    distance = {vertex: distances_from(vertex, edges) for vertex in everything}

    def moves(left):
        degree = Counter(end for edge in edges if edge <= left for end in edge)
        return list(combinations([vertex for vertex in sorted(left) if degree[vertex] == 1], 2))

    @cache
    def best(left):
        if not has_perfect_matching(left, edges):
            return -1000
        return max((distance[x][y] + best(left - {x, y}) for x, y in moves(left)), default=0)

    for _ in range(60):
        # Mostly best moves, so that a single wrong one is all that tells an answer from a right one.
        left, steps, flawless = everything, [], True
        while left:
            good = [(x, y) for x, y in moves(left) if distance[x][y] + best(left - {x, y}) == best(left)]
            step = chance.choice(good if good and chance.random() < 0.8 else moves(left))
            flawless &= step in good
            left -= set(step)
            steps.append(chance.sample(step, 2))
        assert right("arc183_d", [size, pairs], steps) is flawless, (pairs, steps)


def test_three_sums(chance):
    for _ in range(400):
        target = chance.randint(1, 16)
        values = [chance.randint(1, (target + 1) // 2) for _ in range(chance.randint(3, 6))]
        exists = target in map(sum, combinations(values, 3))
        assert right("arc185_c", [len(values), target, values], -1) is not exists


def test_confused_villagers(chance):
    for _ in range(80):
        claims = [
            (*pair, chance.randint(0, 1)) for pair in permutations((1, 2, 3), 2) if chance.random() < 0.8
        ]
        ways = list(product((0, 1), repeat=3))
        good = [
            "".join(map(str, confused))
            for confused in ways
            if any(
                all((said == liar[b - 1]) == (liar[a - 1] == confused[a - 1]) for a, b, said in claims)
                for liar in ways
            )
        ]
        agrees("arc188_c", [3, len(claims), claims], ["".join(map(str, way)) for way in ways], good, -1)


def test_reversi_counts():
    for size in range(1, 10):
        counts, waiting = Counter(), [tuple(cell % 2 for cell in range(1, size + 1))]
        for cells in waiting:
            counts[cells] += 1
            for low, high in combinations(range(size), 2):
                if cells[low] == cells[high] and set(cells[low + 1 : high]) == {1 - cells[low]}:
                    waiting.append(cells[:low] + (cells[low],) * (high - low) + cells[high:])
        assert all(right("arc189_a", [size, cells], counts[cells]) for cells in product((0, 1), repeat=size))


def test_cheapest_covers(chance):
    for _ in range(200):
        spans = [sorted(chance.choices(range(1, 8), k=2)) for _ in range(chance.randint(1, 4))]
        if chance.random() < 0.3:
            spans = chance.sample([(1, 4), (2, 5), (3, 6), (4, 7)], len(spans))
        ways = [(len(ops) - ops.count(0), ops) for ops in product(range(3), repeat=len(spans))]
        covers = [
            (cost, ops)
            for cost, ops in ways
            if all(
                any(
                    op == (1 if low <= cell <= high else 2)
                    for op, (low, high) in zip(ops, spans, strict=True)
                )
                for cell in range(1, 8)
            )
        ]
        agrees(
            "arc190_a", [7, len(spans), spans], ways, [way for way in covers if way[0] == min(covers)[0]], -1
        )


def test_multiplicative_orders():
    for base, modulus in product(range(1, 14), repeat=2):
        order = next((power for power in range(1, 14) if (base**power - 1) % modulus == 0), None)
        assert all(right("arc191_c", [1, n], [base, modulus]) is (n == order) for n in range(1, 14))
    large_prime = 499_999_993
    assert not right("arc191_c", [1, 2 * large_prime], [2, 3])


def test_the_winner_of_the_index_game():
    @cache
    def mover_wins(untouched, spare):
        if len(untouched) == 1:
            return True
        opened = (
            mover_wins(untouched[:at] + untouched[at + 1 :], spare + pile - 1)
            for at, pile in enumerate(untouched)
        )
        return not all(opened) or (spare > 0 and not mover_wins(untouched, spare - 1))

    for size in range(1, 7):
        for piles in product((1, 2, 3), repeat=size):
            assert right("arc192_b", [size, piles], "Fennec" if mover_wins(piles, 0) else "Snuke")


def test_piece_cycles():
    found, waiting = {}, [[(20, 20)]]
    steps = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
    for path in waiting:
        for down, across in steps:
            square = (path[-1][0] + down, path[-1][1] + across)
            if square == path[0]:
                moves = zip(path, [*path[1:], square], strict=True)
                tour = [("B" if a[0] != b[0] and a[1] != b[1] else "R", *a) for a, b in moves]
                red = sum(piece == "R" for piece, *_ in tour)
                found[red, len(tour) - red] = tour
            elif square not in path and len(path) < 6:
                waiting.append([*path, square])
    for counts in product(range(7), repeat=2):
        if 2 <= sum(counts) <= 6:
            assert right("arc195_c", [1, counts], "No") is (counts not in found)
    assert all(right("arc195_c", [1, counts], ["Yes", tour]) for counts, tour in found.items())


def test_halving_lines(chance):
    for _ in range(60):
        squares = [(0, chance.randint(0, 9), chance.randint(1, 3)) for _ in range(chance.randint(1, 4))]
        low, high = Fraction(0), Fraction(16)
        for _ in range(30):
            middle = (low + high) / 2
            excess = sum(side * (2 * min(max(middle - y, 0), side) - side) for _, y, side in squares)
            low, high = (low, middle) if excess >= 0 else (middle, high)
        given = [len(squares), squares]
        assert [right("3763", given, float(high) + off) for off in (-2e-5, 0, 9e-6, 2e-5)] == [0, 1, 1, 0]


def longest_path(size=250_000):
    edges = [(vertex, vertex + 1) for start in (1, 2) for vertex in range(start, size, 2)]
    return [size, edges], [(vertex, size + 1 - vertex) for vertex in range(1, size // 2 + 1)]


N = 200_000
# task: a function that gives an input of the statement's largest size, and a right answer
LARGEST = {
    "abc311_c": lambda: ([N, range(2, N + 1), 1], [N, range(1, N + 1)]),
    "abc315_e": lambda: ([N, [(1, book) for book in range(2, N + 1)], 0], range(N, 1, -1)),
    "abc333_e": lambda: ([N, "1 9 2 9 " * (N // 2)], [1, "1 " * (N // 2)]),
    "abc350_c": lambda: ([N, range(2, N + 1), 1], [N - 1, [(at, N) for at in range(1, N)]]),
    "abc363_f": lambda: (720_720 * 1_000_003, -1),
    "abc373_g": lambda: (
        [300, [(x, x * x % 601) for x in [*range(0, 600, 2), *range(1, 600, 2)]]],
        range(1, 301),
    ),
    "abc396_e": lambda: ([N, N // 2, [(at, at + 1, 7) for at in range(1, N, 2)]], "7 0 " * (N // 2)),
    "abc397_d": lambda: (10**18, -1),
    "arc181_c": lambda: ([500, [range(1, 501)] * 2], [("1" * ones).zfill(500) for ones in range(500)]),
    "arc183_d": longest_path,
    "arc185_c": lambda: ([10**6, 10**6 - 1, "2 " * (10**6 // 2 + 1), range(2, 10**6, 2)], -1),
    "arc188_c": lambda: ([N, N, [(at, at % N + 1, 1) for at in range(1, N + 1)]], "1" * N),
    "arc190_a": lambda: ([10**6, N, [(at, at + N) for at in range(1, N + 1)]], [3, 2, 1, "0 " * (N - 3), 2]),
    "arc191_c": lambda: (
        [10**4, range(10**9, 10**9 - 10**4, -1)],
        [(n + 1, n * n) for n in range(10**9, 10**9 - 10**4, -1)],
    ),
    "arc195_c": lambda: ([N // 2, "2 0 " * (N // 2)], "Yes R 1 1 R 1 2 " * (N // 2)),
}


@pytest.mark.parametrize("task", LARGEST)
def test_the_largest_inputs(task):
    assert right(task, *LARGEST[task]())
