"""The kinds of input: how long, which part of each range, and in what pattern."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count

from multi_lcb.generators.drawing.dice import Dice

LARGEST = 10**9
"""As a size: whatever the constraints and the budget allow."""


@dataclass(frozen=True)
class Recipe:
    kind: str
    size: int
    spread: str
    """The part of a column's range that its values come from. See `spreads.py`."""
    pattern: str = "random"
    numbers: str | None = None
    """The spread of single numbers, if it is another."""
    graph: str = "random"
    wide: bool = False
    """Where one column is at most another, as in queries, they are far apart."""
    varied: bool = False
    """Some variables take another spread or pattern, by chance."""
    exhaustive: bool = False
    """Every draw is one plain choice, and nothing is drawn again."""
    lopsided: bool = False
    """Of two sizes that limit each other, one takes all that it can."""
    halved: bool = False
    """Sizes after the first are half of their most, where a pattern has most to compare with its text."""
    echoes: bool = False
    """Later lists and strings are made of pieces of earlier ones, a little changed."""
    is_largest: bool = False
    """Its values are as regular and as extreme as those of the largest inputs."""
    divisor: int = 1
    """What a large input's sizes are divided by."""

    @property
    def large(self) -> bool:
        return self.size > _LARGEST_MEDIUM


_LARGEST_MEDIUM = 300

EVERYTHING = Recipe("exhaustive", _LARGEST_MEDIUM, "whole", exhaustive=True)
SMALLEST = [Recipe("exhaustive", size, "two", exhaustive=True) for size in (1, 2, 3, 4)]

_LARGEST = partial(Recipe, size=LARGEST, is_largest=True, wide=True)
_TENTH = partial(Recipe, size=LARGEST, divisor=10)
# The largest are regular, so that they compress well. Only those of a tenth of the size are fully random.
LARGE = [
    _LARGEST("all equal", spread="lowest", pattern="equal", numbers="middle", graph="star", lopsided=True),
    _LARGEST("sorted", spread="counting", pattern="ascending", numbers="half the length", graph="path"),
    _TENTH("random", spread="whole", numbers="any size"),
    _LARGEST("two values", spread="two", pattern="tiled", numbers="highest", graph="binary", echoes=True),
    _LARGEST("largest values", spread="top", pattern="equal", numbers="highest", graph="broom"),
    _LARGEST("random", spread="whole", pattern="tiled", numbers="middle", graph="caterpillar", wide=False),
    _LARGEST("nearly equal", spread="two", pattern="few odd", numbers="few", graph="broom", halved=True),
    _LARGEST("reversed", spread="counting", pattern="descending", numbers="few", graph="path"),
    _TENTH("ties", spread="small", pattern="runs", numbers="whole", graph="path", wide=True),
]

_OPENING = [
    Recipe("boundary", 1, "lowest"),
    Recipe("ties", 8, "few"),
    Recipe("overflow", 12, "top", numbers="highest"),
    Recipe("random", 10, "small"),
    Recipe("boundary", 1, "highest"),
    Recipe("random", 40, "whole"),
    Recipe("ties", 6, "lowest", numbers="small"),
    Recipe("boundary", 2, "ends"),
    Recipe("overflow", 60, "highest", wide=True),
    Recipe("boundary", 6, "ends"),
]
_SHAPED = ("ascending", "descending", "runs", "periodic", "mirrored", "peak", "one odd", "equal")
_GRAPHS = ("random", "path", "star", "binary", "caterpillar", "broom")


def other_large_recipe(dice: Dice) -> Recipe:
    """Draw one more shape for an input of the largest sizes."""
    return _LARGEST(
        "made to be slow",
        spread=dice.one_of(("two", "few", "modest", "counting", "small", "top", "ends", "whole")),
        pattern=dice.one_of(("tiled", "ascending", "descending", "periodic", "peak", "few odd", "equal")),
        numbers=dice.one_of(("lowest", "few", "modest", "half the length", "middle", "highest")),
        graph=dice.one_of(_GRAPHS),
        wide=dice.by_chance(2),
        lopsided=dice.by_chance(4),
        halved=dice.by_chance(4),
        echoes=dice.by_chance(3),
    )


def small_recipes(dice: Dice) -> Iterator[Recipe]:
    """Without end, the likeliest to expose a fault first."""
    yield from _OPENING
    for turn in count():
        short, longer = dice.between(3, 8), dice.between(8, 24)
        medium = dice.between(30, 120 if turn % 3 else _LARGEST_MEDIUM)
        mixes = [
            ("random", longer, "small", "random"),
            ("ties", short, dice.one_of(("two", "few")), "random"),
            ("structure", longer, dice.one_of(("few", "small")), dice.one_of(_SHAPED)),
            ("random", short, dice.one_of(("small", "modest")), "random"),
            ("random", medium, dice.one_of(("few", "small", "modest", "whole")), "random"),
            ("ties", longer, dice.one_of(("two", "few", "sample")), "random"),
            ("overflow", dice.one_of((short, longer, medium)), dice.one_of(("top", "whole")), "random"),
            ("boundary", dice.one_of((2, short)), dice.one_of(("ends", "round", "quoted")), "random"),
            ("random", longer, dice.one_of(("modest", "any size", "sample")), "random"),
            ("structure", dice.one_of((short, medium)), dice.one_of(("two", "modest")), dice.one_of(_SHAPED)),
        ]
        for kind, size, spread, pattern in mixes:
            graph = dice.one_of(_GRAPHS) if kind == "structure" else "random"
            yield Recipe(kind, size, spread, pattern, graph=graph, varied=True, echoes=dice.by_chance(3))
