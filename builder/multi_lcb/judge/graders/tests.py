"""Grades a program on stored tests, for all scores at once."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from multi_lcb.judge.graders.calls import Caller
from multi_lcb.judge.graders.checker_program import checker_of
from multi_lcb.judge.graders.comparing import Comparing, as_given
from multi_lcb.judge.graders.jury import JuryCompileError
from multi_lcb.judge.sandbox.container import Execution
from multi_lcb.judge.sandbox.runner import Executable
from multi_lcb.judge.scores import Progress, Score
from multi_lcb.model.limits import LARGEST_LIMIT, TaskLimits
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import WRONG, Failure, Grading, Mark, TestResult, Verdict

if TYPE_CHECKING:
    from multi_lcb.judge.jobs import GradingJob
    from multi_lcb.judge.worker import Worker

# They can be harder than any test that the limit was set for, and are not there to catch a slow constant.
_TIME_FACTOR_ON_GENERATED_TESTS = 2
EXCERPT = 1000
_BEFORE_DIFFERENCE = 200
_BYTES_A_CHARACTER = 4
_LONGEST_RESULT_TO_RESPELL = 1 << 20
_SILENT = Mark(Verdict.WRONG_ANSWER, "the program printed nothing")


def grade(job: "GradingJob", worker: "Worker") -> Grading:
    """Run the program on the task's tests, and then on its generated tests if `strict` needs them."""
    limits = worker.rules.limits_of(job)
    executable = job.compile(worker, limits)
    try:
        results = _run_stored_tests(job, worker, executable, limits)
        if generated := _job_for_generated_tests(job, results):
            seconds = min(_TIME_FACTOR_ON_GENERATED_TESTS * limits.cpu_seconds, LARGEST_LIMIT)
            results += _run_stored_tests(generated, worker, executable, replace(limits, cpu_seconds=seconds))
    except JuryCompileError as error:
        return job.failed(str(error))
    return Grading(results)


def comparisons_of(job: "GradingJob", worker: "Worker") -> dict[Score, Comparing]:
    """Return what reads the program's output for each score. Raises JuryCompileError."""
    assert job.tests is not None
    checker = checker_of(job.task, job.tests, worker)
    return {
        score: checker if checker and score.asks_checker_program else score.compare for score in job.scores
    }


def _job_for_generated_tests(job: "GradingJob", results: Sequence[TestResult]) -> "GradingJob | None":
    """Return the job that runs the generated tests, or None if they need not run."""
    task = job.task.with_generated_tests()
    if job.strict is None or not task.test_count:
        return None
    first = job.scores[0].name if job.scores else None
    passed = all(mark.accepted for test in results for name, mark in test.marks.items() if name == first)
    never_stops = job.strict.spare_wrong_answers is None
    return replace(job, task=task, scores=(job.strict,)) if passed or never_stops else None


def _run_stored_tests(
    job: "GradingJob", worker: "Worker", executable: Executable, limits: TaskLimits
) -> tuple[TestResult, ...]:
    """Read the tests of the job's task and run them. A function gets each as a call, through its driver."""
    assert job.tests is not None
    comparisons = comparisons_of(job, worker)
    tests = worker.tests(job.tests, job.task)
    # The right answer always fits, with room for other spacing.
    longest_mb = max(len(test.output) for test in tests) >> 20
    roomy = replace(limits, output_mb=max(limits.output_mb, 2 * longest_mb))
    caller = Caller(job.program.call, job.task.signature) if job.program.call else None
    if caller:
        tests = list(filter(caller.can_give, tests))
        by_value = {compare: caller.by_value(compare) for compare in comparisons.values()}
        comparisons = {score: by_value[compare] for score, compare in comparisons.items()}

    def run(program: Executable, test: Test) -> Execution:
        if caller:
            return caller.with_result(worker.runner.run(program, caller.stdin(test), roomy))
        return worker.runner.run(program, as_given(test), roomy)

    results = _run_and_mark(
        tests,
        run=partial(run, executable),
        run_cold=partial(run, executable.cold),
        comparisons=comparisons,
        keep_output=job.keep_output,
        caller=caller,
    )
    return tuple(results)


def _run_and_mark(
    tests: Sequence[Test],
    run: Callable[[Test], Execution],
    run_cold: Callable[[Test], Execution],
    comparisons: Mapping[Score, Comparing],
    *,
    keep_output: bool,
    caller: Caller | None = None,
) -> Iterator[TestResult]:
    """Run each test that an undecided score counts. Without any score, run them all.

    A failure shows the difference that the first of the failed scores found. A wrong answer on a fast path
    is run again by `run_cold`. `caller` is set where the program is a function.
    """
    progress = Progress(list(comparisons))
    for test in tests:
        counting = {score: comparisons[score] for score in progress.counting(test)}
        if comparisons and not counting:
            continue
        execution = run(test)
        marks = _marks(test, execution, counting)
        if execution.way != "cold" and not execution.error and not all(m.accepted for m in marks.values()):
            marked, execution = execution.stdout, run_cold(test)
            if execution.error or execution.stdout != marked:
                marks = _marks(test, execution, counting)
        marks = progress.note(test, marks)
        failed = [score for score in counting if score.name in marks and not marks[score.name].accepted]
        yield TestResult(
            index=test.index,
            cpu_seconds=execution.cpu_seconds,
            memory_mb=execution.memory_mb,
            marks=marks,
            group=test.group,
            excluded=test.excluded,
            error=execution.error,
            failure=_failure(test, execution, comparisons[failed[0]], caller) if failed else None,
            output=execution.stdout.decode(errors="replace") if keep_output else None,
        )


def _marks(test: Test, execution: Execution, comparisons: Mapping[Score, Comparing]) -> dict[str, Mark]:
    """Mark a run for each score. A comparison that several scores share is asked once."""
    found = {compare: _mark(test, execution, compare) for compare in set(comparisons.values())}
    return {score.name: found[compare] for score, compare in comparisons.items()}


def _mark(test: Test, execution: Execution, compare: Comparing) -> Mark:
    mark = execution.error or compare(test, execution.stdout)
    return _SILENT if mark == WRONG and not execution.stdout.strip() else mark


def _failure(test: Test, execution: Execution, compare: Comparing, caller: Caller | None) -> Failure:
    texts = caller.in_json(test) if caller else test
    stored, output = texts.output.encode(errors="surrogatepass"), execution.stdout
    in_stored = in_output = 0
    if not execution.error and max(len(stored), len(output)) > EXCERPT:
        in_stored, in_output = compare.difference(test, output)
    if max(in_stored, in_output) < EXCERPT - _BEFORE_DIFFERENCE:
        in_stored = in_output = 0
    return Failure(
        test=test.index,
        public=test.public,
        input=excerpt(texts.input),
        expected=_excerpt_around(stored, in_stored),
        actual=_excerpt_around(output, in_output),
        actual_sha256="" if execution.error else _digest_answer(output, caller),
    )


def _digest_answer(output: bytes, caller: Caller | None) -> str:
    """Digest an answer's tokens. A function's result counts as a whole program would have printed it."""
    if caller and len(output) <= _LONGEST_RESULT_TO_RESPELL:
        output = caller.as_stored(output) or output
    return hashlib.sha256(b" ".join(output.split())).hexdigest()


def _excerpt_around(text: bytes, place: int) -> str:
    start = max(0, place - _BEFORE_DIFFERENCE)
    shown = excerpt(text[start : start + _BYTES_A_CHARACTER * (EXCERPT + 1)].decode(errors="replace"))
    # The cut may have fallen inside a character.
    return "[...] " + shown.lstrip("\N{REPLACEMENT CHARACTER}") if start else shown


def excerpt(text: str) -> str:
    """Return the start of a text, as much of it as a failure shows."""
    return text if len(text) <= EXCERPT else f"{text[:EXCERPT]} [...]"
