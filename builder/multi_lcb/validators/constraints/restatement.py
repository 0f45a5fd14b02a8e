"""An erratum's own words for a line or a promise that the reader does not understand."""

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
