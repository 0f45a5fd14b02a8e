"""Gather the checks of the constraint lines, of the description's promises, and of the errata for both."""

import re
from collections.abc import Sequence
from contextlib import suppress

from multi_lcb.validators.constraints import Restatement
from multi_lcb.validators.constraints.properties import require
from multi_lcb.validators.constraints.syntax import MAX_PROSE_LENGTH, UnreadableError
from multi_lcb.validators.constraints.values import Check
from multi_lcb.validators.constraints.vetting import examples_fit
from multi_lcb.validators.promises.quiet import quiet_promises
from multi_lcb.validators.promises.statement import Statement

_SENTENCE_END = re.compile(r"(?<=[^ .][.?])\s+(?=[A-Z(])|(?<!\s)\s*\n\s*")
_OUTRIGHT = re.compile(
    r"(?<!\bto )\b(?:guarantee[sd]?|promised|ensured)\b|\b(?:you|we) (?:may|can) (?:safely )?assume"
    r"|\b(?:generated|given) (?:such|so|in (?:such )?a way)\b|\b(?:is|are) known (?:to|that)\b"
    r"|\b(?:answer|solution) (?:always )?exists\b(?!,)|\bwill always (?:be valid|have|represent|exist)\b"
    r"|\bit is always possible|\banswer is (?:always )?unique"
    r"|\byou are given the (?:state|result)\b.* after\b",
    re.IGNORECASE,
)
_FOLLOWS = re.compile(r"\b(?:the|these) constraints\b|\bit can be (?:shown|proved|proven)\b", re.IGNORECASE)
"""What follows from the constraints asks nothing more."""
_CLAIM = re.compile(r".*?\b(?:guaranteed|assume|known|such|so) that (.+?)\.?")
_CLAIM_ABOUT = re.compile(r"(\w+) is guaranteed to (\w+) (.+?)\.?")


class UncoveredError(Exception):
    """Quotes a line or a promise that no check stands for."""


def read_conditions(statement: Statement, restated: Sequence[Restatement]) -> list[Check]:
    """Return the checks of the constraint lines that are read, and of the errata. Raises UncoveredError."""
    narrower = (check for each in restated for check in _narrower(each, statement))
    return [*statement.constraints.checks, *narrower]


def all_conditions(statement: Statement, restated: Sequence[Restatement] = ()) -> list[Check]:
    """An input that passes these under every reading is valid. Raises UncoveredError."""
    constraints = statement.constraints
    narrowed = [each for each in restated if each.implied_by is not None]
    checks = read_conditions(statement, restated)
    faults = {
        "an example breaks a constraint": constraints.dropped,
        "a constraint is not read": constraints.unread,
    }
    for fault, lines in faults.items():
        for line in lines:
            if not any(each.is_about(line) for each in narrowed):
                raise UncoveredError(f"{fault}: {line}")
    for sentence in filter(None, _SENTENCE_END.split(statement.prose)):
        if not any(each.is_about(sentence) for each in restated):
            try:
                checks += _promised(sentence, statement, checks)
            except UnreadableError:
                raise UncoveredError(f"a promise is not read: {sentence.strip()}") from None
    return checks


def _narrower(restatement: Restatement, statement: Statement) -> list[Check]:
    checks = []
    for line in restatement.implied_by or ():
        try:
            checks += statement.read_line(line)
        except UnreadableError:
            raise UncoveredError(f"a line of its erratum is not read: {line}") from None
    return checks


def _promised(sentence: str, statement: Statement, known: Sequence[Check]) -> list[Check]:
    """Raises UnreadableError."""
    require(len(sentence) <= MAX_PROSE_LENGTH)
    if _FOLLOWS.search(sentence):
        return []
    if not _OUTRIGHT.search(sentence):
        return quiet_promises(sentence, statement, known)
    for pattern, wording in ((_CLAIM, r"\1"), (_CLAIM_ABOUT, r"\1 \2s \3")):
        if match := pattern.fullmatch(sentence.strip()):
            with suppress(UnreadableError):
                checks = statement.read_line(match.expand(wording))
                if examples_fit(checks, statement.examples):
                    return checks
    raise UnreadableError
