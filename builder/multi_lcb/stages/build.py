"""Runs the stages of the graph: all in order, or the one that DVC asks for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from multi_lcb import resources
from multi_lcb.errors import InputError, MultiLcbError
from multi_lcb.judge.fingerprint import Rules
from multi_lcb.model.manifest import Manifest
from multi_lcb.stages.graph import STAGES
from multi_lcb.stages.params import read_params
from multi_lcb.stages.references.stage import INPUTS
from multi_lcb.stages.release.swap import refuse_foreign_files
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.store.manifest import MANIFEST, read_manifest

_MARKER = "multi-lcb.lock"


def build(settings: BuildSettings) -> Manifest:
    if settings.source == "sample":
        settings = replace(
            settings, references={"sample": resources.SAMPLE / "references", **settings.references}
        )
    # Mistakes that would otherwise show only after the slow stages.
    refuse_foreign_files(settings.out)
    Rules(settings.judge).toolchains.select([runtime.name for runtime in settings.runtimes])
    for path in settings.references.values():
        if not path.exists():
            raise InputError(f"references: {path} does not exist")

    with _holding_work_folder(settings):
        for stage in STAGES:
            if stage.each is None:
                stage.run(settings)
                continue
            for name in stage.each.names(settings):
                stage.run(settings, name)
        return read_manifest(settings.out / MANIFEST)


def run_stage(name: str, entry: str) -> None:
    """As params.yaml sets it. `entry` is for a stage that runs once for each entry of a map."""
    settings, stages = read_params(), {stage.name: stage for stage in STAGES}
    if name not in stages:
        raise InputError(f"unknown stage {name!r}: choose from {', '.join(stages)}")
    with _holding_work_folder(settings):
        (settings.work_folder / INPUTS).mkdir(exist_ok=True)  # stages depend on it, even when it stays empty
        if stages[name].each:
            stages[name].run(settings, entry)
        else:
            stages[name].run(settings)


@contextmanager
def _holding_work_folder(settings: BuildSettings) -> Iterator[None]:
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
