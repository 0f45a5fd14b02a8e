"""Valid inputs for a task, made from its statement. See docs/inputs.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain

from multi_lcb.benchmarks.lcb import wire
from multi_lcb.benchmarks.lcb.errata import Erratum
from multi_lcb.generators import Generator, NoInputsError
from multi_lcb.model.task import Task
from multi_lcb.validators.leetcode.reader import read_statement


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
    if not task.signature:
        return Candidates("its input format is not read")
    fields = task.signature.arguments
    examples = [wire.decode(fields, each.input) for each in task.public_tests if not each.excluded]
    reading = read_statement(task.question_content, task.signature, examples)
    for line in (*reading.constraints.unread, *reading.constraints.dropped):
        return Candidates(f"a line is not read: {line}")
    try:
        generator = Generator(fields, reading.constraints.checks, examples, f"{seed} {task.question_id}")
    except NoInputsError as error:
        return Candidates(str(error))

    def make() -> Iterator[Candidate]:
        for made in chain(generator.small(), generator.large()):
            yield Candidate(made.kind, made.large, wire.encode(fields, made.arguments))

    return Candidates(None, make)
