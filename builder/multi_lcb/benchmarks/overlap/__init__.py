"""Finds the tasks that another dataset has too, also where they are reworded. See docs/audit.md."""
