"""Reads a zip's files into memory, within limits. None is ever written under its own name."""

import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

from multi_lcb.support.errors import InputError

# The library inflates the other methods without a bound.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)
_ENCRYPTED = 0x1


class PackageError(InputError):
    """It sets one task aside."""


def open_zip(file: Path | IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except _DAMAGE as error:
        raise PackageError(f"the zip is damaged: {error}") from None


def zip_entries(opened: zipfile.ZipFile, most_files: int) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """List a zip's files by their paths. Refuses a path that leaves the zip's folder, or occurs twice."""
    if len(opened.infolist()) > most_files:
        raise PackageError(f"it has more files than the limit of {most_files:,}")
    entries = {}
    for entry in opened.infolist():
        name = entry.filename.replace("\\", "/")  # as some of Windows' tools write it
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts:
            raise PackageError(f"{name!r} points outside its folder")
        if path in entries:
            raise PackageError(f"it holds {name!r} twice")
        if not name.endswith("/"):
            entries[path] = entry
    return entries


def is_link(entry: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(entry.external_attr >> 16)


def inflate(opened: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str, most_mb: int) -> bytes:
    """Read one file, which messages call `name`. The limit counts what is inflated, whatever the zip says."""
    if entry.flag_bits & _ENCRYPTED:
        raise PackageError(f"{name} is encrypted")
    if entry.compress_type not in _METHODS:
        raise PackageError(f"{name} is compressed by another method than deflate")
    try:
        with opened.open(entry) as stream:
            content = stream.read((most_mb << 20) + 1)
    except _DAMAGE as error:
        raise PackageError(f"{name} is damaged: {error}") from None
    if len(content) > most_mb << 20:
        raise PackageError(f"{name} is larger than the limit of {most_mb} MB")
    return content
