"""A STDIN statement once it is read: parse an input, write one, and say what is wrong with one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from multi_lcb.model.signature import Field
from multi_lcb.validators.constraints import Constraints
from multi_lcb.validators.constraints.values import Check
from multi_lcb.validators.stdin.cases import whole_input
from multi_lcb.validators.stdin.layout.nodes import Layout
from multi_lcb.validators.stdin.layout.parsing import MalformedError, Parser
from multi_lcb.validators.stdin.layout.writing import write_cases
from multi_lcb.validators.stdin.lines.line import read_line
from multi_lcb.validators.stdin.lines.scope import StdinScope, fields_of
from multi_lcb.validators.stdin.tex import plain


@dataclass(frozen=True)
class StdinReading:
    layout: Layout
    textual: frozenset[str]
    scope: StdinScope
    prose: str
    """The description and the sentences of the Input section, as plain text."""
    constraints: Constraints
    """Of one case. Its checks also hold the sizes that the layout gives, which are no lines."""
    stated: Constraints
    """Of one case, without the sizes that parsing makes sure of."""
    across: Constraints
    """Of the number of cases, and of sums over them."""
    tokens_are_values: bool
    """No string may be empty or hold a space, so a wrong number of tokens is a fault."""

    @property
    def fields(self) -> tuple[Field, ...]:
        """Of one case."""
        return fields_of(self.layout.shapes, self.textual)

    @property
    def has_cases(self) -> bool:
        return self.layout.case_count is not None

    def parse_cases(self, text: str) -> list[list[Any]]:
        """Raises MalformedError, with the reason."""
        return Parser(self.layout, self.textual, text).cases()

    def parse(self, text: str) -> list[Any]:
        """The values of an input of one case."""
        cases = self.parse_cases(text)
        if len(cases) != 1:
            raise MalformedError(f"has {len(cases)} cases, not one")
        return cases[0]

    def write_cases(self, cases: Sequence[Sequence[Any]]) -> str:
        return write_cases(self.layout, cases)

    def write(self, values: Sequence[Any]) -> str:
        return self.write_cases([values])

    def read_line(self, text: str) -> list[Check]:
        """One more line about a case, in TeX or as plain text. Raises UnreadableError."""
        return read_line(plain(text), self.scope)

    def objection(self, text: str) -> str | None:
        """Why an input is surely invalid."""
        try:
            cases = self.parse_cases(text)
        except MalformedError as error:
            sure = error.mistyped is None or error.mistyped in self.scope.integers
            return f"the input {error}" if sure and self.tokens_are_values else None
        if violation := self.across.violation(whole_input(cases)):
            return f"breaks the constraint {violation}"
        for number, case in enumerate(cases, 1):
            if violation := self.stated.violation(case):
                return f"breaks the constraint {violation}" + (f" in case {number}" if self.has_cases else "")
        return None
