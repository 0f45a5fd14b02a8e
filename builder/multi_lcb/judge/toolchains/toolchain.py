"""A runtime together with the exact packages that it runs on."""

import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from multi_lcb.errors import InputError
from multi_lcb.files import sha256_folder, sha256_json
from multi_lcb.judge.settings import JudgeSettings, Limits
from multi_lcb.judge.toolchains import conda, layout
from multi_lcb.judge.toolchains.runtime import Runtime, Runtimes, load_runtimes
from multi_lcb.resources import cache_folder

LOCK = "toolchain.lock"
# A collector must be told of a heap that leaves room for stacks and for the runtime itself.
_HEAP_SHARE = 0.8


@dataclass(frozen=True, eq=False)
class Toolchain:
    runtime: Runtime
    packages: Sequence[conda.Package]
    libraries: Sequence[str]

    @cached_property
    def install_digest(self) -> str:
        """Of all that decides which files are installed."""
        support = sha256_folder(self.runtime.folder / "support")
        hashes = [package.sha256 for package in self.packages]
        return sha256_json([hashes, support, self.runtime.setup, self.runtime.environment])

    @property
    def setup_environment(self) -> dict[str, str]:
        return self.environment(Limits().memory_mb)

    def environment(self, memory_mb: int) -> dict[str, str]:
        return {name: fill(value, memory_mb) for name, value in self.runtime.environment.items()}

    def describe(self) -> dict[str, Any]:
        """What manifests and runs record. Toolchains with the same `sha256` judge alike."""
        runtime = self.runtime
        steps = [step and asdict(step) for step in (runtime.compile, runtime.run)]
        versions = {package.name: package.version for package in self.packages}
        named = dict.fromkeys(map(_package_name, [*runtime.packages, *self.libraries]))
        behaviour = [layout.digest(), self.install_digest, runtime.source, steps, runtime.out_of_memory]
        return {
            "version": ", ".join(f"{name} {versions[name]}" for name in named),
            "sha256": sha256_json(behaviour),
            "libraries": list(self.libraries),
        }

    def unpack(self, folder: Path) -> None:
        """Write `toolchain/`, `support/` and an empty `prepared/`, which a container sees under /opt."""
        conda.install(self.packages, folder / "toolchain", layout.TOOLCHAIN, self.runtime.title)
        (folder / "support").mkdir()
        (folder / "prepared").mkdir()
        if (support := self.runtime.folder / "support").is_dir():
            skipped = shutil.ignore_patterns("__pycache__")
            shutil.copytree(support, folder / "support", ignore=skipped, dirs_exist_ok=True)


def fill(text: str, memory_mb: int) -> str:
    """Fill in the memory placeholders of a command's word or a variable."""
    heap_mb = int(memory_mb * _HEAP_SHARE)
    return text.replace("{heap_mb}", str(heap_mb)).replace("{heap_bytes_hex}", hex(heap_mb << 20))


def resolve_toolchains(
    settings: JudgeSettings, languages: str | Sequence[str] | None
) -> dict[str, Toolchain]:
    runtimes = load_runtimes(settings.runtime_folders)
    libraries = _libraries_by_language(settings.libraries, runtimes)
    chosen = runtimes.select(languages)
    return {runtime.name: _resolve(runtime, libraries.get(runtime.name, ())) for runtime in chosen}


def renew_locks(names: Sequence[str], runtime_folders: Sequence[Path]) -> Iterator[Path]:
    for name in names:
        if name == "sandbox":
            shared = yaml.safe_load(layout.BASE_SPECS.read_bytes())
            locks = {layout.BASE_LOCK: shared["base"], layout.COMPILER_LOCK: shared["compiler"]}
        else:
            locks = {
                each.folder / LOCK: each.packages for each in load_runtimes(runtime_folders).select(name)
            }
        for path, specs in locks.items():
            conda.write_lock(path, conda.solve(specs))
            yield path


def _resolve(runtime: Runtime, libraries: Sequence[str]) -> Toolchain:
    """From the runtime's lock. Without one, or with extra libraries, it is solved once and kept."""
    lock = runtime.folder / LOCK
    locked = conda.read_lock(lock) if lock.exists() else []
    if locked and (missing := set(map(_package_name, runtime.packages)) - {p.name for p in locked}):
        raise InputError(f"{lock} lacks {', '.join(sorted(missing))}: renew it with `multi-lcb lock`")
    if locked and not libraries:
        return Toolchain(runtime, locked, ())
    pins = [f"{package.name} =={package.version} {package.build}" for package in locked]
    specs = [*(pins or runtime.packages), *libraries]
    solved = cache_folder() / "locks" / f"{runtime.name}-{sha256_json(specs)[:16]}.lock"
    if not solved.exists():
        conda.write_lock(solved, conda.solve(specs))
    return Toolchain(runtime, conda.read_lock(solved), libraries)


def _libraries_by_language(settings: Sequence[str], runtimes: Runtimes) -> dict[str, list[str]]:
    libraries: dict[str, list[str]] = {}
    for setting in sorted(set(settings)):
        language, _, spec = setting.partition(":")
        if not re.match(r"\w", spec) or "::" in setting or "/" in spec:
            raise InputError(
                f"a library is LANGUAGE:PACKAGE from conda-forge, as python:scipy, not {setting!r}"
            )
        libraries.setdefault(runtimes.get(language).name, []).append(spec)
    return libraries


def _package_name(spec: str) -> str:
    return re.split(r"[^\w.-]", spec, maxsplit=1)[0].lower()
