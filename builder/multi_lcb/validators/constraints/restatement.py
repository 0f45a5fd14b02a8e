"""An erratum's own words for a line or a promise that the reader does not understand."""

from collections.abc import Sequence
from dataclasses import dataclass

from multi_lcb.model.fields import Text


@dataclass(frozen=True)
class Restatement:
    line: Text | None = None
    """A constraint line or a sentence of the description, or a part of it. Left out, it adds a line."""
    means: tuple[Text, ...] | None = None
    """Lines that say the same, and exclude tests as it would. An empty list vouches that it asks nothing."""
    implied_by: tuple[Text, ...] | None = None
    """Lines that ask more than it does. Generated inputs keep to them, and they exclude no test."""

    def is_about(self, sentence: str) -> bool:
        return self.line is not None and " ".join(self.line.split()) in " ".join(sentence.split())


def with_restatements(
    lines: Sequence[tuple[str, str]], restated: Sequence[Restatement]
) -> list[tuple[str, Sequence[str]]]:
    """Each line as it is quoted, with the texts to parse for it. What restates no line is a new one."""
    restated = [each for each in restated if each.means is not None]
    meanings: list[tuple[str, Sequence[str]]] = []
    for quoted, text in lines:
        texts = next((each.means for each in restated if each.is_about(quoted)), None)
        meanings.append((quoted, [text] if texts is None else texts))
    for each in restated:
        if each.means and not any(each.is_about(quoted) for quoted, _ in lines):
            meanings.append((each.line or ", ".join(each.means), each.means))
    return meanings
