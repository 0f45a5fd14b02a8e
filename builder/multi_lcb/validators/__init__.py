"""Decides whether a test's input is one that its statement allows. See docs/constraints.md."""
