"""Valid inputs for a task, made from its statement. See docs/internals/inputs.md."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from multi_lcb.benchmarks.candidates import Candidate, Candidates
from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.benchmarks.lcb.stdin_input import read_input
from multi_lcb.benchmarks.lcb.validators import VALIDATORS
from multi_lcb.generators import Generator, Made, NoInputsError
from multi_lcb.generators.cases import bundled
from multi_lcb.model import wire
from multi_lcb.model.signature import ConversionError, Field, Signature
from multi_lcb.model.task import Task
from multi_lcb.validators import Input, first_objection
from multi_lcb.validators.constraints.values import Check, Values
from multi_lcb.validators.constraints.vetting import surely_hold
from multi_lcb.validators.leetcode import read_statement
from multi_lcb.validators.promises import Statement, UncoveredError, all_conditions
from multi_lcb.validators.stdin import MalformedError
from multi_lcb.validators.stdin.cases import whole_input

_Cases = Sequence[Sequence[Any]]


@dataclass(frozen=True)
class _Format:
    fields: Sequence[Field]
    statement: Statement
    write: Callable[[_Cases], str | None]
    """None unless the text reads back as those cases."""
    allows_together: Callable[[_Cases], bool] | None = None
    """Set if an input holds several cases."""


def candidate_inputs(task: Task, erratum: Erratum | None, seed: int) -> Candidates:
    erratum = erratum or Erratum(task.question_id)
    known = _converted(task, task.signature, erratum) if task.signature else _stdin(task, erratum)
    if known is None:
        return Candidates("its input format is not read")
    statement = known.statement
    if not statement.examples:
        return Candidates("it has no example to hold the reading of its statement to")
    try:
        checks = [*all_conditions(statement, erratum.constraints), *_validators(erratum, known)]
        generator = Generator(
            known.fields, checks, statement.examples, f"{seed} {task.question_id}", _quoted(statement.prose)
        )
    except (UncoveredError, NoInputsError) as error:
        return Candidates(str(error))

    def make() -> Iterator[Candidate]:
        written: set[bytes] = set()
        for made, cases in _inputs(generator, known):
            text = known.write(cases)
            if text is None:
                continue
            if (digest := hashlib.sha256(text.encode()).digest()) not in written:
                written.add(digest)
                yield Candidate(made.kind, made.large, text)

    return Candidates(None, make)


def _validators(erratum: Erratum, known: _Format) -> list[Check]:
    validators = [VALIDATORS[name] for name in erratum.validators or ()]

    def check(values: Values) -> str | None:
        text = known.write([values.arguments])
        return first_objection(validators, Input(text, values.arguments)) if text else "it cannot be written"

    return [check] if validators else []


def _inputs(generator: Generator, known: _Format) -> Iterator[tuple[Made, _Cases]]:
    if known.allows_together:
        yield from bundled(generator, known.allows_together)
        return
    for part in (generator.small, generator.large):
        yield from ((made, [made.arguments]) for made in part())


def _converted(task: Task, signature: Signature, erratum: Erratum) -> _Format:
    fields = signature.arguments
    examples = [wire.decode(fields, each.input) for each in task.public_tests if not each.excluded]

    def write(cases: _Cases) -> str | None:
        [arguments] = cases
        if any(
            wire.needs_item_per_line(*pair) > pair[0].item_per_line
            for pair in zip(fields, arguments, strict=True)
        ):
            return None
        try:
            text = wire.encode(fields, arguments)
            return text if wire.decode(fields, text) == arguments else None
        except ConversionError:
            return None

    return _Format(
        fields, read_statement(task.question_content, signature, examples, erratum.constraints), write
    )


def _stdin(task: Task, erratum: Erratum) -> _Format | None:
    reading = read_input(task, erratum)
    if reading is None:
        return None
    examples = [case for each in task.public_tests for case in reading.parse_cases(each.input)]
    statement = Statement(reading.constraints, reading.prose, reading.scope, reading.read_line, examples)

    def write(cases: _Cases) -> str | None:
        text = reading.write_cases(cases)
        try:
            return text if reading.parse_cases(text) == list(cases) and together(cases) else None
        except MalformedError:
            return None

    def together(cases: _Cases) -> bool:
        return surely_hold(reading.across.checks, whole_input(cases))

    return _Format(reading.fields, statement, write, together if reading.has_cases else None)


def _quoted(prose: str) -> list[int]:
    """Find the numbers and single characters that a description names, as programs branch on them."""
    numbers = map(int, re.findall(r"(?<![\w^.])\d{1,15}(?![\w^])", prose))
    characters = map(ord, re.findall(r"""['"]([!-~])['"]""", prose))
    return sorted({*numbers, *characters})
