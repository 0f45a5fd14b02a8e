"""A tiny root file system, and tar archives of any content."""

import io
import re
import shutil
import tarfile
from pathlib import Path

import pytest

from tests.support.commands import run


def awk_root(folder):
    """Copy this machine's awk and env with their libraries. The root has no shell."""
    if not (shutil.which("awk") and shutil.which("ldd")):
        pytest.skip("the root is made of this machine's awk, whose libraries ldd lists")
    for command, inside in {"awk": "opt/awk/awk", "env": "usr/bin/env"}.items():
        libraries = re.findall(r"(/\S+) \(0x", run("ldd", shutil.which(command)))
        copies = {inside: shutil.which(command)} | {library[1:]: library for library in libraries}
        for name, original in copies.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(original, folder / name)
    (folder / "usr/bin/awk").symlink_to("/opt/awk/awk")  # as Debian's alternatives do
    return folder


def member(name, kind=tarfile.REGTYPE, content=b"", **fields):
    info = tarfile.TarInfo(str(name))
    info.type, info.size = kind, len(content)
    for field, value in fields.items():
        setattr(info, field, value)
    return info, content


def file(name, content=b"x", **fields):
    return member(name, content=content, **fields)


def symlink(name, target):
    return member(name, tarfile.SYMTYPE, linkname=str(target))


def hard_link(name, target):
    return member(name, tarfile.LNKTYPE, linkname=str(target))


def tar_bytes(*members, compression=""):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode=f"w:{compression}") as archive:
        for info, content in members:
            archive.addfile(info, io.BytesIO(content))
    return stream.getvalue()


def pack(folder: Path, path: Path):
    """Write an archive of a folder, the same in every run."""

    def timeless(info):
        info.mtime = 0
        return info

    with tarfile.open(path, "w") as archive:
        archive.add(folder, ".", filter=timeless)
    return path
