"""A long list of integers that is still text. Most checks ask only for its length and its two extremes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

LONG_TEXT = 4000
"""In characters. A shorter one is read faster into a list."""

_MOST_DIGITS = 19
_GAPS_TO_COMMAS = bytes.maketrans(b" \n", b",,")


@dataclass(frozen=True, eq=False)
class _Words:
    text: bytes
    starts: NDArray[np.intp]
    lengths: NDArray[np.int16]
    ranks: NDArray[np.int16]
    """By sign, length and first digit. An integer of a higher rank is greater."""

    @cached_property
    def numbers(self) -> list[int]:
        numbers: list[int] = orjson.loads(b"[%b]" % self.text.translate(_GAPS_TO_COMMAS))
        return numbers

    def extreme(self, part: slice, *, greatest: bool) -> int:
        ranks = self.ranks[part]
        rank = ranks.max() if greatest else ranks.min()
        chosen = np.flatnonzero(ranks == rank)
        length = int(self.lengths[part][chosen[0]])
        from_each_byte: NDArray[np.bytes_] = np.ndarray(
            len(self.text) - length + 1, f"S{length}", self.text, strides=1
        )
        words = from_each_byte[self.starts[part][chosen]]
        # Words of one length are in order as texts, and negative ones in reverse.
        return int(words[words.argmax() if greatest == (rank > 0) else words.argmin()])


class Integers(Sequence[int]):
    def __init__(self, words: _Words, places: range) -> None:
        self._words, self._places = words, places
        self._part = slice(places.start, places.stop if places.stop >= 0 else None, places.step)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return Integers(self._words, self._places[index])
        start, length = self._words.starts[self._places[index]], self._words.lengths[self._places[index]]
        return int(self._words.text[start : start + length])

    def __iter__(self) -> Iterator[int]:
        return iter(self.listed)

    @property
    def text(self) -> str:
        """All that it was read from."""
        return self._words.text.decode()

    @cached_property
    def listed(self) -> list[int]:
        return self._words.numbers[self._part] if self._places else []

    @cached_property
    def extremes(self) -> list[int]:
        """The least and the greatest, if it has any."""
        if not self._places:
            return []
        return [self._words.extreme(self._part, greatest=greatest) for greatest in (False, True)]


def read_integers(text: bytes) -> Integers | None:
    """None unless it is 64-bit integers as `str` writes them, with one space or newline between two."""
    characters = np.frombuffer(text, np.uint8)
    is_start = np.ones(len(text) + 2, bool)  # with that of a word after the last
    np.logical_or(characters == ord(" "), characters == ord("\n"), out=is_start[1:-1])
    starts = np.flatnonzero(is_start)
    widths = np.diff(starts)
    if not 1 < widths.min() <= widths.max() <= _MOST_DIGITS + 2:
        return None
    starts, lengths = starts[:-1], widths.astype(np.int16) - 1
    first_digits = characters.take(starts)
    negative = np.flatnonzero(first_digits == ord("-"))
    digits = np.count_nonzero(characters - ord("0") < 10)  # a lower character wraps around
    if digits + len(negative) + len(starts) - 1 != len(text) or np.any(lengths[negative] == 1):
        return None
    first_digits[negative] = characters.take(starts[negative] + 1)
    if np.any((first_digits == ord("0")) & (lengths > 1)):
        return None
    ranks = lengths << 8 | first_digits
    ranks[negative] *= -1
    found = Integers(_Words(text, starts, lengths, ranks), range(len(starts)))
    return found if lengths.max() < _MOST_DIGITS or max(map(abs, found.extremes)) < 2**63 else None
