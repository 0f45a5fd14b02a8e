"""Searches a statement one sentence at a time."""

import re
from collections.abc import Iterable

GIVE = r"\b(?:print|output|return)(?:s|ed|ing)?\b"
"""The verbs with which a statement asks for its answer."""
TWO_SPELLINGS = r"\b(?P<word>[a-z]{2,20})\W{1,5}(?:(?:or|and)\W{1,3})?(?-i:(?!(?P=word)))(?P=word)\b"
"""One word in two letter cases, as in `yes, YES`. It needs a pattern that ignores case."""

_LONGEST_QUOTE = 200
# A line that starts in lower case goes on with the sentence of the line before.
# Upstream's Codeforces statements have no space before their first sample.
_SENTENCE_END = re.compile(r"(?<=[.?!])(?:\s+|(?=Sample Input))|\n(?![ \t]{0,8}[a-z])")


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


def sentences_of(statement: str) -> list[str]:
    return [" ".join(sentence.split()) for sentence in _SENTENCE_END.split(statement)]


def quote(pattern: re.Pattern[str], sentences: Iterable[str]) -> str | None:
    """Quote the first sentence that has the pattern."""
    found = next(filter(pattern.search, sentences), None)
    if found is None:
        return None
    return f'"{found}"' if len(found) <= _LONGEST_QUOTE else f'"{found[:_LONGEST_QUOTE]}..."'
