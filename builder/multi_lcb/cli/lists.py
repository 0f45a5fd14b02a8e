"""Options that take a list: repeated, separated by commas or spaces, or in a file."""

from pathlib import Path

from multi_lcb.errors import InputError


def names(option: str, values: list[str] | None) -> tuple[str, ...]:
    # A spreadsheet may save a list with semicolons, and with quotes around each item.
    words = " ".join(values or ()).replace(",", " ").replace(";", " ").split()
    found = tuple(dict.fromkeys(filter(None, (word.strip('"') for word in words))))
    if values and not found:
        raise InputError(f"{option} is empty")  # and must not mean everything
    return found


def ids(values: list[str] | None) -> tuple[str, ...]:
    """`@FILE` stands for the ids in that file."""
    return names("--ids", [_read(Path(item[1:])) if item.startswith("@") else item for item in values or ()])


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InputError(f"--ids: {error}") from None
