"""What a run's programs import, and which of that their toolchains lack."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from multi_lcb.asking.extraction import extract_code
from multi_lcb.benchmarks.bigcodebench import suites
from multi_lcb.evaluate.imports import CRASHES, imports_in, try_imports
from multi_lcb.evaluate.questions import open_questions
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.evaluate.runs.libraries import judged_with, prompted_with, with_libraries
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.libraries import library_for
from multi_lcb.judge.toolchains.runtime import Runtime, Runtimes, load_runtimes
from multi_lcb.model.runs import RunRecord
from multi_lcb.model.verdicts import Verdict
from multi_lcb.support.errors import InputError
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Imported:
    language: str
    name: str
    programs: int
    """How many import it."""
    crashed: int
    """How many of those have a compile error or a runtime error."""
    missing: bool | None
    """None where the toolchain could not be asked."""
    library: str | None
    """For one that is missing, the `--library` that would add it, if it exists."""


def survey(folder: Path, settings: JudgeSettings, languages: str | None = None) -> list[Imported]:
    """List what a run's programs import, by language and with the most used first."""
    run, runtimes = Run(folder), load_runtimes(settings.runtime_folders)
    if run.saved is None:
        raise InputError(f"{folder} is not a run: give a folder that `eval`, `generate` or `judge` wrote")
    chosen = list(runtimes) if languages is None else runtimes.select(languages)
    programs: defaultdict[Runtime, Counter[str]] = defaultdict(Counter)
    crashed: defaultdict[Runtime, Counter[str]] = defaultdict(Counter)
    for runtime, code, verdict in _programs(run, runtimes, chosen):
        names = imports_in(code, runtime)
        programs[runtime].update(names)
        crashed[runtime].update(names if verdict in CRASHES else ())
    had = [*judged_with(run.record, runtimes), *prompted_with(run.record, runtimes)]
    found: list[Imported] = []
    with Engine(with_libraries(settings, had)) as engine:
        for runtime in filter(programs.get, chosen):
            counts = sorted(programs[runtime].items(), key=lambda pair: (-pair[1], pair[0]))
            missing = _ask_toolchain(engine, runtime, list(programs[runtime]), run.record)
            given = {f"{runtime.name}:{each.name}" for each in engine.rules.toolchains.given(runtime.name)}
            for name, count in counts:
                library = library_for(name, runtime) if missing.get(name) else None
                new = None if library in given else library
                found.append(
                    Imported(runtime.name, name, count, crashed[runtime][name], missing.get(name), new)
                )
    return found


def _programs(
    run: Run, runtimes: Runtimes, chosen: Sequence[Runtime]
) -> Iterator[tuple[Runtime, str, Verdict | None]]:
    """Yield a run's judged programs, and those of the replies that are not yet judged."""
    judged, unread = run.results.keys, Counter[str]()

    def readable(language: str) -> Runtime | None:
        runtime = runtimes.find(language)
        if runtime is None or (runtime in chosen and runtime.imports is None):
            unread[language] += 1
        return runtime if runtime in chosen else None

    for result in run.results.rows():
        if runtime := readable(result.language):
            yield runtime, result.code, result.verdict
    for line in run.completions.rows() if run.generated else ():
        if line.key not in judged and (runtime := readable(line.key.language)):
            code = line.code or extract_code(line.response, runtime)
            yield runtime, "" if isinstance(code, Verdict) else code, None
    for language, count in unread.items():
        cause = "its runtime.yaml has no `imports`" if runtimes.find(language) else "give its --runtime"
        log.warning("%s in %s not read: %s", counted(count, "program"), language, cause)


def _ask_toolchain(
    engine: Engine, runtime: Runtime, names: Sequence[str], record: RunRecord
) -> dict[str, bool]:
    """Whether each is missing."""
    own = _of_its_tasks(record, runtime)
    now = engine.rules.toolchains.get(runtime.name, own).facts()
    was = record.toolchains.get(runtime.name, now)
    if set(was["version"].split(", ")) - set(now["version"].split(", ")):
        log.warning("the run used %s, but its imports are tried with %s", was["version"], now["version"])
    missing = {}
    for name, failure in try_imports(engine, names, runtime, own).items():
        if failure and failure.verdict not in CRASHES:
            log.warning("importing %s in %s: %s", name, runtime.name, failure.detail or failure.verdict)
        else:
            missing[name] = failure is not None
    return missing


def _of_its_tasks(record: RunRecord, runtime: Runtime) -> tuple[str, ...]:
    facts = record.toolchains.get(runtime.name)
    if facts and "task_libraries" in facts:
        return tuple(f"{runtime.name}:{spec}" for spec in facts["task_libraries"])
    if record.dataset.scripted:  # older runs do not record them
        return suites.LIBRARIES
    if facts:
        return ()
    tasks = open_questions(record.dataset.location).tasks.values()
    return tuple(sorted({library for task in tasks for library in task.libraries}))
