"""The libraries of a run: those that its prompts named, and those that its programs were judged with."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from multi_lcb.benchmarks.scores import model_job
from multi_lcb.evaluate.imports import try_imports
from multi_lcb.evaluate.questions import Questions
from multi_lcb.evaluate.runs.changes import SettingChange
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.evaluate.runs.plan import Plan, Request
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.jobs import Program
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.libraries import Library, given_libraries, known_names, recorded_libraries
from multi_lcb.judge.toolchains.runtime import Runtime, Runtimes, load_runtimes
from multi_lcb.judge.toolchains.toolchain import Toolchains
from multi_lcb.model.fingerprint import given_in
from multi_lcb.model.runs import Key, RunRecord
from multi_lcb.support.errors import InputError

log = logging.getLogger(__name__)


def prompted_with(record: RunRecord, runtimes: Runtimes) -> list[Library]:
    texts = (record.prompt.libraries if record.prompt else None) or ()
    libraries = given_libraries((text for text in texts if runtimes.find(text.partition(":")[0])), runtimes)
    if any(library.path for library in libraries):
        raise InputError("run.json: prompt.libraries holds a path, which only --library may give")
    return libraries


def judged_with(record: RunRecord, runtimes: Runtimes) -> list[Library]:
    """Return the libraries that a run's programs were judged with, besides their tasks' own."""
    return [
        library
        for language, facts in record.toolchains.items()
        if runtimes.find(language)
        for library in recorded_libraries(language, given_in(facts))
    ]


def with_libraries(settings: JudgeSettings, more: Iterable[Library]) -> JudgeSettings:
    """Add libraries to the settings. Of two with one name, the first counts."""
    given = given_libraries(settings.libraries, load_runtimes(settings.runtime_folders))
    taken, added = {(library.language, library.name) for library in given}, []
    for library in more:
        if (library.language, library.name) not in taken:
            taken.add((library.language, library.name))
            added.append(str(library))
    return replace(settings, libraries=(*settings.libraries, *added))


def with_recorded_libraries(settings: JudgeSettings, run: Run, planned: Iterable[Key]) -> JudgeSettings:
    """Add the run's libraries to the settings.

    Programs get what their prompts promised. A language that the command does not judge keeps its own.
    """
    runtimes = load_runtimes(settings.runtime_folders)
    resting = {key.language for key in run.results.keys} - {key.language for key in planned}
    kept = [library for library in judged_with(run.record, runtimes) if library.language in resting]
    return with_libraries(settings, [*kept, *prompted_with(run.record, runtimes)])


def with_the_runs_prompts(plan: Plan, run: Run) -> Plan:
    """Choose the libraries that the prompts name, so that a resumed run's prompts stay as they were."""
    asked = {runtime.name for runtime in plan.runtimes}
    own = [library for library in plan.libraries if library.language in asked]
    if run.saved is None:
        return replace(plan, libraries=own)
    prompted = prompted_with(run.record, plan.known)
    # These languages got libraries only when they were judged, so their prompts name none.
    only_judged_with = {library.language for library in judged_with(run.record, plan.known)}
    only_judged_with -= {library.language for library in prompted}
    if not (prompted or only_judged_with) or not run.has_replies:
        return replace(plan, libraries=own)
    only_judged_with &= {language for step in run.record.history for language in step.selection.languages}
    of_other_languages = [library for library in prompted if library.language not in asked]
    named = [library for library in own if library.language not in only_judged_with]
    return replace(plan, libraries=sorted([*of_other_languages, *named]))


def install_before_asking(run: Run, settings: JudgeSettings, requests: Sequence[Request]) -> None:
    """Install the libraries and roots first, so that no prompt is paid for where one cannot be had."""
    kinds = {(request.runtime.name, request.task.libraries): request.task for request in requests}
    jobs = [model_job(task, Program(language, ""), None) for (language, _), task in kinds.items()]
    with Engine(settings) as engine:
        refuse_other_libraries(run, engine.rules.toolchains, {language for language, _ in kinds})
        if on_a_root := [request.runtime.name for request in requests if not request.runtime.packages]:
            engine.prepare(on_a_root)
        if settings.libraries:
            used = [toolchain for job in jobs for toolchain in engine.rules.toolchains_of(job)]
            engine.prepare(each.runtime.name for each in used if len(each.libraries) > len(each.for_tasks))
            for runtime in dict.fromkeys(request.runtime for request in requests):
                _warn_of_unusable(engine, runtime)


def _warn_of_unusable(engine: Engine, runtime: Runtime) -> None:
    """Warn of each added library that a program cannot import.

    conda-forge may have built a library for another interpreter. Only a prefix tells its import's name.
    """
    prefix, given = runtime.package_prefix, engine.rules.toolchains.given(runtime.name)
    if prefix and runtime.imports:
        names = known_names([library for library in given if library.name.startswith(prefix)], runtime)
        for name, failure in try_imports(engine, names, runtime, ()).items():
            if failure:
                log.warning(
                    "prompts name %s, but a program that imports it fails: %s", name, failure.detail[:300]
                )


def refuse_other_libraries(run: Run, toolchains: Toolchains, languages: Iterable[str]) -> None:
    for language in sorted(languages):
        if recorded := run.saved and run.saved.toolchains.get(language):
            given = sorted(library.recorded for library in toolchains.given(language))
            if given_in(recorded) != given:
                run.refuse_if_judged(
                    SettingChange(f"toolchains.{language}.libraries", given_in(recorded), given)
                )


def warn_of_the_datasets_libraries(
    questions: Questions, toolchains: Toolchains, languages: Iterable[str]
) -> None:
    """Warn of libraries that the dataset was built with and this command lacks.

    They are not installed unasked: a package manager runs its packages' code with the network.
    """
    for runtime in map(toolchains.runtimes.get, languages):
        had = known_names(toolchains.given(runtime.name), runtime)
        built_with = questions.built_with(runtime)
        if lacking := [each for each in built_with if not set(known_names([each], runtime)) <= set(had)]:
            log.warning(
                "the dataset's own prompts and references have libraries that this command lacks: add %s",
                " ".join(f"--library {library}" for library in lacking),
            )
