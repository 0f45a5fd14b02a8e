"""A runtime together with the exact packages that it runs on."""

import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path

from multi_lcb.code_digests import digest_files
from multi_lcb.errors import InputError
from multi_lcb.files import sha256_json
from multi_lcb.judge import policy
from multi_lcb.judge.toolchains import conda, layout
from multi_lcb.judge.toolchains.runtime import Runtime, load_runtimes
from multi_lcb.model.fingerprint import ToolchainFacts
from multi_lcb.model.limits import Limits
from multi_lcb.resources import cache_folder

_OWN_LOCK = "toolchain"


@dataclass(frozen=True, eq=False)
class Toolchain:
    runtime: Runtime
    packages: Sequence[conda.Package]
    libraries: Sequence[str]

    @cached_property
    def install_digest(self) -> str:
        """Of all that decides which files are installed."""
        runtime = self.runtime
        speed_files = {
            name: path for name, path in runtime.support_files().items() if self._is_for_speed(name)
        }
        return sha256_json([self._contents_digest, digest_files(speed_files), self.setup_environment])

    @cached_property
    def verdict_digest(self) -> str:
        """Its part of the fingerprint. A short cut must give what the plain command gives, so is left out."""
        runtime = self.runtime
        steps = [(step.command, step.stack_mb) if step else None for step in (runtime.compile, runtime.run)]
        behaviour = [
            runtime.source,
            runtime.environment,
            steps,
            runtime.out_of_memory,
            vars(runtime.allowance),
        ]
        return sha256_json([self._contents_digest, behaviour])

    @property
    def setup_environment(self) -> dict[str, str]:
        return self.environment(Limits.memory_mb)

    def environment(self, memory_mb: int) -> dict[str, str]:
        variables = self.runtime.environment
        return {name: policy.fill_in_heap(value, memory_mb) for name, value in variables.items()}

    def facts(self) -> ToolchainFacts:
        """What manifests and runs record."""
        versions = {package.name: package.version for package in self.packages}
        named = dict.fromkeys(map(_package_name, [*self.runtime.packages, *self.libraries]))
        return {
            "version": ", ".join(f"{name} {versions[name]}" for name in named),
            "sha256": self.verdict_digest,
            "libraries": list(self.libraries),
        }

    def unpack(self, folder: Path) -> None:
        """Write `toolchain/`, `support/` and an empty `prepared/`, which a container sees under /opt."""
        conda.install(self.packages, folder / "toolchain", layout.TOOLCHAIN, self.runtime.title)
        (folder / "support").mkdir()
        (folder / "prepared").mkdir()
        for name, path in self.runtime.support_files().items():
            (folder / "support" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, folder / "support" / name)

    @cached_property
    def _contents_digest(self) -> str:
        """Of what is installed, without the files that only serve speed."""
        runtime = self.runtime
        support = {
            name: path for name, path in runtime.support_files().items() if not self._is_for_speed(name)
        }
        hashes = [package.sha256 for package in self.packages]
        return sha256_json([hashes, digest_files(support), runtime.setup])

    def _is_for_speed(self, name: str) -> bool:
        return any(fnmatch(name, pattern) for pattern in self.runtime.speed_files)


class Toolchains:
    """Each language's toolchain, resolved when it is first needed."""

    def __init__(self, runtime_folders: Sequence[Path] = (), libraries: Sequence[str] = ()) -> None:
        self.runtimes = load_runtimes(runtime_folders)
        self._libraries = self._parsed(libraries)
        self._resolved: dict[tuple[str, ...], Toolchain] = {}

    def get(self, language: str, libraries: Sequence[str] = ()) -> Toolchain:
        """`libraries` are a task's own, beside those that every task gets."""
        runtime = self.runtimes.get(language)
        wanted = self._libraries | self._parsed(libraries)
        specs = sorted(spec for owner, spec in wanted if owner == runtime.name)
        key = (runtime.name, *specs)
        if key not in self._resolved:
            self._resolved.setdefault(key, _resolve(runtime, specs))  # another thread may have been faster
        return self._resolved[key]

    def select(self, languages: str | Sequence[str] | None) -> list[Toolchain]:
        return [self.get(runtime.name) for runtime in self.runtimes.select(languages)]

    def _parsed(self, libraries: Iterable[str]) -> set[tuple[str, str]]:
        parsed = set()
        for library in libraries:
            language, _, spec = library.partition(":")
            if not re.match(r"\w", spec) or "::" in library or "/" in spec:
                raise InputError(
                    f"a library is LANGUAGE:PACKAGE from conda-forge, as python:scipy, not {library!r}"
                )
            parsed.add((self.runtimes.get(language).name, spec))
        return parsed


def renew_locks(runtime: Runtime) -> Iterator[Path]:
    for name, specs in {_OWN_LOCK: [], **runtime.library_sets}.items():
        lock = runtime.folder / f"{name}.lock"
        conda.write_lock(lock, conda.solve([*runtime.packages, *specs]))
        yield lock


def _resolve(runtime: Runtime, libraries: Sequence[str]) -> Toolchain:
    """From a lock. Without one, or with libraries that it lacks, it is solved once and kept."""
    name, in_set = _library_set(runtime, libraries)
    lock = runtime.file(f"{name}.lock")
    locked = conda.read_lock(lock) if lock else []
    if locked and (missing := {*map(_package_name, runtime.packages), *in_set} - {p.name for p in locked}):
        raise InputError(f"{lock} lacks {', '.join(sorted(missing))}: run `multi-lcb lock {runtime.name}`")
    if locked and set(libraries) <= in_set:
        return Toolchain(runtime, locked, libraries)
    pins = [f"{package.name} =={package.version} {package.build}" for package in locked]
    specs = [*(pins or runtime.packages), *libraries]
    solved = cache_folder() / "locks" / f"{runtime.name}-{sha256_json(specs)[:16]}.lock"
    if not solved.exists():
        conda.write_lock(solved, conda.solve(specs))
    return Toolchain(runtime, conda.read_lock(solved), libraries)


def _library_set(runtime: Runtime, libraries: Sequence[str]) -> tuple[str, set[str]]:
    """The lock to start from, and the libraries that it holds."""
    for name, specs in runtime.library_sets.items():
        if (in_set := set(map(_package_name, specs))) <= set(libraries):
            return name, in_set
    return _OWN_LOCK, set()


def _package_name(spec: str) -> str:
    return re.split(r"[^\w.-]", spec, maxsplit=1)[0].lower()
