"""Read a statement's constraint lines, with the names that its signature and description give."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from multi_lcb.model.signature import Signature
from multi_lcb.validators.constraints.restatement import Restatement, with_restatements
from multi_lcb.validators.constraints.syntax import UnreadableError
from multi_lcb.validators.constraints.terms import Scope
from multi_lcb.validators.constraints.vetting import Constraints, ParsedLine, vet_lines
from multi_lcb.validators.leetcode import names
from multi_lcb.validators.leetcode.lines import flattened_powers, split_statement
from multi_lcb.validators.leetcode.sentences import read_line
from multi_lcb.validators.promises import Statement


def read_constraints(
    question_content: str,
    signature: Signature,
    examples: Sequence[Sequence[Any]],
    restated: Sequence[Restatement] = (),
) -> Constraints:
    """`examples` holds the argument values of each public test."""
    return _read(question_content, signature, examples, restated)[0].constraints


def read_statement(
    question_content: str,
    signature: Signature,
    examples: Sequence[Sequence[Any]],
    restated: Sequence[Restatement] = (),
) -> Statement:
    """A line that only defines a name asks nothing of an input, so here it is not among the unread."""
    statement, definitions = _read(question_content, signature, examples, restated)
    unread = tuple(line for line in statement.constraints.unread if line not in definitions)
    return replace(statement, constraints=replace(statement.constraints, unread=unread))


def _read(
    question_content: str,
    signature: Signature,
    examples: Sequence[Sequence[Any]],
    restated: Sequence[Restatement],
) -> tuple[Statement, list[str]]:
    description, lines = split_statement(question_content)
    meanings = with_restatements([(line.quoted, line.text) for line in lines], restated)
    scope = Scope(signature, flattened_powers(question_content))
    names.define_described_fields(description, scope)
    numbered = [(number, text) for number, (_, texts) in enumerate(meanings) for text in texts]
    defined_on = names.define_sizes(numbered, description, scope)
    parsed = {number: found for number, (_, texts) in enumerate(meanings) if (found := _parse(texts, scope))}
    constraints = vet_lines([quoted for quoted, _ in meanings], parsed, defined_on, examples)
    definitions = [meanings[number][0] for number, line in parsed.items() if not line.checks]
    return Statement(
        constraints, description, scope, lambda text: read_line(text, scope), examples
    ), definitions


def _parse(texts: Sequence[str], scope: Scope) -> ParsedLine | None:
    for text in texts:
        names.define_listed_fields(text, scope)
    scope.used.clear()
    try:
        checks = [check for text in texts for check in read_line(text, scope)]
    except UnreadableError:
        return None
    return ParsedLine(checks, frozenset(scope.used), needs_no_check=not texts)
