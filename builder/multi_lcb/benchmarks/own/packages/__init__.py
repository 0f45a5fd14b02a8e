"""Reads problem packages in the ICPC's format. See docs/reference/packages.md."""
