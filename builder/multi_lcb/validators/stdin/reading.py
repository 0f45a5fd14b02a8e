"""A STDIN statement once it is read: parse an input, write one, and say what is wrong with one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from multi_lcb.model.input_format import InputFormat
from multi_lcb.model.signature import Field
from multi_lcb.validators.constraints import Constraints
from multi_lcb.validators.constraints.values import Check
from multi_lcb.validators.stdin.cases import whole_input
from multi_lcb.validators.stdin.layout.nodes import Layout
from multi_lcb.validators.stdin.layout.parsing import (
    Case,
    CutShortError,
    MalformedError,
    MistypedError,
    Parser,
)
from multi_lcb.validators.stdin.layout.writing import write_cases
from multi_lcb.validators.stdin.lines.line import read_line
from multi_lcb.validators.stdin.lines.scope import StdinScope
from multi_lcb.validators.stdin.screening import not_yet_passed
from multi_lcb.validators.stdin.tex import plain
from multi_lcb.validators.stdin.vetting import Vetted


@dataclass(frozen=True)
class StdinReading:
    format: InputFormat
    layout: Layout
    scope: StdinScope
    prose: str
    """The description and the sentences of the Input section, as plain text."""
    _vetted: Vetted

    @property
    def fields(self) -> tuple[Field, ...]:
        """Of one case."""
        return self.format.fields

    @property
    def constraints(self) -> Constraints:
        """On one case. Its checks also hold the sizes that the layout gives, which count as no line."""
        return self._vetted.of_values

    @property
    def across(self) -> Constraints:
        """On the number of cases, and on sums over them."""
        return self._vetted.across

    @property
    def has_cases(self) -> bool:
        return self.layout.case_count is not None

    def parse_cases(self, text: str) -> list[Case]:
        """Raises MalformedError, with the reason."""
        return Parser(self.layout, self._textual, text).cases()

    def parse(self, text: str) -> Case:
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
            cases = Parser(self.layout, self._textual, text, packed=True).cases()
        except MalformedError as error:
            return None if self._is_doubtful(error) else f"the input {error}"
        if violation := self.across.violation(whole_input(cases)):
            return f"breaks the constraint {violation}"
        left = not_yet_passed(self._vetted.of_parsed, cases) if len(cases) > 1 else self._vetted.of_parsed
        for number, case in enumerate(cases if left.checks else (), 1):
            if violation := left.violation(case):
                return f"breaks the constraint {violation}" + (f" in case {number}" if self.has_cases else "")
        return None

    @property
    def _textual(self) -> set[str]:
        return {field.name for field in self.fields if field.scalar == "str"}

    def _is_doubtful(self, error: MalformedError) -> bool:
        if isinstance(error, MistypedError) and error.field not in self.scope.integers:
            return True
        return self._vetted.may_be_empty or (
            self._vetted.may_hold_space and not isinstance(error, CutShortError)
        )
