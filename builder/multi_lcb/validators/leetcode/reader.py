"""Read a statement's constraint lines, with the names that its signature and description give."""

from collections.abc import Sequence
from typing import Any

from multi_lcb.model.signature import Signature
from multi_lcb.validators.constraints.syntax import UnreadableError
from multi_lcb.validators.constraints.terms import Scope
from multi_lcb.validators.constraints.vetting import Constraints, ParsedLine, vet_lines
from multi_lcb.validators.leetcode import names
from multi_lcb.validators.leetcode.lines import Line, flattened_powers, split_statement
from multi_lcb.validators.leetcode.sentences import read_line


def read_constraints(
    question_content: str, signature: Signature, examples: Sequence[Sequence[Any]]
) -> Constraints:
    """`examples` holds the argument values of each public test."""
    description, lines = split_statement(question_content)
    scope = Scope(signature, flattened_powers(question_content))
    names.define_described_fields(description, scope)
    defined_on = names.define_sizes([line.text for line in lines], description, scope)
    parsed = {number: found for number, line in enumerate(lines) if (found := _parse(line, scope))}
    return vet_lines([line.quoted for line in lines], parsed, defined_on, examples)


def _parse(line: Line, scope: Scope) -> ParsedLine | None:
    names.define_listed_fields(line.text, scope)
    scope.used.clear()
    try:
        checks = read_line(line.text, scope)
    except UnreadableError:
        return None
    return ParsedLine(checks, frozenset(scope.used))
