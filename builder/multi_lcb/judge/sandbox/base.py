"""Unpacks the files that all containers share."""

import shutil
from pathlib import Path

from multi_lcb.judge.toolchains import conda, layout


def unpack_base(folder: Path) -> None:
    conda.install(conda.read_lock(layout.BASE_LOCK), folder, layout.BASE, "the sandbox")
    (folder / "bin" / "sh").symlink_to("bash")
    # 200 MB of locales that nothing selects; C.UTF-8 is a folder of its own.
    for archive in folder.glob("*/sysroot/usr/lib64/locale/locale-archive*"):
        archive.unlink()


def unpack_supervisor_sources(folder: Path) -> None:
    """The supervisor is built like a runtime's set-up: from `support/`, by `toolchain/`, into `prepared/`."""
    compiler = conda.read_lock(layout.COMPILER_LOCK)
    conda.install(compiler, folder / "toolchain", layout.TOOLCHAIN, "the supervisor's compiler")
    shutil.copytree(layout.SUPERVISOR_SOURCE, folder / "support")
    (folder / "prepared").mkdir()
