"""Builds the inputs of AtCoder's tasks on grids and tables."""

from itertools import combinations, product
from string import ascii_lowercase

from multi_lcb.benchmarks.lcb.builders.shared import MOST_ITEMS, Builder, Parts, disjoint_boxes, two_different
from multi_lcb.generators.draws import Draw

Cell = tuple[int, int]
Grid = list[list[str]]

_STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}
_DIRECTIONS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
_BOARD = list(product(range(4), range(4)))


def _grid(draw: Draw, height: int, width: int, letters: str) -> Grid:
    return [[draw.dice.one_of(letters) for _ in range(width)] for _ in range(height)]


def _rows(grid: Grid) -> list[str]:
    return ["".join(row) for row in grid]


def _walled(draw: Draw, height: int, width: int) -> Grid:
    inside = _grid(draw, height - 2, width - 2, "#" + "." * {"low": 3, "whole": 9, "top": 999}[draw.spread])
    return [["#"] * width, *(["#", *row, "#"] for row in inside), ["#"] * width]


def _walk(draw: Draw, start: Cell, steps: int, rows: range, columns: range) -> list[tuple[str, Cell]]:
    """Walk within these rows and columns. Return each step's letter, and the cell that it reaches."""
    walk, (row, column) = [], start
    for _ in range(steps):
        ends = [(letter, (row + down, column + right)) for letter, (down, right) in _STEPS.items()]
        walk.append(
            draw.dice.one_of([(letter, end) for letter, end in ends if end[0] in rows and end[1] in columns])
        )
        row, column = walk[-1][1]
    return walk


def one_snuke(draw: Draw) -> Parts | None:
    height, width = draw.length(5, 100), draw.length(5, 100)
    grid = _grid(draw, height, width, "snukex".replace(draw.dice.one_of("snuke"), ""))
    lines = [
        [(row + step * down, column + step * right) for step in range(5)]
        for row, column, (down, right) in product(range(height), range(width), _DIRECTIONS)
        if 0 <= row + 4 * down < height and 0 <= column + 4 * right < width
    ]
    for letter, (row, column) in zip("snuke", draw.dice.one_of(lines), strict=True):
        grid[row][column] = letter
    words = ["".join(grid[row][column] for row, column in line) for line in lines]
    return [[height, width], *_rows(grid)] if words.count("snuke") == 1 else None


def cookies_but_one(draw: Draw) -> Parts:
    height, width = draw.length(2, 500), draw.length(2, 500)
    (top, bottom), (left, right) = draw.dice.different(height, 2), draw.dice.different(width, 2)
    grid = [["."] * width for _ in range(height)]
    for row, column in product(range(top, bottom + 1), range(left, right + 1)):
        grid[row][column] = "#"
    grid[draw.number(top, bottom)][draw.number(left, right)] = "."
    return [[height, width], *_rows(grid)]


def ice_within_rocks(draw: Draw) -> Parts:
    grid = _walled(draw, draw.length(3, 200), draw.length(3, 200))
    grid[1][1] = "."
    return [[len(grid), len(grid[0])], *_rows(grid)]


def cuboids(draw: Draw) -> Parts:
    count = draw.length(1, 100_000)
    side = 100 if draw.large else draw.dice.between(2, 6)
    offset = draw.number(0, 100 - side)
    boxes = [[offset + end for end in box] for box in disjoint_boxes(draw, [side] * 3, count)]
    return [len(boxes), *boxes]


def no_line_of_equal_numbers(draw: Draw) -> Parts | None:
    rows = [draw.numbers(3, 1, 9) for _ in range(3)]
    diagonals = [[rows[each][each] for each in range(3)], [rows[each][2 - each] for each in range(3)]]
    return rows if all(len(set(line)) > 1 for line in [*rows, *zip(*rows, strict=True), *diagonals]) else None


def _neighbours(piece: list[Cell]) -> list[Cell]:
    near = {(row + down, column + right) for row, column in piece for down, right in _STEPS.values()}
    return [cell for cell in _BOARD if cell in near and cell not in piece]


def polyominoes(draw: Draw) -> Parts:
    """Cut the board into three pieces and turn them. Some inputs then have a piece mirrored or enlarged."""
    pieces = [[cell] for cell in draw.dice.shuffled(_BOARD)[:3]]
    while free := [cell for cell in _BOARD if not any(cell in piece for piece in pieces)]:
        piece, cell = draw.dice.one_of(
            [(piece, cell) for piece in pieces for cell in _neighbours(piece) if cell in free]
        )
        piece.append(cell)
    lines = []
    for piece in pieces:
        if draw.dice.by_chance(10):
            piece.append(draw.dice.one_of(_neighbours(piece)))
        cells = [(column, row) for row, column in piece] if draw.dice.by_chance(4) else piece
        for _ in range(draw.dice.below(4)):
            cells = [(column, 3 - row) for row, column in cells]
        rows, columns = zip(*cells, strict=True)
        down, right = (draw.dice.between(-min(each), 3 - max(each)) for each in (rows, columns))
        moved = [(row + down, column + right) for row, column in cells]
        lines += ["".join("#" if (row, column) in moved else "." for column in range(4)) for row in range(4)]
    return lines


def round_robin(draw: Draw) -> Parts:
    count = draw.length(2, 100)
    grid = [["-"] * count for _ in range(count)]
    for one, other in combinations(range(count), 2):
        grid[one][other], grid[other][one] = draw.dice.one_of([("o", "x"), ("x", "o")])
    return [count, *_rows(grid)]


def distances(draw: Draw) -> Parts:
    count = draw.length(2, 700)
    table = [[0] * count for _ in range(count)]
    for one, other in combinations(range(count), 2):
        table[one][other] = table[other][one] = draw.number(1, 10**6)
    return [
        [count, *(draw.dice.one_of([draw.number(1, 10**6), draw.dice.between(1, 9)]) for _ in "ABC")],
        *table,
    ]


def land_with_a_path(draw: Draw) -> Parts:
    height, width = draw.length(3, 500), draw.length(4, 500)
    grid, rows, columns = _walled(draw, height, width), range(1, height - 1), range(1, width - 1)
    start = draw.dice.one_of(rows), draw.dice.one_of(columns)
    letters, cells = zip(*_walk(draw, start, draw.length(1, 500), rows, columns), strict=True)
    for row, column in [start, *cells]:
        grid[row][column] = "."
    return [[height, width, len(letters)], "".join(letters), *_rows(grid)]


def one_difference(draw: Draw) -> Parts:
    side = draw.length(1, 100)
    grid = [list(draw.letters(side, ascii_lowercase)) for _ in range(side)]
    before, (row, column) = _rows(grid), draw.numbers(2, 0, side - 1)
    grid[row][column] = draw.dice.one_of(ascii_lowercase.replace(grid[row][column], ""))
    return [side, *before, *_rows(grid)]


def popcorn_stands(draw: Draw) -> Parts:
    stands, flavours = draw.length(1, 10), draw.length(1, 10)
    grid = _grid(draw, stands, flavours, "o" + "x" * draw.dice.between(1, 6))
    for row in grid:
        row[draw.dice.below(flavours)] = "o"
    for column in range(flavours):
        grid[draw.dice.below(stands)][column] = "o"
    return [[stands, flavours], *_rows(grid)]


def bars_that_do_not_overlap(draw: Draw) -> Parts:
    """Give each row at most two bars, on either side of a cut."""
    height, width = draw.length(1, MOST_ITEMS), draw.length(2, MOST_ITEMS)
    bars: list[list[int]] = []
    for row in range(1, height + 1):
        cut = draw.number(1, width - 1)
        for low, high in [(1, cut), (cut + 1, width)]:
            if draw.dice.by_chance(2) or not bars:
                start = draw.dice.one_of([low, draw.dice.between(low, high)])
                bars.append([row, start, draw.dice.between(1, high - start + 1)])
    bars = draw.order(bars[:MOST_ITEMS])
    return [[height, width, len(bars)], *bars]


def one_matching_square(draw: Draw) -> Parts | None:
    side = draw.length(1, 50)
    part, rows = draw.number(1, side), _rows(_grid(draw, side, side, "#."))
    corners = product(range(side - part + 1), repeat=2)
    squares = [[row[left : left + part] for row in rows[top : top + part]] for top, left in corners]
    square = draw.dice.one_of(squares)
    return [[side, part], *rows, *square] if squares.count(square) == 1 else None


def walk_that_changes_cells(draw: Draw) -> Parts:
    height = draw.length(2, draw.dice.one_of([2, 20, 447]))
    width, largest = draw.length(2, MOST_ITEMS // height), 998_244_352
    start = draw.dice.between(1, height), draw.dice.between(1, width)
    walk = _walk(draw, start, draw.length(1, MOST_ITEMS), range(1, height + 1), range(1, width + 1))
    grid = [draw.numbers(width, 0, largest) for _ in range(height)]
    changes = [[letter, draw.number(0, largest)] for letter, _ in walk]
    return [[height, width], *grid, [len(changes), *start], *changes]


def trips_between_floors(draw: Draw) -> Parts:
    height, width = draw.length(1, 500), draw.length(2, 500)
    floors = [draw.numbers(width, 1, 10**6) for _ in range(height)]

    def on_a_floor(block: int) -> list[int]:
        row, column = divmod(block - 1, width)
        return [row + 1, column + 1, draw.number(1, floors[row][column])]

    blocks = [two_different(height * width, draw) for _ in range(draw.length(1, MOST_ITEMS))]
    return [
        [height, width],
        *floors,
        len(blocks),
        *(on_a_floor(start) + on_a_floor(end) for start, end in blocks),
    ]


BUILDERS: dict[str, Builder] = {
    "abc302_b": one_snuke,
    "abc305_c": cookies_but_one,
    "abc311_d": ice_within_rocks,
    "abc312_e": cuboids,
    "abc319_c": no_line_of_equal_numbers,
    "abc322_d": polyominoes,
    "abc323_b": round_robin,
    "abc325_e": distances,
    "abc341_c": land_with_a_path,
    "abc351_b": one_difference,
    "abc358_c": popcorn_stands,
    "abc382_f": bars_that_do_not_overlap,
    "abc391_b": one_matching_square,
    "abc394_g": trips_between_floors,
    "arc190_c": walk_that_changes_cells,
}
