"""The constraints of a LeetCode statement, read into checks on a test's arguments."""

from multi_lcb.validators.leetcode.reader import read_constraints, read_statement

__all__ = ["read_constraints", "read_statement"]
