"""A user's own problems: rows that bring their tests. See docs/reference/own-problems.md."""
