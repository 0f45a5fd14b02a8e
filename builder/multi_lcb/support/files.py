"""Digests, and writes that either happen whole or not at all."""

import hashlib
import json
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path


def sha256_file(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def sha256_text(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def sha256_json(value: object) -> str:
    return sha256_text(json.dumps(value, sort_keys=True))


def sha256_json_list(items: Iterable[object]) -> str:
    """Return what `sha256_json` gives for a list of the items, with only one of them in memory."""
    digest = hashlib.sha256(b"[")
    for position, item in enumerate(items):
        digest.update(f"{', ' if position else ''}{json.dumps(item, sort_keys=True)}".encode())
    digest.update(b"]")
    return digest.hexdigest()


def source_files(folder: Path) -> list[Path]:
    """List every file below a folder but Python's byte code, in a fixed order."""
    return sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)


def sha256_folder(folder: Path) -> str:
    return sha256_json(
        {path.relative_to(folder).as_posix(): sha256_file(path) for path in source_files(folder)}
    )


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block ends without an error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def remove_leftovers(path: Path) -> None:
    """Remove the scratch files that `replacing` leaves if it is killed. No one may be writing `path`."""
    for scratch in path.parent.glob(f".{path.name}.*.partial"):
        scratch.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, indent=2) + "\n")
