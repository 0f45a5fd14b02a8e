"""Builds the arguments of LeetCode's tasks."""

import math
from collections import Counter
from datetime import date, timedelta
from string import ascii_lowercase, ascii_uppercase, digits

from multi_lcb.benchmarks.lcb.builders.shared import BILLION, Builder, Parts, disjoint_boxes, take_one
from multi_lcb.generators.draws import Draw

_MOST_ITEMS = 100_000
_MOVES = {"UP": (-1, 0), "RIGHT": (0, 1), "DOWN": (1, 0), "LEFT": (0, -1)}


def passengers(draw: Draw) -> Parts:
    count = draw.length(1, 100)
    phones, seats = draw.dice.different(10**10, count), draw.dice.shuffled(range(100))
    ages = [draw.dice.one_of([draw.number(0, 99), draw.dice.between(59, 61)]) for _ in range(count)]
    rows = zip(phones, ages, seats, strict=False)
    return [[f"{phone:010}{draw.dice.one_of('MFO')}{age:02}{seat:02}" for phone, age, seat in rows]]


def moves_of_marbles(draw: Draw) -> Parts:
    marbles = draw.numbers(draw.length(1, _MOST_ITEMS), 1, BILLION)
    targets = draw.numbers(draw.length(1, _MOST_ITEMS), 1, BILLION)
    places = list(dict.fromkeys(marbles))
    occupied, sources = set(places), []
    for target in targets:
        sources.append(take_one(places, draw))
        occupied.remove(sources[-1])
        if target not in occupied:
            occupied.add(target)
            places.append(target)
    return [marbles, sources, targets]


def with_a_dominant_element(draw: Draw) -> Parts:
    count = draw.length(1, _MOST_ITEMS)
    times = min(count, count // 2 + draw.dice.one_of([1, 1, 2, 1 + count // 4]))
    values = draw.numbers(count - times, 1, BILLION) + [draw.number(1, BILLION)] * times
    return [draw.order(values)]


def visited_words(draw: Draw) -> Parts:
    return [[draw.dice.one_of(["prev", str(draw.number(1, 100))]) for _ in range(draw.length(1, 100))]]


def ranked_teams(draw: Draw) -> Parts:
    ranks = draw.dice.shuffled(range(draw.length(2, 100)))
    return [[[int(one < other) for other in ranks] for one in ranks]]


def one_value_twice(draw: Draw) -> Parts:
    side = draw.length(2, 50)
    values = draw.dice.shuffled(range(1, side * side + 1))
    values = draw.dice.shuffled([*values[1:], values[1]])
    return [[values[start : start + side] for start in range(0, len(values), side)]]


def hidden_digits_of_a_time(draw: Draw) -> Parts:
    time = f"{draw.number(0, 11):02}:{draw.number(0, 59):02}"
    return ["".join(each if each == ":" else draw.dice.one_of([each, "?"]) for each in time)]


def shifted_copy(draw: Draw) -> Parts:
    least = draw.dice.between(0, 1000)
    values = draw.numbers(draw.length(1, 100), least, draw.dice.between(least, 1000))
    shift = draw.number(-min(values), 1000 - max(values))
    return [values, draw.dice.shuffled([value + shift for value in values])]


def _never_below_zero(draw: Draw, most: int, up: str, down: str) -> str:
    """Draw a text in which no prefix has more characters from `down` than from `up`."""
    text, height = [], 0
    for _ in range(draw.length(1, most)):
        falls = height > 0 and draw.dice.by_chance(2)
        text.append(draw.letters(1, down if falls else up))
        height += -1 if falls else 1
    return "".join(text)


def entries_and_exits(draw: Draw) -> Parts:
    return [_never_below_zero(draw, 50, "E", "L")]


def clearable_digits(draw: Draw) -> Parts:
    return [_never_below_zero(draw, 100, ascii_lowercase, digits)]


def tiles_and_queries(draw: Draw) -> Parts:
    count = draw.length(4, 50_000)
    one_flip_in = draw.dice.one_of([2, 5, count])
    colors = [(place + draw.dice.by_chance(one_flip_in)) % 2 for place in range(count)]
    queries = [
        draw.dice.one_of([[1, draw.number(3, count - 1)], [2, draw.dice.below(count), draw.dice.below(2)]])
        for _ in range(draw.length(1, 50_000) - 1)
    ]
    return [colors, [*queries, [1, draw.number(3, count - 1)]]]


def moves_of_a_snake(draw: Draw) -> Parts:
    side, row, column, commands = draw.number(2, 10), 0, 0, []
    for _ in range(draw.length(1, 100)):
        ends = {name: (row + down, column + right) for name, (down, right) in _MOVES.items()}
        commands.append(
            draw.dice.one_of([name for name, end in ends.items() if 0 <= min(end) <= max(end) < side])
        )
        row, column = ends[commands[-1]]
    return [side, commands]


def calendar_date(draw: Draw) -> Parts:
    first = date(1900, 1, 1)
    return [str(first + timedelta(draw.number(0, (date(2100, 12, 31) - first).days)))]


def with_an_outlier(draw: Draw) -> Parts:
    special, total = [], 0
    for value in draw.numbers(draw.length(3, _MOST_ITEMS) - 2, draw.dice.one_of([-1000, -2]), 1000):
        special.append(value if abs(total + value) <= 1000 else -value)
        total += special[-1]
    return [draw.order([*special, total, draw.number(-1000, 1000)])]


def currency_rates(draw: Draw) -> Parts:
    """Each day's pairs are a tree. No rate is over 3, so the answer stays under its bound."""
    names = [letter * draw.dice.between(1, 3) for letter in draw.dice.shuffled(ascii_uppercase)[:11]]
    arguments: Parts = [names[0]]
    for _ in range(2):
        edges = draw.tree(draw.length(2, 11))
        arguments.append([draw.dice.shuffled([names[one], names[other]]) for one, other in edges])
        arguments.append([rate / 10 for rate in draw.numbers(len(edges), 10, 30)])
    return arguments


def rectangles(draw: Draw) -> Parts | None:
    count = draw.length(3, _MOST_ITEMS)
    side = 2 * math.isqrt(count) + 1
    scale = draw.number(1, BILLION // side)
    boxes = [[scale * end for end in box] for box in disjoint_boxes(draw, [side, side], count)]
    return [side * scale, boxes] if len(boxes) >= 3 else None


def messages_and_absences(draw: Draw) -> Parts:
    users = draw.length(1, 100)
    back_at, now, events = [0] * users, 1, []
    for _ in range(draw.length(1, 100)):
        now += draw.dice.one_of([0, 0, 1, 30, 59, 60, 61])
        user = draw.dice.below(users)
        if back_at[user] <= now and draw.dice.by_chance(2):
            back_at[user] = now + 60
            events.append(["OFFLINE", str(now), str(user)])
        else:
            named = " ".join(f"id{each}" for each in draw.dice.many(users, draw.dice.between(1, 4)))
            events.append(["MESSAGE", str(now), draw.dice.one_of(["ALL", "HERE", "HERE", named])])
    return [users, draw.dice.shuffled(events)]


def odd_and_even_counts(draw: Draw) -> Parts | None:
    text = draw.letters(draw.length(3, 100), ascii_lowercase)
    return [text] if {count % 2 for count in Counter(text).values()} == {0, 1} else None


BUILDERS: dict[str, Builder] = {
    "2727": passengers,
    "2834": moves_of_marbles,
    "2888": with_a_dominant_element,
    "3164": visited_words,
    "3188": ranked_teams,
    "3227": one_value_twice,
    "3361": hidden_digits_of_a_time,
    "3397": shifted_copy,
    "3426": entries_and_exits,
    "3447": clearable_digits,
    "3527": tiles_and_queries,
    "3533": moves_of_a_snake,
    "3567": calendar_date,
    "3594": with_an_outlier,
    "3613": currency_rates,
    "3657": rectangles,
    "3721": messages_and_absences,
    "3753": odd_and_even_counts,
}
