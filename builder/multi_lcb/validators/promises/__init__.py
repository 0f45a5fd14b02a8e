"""All that a statement asks of an input, in its description too, or the words that we cannot check."""

from multi_lcb.validators.promises.conditions import UncoveredError, all_conditions, read_conditions
from multi_lcb.validators.promises.statement import Statement

__all__ = ["Statement", "UncoveredError", "all_conditions", "read_conditions"]
