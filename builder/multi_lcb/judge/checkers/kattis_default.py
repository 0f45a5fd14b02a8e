"""The comparison of a Kattis package that has no checker of its own. See docs/reference/checkers.md."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from multi_lcb.judge.checkers import decimals
from multi_lcb.support.errors import InputError

_SWITCHES = ("case_sensitive", "space_change_sensitive")
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}
_SPACES = re.compile(rb"(\s+)")


@dataclass(frozen=True)
class KattisFlags:
    case_sensitive: bool = False
    space_change_sensitive: bool = False
    absolute: Decimal | None = None
    relative: Decimal | None = None


def read_flags(words: Sequence[str]) -> KattisFlags:
    """Read the flags as a package spells them. Raises InputError for one that is not valid."""
    tolerances: dict[str, Decimal] = {}
    unread = iter(words)
    for word in unread:
        if word in _TOLERANCES:
            size = decimals.parse(next(unread, "").encode(errors="replace"))
            if size is None or size < 0:
                raise InputError(f"the flag {word} needs a number that is not negative")
            # Legacy packages add a group's flags to the problem's, and the later one counts.
            tolerances |= dict.fromkeys(_TOLERANCES[word], size)
        elif word not in _SWITCHES:
            known = ", ".join([*_SWITCHES, *_TOLERANCES])
            raise InputError(f"the default comparison has no flag {word[:40]!r}: it takes {known}")
    return KattisFlags(
        case_sensitive="case_sensitive" in words,
        space_change_sensitive="space_change_sensitive" in words,
        absolute=tolerances.get("absolute"),
        relative=tolerances.get("relative"),
    )


def matches(flags: KattisFlags, stored: bytes, output: bytes) -> bool:
    """Whether an output is the stored answer under these flags."""
    if not flags.case_sensitive:
        stored, output = stored.lower(), output.lower()
    # The output is split no further than the answer, so that a flood costs little memory.
    if flags.space_change_sensitive:
        expected = _SPACES.split(stored)
        printed = _SPACES.split(output, maxsplit=len(expected))
    else:
        expected = stored.split()
        printed = output.split(None, len(expected))
    return len(expected) == len(printed) and all(map(partial(_same_token, flags), expected, printed))


def _same_token(flags: KattisFlags, stored: bytes, output: bytes) -> bool:
    if stored == output:
        return True
    if flags.absolute is None and flags.relative is None:
        return False
    expected, printed = decimals.parse(stored), decimals.parse(output)
    if expected is None or printed is None:
        return False
    allowed = max(flags.absolute or 0, (flags.relative or 0) * expected.copy_abs())
    return decimals.distance(expected, printed) <= allowed
