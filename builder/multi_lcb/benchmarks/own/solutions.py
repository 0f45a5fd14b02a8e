"""Runs the solutions that came with the problems, and holds each to the verdict that it was filed under."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from multi_lcb.benchmarks.own.entry import PASSES, Entry, FiledSolution
from multi_lcb.benchmarks.own.problem import called_function
from multi_lcb.benchmarks.review import MissedVerdict
from multi_lcb.benchmarks.scores import reference_job
from multi_lcb.benchmarks.trials import PassedSolution, Trial, trial_of
from multi_lcb.benchmarks.unstored import HeldTests
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.jobs import GradingJob, Program
from multi_lcb.model.calls import Function
from multi_lcb.model.verdicts import Verdict

_LONGEST_TEXT = 300
_LIMITS = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)

_Place = tuple[int, int]
"""An entry's position, and that of one of its solutions."""


@dataclass(frozen=True)
class SolutionRun:
    solution: FiledSolution
    language: str
    """The runtime whose trial counts."""
    trial: Trial
    libraries: tuple[str, ...] = ()
    """The build's reference libraries, if it was run with them."""

    @property
    def as_filed(self) -> bool:
        return self.trial.verdict in self.solution.verdicts

    @property
    def should_pass(self) -> bool:
        return self.solution.verdicts == PASSES


def run_solutions(entries: Sequence[Entry], engine: Engine, *, all_of_them: bool) -> list[list[SolutionRun]]:
    """Return each entry's runs. Without `all_of_them`, only right solutions run, until one passes."""
    if all_of_them:
        places = [(at, number) for at, entry in enumerate(entries) for number in _runnable(entry)]
        runs = _run(entries, places, engine)
    else:
        runs = _run_until_one_passes(entries, engine)
    return [
        [runs[at, number] for number in _runnable(entry) if (at, number) in runs]
        for at, entry in enumerate(entries)
    ]


def missed_verdicts(runs: Sequence[SolutionRun]) -> list[MissedVerdict]:
    return [_missed(run) for run in runs if not run.as_filed]


def passed_solutions(question_id: str, runs: Sequence[SolutionRun]) -> tuple[PassedSolution, ...]:
    """Return the first right solution in each language that passed."""
    first: dict[str, PassedSolution] = {}
    for run in runs:
        if run.should_pass and run.trial.passed and run.language not in first:
            name, code = run.solution.name, run.solution.code
            first[run.language] = PassedSolution(
                question_id, name, run.language, code, run.trial, run.libraries
            )
    return tuple(first.values())


def doubt_of_tests(runs: Sequence[SolutionRun]) -> str | None:
    """Say why the tests or the limits may be at fault: no right solution passes, and one fails a test.

    A solution that does not compile says nothing of them.
    """
    right = [run for run in runs if run.should_pass]
    if any(run.trial.passed for run in right):
        return None
    for run in right:
        if failure := run.trial.failure:
            suspect = "limits may be too tight" if run.trial.verdict in _LIMITS else "tests may be broken"
            return (
                f"Its {suspect}: none of its solutions passes, and {run.solution.name} "
                f"gets {run.trial.verdict} on test {failure.test}."
            )
    return None


def _runnable(entry: Entry) -> range:
    """Return the positions of an entry's solutions, or none if its task is not gradable."""
    return range(len(entry.solutions) if entry.found.task.gradable else 0)


def _run_until_one_passes(entries: Sequence[Entry], engine: Engine) -> dict[_Place, SolutionRun]:
    """Take the languages in their usual order, so that few toolchains need to be installed."""
    ranks = {runtime.name: rank for rank, runtime in enumerate(engine.rules.toolchains.runtimes)}
    waiting = {}
    for at, entry in enumerate(entries):
        right = [number for number in _runnable(entry) if entry.solutions[number].verdicts == PASSES]
        if right:
            waiting[at] = sorted((ranks[entry.solutions[number].language], number) for number in right)
    runs: dict[_Place, SolutionRun] = {}
    while waiting:
        found = _run(entries, [(at, queue.pop(0)[1]) for at, queue in waiting.items()], engine)
        waiting = {at: waiting[at] for (at, _), run in found.items() if waiting[at] and not run.trial.passed}
        runs |= found
    return runs


def _run(entries: Sequence[Entry], places: Sequence[_Place], engine: Engine) -> dict[_Place, SolutionRun]:
    """Run each solution. One that misses its verdict may get the reference libraries, or a faster runtime."""
    runs, languages = {}, {}
    for at, number in places:
        solution = entries[at].solutions[number]
        if trial := entries[at].trials.get(solution.name):
            runs[at, number] = SolutionRun(solution, solution.language, trial)
        else:
            languages[at, number] = solution.language
    runs |= _run_in(entries, languages, engine)
    toolchains = engine.rules.toolchains
    lacking = {
        place: run.language
        for place, run in runs.items()
        if run.trial.may_lack_a_library and not run.as_filed and toolchains.reference_libraries(run.language)
    }
    runs |= _run_in(entries, lacking, engine, with_libraries=True)
    runtimes, slow = toolchains.runtimes, {}
    for place, run in runs.items():
        faster = runtimes.faster_than(runtimes.get(run.language))
        if faster and run.trial.verdict is Verdict.TIME_LIMIT and not run.as_filed:
            slow[place] = faster.name
    return runs | {place: run for place, run in _run_in(entries, slow, engine).items() if run.as_filed}


def _run_in(
    entries: Sequence[Entry], languages: Mapping[_Place, str], engine: Engine, *, with_libraries: bool = False
) -> dict[_Place, SolutionRun]:
    if not languages:
        return {}
    engine.prepare(languages.values())
    tests = {at: HeldTests(entries[at].found) for at, _ in languages}
    offered = engine.rules.toolchains.reference_libraries
    libraries = {language: offered(language) if with_libraries else () for language in languages.values()}
    jobs = {
        (at, number): _job(
            tests[at], entries[at].solutions[number].code, language, libraries[language], engine
        )
        for (at, number), language in languages.items()
    }
    runs = {}
    for (at, number), grading in engine.run_all(jobs.items()):
        job = jobs[at, number]
        trial = trial_of(job.task, grading, engine.rules.limits_of(job).cpu_seconds)
        language = job.program.language
        runs[at, number] = SolutionRun(entries[at].solutions[number], language, trial, libraries[language])
    return runs


def _job(tests: HeldTests, code: str, language: str, libraries: Sequence[str], engine: Engine) -> GradingJob:
    task, runtime = tests.found.task, engine.rules.toolchains.runtimes.get(language)
    function = Function.of(task.signature) if task.signature else called_function(task)
    program = Program.calling(runtime, code, function) if function else Program(language, code)
    return reference_job(replace(task, libraries=(*task.libraries, *libraries)), program, tests)


def _missed(run: SolutionRun) -> MissedVerdict:
    trial, failure = run.trial, run.trial.failure
    return MissedVerdict(
        solution=run.solution.name,
        language=run.language,
        filed_under=list(run.solution.verdicts),
        verdict=trial.verdict,
        detail=trial.detail[-_LONGEST_TEXT:],
        test=failure.test if failure else None,
        input=failure.input[:_LONGEST_TEXT] if failure else None,
        expected=failure.expected[:_LONGEST_TEXT] if failure else None,
        actual=failure.actual[:_LONGEST_TEXT] if failure else None,
    )
