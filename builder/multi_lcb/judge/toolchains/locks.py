"""A runtime's locks: which conda-forge packages a toolchain has, with the libraries that are asked for."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from multi_lcb.judge.toolchains import conda
from multi_lcb.judge.toolchains.libraries import Library, package_name
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.judge.toolchains.runtime_yaml import CONDA
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_json
from multi_lcb.support.resources import cache_folder

log = logging.getLogger(__name__)

_OWN_LOCK = "toolchain"


def renew_locks(runtime: Runtime) -> Iterator[Path]:
    if not runtime.packages:
        log.info("%s has no packages to lock: it runs on a root file system", runtime.name)
        return
    for name, specs in {_OWN_LOCK: [], **runtime.library_sets}.items():
        lock = runtime.folder / f"{name}.lock"
        conda.write_lock(lock, conda.solve([*runtime.packages, *specs]))
        yield lock


def with_source(library: Library, runtime: Runtime) -> Library:
    if library.source:
        return library
    locks = filter(None, (runtime.file(f"{name}.lock") for name in (_OWN_LOCK, *runtime.library_sets)))
    name = library.name.lower()
    locked = any(package.name == name for lock in locks for package in conda.read_lock(lock))
    return replace(library, source=CONDA if locked or conda.offers(name) else runtime.library_sources[-1])


def packages_of(runtime: Runtime, libraries: Sequence[str]) -> list[conda.Package]:
    """Return a toolchain's packages from its lock.

    Without a lock, or with libraries that it lacks, they are solved once and kept.
    """
    name, in_set = _library_set(runtime, libraries)
    lock = runtime.file(f"{name}.lock")
    locked = conda.read_lock(lock) if lock else []
    if locked and (missing := {*map(package_name, runtime.packages), *in_set} - {p.name for p in locked}):
        raise InputError(f"{lock} lacks {', '.join(sorted(missing))}: run `multi-lcb lock {runtime.name}`")
    if locked and set(libraries) <= in_set:
        return locked
    pins = [f"{package.name} =={package.version} {package.build}" for package in locked]
    specs = [*(pins or runtime.packages), *libraries]
    solved = cache_folder() / "locks" / f"{runtime.name}-{sha256_json(specs)[:16]}.lock"
    if not solved.exists():
        conda.write_lock(solved, conda.solve(specs))
    return conda.read_lock(solved)


def _library_set(runtime: Runtime, libraries: Sequence[str]) -> tuple[str, set[str]]:
    """Return the lock to start from, and the libraries that it holds."""
    for name, specs in runtime.library_sets.items():
        if (in_set := set(map(package_name, specs))) <= set(libraries):
            return name, in_set
    return _OWN_LOCK, set()
