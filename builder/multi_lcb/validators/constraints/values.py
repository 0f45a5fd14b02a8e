"""One test's arguments as flat columns, so that a check is a few calls of built-ins at any size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, compress, count
from operator import getitem, itemgetter
from typing import Any, Self

from multi_lcb.validators.constraints.integers import Integers

UNDECIDED = (ArithmeticError, LookupError, RecursionError, TypeError, ValueError)
"""What a check raises on a value of the wrong shape or type. Such a test is not shown to be invalid."""

_SHOWN_LENGTH = 40
_SHOWN_ITEMS = 4


@dataclass(frozen=True)
class Each:
    """The index `[variable]`, or `[variable + skip]`."""

    variable: str
    skip: int = 0


@dataclass(frozen=True)
class Place:
    """A place in the arguments, such as `queries[i][0]` or `words[i].length`."""

    argument: int
    steps: tuple[int | Each, ...] = ()
    length: bool = False

    @property
    def axes(self) -> tuple[str, ...]:
        """The index variables. With none the place names one value, otherwise a column of them."""
        return tuple(dict.fromkeys(step.variable for step in self.steps if isinstance(step, Each)))


@dataclass(frozen=True)
class Values:
    arguments: Sequence[Any]
    superscripts: bool = True
    """Read 105 as 10^5."""
    floor_division: bool = False
    strictest: bool = False
    """Where words can be taken two ways, take the one that allows less."""
    _selection: tuple[tuple[str, ...], Sequence[bool]] | None = None
    _columns: dict[Place, Any] = field(default_factory=dict)

    def readings(self) -> list[Self]:
        """Every way to take an ambiguous formula. They share their columns."""
        return [
            type(self)(
                self.arguments, superscripts, floor_division, self.strictest, self._selection, self._columns
            )
            for superscripts in (True, False)
            for floor_division in (False, True)
        ]

    def where(self, axes: tuple[str, ...], keep: Sequence[bool]) -> Self:
        """Only the positions along `axes` to keep, counted among those that are left."""
        if self._selection:
            remaining = list(compress(count(), self._selection[1]))
            kept = set(compress(remaining, keep))
            # With a built-in as the function, no Python code runs for each position.
            keep = list(map(kept.__contains__, range(len(self._selection[1]))))
        return replace(self, _selection=(axes, keep), _columns={})

    def selected(self, axes: tuple[str, ...], column: Any) -> Any:
        """What `where` has left of a whole column."""
        if self._selection and self._selection[0] == axes:
            return list(compress(column, self._selection[1]))
        return column

    def everywhere(self) -> Self:
        return replace(self, _selection=None, _columns={}) if self._selection else self

    def at(self, place: Place) -> Any:
        if place not in self._columns:
            self._columns[place] = self._follow(place)
        return self._columns[place]

    def extremes(self, place: Place) -> list[int] | None:
        """The least and the greatest of a column, where they are known without making it."""
        argument = self.arguments[place.argument]
        match place:
            case Place(steps=(Each(skip=0),), length=False) if isinstance(argument, Integers):
                return None if self._selection else argument.extremes
        return None

    def _follow(self, place: Place) -> Any:
        if not place.steps:
            argument = self.arguments[place.argument]
            if place.length:
                return len(argument)
            return argument.listed if isinstance(argument, Integers) else argument
        if place.length:
            measured = self.at(replace(place, length=False))
            return list(map(len, measured)) if place.axes else len(measured)
        parent, step = Place(place.argument, place.steps[:-1]), place.steps[-1]
        outer = self.at(parent)
        if isinstance(step, int):
            return list(map(itemgetter(step), outer)) if parent.axes else outer[step]
        if step.variable in parent.axes:
            diagonal = compress(count(), self._selection[1]) if self._selection else count()
            return list(map(getitem, outer, diagonal))
        column = list(chain.from_iterable(outer)) if parent.axes else outer
        if step.skip:
            column = column[step.skip :]
        return self.selected(place.axes, column)


Check = Callable[[Values], str | None]
"""Says what is wrong, or returns None."""


def show(value: Any) -> str:
    """A value in a few characters."""
    if isinstance(value, int) and value.bit_length() > 3 * _SHOWN_LENGTH:
        kind = "a negative integer" if value < 0 else "an integer"
        return f"{kind} of {value.bit_length()} bits"
    if isinstance(value, list | tuple):
        items = [show(item) for item in value[:_SHOWN_ITEMS]]
        if len(value) > _SHOWN_ITEMS:
            items.append("...")
        return "[" + ", ".join(items) + "]"
    if isinstance(value, str):
        ellipsis = "..." if len(value) > _SHOWN_LENGTH else ""
        return ascii(value[:_SHOWN_LENGTH]) + ellipsis
    return str(value)[:_SHOWN_LENGTH]
