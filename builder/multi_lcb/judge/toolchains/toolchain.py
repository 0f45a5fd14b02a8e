"""A runtime together with the exact packages, or the root file system, that it runs on."""

import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from multi_lcb.judge import policy
from multi_lcb.judge.toolchains import conda, layout, locks
from multi_lcb.judge.toolchains.installation import Installation
from multi_lcb.judge.toolchains.libraries import Library, given_libraries, package_name, task_libraries
from multi_lcb.judge.toolchains.roots.root import Root
from multi_lcb.judge.toolchains.runtime import Runtime, load_runtimes
from multi_lcb.judge.toolchains.runtime_yaml import CONDA, HEADERS
from multi_lcb.model.fingerprint import ToolchainFacts
from multi_lcb.model.limits import STANDARD_LIMITS
from multi_lcb.support.code_digests import digest_files
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_json
from multi_lcb.support.resources import cache_folder


@dataclass(frozen=True)
class Addition:
    """What a language's own package manager has installed, or the copy of a folder of headers."""

    source: str
    folder: str
    """Where containers see its files."""
    environment: Mapping[str, str]
    home: Path
    versions: Sequence[str]
    """Of every package, as `name version`."""
    digest: str

    @property
    def files(self) -> Path:
        return self.home / "files"


@dataclass(frozen=True)
class Installing:
    """A package manager's command, for a container of the toolchain that has the network."""

    command: Sequence[str]
    """As `env` takes it."""
    private: Mapping[str, str]
    """Variables that may hold credentials, and so stay off command lines."""
    box: Path
    """What /box holds. The folder that it is in is for scratch."""
    folder: str
    out: Path
    """It gets what the command leaves in `folder`."""


@dataclass(frozen=True, eq=False)
class Toolchain:
    runtime: Runtime
    packages: Sequence[conda.Package]
    libraries: Sequence[Library]
    for_tasks: Sequence[Library] = ()
    """Those of them that only a task has asked for."""
    additions: Sequence[Addition] = ()
    root: Root | None = None
    """It takes the place of `packages`."""

    @cached_property
    def conda_part(self) -> "Toolchain":
        return replace(self, additions=()) if self.additions else self

    @cached_property
    def install_digest(self) -> str:
        """Digest all that decides which files are installed."""
        runtime = self.runtime
        speed_files = {
            name: path for name, path in runtime.support_files().items() if self._is_for_speed(name)
        }
        # A root's variables count through its digest. Reading them would unpack it.
        variables = replace(self, root=None).setup_environment
        parts = [self._contents_digest, digest_files(speed_files), variables]
        return sha256_json([*parts, *(addition.digest for addition in self.additions)])

    @cached_property
    def verdict_digest(self) -> str:
        """Digest its part of the fingerprint.

        Fast paths are left out: they must give the cold run's result.
        """
        runtime = self.runtime
        steps = [(step.command, step.stack_mb) if step else None for step in (runtime.compile, runtime.run)]
        behaviour = [
            runtime.source,
            runtime.environment,
            steps,
            runtime.out_of_memory,
            vars(runtime.allowance),
            vars(runtime.opening) if runtime.opening else None,
        ]
        return sha256_json([self._contents_digest, behaviour, *(each.digest for each in self.additions)])

    @property
    def setup_environment(self) -> dict[str, str]:
        return self.environment(STANDARD_LIMITS.memory_mb)

    def environment(self, memory_mb: int) -> dict[str, str]:
        variables = (self.root.environment if self.root else {}) | self.runtime.environment
        for addition in self.additions:
            variables |= addition.environment
        return {name: policy.fill_in_heap(value, memory_mb) for name, value in variables.items()}

    def facts(self) -> ToolchainFacts:
        """Return what manifests and runs record of it."""
        versions = {package.name: package.version for package in self.packages}
        from_conda = [library.spec for library in self.libraries if library.source == CONDA]
        names = dict.fromkeys(map(package_name, [*self.runtime.packages, *from_conda]))
        added = [f"{each.source}:{version}" for each in self.additions for version in each.versions]
        own = [self.root.version] if self.root else [f"{name} {versions[name]}" for name in names]
        facts: ToolchainFacts = {
            "version": ", ".join([*own, *added]),
            "sha256": self.verdict_digest,
            "libraries": sorted(library.recorded for library in self.libraries),
        }
        if self.for_tasks:
            facts["task_libraries"] = sorted(library.recorded for library in self.for_tasks)
        return facts

    @property
    def advice(self) -> str:
        """Say what may mend a toolchain that does not work."""
        if self.root:
            return self.root.advice
        return (
            f"If the toolchain is damaged, delete {cache_folder() / 'toolchains'}/{self.runtime.name}-* and "
            f"{cache_folder() / 'packages'}. The next command then reinstalls it."
        )

    def install_root(self) -> list[Installation]:
        """Unpack its root, if it has one, and check that the root has the runtime's commands."""
        if self.root is None:
            return []
        installed = self.root.install()
        self.root.require_commands(self._commands_from_root(), self.setup_environment["PATH"])
        return [installed]

    def unpack(self, folder: Path) -> None:
        """Write `toolchain/`, `support/` and an empty `prepared/`, which a container sees under /opt.

        With a root there is no `toolchain/`: see `install_root`.
        """
        if self.root is None:
            conda.install(self.packages, folder / "toolchain", layout.TOOLCHAIN, self.runtime.title)
        (folder / "support").mkdir()
        (folder / "prepared").mkdir()
        for name, path in self.runtime.support_files().items():
            (folder / "support" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, folder / "support" / name)

    @cached_property
    def _contents_digest(self) -> str:
        """Digest what is installed, without the files that only serve speed."""
        runtime = self.runtime
        support = {
            name: path for name, path in runtime.support_files().items() if not self._is_for_speed(name)
        }
        hashes = [self.root.digest] if self.root else [package.sha256 for package in self.packages]
        return sha256_json([hashes, digest_files(support), runtime.setup])

    def _commands_from_root(self) -> list[str]:
        """Return the commands that start the runtime's steps, without those in the judge's own folders."""
        runtime = self.runtime
        commands = [step.command[0] for step in (runtime.compile, runtime.run) if step]
        if runtime.setup:
            commands += [layout.ENV, runtime.setup[0]]
        return [
            command
            for command in commands
            if "/" not in command or (command.startswith("/") and not layout.is_judges_own(command))
        ]

    def _is_for_speed(self, name: str) -> bool:
        return any(fnmatch(name, pattern) for pattern in self.runtime.speed_files)


def facts_by_language(toolchains: Iterable[Toolchain]) -> dict[str, ToolchainFacts]:
    """Join the facts of each language's toolchains. Tasks with different libraries give it several."""
    each_language: dict[str, list[ToolchainFacts]] = {}
    for toolchain in dict.fromkeys(toolchains):
        each_language.setdefault(toolchain.runtime.name, []).append(toolchain.facts())
    return {language: _joined(facts) for language, facts in each_language.items()}


def _joined(parts: list[ToolchainFacts]) -> ToolchainFacts:
    parts = sorted(parts, key=lambda facts: facts["libraries"])
    digests = sorted({facts["sha256"] for facts in parts})
    joined: ToolchainFacts = {
        "version": ", ".join(dict.fromkeys(each for facts in parts for each in facts["version"].split(", "))),
        "sha256": sha256_json(digests) if len(digests) > 1 else digests[0],
        "libraries": sorted({each for facts in parts for each in facts["libraries"]}),
    }
    if for_tasks := sorted({each for facts in parts for each in facts.get("task_libraries", ())}):
        joined["task_libraries"] = for_tasks
    return joined


Installer = Callable[[Toolchain, Sequence[Library]], Addition]


class Toolchains:
    """Each language's toolchain, resolved when it is first needed.

    Only a package manager can tell which versions it takes, so resolving its libraries installs them.
    """

    def __init__(
        self,
        runtime_folders: Sequence[Path] = (),
        libraries: Sequence[str] = (),
        installer: Installer | None = None,
        sandbox: str | None = None,
        reference_libraries: Sequence[str] = (),
    ) -> None:
        self.runtimes = load_runtimes(runtime_folders)
        self._given = given_libraries(libraries, self.runtimes)
        self._on_request = {str(each): each for each in given_libraries(reference_libraries, self.runtimes)}
        self._installer = installer
        self._sandbox = sandbox
        self._resolved: dict[tuple[str, frozenset[Library]], Toolchain] = {}

    def get(self, language: str, libraries: Sequence[str] = ()) -> Toolchain:
        """Return the toolchain of a language.

        `libraries` are a task's own, beside those that every task gets. They are conda-forge's, unless
        they are among the `reference_libraries`, which only a job that names them gets.
        """
        runtime = self.runtimes.get(language)
        for library in libraries:
            self.runtimes.get(library.partition(":")[0])  # a mistyped language must not lose a library
        requested = [self._on_request[text] for text in libraries if text in self._on_request]
        from_conda = task_libraries((text for text in libraries if text not in self._on_request), runtime)
        own = frozenset(
            locks.with_source(each, runtime)
            for each in (*requested, *from_conda)
            if each.language == runtime.name
        )
        key = (runtime.name, own)
        if key not in self._resolved:
            self._resolved.setdefault(key, self._resolve(runtime, own))  # another thread may have been faster
        return self._resolved[key]

    def select(self, languages: str | Sequence[str] | None) -> list[Toolchain]:
        return [self.get(runtime.name) for runtime in self.runtimes.select(languages)]

    def given(self, language: str) -> list[Library]:
        """Return the libraries that every task gets in this language, each with its source."""
        runtime = self.runtimes.get(language)
        return sorted(
            {locks.with_source(each, runtime) for each in self._given if each.language == runtime.name}
        )

    def reference_libraries(self, language: str | None = None) -> tuple[str, ...]:
        """Spell the reference libraries, of one language or of all, as a job names them for `get`."""
        return tuple(text for text, each in self._on_request.items() if language in (None, each.language))

    def _resolve(self, runtime: Runtime, own: frozenset[Library]) -> Toolchain:
        given = self.given(runtime.name)
        libraries = sorted({*given, *own})
        specs = sorted(library.spec for library in libraries if library.source == CONDA)
        root = Root.of(runtime.name, runtime, self._sandbox)
        if root and specs:
            raise InputError(
                f"{runtime.name} runs on a root file system, so conda-forge packages cannot be added to it: "
                f"install {', '.join(specs)} into its root or image"
            )
        packages = [] if root else locks.packages_of(runtime, specs)
        plain = Toolchain(runtime, packages, libraries, sorted(own.difference(given)), root=root)
        additions = []
        for wanted in _installed_together(libraries, runtime):
            assert self._installer is not None
            additions.append(self._installer(plain, wanted))
        return replace(plain, additions=additions)


def _installed_together(libraries: Sequence[Library], runtime: Runtime) -> list[list[Library]]:
    """Group the libraries by their package manager. Each folder of headers stands alone."""
    managed = [[each for each in libraries if each.source == source] for source in runtime.managers]
    folders = [each for each in libraries if each.source == HEADERS]
    for first, second in pairwise(folders):
        if first.name == second.name:
            raise InputError(f"two folders of headers for {runtime.name} have the name {first.name}")
    return [*filter(None, managed), *([each] for each in folders)]
