"""Valid inputs for a task, made from its statement. See docs/inputs.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from multi_lcb.benchmarks.lcb.errata import Erratum
from multi_lcb.model.task import Task


@dataclass(frozen=True)
class Candidate:
    kind: str
    large: bool
    text: str


@dataclass(frozen=True)
class Candidates:
    """Iterating makes the inputs one by one, the same each time: the small ones first, then the large."""

    why_none: str | None = None
    _make: Callable[[], Iterator[Candidate]] = lambda: iter(())

    def __iter__(self) -> Iterator[Candidate]:
        return self._make()


def candidate_inputs(task: Task, erratum: Erratum | None, seed: int) -> Candidates:
    return Candidates("no generator reads its statement")
