"""Each builder's inputs are held to the conditions that the constraint readers do not understand."""

import graphlib
import math
import re
from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import accumulate, combinations, islice, permutations, product

import pytest

from multi_lcb.benchmarks.lcb.builders import BUILDERS
from multi_lcb.benchmarks.lcb.builders.shared import as_text
from multi_lcb.generators.draws import small_draws
from tests.support.inputs import candidates, components, stdin_task

STEPS = {"L": -1j, "R": 1j, "U": -1, "D": 1}


def matches(pattern):
    return lambda *lines: re.fullmatch(pattern, as_text(lines).strip())


def cells(rows, letter):
    return {complex(y, x) for y, row in enumerate(rows) for x, each in enumerate(row) if each == letter}


def is_walled(rows):
    return set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)) == {"#"}


def is_tree(count, edges):
    return len(edges) == count - 1 and components(range(1, count + 1), edges) == 1


def never_negative(steps):
    return min(accumulate(steps)) >= 0


def do_not_overlap(boxes):
    def overlap(one, other):
        axes = len(one) // 2
        return all(max(one[at], other[at]) < min(one[at + axes], other[at + axes]) for at in range(axes))

    return all(overlap(box, box) for box in boxes) and not any(
        overlap(*two) for two in combinations(boxes, 2)
    )


def passengers(details):
    is_distinct = len({each[:10] for each in details}) == len({each[13:] for each in details}) == len(details)
    return is_distinct and all(re.fullmatch(r"\d{10}[MFO]\d{4}", each) for each in details)


def marbles(nums, sources, targets):
    occupied = set(nums)
    for source, target in zip(sources, targets, strict=True):
        occupied.remove(source)
        occupied.add(target)
    return True


def ranked(grid):
    pairs = combinations(range(len(grid)), 2)
    return sorted(map(sum, grid)) == list(range(len(grid))) and all(
        grid[a][b] != grid[b][a] for a, b in pairs
    )


def tile_queries(colors, queries):
    sizes, places = range(3, len(colors)), range(len(colors))
    return all(
        each[1:] in ([size] for size in sizes)
        if each[0] == 1
        else each[1] in places and each[2:] in ([0], [1])
        for each in queries
    )


def snake(side, commands):
    places = accumulate(STEPS[each[0]] for each in commands)
    return all(0 <= each.real < side and 0 <= each.imag < side for each in places)


def has_an_outlier(nums):
    return any(sum(nums) - outlier == 2 * total for outlier, total in permutations(nums, 2))


def currencies(_, *days):
    def is_a_tree(pairs):
        names = {name for pair in pairs for name in pair}
        return len(names) == len(pairs) + 1 and components(names, pairs) == 1

    return is_a_tree(days[0]) and is_a_tree(days[2]) and math.prod(days[1] + days[3]) <= 5e10


def mentions(users, events):
    absences = sorted((int(user), int(time)) for kind, time, user in events if kind == "OFFLINE")
    named = [int(each) for *_, text in events for each in re.findall(r"\d+", text)]
    in_time = all(a[0] != b[0] or b[1] - a[1] >= 60 for a, b in combinations(absences, 2))
    return in_time and all(each < users for each in named)


def one_snuke(_, *rows):
    where = [cells(rows, letter) for letter in "snuke"]
    ways = product(where[0], [complex(*step) for step in product((-1, 0, 1), repeat=2)])
    return sum(all(start + at * step in where[at] for at in range(5)) for start, step in ways) == 1


def new_edges(_, *queries):
    edges = set()
    for kind, *ends in queries:
        if kind == 2:
            edges = {edge for edge in edges if ends[0] not in edge}
        elif frozenset(ends) in edges:
            return False
        else:
            edges.add(frozenset(ends))
    return True


def joined_stars(count, *edges):
    """The centres are the vertices whose distance from a leaf is 1, modulo 3."""
    degrees = Counter(end for edge in edges for end in edge)
    depths = {min(degrees, key=degrees.get): 0}
    while len(depths) < count:
        depths |= {
            b: depths[a] + 1
            for edge in edges
            for a, b in permutations(edge)
            if a in depths and b not in depths
        }
    centres = [each for each in depths if depths[each] % 3 == 1]
    covered = sum(degrees[each] + 1 for each in centres) == count and min(map(degrees.get, centres)) >= 2
    return is_tree(count, edges) and covered and all(degrees[each] <= 2 for each in depths.keys() - centres)


def no_paths(sizes, *lines):
    edges, (count, *rest) = list(lines[: sizes[1]]), lines[sizes[1] :]
    vertices = range(1, sizes[0] + 1)
    return all(components(vertices, [*edges, pair]) < components(vertices, edges) for pair in rest[:count])


def eaten_cookie(_, *rows):
    cookies = cells(rows, "#")
    height, width = len({each.real for each in cookies}), len({each.imag for each in cookies})
    spans = [
        max(values) - min(values) + 1 for values in zip(*((c.real, c.imag) for c in cookies), strict=True)
    ]
    return spans == [height, width] and min(spans) >= 2 and len(cookies) == height * width - 1


def two_components(sizes, *edges):
    stay_apart = all((one <= sizes[0]) == (other <= sizes[0]) for one, other in edges)
    return stay_apart and components(range(1, sizes[0] + sizes[1] + 1), edges) == 2


def readable_books(_, *needs):
    return list(
        graphlib.TopologicalSorter({book: each[1:] for book, each in enumerate(needs, 1)}).static_order()
    )


def no_equal_line(*rows):
    numbers = [each for row in rows for each in row]
    lines = ["012", "345", "678", "036", "147", "258", "048", "246"]
    return all(len({numbers[int(at)] for at in line}) > 1 for line in lines)


def consistent(sizes, *facts):
    """The facts are a forest, with some of its edges given in both directions."""
    offsets = {(a, b, x, y) if a < b else (b, a, -x, -y) for a, b, x, y in facts}
    return components(range(1, sizes[0] + 1), offsets) == sizes[0] - len(offsets)


def connected_pieces(*rows):
    pieces = [cells(rows[start : start + 4], "#") for start in (0, 4, 8)]
    return all(
        components(piece, [two for two in combinations(piece, 2) if abs(two[0] - two[1]) == 1]) == 1
        for piece in pieces
    )


def round_robin(count, *rows):
    pairs = product(range(count), repeat=2)
    return all(rows[a][b] + rows[b][a] in (["--"] if a == b else ["ox", "xo"]) for a, b in pairs)


def distances(sizes, *rows):
    pairs = product(range(sizes[0]), repeat=2)
    return all(rows[a][b] == rows[b][a] and (rows[a][b] == 0) == (a == b) for a, b in pairs)


def one_line_of_people(count, in_front):
    edges = [(person, max(other, 0)) for person, other in enumerate(in_front, 1)]
    return len(set(in_front)) == count and components(range(count + 1), edges) == 1


def lookups(_, *queries):
    lengths = accumulate(kind == 1 for kind, _ in queries)
    return all(
        kind == 1 or 1 <= place <= length for (kind, place), length in zip(queries, lengths, strict=True)
    )


def has_a_path(_, steps, *rows):
    land, offsets = cells(rows, "."), list(accumulate(map(STEPS.get, steps)))
    return is_walled(rows) and any(all(start + each in land for each in offsets) for start in land)


def insertions(count, values, _, *queries):
    present = set(values)
    for kind, value, *new in queries:
        if value not in present or present & set(new) or (kind == 2 and len(present) == 1):
            return False
        present ^= set(new or [value])
    return len(set(values)) == count


def mistyped(meant, typed):
    return re.fullmatch("".join(f"[^{letter}]*{letter}" for letter in meant), typed)


def balls(_, *queries):
    changes = [each for each in queries[:-1] if each != [3]]
    return queries[-1] == 3 and all(
        never_negative(3 - 2 * kind for kind, ball in changes if ball == value) for _, value in changes
    )


def small_products(count, _, factors, steps, *queries):
    largest = list(factors)
    for kind, place, value in queries:
        if kind == 2:
            largest[place - 1] = max(largest[place - 1], value)
    return math.prod(largest) * 10**5 * 10**9 <= 10**18


def no_three_in_a_line(_, *points):
    triples = combinations([complex(*point) for point in points[:30]], 3)
    return all(((b - a) * (c - a).conjugate()).imag for a, b, c in triples)


def closed_once(sizes, *lines):
    closed = [each[1] for each in lines[sizes[1] :] if each[0] == 1]
    return len(set(closed)) == len(closed) <= 300


def free_parts(_, *instructions):
    hands = accumulate(instructions, lambda held, each: held | dict([each]), initial={"L": 1, "R": 2})
    return all(held["L"] != held["R"] for held in hands)


def one_matching_square(sizes, *rows):
    (side, part), square = sizes, list(rows[sizes[0] :])
    corners = product(range(side - part + 1), repeat=2)
    return sum([row[x : x + part] for row in rows[y : y + part]] == square for y, x in corners) == 1


def no_odd_cycle(sizes, *edges):
    vertices = range(1, sizes[0] + 1)
    doubled = [(side * one, -side * other) for one, other in edges for side in (1, -1)]
    return components([*vertices, *(-each for each in vertices)], doubled) == 2 * components(vertices, edges)


def nested_places(_, places):
    return all(
        places[at - 1] >= before for end, before in enumerate(places, 1) for at in range(before + 1, end)
    )


def stays_in_the_grid(sizes, *lines):
    (_, *start), changes = lines[sizes[0]], lines[sizes[0] + 1 :]
    places = accumulate((STEPS[letter] for letter, _ in changes), initial=complex(*start))
    return all(1 <= each.real <= sizes[0] and 1 <= each.imag <= sizes[1] for each in places)


CONDITIONS = {
    "2727": passengers,
    "2834": marbles,
    "2888": lambda nums: 2 * max(Counter(nums).values()) > len(nums),
    "3164": lambda words: all(word == "prev" or 1 <= int(word) <= 100 for word in words),
    "3188": ranked,
    "3227": lambda grid: len({each for row in grid for each in row}) == len(grid) ** 2 - 1,
    "3361": matches(r"([0?][\d?]|1[01?]):[0-5?][\d?]"),
    "3397": lambda one, other: len({a - b for a, b in zip(sorted(one), sorted(other), strict=True)}) == 1,
    "3426": lambda text: never_negative(1 if each == "E" else -1 for each in text),
    "3447": lambda text: never_negative(1 if each.isalpha() else -1 for each in text),
    "3527": tile_queries,
    "3533": snake,
    "3567": lambda text: 1900 <= date.fromisoformat(text).year <= 2100,
    "3594": has_an_outlier,
    "3613": currencies,
    "3657": lambda _, boxes: do_not_overlap(boxes),
    "3721": mentions,
    "3753": lambda text: {text.count(each) % 2 for each in text} == {0, 1},
    "abc302_b": one_snuke,
    "abc302_e": new_edges,
    "abc303_e": joined_stars,
    "abc304_e": no_paths,
    "abc305_c": eaten_cookie,
    "abc309_d": two_components,
    "abc311_d": lambda _, *rows: is_walled(rows) and rows[1][1] == ".",
    "abc312_e": lambda count, *boxes: (
        count == len(boxes) and do_not_overlap(boxes) and max(map(max, boxes)) <= 100
    ),
    "abc314_f": lambda count, *edges: is_tree(count, edges),
    "abc315_a": matches(r".*[^aeiou].*"),
    "abc315_e": readable_books,
    "abc319_c": no_equal_line,
    "abc320_d": consistent,
    "abc322_d": connected_pieces,
    "abc323_b": round_robin,
    "abc325_a": matches(r"[A-Z][a-z]{,9} [A-Z][a-z]{,9}"),
    "abc325_e": distances,
    "abc337_c": one_line_of_people,
    "abc340_b": lookups,
    "abc341_c": has_a_path,
    "abc342_a": lambda text: len(text) >= 3 and sorted(Counter(text).values()) == [1, len(text) - 1],
    "abc344_b": matches(r"(([1-9]\d{,8}|1000000000)\n){,99}0"),
    "abc344_e": insertions,
    "abc350_a": matches(r"ABC\d{3}"),
    "abc351_b": lambda side, *rows: sum(map(str.__ne__, "".join(rows[:side]), "".join(rows[side:]))) == 1,
    "abc352_b": mistyped,
    "abc358_c": lambda _, *rows: all("o" in line for line in (*rows, *zip(*rows, strict=True))),
    "abc366_c": balls,
    "abc367_b": matches(r"[1-9]?\d\.\d{3}"),
    "abc368_g": small_products,
    "abc371_a": lambda signs: "".join(signs) not in ("<><", "><>"),
    "abc373_g": no_three_in_a_line,
    "abc375_f": closed_once,
    "abc376_b": free_parts,
    "abc379_a": matches(r"[1-9]{3}"),
    "abc380_b": lambda text: len(text) <= 100 and re.fullmatch(r"\|(-+\|)+", text),
    "abc380_c": lambda sizes, text: 2 <= sizes[1] <= len(re.findall("1+", text)),
    "abc382_f": lambda _, *bars: do_not_overlap([[r, c, r + 1, c + length] for r, c, length in bars]),
    "abc388_a": matches(r"[A-Z][a-z]{,99}"),
    "abc389_a": matches(r"[1-9]x[1-9]"),
    "abc389_b": lambda number: number in map(math.factorial, range(2, 21)),
    "abc391_b": one_matching_square,
    "abc394_g": lambda sizes, *lines: all(
        floor <= lines[row - 1][column - 1]
        for trip in lines[sizes[0] + 1 :]
        for row, column, floor in (trip[:3], trip[3:])
    ),
    "abc397_a": matches(r"[34]\d\.\d|50\.0"),
    "abc398_g": no_odd_cycle,
    "arc183_d": lambda count, *edges: (
        is_tree(count, edges) and list(edges[: count // 2]) == [(at, at + 1) for at in range(1, count, 2)]
    ),
    "arc186_b": nested_places,
    "arc188_d": lambda count, a, b: len({*a, *b} - {-1}) == 2 * count - b.count(-1),
    "arc190_c": stays_in_the_grid,
    "arc194_d": lambda count, text: (
        2 * text.count("(") == count and never_negative(1 if each == "(" else -1 for each in text)
    ),
}


@pytest.mark.parametrize("question_id", BUILDERS)
def test_a_builder_meets_its_tasks_conditions(question_id):
    draws = (draw for draw in islice(small_draws("test"), 33) if draw.size < 100)
    built = list(filter(None, map(BUILDERS[question_id], draws)))

    assert len(set(map(repr, built))) >= 6
    assert [parts for parts in built if not CONDITIONS[question_id](*parts)] == []


def test_a_builders_inputs_are_held_to_the_lines_that_are_read():
    task = stdin_task("S", "atcoder", "S is not made of vowels alone.", "1 \\leq |S| \\leq 8")
    task = replace(task, question_id="abc315_a")

    lengths = {len(each.text.strip()) for each in candidates(task)}

    assert lengths == set(range(1, 9))


def test_a_builder_is_refused_once_the_statement_has_another_format():
    task = replace(stdin_task("N M", "1 2", "1 \\leq N, M \\leq 9"), question_id="abc315_a")

    assert candidates(task).why_none == "its builder makes no input that fits its statement"
