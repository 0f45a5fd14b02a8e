"""A statement's constraints, read into checks on a test's arguments. See docs/constraints.md."""

from multi_lcb.validators.reader import Constraints, read_constraints

__all__ = ["Constraints", "read_constraints"]
