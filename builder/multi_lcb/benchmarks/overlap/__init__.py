"""Finds the tasks that another dataset has too, also where they are reworded. See docs/reference/audit.md."""
