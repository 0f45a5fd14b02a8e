"""Judges on a machine that runs `multi-lcb serve`. See docs/reference/server.md."""
