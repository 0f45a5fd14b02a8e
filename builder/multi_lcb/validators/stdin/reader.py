"""Read a STDIN statement: its format, which the samples must have, and then its constraint lines."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from multi_lcb.validators.constraints import Constraints, Restatement
from multi_lcb.validators.constraints.properties import require
from multi_lcb.validators.constraints.restatement import with_restatements
from multi_lcb.validators.constraints.syntax import UnreadableError
from multi_lcb.validators.constraints.values import Check
from multi_lcb.validators.constraints.vetting import ParsedLine, vet_lines
from multi_lcb.validators.stdin.cases import read_across, whole_input
from multi_lcb.validators.stdin.field_types import textual_fields
from multi_lcb.validators.stdin.layout.nodes import Layout
from multi_lcb.validators.stdin.layout.notation import is_prose, read_layout, with_all_joined
from multi_lcb.validators.stdin.layout.parsing import MalformedError, Parser
from multi_lcb.validators.stdin.layout.writing import write_cases
from multi_lcb.validators.stdin.lines.line import read_line
from multi_lcb.validators.stdin.lines.scope import StdinScope
from multi_lcb.validators.stdin.reading import StdinReading
from multi_lcb.validators.stdin.sections import split_sections
from multi_lcb.validators.stdin.sizes import size_checks
from multi_lcb.validators.stdin.tex import plain

_BLANK_STRINGS = re.compile(
    r"\bspaces?\b(?!-)|(?<!non-)(?<!not )\bempty string|possibly empty|(?:may|can) be empty"
    r"|lengths? (?:of \w+ is )?(?:between 0|at least 0)|\b0 <= \|"
)


def read_stdin_statement(
    question_content: str,
    samples: Sequence[str],
    input_format: str | None = None,
    restated: Sequence[Restatement] = (),
) -> StdinReading | None:
    """None if the format is unread. `samples` are the public inputs, and the rest is an erratum's."""
    sections = split_sections(question_content)
    section = plain(sections.input)
    stated = with_restatements([(line, line) for line in sections.constraints], restated)
    meanings = [(quoted, list(map(plain, lines))) for quoted, lines in stated]
    text = "\n".join(line for _, lines in meanings for line in lines)
    prose = "\n".join([plain(sections.description), *filter(is_prose, section.splitlines())])
    try:
        require(bool(samples or input_format))  # nothing would show a misreading
        declared = read_layout(plain(input_format) if input_format else section, text)
    except UnreadableError:
        return None
    for layout in (declared, with_all_joined(declared)):
        with suppress(UnreadableError, MalformedError):
            textual = textual_fields(layout, text, samples)
            examples = [_sample_cases(layout, textual, sample) for sample in samples]
            scope = StdinScope(layout.shapes, textual, prose)
            vetted = _vetted(layout, scope, meanings, examples)
            solid = not (textual and _BLANK_STRINGS.search(text))
            return StdinReading(layout, textual, scope, prose, *vetted, solid)
    return None


def format_fault(input_format: str) -> str | None:
    """What is wrong with an erratum's format, as far as that shows without the task."""
    try:
        read_layout(plain(input_format), "")
    except UnreadableError:
        return "it is not in the notation of an Input section, or it uses a size before giving it"
    return None


def _sample_cases(layout: Layout, textual: frozenset[str], sample: str) -> list[list[Any]]:
    """The sample must come back line for line, since programs read by lines."""
    cases = Parser(layout, textual, sample).cases()
    theirs, ours = (
        list(filter(None, map(str.split, t.splitlines()))) for t in (sample, write_cases(layout, cases))
    )
    require(theirs == ours)
    return cases


def _vetted(
    layout: Layout,
    scope: StdinScope,
    meanings: Sequence[tuple[str, Sequence[str]]],
    examples: Sequence[Sequence[Sequence[Any]]],
) -> tuple[Constraints, Constraints, Constraints]:
    quoted, cases = [line for line, _ in meanings], [case for example in examples for case in example]
    sizes, widths = (tuple(size_checks(layout, scope, of_strings=which)) for which in (False, True))
    require(not any(Constraints((), (), (), widths).violation(case) for case in cases))
    of_each, of_all = {}, {}
    for number, (_, lines) in enumerate(meanings):
        with suppress(UnreadableError):
            checks = [_checks(line, layout, scope) for line in lines]
            of_each[number], of_all[number] = (
                ParsedLine(
                    [check for pair in checks for check in pair[side]], frozenset(), needs_no_check=True
                )
                for side in (0, 1)
            )
    across = vet_lines(quoted, of_all, {}, list(map(whole_input, examples)))
    stated = vet_lines(quoted, of_each, {}, cases)
    read = tuple(line for line in stated.read if line in across.read)
    dropped = tuple(line for line in quoted if line in (*stated.dropped, *across.dropped))
    kept, kept_across = (tuple(pair for pair in each._checks if pair[0] in read) for each in (stated, across))
    stated = Constraints(read, stated.unread, dropped, (*widths, *kept))
    return replace(stated, _checks=(*sizes, *widths, *kept)), stated, replace(stated, _checks=kept_across)


def _checks(line: str, layout: Layout, scope: StdinScope) -> tuple[list[Check], list[Check]]:
    """Those on each case, and those on the whole input."""
    across = read_across(line, layout.case_count, scope) if layout.case_count else None
    return across or (read_line(line, scope), [])
