"""Inputs of several cases: the lines about all of them, on their number and on sums over them."""

import re
from collections.abc import Sequence
from typing import Any

from multi_lcb.validators.constraints.properties import require
from multi_lcb.validators.constraints.relations import Relation
from multi_lcb.validators.constraints.terms import Term
from multi_lcb.validators.constraints.values import Check, Values
from multi_lcb.validators.stdin.layout.nodes import Shape
from multi_lcb.validators.stdin.lines.line import one_subject_each, read_line, without_full_stop
from multi_lcb.validators.stdin.lines.numbers import AT_MOST
from multi_lcb.validators.stdin.lines.rules import VALUE
from multi_lcb.validators.stdin.lines.scope import StdinScope
from multi_lcb.validators.stdin.spelling import with_names

_ALL_CASES = r"(?:over|across|for|in) (?:all |the )+(?:\w )?(?:test )?cases"
_ONE_INPUT = r"(?: (?:contained )?in (?:a single|each|one|an) input(?: file)?)?"
_SUM = re.compile(
    rf"(?:It is guaranteed that |(?:For|In) each input(?: file)?, )?[Tt]he (?:total )?sum of (.+?) "
    rf"{_ALL_CASES}{_ONE_INPUT} {AT_MOST} ({VALUE})"
)


def whole_input(cases: Sequence[Sequence[Any]]) -> list[Any]:
    """The arguments of the checks on all cases."""
    return [len(cases), cases]


def read_across(line: str, count: str, scope: StdinScope) -> tuple[list[Check], list[Check]] | None:
    """The checks on each case and those on the whole input, or None for a line about one case."""
    line = with_names(line, scope.names)
    if match := _SUM.fullmatch(without_full_stop(line)):
        part, most = scope.subject(match[1]), scope.subject(match[2])
        require(part.numeric and not part.axes and not re.search("[A-Za-z]", match[2]))
        total = Term("it", lambda values: sum(part.evaluate(Values(case)) for case in values.arguments[1]))
        return [Relation(part, "<=", most, (True, False))], [Relation(total, "<=", most, (True, False))]
    if not re.search(rf"\b{count}\b", line):
        return None
    alone = StdinScope([Shape(count)], ())
    own, others = [], []
    for each in one_subject_each(line):
        if re.search(rf"\b{count}\b", each):
            own += read_line(each, alone)
        else:
            others += read_line(each, scope)
    return others, own
