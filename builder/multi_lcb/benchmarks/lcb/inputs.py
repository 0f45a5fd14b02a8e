"""Valid inputs for a task, made from its statement. See docs/internals/inputs.md."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any

from multi_lcb.benchmarks.candidates import Candidate, Candidates, InputShape
from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.benchmarks.lcb.builders import BUILDERS
from multi_lcb.benchmarks.lcb.builders.shared import Builder, Parts, as_text
from multi_lcb.benchmarks.lcb.stdin_input import read_input
from multi_lcb.benchmarks.lcb.validators import VALIDATORS
from multi_lcb.generators import Generator, Made, NoInputsError
from multi_lcb.generators.cases import bundled
from multi_lcb.generators.drawing.recipes import Recipe
from multi_lcb.generators.draws import Draw, large_draws, small_draws
from multi_lcb.generators.generator import SMALL_INPUTS
from multi_lcb.model import wire
from multi_lcb.model.signature import ConversionError, Field, Signature
from multi_lcb.model.task import Task
from multi_lcb.validators import Input, first_objection
from multi_lcb.validators.constraints.values import Check, Values
from multi_lcb.validators.constraints.vetting import surely_hold
from multi_lcb.validators.leetcode import read_statement
from multi_lcb.validators.promises import Statement, UncoveredError, all_conditions, read_conditions
from multi_lcb.validators.stdin import MalformedError
from multi_lcb.validators.stdin.cases import whole_input

_Cases = Sequence[Sequence[Any]]


@dataclass(frozen=True)
class _Format:
    fields: Sequence[Field]
    statement: Statement
    write: Callable[[_Cases], str | None]
    """None unless the text reads back as those cases."""
    cases_of: Callable[[Parts], _Cases]
    """Reads what a builder has made."""
    allows_together: Callable[[_Cases], bool] | None = None
    """Set if an input holds several cases."""


def candidate_inputs(task: Task, erratum: Erratum | None, seed: int) -> Candidates:
    """Draw the task's inputs from its statement, unless the task has a builder of its own."""
    erratum = erratum or Erratum(task.question_id)
    known = _converted(task, task.signature, erratum) if task.signature else _stdin(task, erratum)
    seeded = f"{seed} {task.question_id}"
    try:
        if builder := BUILDERS.get(task.question_id):
            return _built(builder, known, erratum, seeded)
        return _drawn(known, erratum, seeded)
    except (UncoveredError, NoInputsError) as error:
        return Candidates(str(error))


def _drawn(known: _Format | None, erratum: Erratum, seed: str) -> Candidates:
    if known is None:
        return Candidates("its input format is not read")
    statement = known.statement
    if not statement.examples:
        return Candidates("it has no example to hold the reading of its statement to")
    checks = [*all_conditions(statement, erratum.constraints), *_validators(erratum, known)]
    generator = Generator(known.fields, checks, statement.examples, seed, _quoted(statement.prose))

    def written() -> Iterator[Candidate]:
        for made, cases in _inputs(generator, known):
            if (text := known.write(cases)) is not None:
                yield Candidate(made.kind, made.large, text)

    def in_shape(recipe: Recipe, *, reduced: bool) -> Candidate | None:
        made = generator.in_shape(recipe, reduced=reduced)
        text = known.write([made.arguments]) if made else None
        return None if text is None else Candidate(recipe.kind, True, text)

    def shapes() -> Iterator[InputShape]:
        for recipe in generator.shapes():
            if reduced := in_shape(recipe, reduced=True):
                yield InputShape(reduced, partial(in_shape, recipe, reduced=False))

    return Candidates(None, lambda: _without_repeats(written()), shapes)


def _built(builder: Builder, known: _Format | None, erratum: Erratum, seed: str) -> Candidates:
    """Run a builder, and hold its inputs to the format and the constraints as far as those are read."""
    text_of: Callable[[Parts], str | None] = as_text
    if known:
        checks = [*read_conditions(known.statement, erratum.constraints), *_validators(erratum, known)]
        text_of = partial(_checked_text, known, checks)

    def written(draws: Iterable[Draw]) -> Iterator[Candidate]:
        for draw in draws:
            if (parts := builder(draw)) and (text := text_of(parts)):
                yield Candidate(draw.kind, draw.large, text)

    def make() -> Iterator[Candidate]:
        small = islice(_without_repeats(written(small_draws(seed))), SMALL_INPUTS)
        return _without_repeats(chain(small, written(large_draws(seed))))

    if not any(written(small_draws(seed))):  # upstream has rewritten the task
        return Candidates("its builder makes no input that fits its statement")
    return Candidates(None, make)


def _checked_text(known: _Format, checks: Sequence[Check], parts: Parts) -> str | None:
    try:
        cases = known.cases_of(parts)
    except MalformedError:
        return None
    return known.write(cases) if all(surely_hold(checks, case) for case in cases) else None


def _without_repeats(candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    seen: set[bytes] = set()
    for candidate in candidates:
        if (digest := hashlib.sha256(candidate.text.encode()).digest()) not in seen:
            seen.add(digest)
            yield candidate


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
        if len(arguments) != len(fields) or any(
            wire.needs_item_per_line(*pair) > pair[0].item_per_line
            for pair in zip(fields, arguments, strict=True)
        ):
            return None
        try:
            text = wire.encode(fields, arguments)
            return text if wire.decode(fields, text) == arguments else None
        except ConversionError:
            return None

    statement = read_statement(task.question_content, signature, examples, erratum.constraints)
    return _Format(fields, statement, write, lambda arguments: [arguments])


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

    def cases_of(lines: Parts) -> _Cases:
        return reading.parse_cases(as_text(lines))

    return _Format(reading.fields, statement, write, cases_of, together if reading.has_cases else None)


def _quoted(prose: str) -> list[int]:
    """Find the numbers and single characters that a description names, as programs branch on them."""
    numbers = map(int, re.findall(r"(?<![\w^.])\d{1,15}(?![\w^])", prose))
    characters = map(ord, re.findall(r"""['"]([!-~])['"]""", prose))
    return sorted({*numbers, *characters})
