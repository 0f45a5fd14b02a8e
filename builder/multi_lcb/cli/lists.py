"""Options that take a list: repeated, separated by commas or spaces, or in a file."""

import json
import re
from pathlib import Path

from multi_lcb.support.errors import InputError

_COMMENT = re.compile(r"(?:^|(?<=[\s,;]))#.*")


def names(option: str, values: list[str] | None) -> tuple[str, ...]:
    # A spreadsheet may save a list with semicolons, and with quotes around each item.
    words = " ".join(values or ()).replace(",", " ").replace(";", " ").split()
    found = tuple(dict.fromkeys(filter(None, (word.strip('"') for word in words))))
    if values and not found:
        raise InputError(f"{option} is empty")  # and must not mean everything
    return found


def ids(values: list[str] | None) -> tuple[str, ...]:
    """Read the values of `--ids`. `@FILE` stands for the ids in that file."""
    found: list[str] = []
    for value in values or ():
        found += _ids_in(Path(value[1:])) if value.startswith("@") else names("--ids", [value])
    return tuple(dict.fromkeys(found))


def _ids_in(path: Path) -> tuple[str, ...]:
    """Read a JSON list, or ids between commas and white space, with `#` before a comment."""
    where = f"--ids: {path}"
    try:
        content = path.read_bytes()
        text = content.decode(json.detect_encoding(content))
    except OSError as error:
        raise InputError(f"{where}: {error.strerror}") from None
    except UnicodeError:
        raise InputError(f"{where}: it is not UTF-8 or UTF-16 text: save it as UTF-8") from None
    if any(line.lstrip().startswith(("[", "{")) for line in text.splitlines()):
        return _ids_in_json(text, where)
    return names(where, ["\n".join(_COMMENT.sub("", line) for line in text.splitlines())])


def _ids_in_json(text: str, where: str) -> tuple[str, ...]:
    from multi_lcb.support.json_text import parse_json

    try:
        items = parse_json(text)
    except ValueError as error:
        raise InputError(f'{where}: it is not one JSON list, such as ["abc301_a", 3291]: {error}') from None
    if not (isinstance(items, list) and all(type(item) in (str, int) for item in items)):
        raise InputError(f'{where}: its JSON must be a list of ids, such as ["abc301_a", 3291]')
    if not items:
        raise InputError(f"{where} is empty")
    return tuple(map(str, items))
