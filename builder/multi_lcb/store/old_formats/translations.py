"""Reads the origin of a translation that version 0.1 stored, which has no `independent_source`."""

import re

_PLACE_IN_RESULTS = re.compile(r"#[^/#]+/\d+$")


def independent_source_in(source: str) -> str:
    """Return the model's file of results, or else the collection, that the original came from."""
    original = source.removeprefix("translated from ")
    if _PLACE_IN_RESULTS.search(original):
        return _PLACE_IN_RESULTS.sub("", original)
    return original.partition("/")[0].partition("#")[0]
