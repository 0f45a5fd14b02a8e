"""Reads the origin of a translation whose record names no independent source, or no family of models."""

import re

_PLACE_IN_RESULTS = re.compile(r"#[^/#]+/\d+$")


def results_file_in(source: str) -> str | None:
    """Return the model's file of results that the original came from, if it came from one."""
    original = source.removeprefix("translated from ")
    return _PLACE_IN_RESULTS.sub("", original) if _PLACE_IN_RESULTS.search(original) else None


def independent_source_in(source: str) -> str:
    """Return the model's file of results, or else the collection, that the original came from."""
    original = source.removeprefix("translated from ")
    return results_file_in(source) or original.partition("/")[0].partition("#")[0]
