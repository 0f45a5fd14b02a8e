"""A package's zip. Files are read into memory within limits, and none is ever written under its own name."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from multi_lcb.benchmarks.zips import PackageError, inflate, is_link, open_zip, zip_entries

CONFIG = "config.yaml"

MOST_ZIP_MB = 1024
MOST_FILES = 10_000
# These count what is inflated, whatever the zip says of it.
MOST_SOURCE_MB = 4
MOST_TEST_MB = 128
MOST_INFLATED_MB = 2048


class Archive:
    """Names are relative to the folder of config.yaml, which need not be the zip's top."""

    def __init__(self, opened: zipfile.ZipFile) -> None:
        self._zip, self._inflated = opened, 0
        entries = zip_entries(opened, MOST_FILES)
        root = _root(list(entries))
        self._files = {
            path.relative_to(root).as_posix(): entry
            for path, entry in entries.items()
            if path.is_relative_to(root)
        }

    @property
    def names(self) -> list[str]:
        return list(self._files)

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def read(self, name: str, most_mb: int) -> bytes:
        if (entry := self._files.get(name)) is None:
            raise PackageError(f"it lacks {name}")
        if is_link(entry):
            raise PackageError(f"{name} is a link, not a file")
        content = inflate(self._zip, entry, name, most_mb)
        self._inflated += len(content)
        if self._inflated > MOST_INFLATED_MB << 20:
            raise PackageError(f"its files are larger than the limit of {MOST_INFLATED_MB} MB together")
        return content


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    if path.stat().st_size > MOST_ZIP_MB << 20:
        raise PackageError(f"the zip is larger than the limit of {MOST_ZIP_MB} MB")
    with open_zip(path) as opened:
        yield Archive(opened)


def _root(paths: list[PurePosixPath]) -> PurePosixPath:
    folders = sorted((path.parent for path in paths if path.name == CONFIG), key=lambda each: len(each.parts))
    if not folders:
        raise PackageError(f"it lacks {CONFIG}")
    if len(folders) > 1 and len(folders[0].parts) == len(folders[1].parts):
        raise PackageError(f"it has a {CONFIG} in both {str(folders[0])!r} and {str(folders[1])!r}")
    return folders[0]
