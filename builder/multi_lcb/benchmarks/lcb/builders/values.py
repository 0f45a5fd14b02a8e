"""Builds the inputs of AtCoder's tasks that read one string, one number or one sequence."""

import math
from string import ascii_lowercase, ascii_uppercase

from multi_lcb.benchmarks.lcb.builders.shared import BILLION, MOST_ITEMS, Builder, Parts, take_one
from multi_lcb.generators.draws import Draw


def with_a_consonant(draw: Draw) -> Parts | None:
    text = draw.letters(draw.length(1, 100), ascii_lowercase)
    return [text] if set(text) - set("aeiou") else None


def _capitalised(draw: Draw, most: int) -> str:
    return draw.letters(1, ascii_uppercase) + draw.letters(draw.length(1, most) - 1, ascii_lowercase)


def two_names(draw: Draw) -> Parts:
    return [[_capitalised(draw, 10), _capitalised(draw, 10)]]


def one_name(draw: Draw) -> Parts:
    return [_capitalised(draw, 100)]


def people_in_a_line(draw: Draw) -> Parts:
    line = draw.order(range(draw.length(1, 300_000), 0, -1))
    in_front = dict(zip(line, [-1, *line], strict=False))
    return [len(line), [in_front[person] for person in sorted(line)]]


def one_other_letter(draw: Draw) -> Parts:
    usual, other = draw.dice.shuffled(ascii_lowercase)[:2]
    count = draw.length(3, 100)
    place = draw.number(0, count - 1)
    return [usual * place + other + usual * (count - place - 1)]


def numbers_up_to_a_zero(draw: Draw) -> Parts:
    return [*draw.numbers(draw.length(1, 100) - 1, 1, BILLION), 0]


def contest_name(draw: Draw) -> Parts:
    near_a_rule = draw.dice.one_of([315, 316, 317, 349, 350])
    return [f"ABC{draw.dice.one_of([draw.number(0, 999), near_a_rule]):03}"]


def mistyped_text(draw: Draw) -> Parts:
    meant, typed = draw.letters(draw.length(1, MOST_ITEMS // 3), ascii_lowercase), []
    for letter in meant:
        typed += [draw.letters(draw.dice.below(3), ascii_lowercase.replace(letter, "")), letter]
    return [meant, "".join(typed)]


def three_decimals(draw: Draw) -> Parts:
    decimals = "".join(draw.dice.one_of(["0", draw.letters(1, "123456789")]) for _ in range(3))
    return [f"{draw.dice.one_of([draw.number(0, 99), 10 * draw.dice.below(10)])}.{decimals}"]


def three_brothers(draw: Draw) -> Parts:
    a, b, c = draw.dice.shuffled(range(3))
    return [["<" if one < other else ">" for one, other in [(a, b), (a, c), (b, c)]]]


def three_digits(draw: Draw) -> Parts:
    return [draw.letters(3, "123456789")]


def bars_and_dashes(draw: Draw) -> Parts:
    text = "|"
    for _ in range(draw.length(1, 49)):
        if len(text) <= 98:
            text += "-" * draw.number(1, 99 - len(text)) + "|"
    return [text]


def blocks_of_ones(draw: Draw) -> Parts | None:
    text = draw.letters(draw.length(3, 500_000), "01")
    blocks = f"0{text}".count("01")
    return [[len(text), draw.number(2, blocks)], text] if blocks >= 2 else None


def product_of_digits(draw: Draw) -> Parts:
    return ["x".join(draw.letters(2, "123456789"))]


def factorial(draw: Draw) -> Parts:
    return [math.factorial(draw.number(2, 20))]


def temperature(draw: Draw) -> Parts:
    tenths = draw.dice.one_of([draw.number(300, 500), draw.dice.between(373, 382)])
    return [f"{tenths // 10}.{tenths % 10}"]


def nearest_smaller_places(draw: Draw) -> Parts:
    """Give each place of some permutation the nearest place before it that holds a smaller value."""
    stack, places = [0], []
    for place in range(1, draw.length(1, 300_000) + 1):
        del stack[max(1, len(stack) - draw.dice.one_of([0, 0, 1, draw.number(0, len(stack))])) :]
        places.append(stack[-1])
        stack.append(place)
    return [len(places), places]


def ranks_with_gaps(draw: Draw) -> Parts:
    count = draw.length(2, 3000)
    # The two ranks that share a first element belong to one sequence and one reversed sequence.
    pairs = [draw.dice.shuffled([2 * each + 1, 2 * each + 2]) for each in range(count)]
    firsts, seconds = zip(*pairs, strict=True)
    left, one_known_in = list(seconds), draw.dice.between(1, 4)
    known = [take_one(left, draw) if draw.dice.by_chance(one_known_in) else -1 for _ in range(count)]
    return [count, draw.dice.shuffled(firsts), known]


def balanced_brackets(draw: Draw) -> Parts:
    text, depth, left = [], 0, draw.length(1, 2500)
    while left or depth:
        opens = left > 0 and (depth == 0 or draw.dice.by_chance(2))
        text.append("(" if opens else ")")
        depth += 1 if opens else -1
        left -= opens
    return [len(text), "".join(text)]


def points_with_no_three_in_a_line(draw: Draw) -> Parts:
    """Take points of a parabola modulo a prime."""
    count, prime = draw.length(1, 300), 4999
    return [count, *([x, x * x % prime] for x in draw.dice.shuffled(draw.dice.different(prime, 2 * count)))]


BUILDERS: dict[str, Builder] = {
    "abc315_a": with_a_consonant,
    "abc325_a": two_names,
    "abc337_c": people_in_a_line,
    "abc342_a": one_other_letter,
    "abc344_b": numbers_up_to_a_zero,
    "abc350_a": contest_name,
    "abc352_b": mistyped_text,
    "abc367_b": three_decimals,
    "abc371_a": three_brothers,
    "abc373_g": points_with_no_three_in_a_line,
    "abc379_a": three_digits,
    "abc380_b": bars_and_dashes,
    "abc380_c": blocks_of_ones,
    "abc388_a": one_name,
    "abc389_a": product_of_digits,
    "abc389_b": factorial,
    "abc397_a": temperature,
    "arc186_b": nearest_smaller_places,
    "arc188_d": ranks_with_gaps,
    "arc194_d": balanced_brackets,
}
