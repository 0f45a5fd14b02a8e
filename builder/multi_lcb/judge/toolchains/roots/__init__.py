"""Toolchains that are a root file system: a folder, an archive or an image.

See docs/reference/root-file-systems.md.
"""
