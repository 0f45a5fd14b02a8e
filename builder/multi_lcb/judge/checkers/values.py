"""Compares a function's result with the expected value: its type, its structure and every character."""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from multi_lcb.judge.checkers import decimals
from multi_lcb.model.graders import Checker
from multi_lcb.support.json_text import parse_json
from multi_lcb.support.records import JsonObject

_NUMBERS = (int, float, Decimal)
# No spelling of an equal value is longer than this. A flood is refused before it is parsed.
_MOST_BYTES_A_BYTE, _SPARE_BYTES = 32, 4096


def as_list(value: Any) -> Any:
    """Return the values of a map whose keys are all integers. Anything else is returned as it is."""
    if isinstance(value, dict) and all(key.removeprefix("-").isdecimal() for key in value):
        return list(value.values())
    return value


@dataclass(frozen=True)
class ValueRules:
    checker: Checker
    """Its tolerance applies where the expected value is a float."""
    booleans_are_numbers: bool = False
    """`true` equals 1, as it does in Python."""
    lists_are_maps: bool = False
    """The language has one type for both. A list equals the map of its indices, and a map with integer
    keys, as filtering a list leaves one, equals the list of its values."""

    def matches(self, stored: bytes, result: bytes) -> bool:
        """Whether two lines of JSON hold the same value."""
        if stored == result:
            return True
        if len(result) > _MOST_BYTES_A_BYTE * len(stored) + _SPARE_BYTES:
            return False
        expected = parse_json(stored)
        try:
            returned = self._as_kind_of(expected, parse_json(result))
            if self.checker.any_order and type(expected) is type(returned) is list:
                expected, returned = sorted(expected, key=self._order), sorted(returned, key=self._order)
        except (ValueError, RecursionError):
            return False
        return self._same(expected, returned)

    def _same(self, expected: Any, returned: Any) -> bool:
        returned = self._as_kind_of(expected, returned)
        if isinstance(expected, list):
            return (
                isinstance(returned, list)
                and len(returned) == len(expected)
                and all(map(self._same, expected, returned))
            )
        if isinstance(expected, dict):
            return self._same_map(expected, returned)
        if isinstance(expected, str):
            return isinstance(returned, str) and self._in_case(expected) == self._in_case(returned)
        if self._is_number(expected):
            return self._is_number(returned) and self._same_number(expected, returned)
        return expected is returned

    def _as_kind_of(self, expected: Any, returned: Any) -> Any:
        if not self.lists_are_maps:
            return returned
        if isinstance(expected, dict) and isinstance(returned, list):
            return {str(index): item for index, item in enumerate(returned)}
        return as_list(returned) if isinstance(expected, list) else returned

    def _same_map(self, expected: JsonObject, returned: Any) -> bool:
        if not isinstance(returned, dict) or returned.keys() != expected.keys():
            return False
        return all(self._same(item, returned[key]) for key, item in expected.items())

    def _same_number(self, expected: Any, returned: Any) -> bool:
        if expected == returned:
            return True
        if not isinstance(expected, float):
            return False
        printed = Decimal(repr(returned)) if isinstance(returned, float) else Decimal(returned)
        if not (math.isfinite(expected) and printed.is_finite()):
            return math.isnan(expected) and printed.is_nan()
        return decimals.is_close(Decimal(repr(expected)), printed, self.checker)

    def _is_number(self, value: Any) -> bool:
        return type(value) in _NUMBERS or (self.booleans_are_numbers and isinstance(value, bool))

    def _in_case(self, text: str) -> str:
        return text.lower() if self.checker.ignore_case else text

    def _order(self, value: Any) -> tuple[str, Any]:
        """Return a key that sorts values of any types, and puts equal ones side by side."""
        if isinstance(value, list):
            return "list", [self._order(item) for item in value]
        if isinstance(value, dict):
            return "map", [(key, self._order(value[key])) for key in sorted(value)]
        if isinstance(value, str):
            return "string", self._in_case(value)
        if self._is_number(value) and value == value:
            return "number", value
        return "other", repr(value)
