"""Reads a guide of the manual as its reader does."""

import re

from tests.support.shared import ROOT


def read_guide(name):
    return (ROOT / "docs/guides" / name).read_text()


def files_to_save(guide):
    """Return the block that follows each "save this as `NAME`", by that name."""
    found = re.findall(r"(?is)save\s+this\s+as\s+`([^`]+)`.*?\n(`{3,})\w+\n(.*?)\n\2\n", guide)
    return {name: text + "\n" for name, _, text in found}


def output_shown(guide, command):
    """Return the block that follows the first block of commands that ends in `command`."""
    return re.search(rf"(?s){re.escape(command)}\n```\n\n```\n(.*?)```", guide)[1]
