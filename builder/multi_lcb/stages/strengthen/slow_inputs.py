"""Searches for the large inputs on which a program is slow."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, tee

from multi_lcb.benchmarks.candidates import Candidate, Candidates, InputShape
from multi_lcb.judge.sandbox.runner import Executable
from multi_lcb.stages.strengthen.runner import TaskRunner

_SURELY_SLOW_SECONDS = 0.25
_NOTABLE_SECONDS = 0.03
"""How much longer than the quickest shape a shape must take, to be more than noise."""
_MOST_TRIES = 3


class SlowInputs:
    """Times programs on reduced inputs, since a slow program takes many seconds on a full one."""

    def __init__(self, runner: TaskRunner, candidates: Callable[[], Candidates]) -> None:
        self._runner = runner
        self._candidates = candidates

    def of(self, program: Executable) -> Iterator[Candidate]:
        """Yield a few inputs of the largest sizes, in the shapes that take the program longest."""
        for shape in islice(self._slowest_shapes(program), _MOST_TRIES):
            if full := shape.make_full():
                yield full

    def _slowest_shapes(self, program: Executable) -> Iterator[InputShape]:
        """Yield each shape that is surely slow as soon as it is found, and then the slowest of the others."""
        seconds: dict[InputShape, float] = {}
        self._shapes, shapes = tee(self._shapes)  # each shape is made once, and only if it is reached
        for shape in shapes:
            taken = self._runner.seconds_on(program, shape.reduced.text, _SURELY_SLOW_SECONDS)
            if taken < _SURELY_SLOW_SECONDS:
                seconds[shape] = taken
            else:
                yield shape
        for shape in sorted(seconds, key=seconds.__getitem__, reverse=True):
            if seconds[shape] >= min(seconds.values()) + _NOTABLE_SECONDS:
                yield shape

    @cached_property
    def _shapes(self) -> Iterator[InputShape]:
        return self._candidates().shapes()
