"""Checkers of tasks on grids and boards."""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise, permutations

from multi_lcb.judge.checkers.reader import UNBOUNDED, Reader

_MOVES = {b"R": {(0, 1), (1, 0)}, b"B": {(1, 1)}}


def abc_grid(given: Reader, answer: Reader) -> None:
    size = given.integer(3, 5)
    lefts, tops = given.strings(2, size, b"ABC")
    lines = {bytes(line) for line in permutations(b"ABC".ljust(size, b"."))}
    by_first = {letter: {line for line in lines if line.lstrip(b".")[0] == letter} for letter in b"ABC"}
    column_starts = [{line[:end] for line in by_first[top] for end in range(1, size + 1)} for top in tops]

    def columns_fit(rows: list[bytes]) -> bool:
        columns = zip(*rows, strict=True)
        return all(bytes(column) in starts for column, starts in zip(columns, column_starts, strict=True))

    def solvable(rows: list[bytes]) -> bool:
        if len(rows) == size:
            return True
        for row in by_first[lefts[len(rows)]]:
            longer = [*rows, row]
            if columns_fit(longer) and solvable(longer):
                return True
        return False

    if answer.declines(b"No", lambda: solvable([])):
        return
    answer.expect(b"Yes")
    grid = answer.strings(size, size, b"ABC.")
    answer.require(
        all(row in by_first[left] for row, left in zip(grid, lefts, strict=True)), "a row is wrong"
    )
    answer.require(columns_fit(grid), "a column is wrong")


def coiled_dragon(given: Reader, answer: Reader) -> None:
    size = given.integer(3)
    given.require(size % 2 == 1, "N is even")
    half = size * size // 2
    parts = answer.integers(half, 1, 2 * half)
    answer.expect(b"T")
    parts += [0, *answer.integers(half, 1, 2 * half)]
    places = {part: divmod(cell, size) for cell, part in enumerate(parts)}
    answer.require(len(places) == len(parts), "a part is repeated")
    path = (places[part] for part in range(1, len(parts)))
    answer.require(all(sum(_step(*pair)) == 1 for pair in pairwise(path)), "two parts in a row are apart")


def ordered_rows_and_columns(given: Reader, answer: Reader) -> None:
    size = given.integer(2)
    row_order, column_order = given.permutation(size), given.permutation(size)
    rows = answer.strings(size, size, b"01")
    for name, lines, order in (("rows", rows, row_order), ("columns", _columns(rows), column_order)):
        rising = all(lines[first - 1] < lines[second - 1] for first, second in pairwise(order))
        answer.require(rising, f"the {name} are not in the given order")


def piece_cycles(given: Reader, answer: Reader) -> None:
    for red, blue in given.pairs(given.integer(1), 0, UNBOUNDED):
        given.require(red + blue >= 2, "R + B is less than 2")
        if answer.declines(b"No", partial(_has_piece_cycle, red, blue)):
            continue
        answer.expect(b"Yes")
        words = answer.words(3 * (red + blue))
        pieces = words[::3]
        answer.require((pieces.count(b"R"), pieces.count(b"B")) == (red, blue), "it places other pieces")
        del words[::3]
        numbers = answer.as_integers(words, 1, 10**9)
        squares = list(zip(numbers[::2], numbers[1::2], strict=True))
        answer.require(len(set(squares)) == len(squares), "two pieces share a square")
        steps = map(_step, squares, [*squares[1:], squares[0]])
        reaches = all(step in _MOVES[piece] for piece, step in zip(pieces, steps, strict=True))
        answer.require(reaches, "a piece cannot move to the next")


def _has_piece_cycle(red: int, blue: int) -> bool:
    # Only a red move changes the colour of the square, and blue moves alone change the row's parity.
    return red % 2 == 0 and (red > 0 or blue % 2 == 0)


def _columns(rows: Iterable[bytes]) -> list[bytes]:
    return list(map(bytes, zip(*rows, strict=True)))


def _step(start: tuple[int, int], end: tuple[int, int]) -> tuple[int, int]:
    return abs(start[0] - end[0]), abs(start[1] - end[1])
