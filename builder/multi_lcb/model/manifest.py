"""manifest.json: what a dataset holds, and the SHA-256 of each file."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from multi_lcb import schemas
from multi_lcb.errors import InputError
from multi_lcb.files import sha256_file

MANIFEST = "manifest.json"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Manifest:
    format_version: int
    runner_version: str
    sample: bool
    """Built from the project's own sample problems: not the benchmark."""
    content_sha256: str
    """Covers tasks, tests and prompts as values, so it does not depend on the Parquet writer."""
    upstream: dict[str, Any]
    releases: list[str]
    languages: list[str]
    toolchains: dict[str, dict[str, Any]]
    counts: dict[str, Any]
    set_aside: dict[str, str]
    """The tasks that could not be converted, each with its reason."""
    validation_complete: bool
    configs: dict[str, dict[str, list[str]]]
    """Config, split, files."""
    files: dict[str, dict[str, Any]]
    """Path, and its `sha256` and `bytes`."""

    def verify(self, name: str, path: Path, *, size_only: bool = False) -> None:
        """Raise an InputError unless `path` is the file that the manifest lists as `name`."""
        listed = self.files[name]
        if not path.is_file():
            raise InputError(f"{path}: listed in {MANIFEST}, but missing")
        if path.stat().st_size != listed["bytes"] or not (size_only or sha256_file(path) == listed["sha256"]):
            raise InputError(f"{path}: does not match its size and SHA-256 in {MANIFEST}")


def read_manifest(path: Path) -> Manifest:
    try:
        document = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise InputError(f"{path.parent} is not a multi-lcb dataset: it has no {MANIFEST}") from None
    except ValueError as error:
        raise InputError(f"{path}: not JSON: {error}") from error
    found = document.get("format_version") if isinstance(document, dict) else None
    if isinstance(found, int) and found > FORMAT_VERSION:
        raise InputError(
            f"{path}: the dataset has format version {found}, and this runner reads up to {FORMAT_VERSION}. "
            "Upgrade multi-lcb: the dataset's card gives the command."
        )
    schemas.check(document, "manifest", str(path))
    return Manifest(**document)
