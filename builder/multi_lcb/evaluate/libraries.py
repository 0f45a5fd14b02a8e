"""What a run's programs import, and which of that their toolchains lack."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from multi_lcb.benchmarks.catalog import BIGCODEBENCH
from multi_lcb.benchmarks.scores import model_job
from multi_lcb.errors import InputError
from multi_lcb.evaluate.asking.extraction import extract_code
from multi_lcb.evaluate.questions import open_questions
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.evaluate.runs.libraries import judged_with, prompted_with, with_libraries
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.jobs import GradingJob, Program
from multi_lcb.judge.scores import fold
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.libraries import library_for
from multi_lcb.judge.toolchains.runtime import Runtime, Runtimes, load_runtimes
from multi_lcb.model.graders import TestsGrader
from multi_lcb.model.limits import Limits
from multi_lcb.model.runs import RunRecord
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Test, digest_tests
from multi_lcb.model.verdicts import Verdict
from multi_lcb.progress import track
from multi_lcb.wording import counted

log = logging.getLogger(__name__)

# Only such a name goes into a probe: it can end no string and start no statement in any language.
_PLAIN_NAME = re.compile(r"@?\w(?:[\w.+/\\:-]{0,200}[\w+])?", re.ASCII)
_CRASHES = (Verdict.COMPILE_ERROR, Verdict.RUNTIME_ERROR)
_RAN = (Verdict.ACCEPTED, Verdict.WRONG_ANSWER)
_PROBE_SECONDS = 60
_EMPTY_TEST = Test(0, "", "")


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


@dataclass(frozen=True)
class _NoInput:
    def tests(self, task: Task) -> list[Test]:
        return [_EMPTY_TEST]


def imports_in(code: str, runtime: Runtime) -> set[str]:
    if (imports := runtime.imports) is None:
        return set()
    code = "\n".join(line for line in code.splitlines() if not line.lstrip().startswith(runtime.comment))
    names = {
        name for statement in _groups(imports.pattern, code) for name in _groups(imports.item, statement)
    }
    own = set(_groups(imports.own, code)) if imports.own else set()
    return {name for name in names if not own & {name, name.partition(".")[0]}}


def survey(folder: Path, settings: JudgeSettings, languages: str | None = None) -> list[Imported]:
    """By language, and then the most used first."""
    run, runtimes = Run(folder), load_runtimes(settings.runtime_folders)
    if run.saved is None:
        raise InputError(f"{folder} is no run: give a folder of `eval`, `generate` or `judge`")
    chosen = runtimes.select("all" if languages is None else languages)
    programs: defaultdict[Runtime, Counter[str]] = defaultdict(Counter)
    crashed: defaultdict[Runtime, Counter[str]] = defaultdict(Counter)
    for runtime, code, verdict in _programs(run, runtimes, chosen):
        names = imports_in(code, runtime)
        programs[runtime].update(names)
        crashed[runtime].update(names if verdict in _CRASHES else ())
    found = [
        (runtime, name)
        for runtime in chosen
        for name in sorted(programs[runtime], key=lambda name: (-programs[runtime][name], name))
    ]
    had = [*judged_with(run.record, runtimes), *prompted_with(run.record, runtimes)]
    missing = _ask_toolchains(found, run.record, with_libraries(settings, had)) if found else {}
    return [
        Imported(
            runtime.name,
            name,
            programs[runtime][name],
            crashed[runtime][name],
            missing.get((runtime, name)),
            library_for(name, runtime) if missing.get((runtime, name)) else None,
        )
        for runtime, name in found
    ]


def _groups(pattern: str, text: str) -> Iterator[str]:
    return (group for match in re.finditer(pattern, text) for group in match.groups() if group)


def _programs(
    run: Run, runtimes: Runtimes, chosen: Sequence[Runtime]
) -> Iterator[tuple[Runtime, str, Verdict | None]]:
    """The judged ones, and those of the replies that are not yet judged."""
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


def _ask_toolchains(
    found: Sequence[tuple[Runtime, str]], record: RunRecord, settings: JudgeSettings
) -> dict[tuple[Runtime, str], bool]:
    """Whether each is missing, by a program that does nothing but import it."""
    own = {runtime: _of_its_tasks(record, runtime) for runtime in {runtime for runtime, _ in found}}
    jobs = {
        (runtime, name): _probe(runtime, name, own[runtime])
        for runtime, name in found
        if _PLAIN_NAME.fullmatch(name)
    }
    missing = {}
    with Engine(settings) as engine:
        for runtime in own:
            now = engine.rules.toolchains.get(runtime.name, own[runtime]).facts()
            was = record.toolchains.get(runtime.name, now)
            if set(was["version"].split(", ")) - set(now["version"].split(", ")):
                log.warning("the run had %s, and this asks %s", was["version"], now["version"])
        for key, grading in track(engine.run_all(jobs.items()), "asking toolchains", len(jobs)):
            judgement = fold(jobs[key].task, grading)
            if judgement.verdict in (*_CRASHES, *_RAN):
                missing[key] = judgement.verdict in _CRASHES
            else:
                log.warning(
                    "importing %s in %s: %s", key[1], key[0].name, judgement.detail or judgement.verdict
                )
    return missing


def _of_its_tasks(record: RunRecord, runtime: Runtime) -> tuple[str, ...]:
    facts = record.toolchains.get(runtime.name)
    if facts and "task_libraries" in facts:
        return tuple(f"{runtime.name}:{spec}" for spec in facts["task_libraries"])
    if record.dataset.scripted:  # older runs do not record them
        return BIGCODEBENCH.libraries
    if facts:
        return ()
    tasks = open_questions(record.dataset.location).tasks.values()
    return tuple(sorted({library for task in tasks for library in task.libraries}))


def _probe(runtime: Runtime, name: str, libraries: tuple[str, ...]) -> GradingJob:
    assert runtime.imports is not None
    task = Task(
        question_id="import",
        grader=TestsGrader(),
        test_count=1,
        tests_sha256=digest_tests([_EMPTY_TEST]),
        limits=Limits(cpu_seconds=_PROBE_SECONDS),
        libraries=libraries,
    )
    source = runtime.imports.probe.replace("{name}", name) + "\n"
    return model_job(task, Program(runtime.name, source), _NoInput())
