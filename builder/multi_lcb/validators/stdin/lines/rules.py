"""What the tables of sentences share. A pattern must match the whole line: one word can change its sense."""

from collections.abc import Callable
from re import Match

from multi_lcb.validators.constraints.syntax import parse_expressions
from multi_lcb.validators.constraints.values import Check
from multi_lcb.validators.stdin.lines.scope import StdinScope

Rule = Callable[[Match[str], StdinScope], list[Check]]
Rules = list[tuple[str, Rule]]
"""Each pattern with what reads it. A rule raises UnreadableError where it does not fit after all."""

SUBJECT = r"[A-Za-z]\w*(?:\[(?:[^\[\]]|\[\w+\])+\])*"
SUBJECTS = rf"{SUBJECT}(?:(?:, and |, ?| and ){SUBJECT})*"
EACH = r"(?:(?:[Ee]ach|[Aa]ll)(?: of)?(?: the)?(?: elements? (?:of|in))? |[Bb]oth )?"
IS = r"(?:is|are)(?: all| each| both)?"
VALUE = r"(?:(?![a-z]{2})[\w^*+/()\[\]|-]|(?<=[\w)]) (?=[*+-] )|(?<=[*+-]) )+"
"""A formula without a word in it."""
DISTINCT = r"(?:all |pairwise |mutually )?(?:distinct|different|unique)"

NUMBERS = {"one": 1, "once": 1, "a": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5}
COUNT = r"(?:one|two|three|four|five|\d+|[A-Z])"


def listed(subjects: str) -> list[str]:
    """The items of `A, B[i], and C`."""
    return [expression.text for expression in parse_expressions(subjects)]
