"""The parts of a STDIN statement."""

import re
from dataclasses import dataclass

# Upstream joins Codeforces' first sample to the line before it.
_HEADING = re.compile(
    r"^[ \t#*]*(Input|Output|Constraints)[ \t*:]*$|Sample Input ?\d*:?[ \t]*$", re.MULTILINE
)


@dataclass(frozen=True)
class Sections:
    description: str
    input: str
    constraints: list[str]
    """As the statement has them, without their bullets."""


def split_sections(statement: str) -> Sections:
    statement = statement.replace("\r\n", "\n").replace("\xa0", " ")
    headings = list(_HEADING.finditer(statement))
    ends = [*(heading.start() for heading in headings), len(statement)]
    found: dict[str | None, str] = {}
    for heading, end in zip(headings, ends[1:], strict=True):
        found.setdefault(heading[1], statement[heading.end() : end])
    lines = (
        re.sub(r"^\s*(?:[-*](?:\s+|$))+", "", line).strip()
        for line in found.get("Constraints", "").splitlines()
    )
    return Sections(statement[: ends[0]].strip(), found.get("Input", ""), [line for line in lines if line])
