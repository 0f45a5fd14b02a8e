"""Runs the stages in order, without DVC."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from multi_lcb import resources
from multi_lcb.errors import InputError, MultiLcbError
from multi_lcb.judge.toolchains.toolchain import resolve_toolchains
from multi_lcb.model.manifest import Manifest
from multi_lcb.stages.convert import convert
from multi_lcb.stages.package import package
from multi_lcb.stages.pull.stage import pull
from multi_lcb.stages.references.stage import collect_references
from multi_lcb.stages.release.swap import refuse_foreign_files
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.validate.stage import validate

__all__ = ["BuildSettings", "build", "holding_work_folder", "name_references"]

_MARKER = "multi-lcb.lock"


def build(settings: BuildSettings) -> Manifest:
    if settings.source == "sample":
        settings = replace(
            settings, references={"sample": resources.SAMPLE / "references", **settings.references}
        )
    # Mistakes that would otherwise show only after the slow stages.
    refuse_foreign_files(settings.out)
    resolve_toolchains(settings.judge, [runtime.name for runtime in settings.runtimes])
    for path in settings.references.values():
        if not path.exists():
            raise InputError(f"references: {path} does not exist")

    with holding_work_folder(settings):
        pull(settings)
        convert(settings)
        for name in settings.references:
            collect_references(settings, name)
        validate(settings)
        return package(settings)


@contextmanager
def holding_work_folder(settings: BuildSettings) -> Iterator[None]:
    work = settings.work_folder
    work.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(work / _MARKER, timeout=0):
            yield
    except Timeout:
        raise MultiLcbError(f"another build is using {work}") from None


def name_references(paths: Sequence[Path]) -> dict[str, Path]:
    """Each by its last name, which the dataset will show. A path of this machine is never published."""
    named: dict[str, Path] = {}
    for path in dict.fromkeys(path.resolve() for path in paths):
        name = path.name
        while name in named:
            name += "+"
        named[name] = path
    return named
