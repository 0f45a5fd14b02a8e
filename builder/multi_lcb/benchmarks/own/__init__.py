"""A user's own problems: rows that bring their tests. See docs/own-problems.md."""
