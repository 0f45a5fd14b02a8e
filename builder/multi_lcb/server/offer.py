"""Installs, before the server listens, all the toolchains that it will ever use."""

from collections.abc import Iterator, Sequence

from multi_lcb.api.warming import warm_up
from multi_lcb.evaluate.questions import Questions
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.remote.messages import OfferedToolchain
from multi_lcb.judge.toolchains.libraries import package_name, task_libraries
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.support.errors import MultiLcbError

_Use = tuple[Runtime, tuple[str, ...]]
"""A language, and the libraries that a task names."""


def install_offer(
    engine: Engine, languages: str | None, questions: Questions | None
) -> list[OfferedToolchain]:
    """Install what is missing, and describe every toolchain that requests may use."""
    toolchains = engine.rules.toolchains
    if languages is None:
        runtimes = _prepare_usual_languages(engine)
    else:
        runtimes = toolchains.runtimes.select(languages)
        engine.prepare(runtime.name for runtime in runtimes)
    uses: list[_Use] = [(runtime, ()) for runtime in runtimes]
    uses += [use for use in _locked_sets(runtimes) if _is_installed(engine, use)]
    if questions:
        uses += _prepare_tasks(engine, runtimes, questions)
    return [
        OfferedToolchain(runtime.name, libraries, toolchains.get(runtime.name, libraries).facts())
        for runtime, libraries in dict.fromkeys(uses)
    ]


def _prepare_usual_languages(engine: Engine) -> list[Runtime]:
    """Install the twelve and the user's own, and return them with any other that is installed."""
    known = engine.rules.toolchains.runtimes
    usual = known.select(["default", *(folder.name for folder in engine.settings.runtime_folders)])
    installed = [runtime for runtime in known if _is_installed(engine, (runtime, ()))]
    # One that is installed is self-tested at its first job. The first shows now that the sandbox starts.
    engine.prepare(runtime.name for runtime in usual if runtime is usual[0] or runtime not in installed)
    return [runtime for runtime in known if runtime in usual or runtime in installed]


def _is_installed(engine: Engine, use: _Use) -> bool:
    runtime, libraries = use
    try:
        return engine.has_installed(engine.rules.toolchains.get(runtime.name, libraries))
    except MultiLcbError:  # a language that nobody asked for must not keep the server from starting
        return False


def _locked_sets(runtimes: Sequence[Runtime]) -> Iterator[_Use]:
    for runtime in runtimes:
        for specs in runtime.library_sets.values():
            yield runtime, tuple(f"{runtime.name}:{name}" for name in sorted(map(package_name, specs)))


def _prepare_tasks(engine: Engine, runtimes: Sequence[Runtime], questions: Questions) -> Iterator[_Use]:
    """Fetch a dataset's tests, and install what its libraries, suites and checkers need."""
    tasks = list(questions.tasks.values())
    warm_up(engine, runtimes if any(task.libraries for task in tasks) else runtimes[:1], questions, tasks)
    for libraries, languages in {(task.libraries, tuple(a.language for a in task.assets)) for task in tasks}:
        for runtime in (*runtimes, *map(engine.rules.toolchains.runtimes.get, languages)):
            yield (
                runtime,
                tuple(sorted(f"{runtime.name}:{own.spec}" for own in task_libraries(libraries, runtime))),
            )
