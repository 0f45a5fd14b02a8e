"""Compiles a jury's program, such as a checker or an interactor, once, and runs it in a container."""

import contextlib
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from multi_lcb.judge import policy
from multi_lcb.judge.graders.jury_files import BUILD_SCRIPT, RUN_SCRIPT, c_family_sources, path_of
from multi_lcb.judge.graders.jury_verdicts import PYTHON_CRASH, ending, shortened
from multi_lcb.judge.sandbox.container import Command, Execution
from multi_lcb.judge.sandbox.pool import ContainerPool
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.judge.toolchains.runtime_yaml import CommandStep
from multi_lcb.judge.toolchains.toolchain import Toolchain
from multi_lcb.model.graders import Asset, Checker, Header, HeaderSource, Interactor
from multi_lcb.model.task import Task, TestSource
from multi_lcb.support.files import replacing, sha256_json
from multi_lcb.support.resources import cache_folder

if TYPE_CHECKING:
    from multi_lcb.judge.worker import Worker

# Its limits are its own, whatever the task or the run allows a program.
_RUN_SECONDS, _COMPILE_SECONDS = 30.0, 120.0
_OUTPUT_BYTES = 64 << 20

# Python ends an uncaught exception with status 1, which is testlib's wrong answer.
_PYTHON_HOST = f"""
import os, runpy, sys

def crashed(*error):
    sys.__excepthook__(*error)
    sys.stderr.flush()
    os._exit({PYTHON_CRASH})

sys.excepthook = crashed
sys.setrecursionlimit(1_000_000)
del sys.argv[0]
sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
runpy.run_path(sys.argv[0], run_name="__main__")
"""

# A package's scripts may call the compilers by their usual names.
_WITH_COMPILERS = """
mkdir /tmp/bin
for name in cc gcc c++ g++; do
    case $name in *cc) compiler=gcc ;; *) compiler=g++ ;; esac
    ln -s /opt/toolchain/bin/x86_64-conda-linux-gnu-$compiler /tmp/bin/$name
done
export PATH=/tmp/bin:$PATH
exec "$@"
"""

_BUILD_SOURCES = """
set -e
for source; do
    case $source in *.c) compiler="cc -std=gnu17" ;; *) compiler="c++ -std=gnu++20" ;; esac
    $compiler -O2 -w -I. -c "$source" -o "$(mktemp /tmp/XXXXXX.o)"
done
c++ /tmp/*.o -pthread -s -Wl,-rpath,/opt/toolchain/lib -o main
"""


class JuryCompileError(Exception):
    """The message says so, with what the compiler said."""


@dataclass(frozen=True, eq=False)
class JuryProgram:
    """A compiled program, ready to run with any arguments."""

    pool: ContainerPool
    toolchain: Toolchain
    step: CommandStep
    files: Mapping[str, bytes]

    def command(self, arguments: Sequence[str], files: Mapping[str, bytes]) -> Command:
        """Make the command that runs it, with these files beside its own."""
        return _command(self.toolchain, self.step, arguments, {**self.files, **files}, _RUN_SECONDS)

    def run(
        self,
        arguments: Sequence[str],
        stdin: bytes = b"",
        files: Mapping[str, bytes] | None = None,
        *,
        collect: bool = False,
    ) -> Execution:
        """Run it once. With `collect`, the files that it leaves are brought back."""
        command = replace(self.command(arguments, files or {}), stdin=stdin, collect=collect)
        return self.pool.run(self.toolchain, command)


def jury_program_of(
    worker: "Worker", task: Task, store: TestSource, stored: Checker | Interactor, role: str
) -> JuryProgram:
    """Build the program that a task's grader names. `store` holds its headers."""
    assert stored.program is not None
    assets = [task.asset(name) for name in (stored.program, *stored.files)]
    return build_jury_program(
        worker, assets, role, libraries=task.libraries, headers=stored.headers, store=store
    )


def build_jury_program(
    worker: "Worker",
    assets: Sequence[Asset],
    role: str,
    *,
    libraries: Sequence[str] = (),
    headers: Sequence[Header] = (),
    store: TestSource | None = None,
) -> JuryProgram:
    """Compile a program, or take it from the cache. The first asset is its main file.

    Raises JuryCompileError, whose message calls the program by its `role`.
    """
    toolchain = worker.toolchains.get(assets[0].language, tuple(libraries))
    recipe = _recipe(toolchain.runtime, assets)
    contents = [(path_of(asset), asset.sha256) for asset in assets] + [(h.name, h.sha256) for h in headers]
    key = sha256_json([toolchain.verdict_digest, recipe.compile and recipe.compile.command, contents])
    path = cache_folder() / "checkers" / f"{key}.zip"
    # A cache that cannot be written costs time later, not this result.
    with contextlib.ExitStack() as held:
        if (files := _stored(path)) is None:
            with contextlib.suppress(OSError):
                held.enter_context(FileLock(path.with_suffix(".lock")))
            files = _stored(path)
        if files is None:
            files = _compile(worker.pool, toolchain, recipe, _read(headers, store), role)
            with contextlib.suppress(OSError):
                _store(path, files)
    return JuryProgram(worker.pool, toolchain, recipe.run, files)


@dataclass(frozen=True)
class _Recipe:
    """How a program's files are laid out, compiled and started."""

    sources: Mapping[str, bytes]
    compile: CommandStep | None
    run: CommandStep


def _recipe(runtime: Runtime, assets: Sequence[Asset]) -> _Recipe:
    files = {path_of(asset): asset.source.encode(errors="replace") for asset in assets}
    main = path_of(assets[0])

    def with_compilers(*words: str) -> CommandStep:
        return CommandStep(["sh", "-c", _WITH_COMPILERS, "sh", *words], stack_mb=runtime.run.stack_mb)

    if main in (BUILD_SCRIPT, RUN_SCRIPT):
        build = with_compilers(f"./{BUILD_SCRIPT}") if BUILD_SCRIPT in files else None
        return _Recipe(files, build, with_compilers(f"./{RUN_SCRIPT}"))
    sources = c_family_sources(files)
    if runtime.name == "cpp" and main in sources and (len(sources) > 1 or main.endswith(".c") or "/" in main):
        return _Recipe(files, with_compilers("sh", "-c", _BUILD_SOURCES, "sh", *sources), runtime.run)
    if runtime.source.endswith(".py"):
        # It starts under its own name, as another of its files may have the runtime's.
        run = replace(runtime.run, command=[runtime.run.command[0], "-c", _PYTHON_HOST, main])
        return _Recipe({runtime.source: files[main], **files}, runtime.compile, run)
    source = files.pop(main)
    return _Recipe({**files, runtime.source: source}, runtime.compile, runtime.run)


def _read(headers: Sequence[Header], store: TestSource | None) -> dict[str, bytes]:
    if not headers:
        return {}
    assert isinstance(store, HeaderSource)
    return {header.name: store.header(header) for header in headers}


def _compile(
    pool: ContainerPool, toolchain: Toolchain, recipe: _Recipe, headers: Mapping[str, bytes], role: str
) -> dict[str, bytes]:
    files = {**headers, **recipe.sources}
    if recipe.compile is None:
        return files
    command = _command(toolchain, recipe.compile, (), files, _COMPILE_SECONDS)
    roomy = replace(command, collect=True, output_bytes=policy.COMPILER_OUTPUT_MB << 20)
    execution = pool.run(toolchain, roomy)
    if not execution.succeeded:
        said = shortened(execution.messages) or f"the compiler {ending(execution)}"
        raise JuryCompileError(f"the {role} does not compile: {said}")
    return {name: content for name, content in execution.files.items() if name not in headers}


def _command(
    toolchain: Toolchain,
    step: CommandStep,
    arguments: Sequence[str],
    files: Mapping[str, bytes],
    seconds: float,
) -> Command:
    # With a compiler's memory, it can take a container that the pool already keeps.
    memory_mb = policy.COMPILER_MEMORY_MB
    return Command(
        arguments=[*(policy.fill_in_heap(word, memory_mb) for word in step.command), *arguments],
        environment=toolchain.environment(memory_mb),
        cpu_seconds=seconds,
        idle_seconds=seconds,
        memory_mb=memory_mb,
        output_bytes=_OUTPUT_BYTES,
        stack_mb=step.stack_mb,
        files=files,
    )


def _stored(path: Path) -> dict[str, bytes] | None:
    """Read a compiled checker from the cache. Returns None if it is missing or fails its checksum."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except (OSError, EOFError, zipfile.BadZipFile):
        return None


def _store(path: Path, files: Mapping[str, bytes]) -> None:
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
