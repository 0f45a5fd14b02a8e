"""The scores that a task is judged for, and the job that gets their marks."""

from dataclasses import replace

from multi_lcb.benchmarks.lcb.checkers import PAPER_COMPARISON, comparison_of
from multi_lcb.judge.jobs import GradingJob, Program
from multi_lcb.judge.scores import Score
from multi_lcb.model.scores import CORRECTED, PAPER, STRICT
from multi_lcb.model.task import Task, TestSource


def model_job(
    task: Task, program: Program, tests: TestSource | None, max_tests: int | None = None
) -> GradingJob:
    """Make the job for a model's program. `max_tests` is how many tests count besides the public ones."""
    corrected, paper = _corrected(task), _paper(task)
    # Where it leaves nothing out, the job is the full run's, and so is its verdict.
    if max_tests is not None and (first := len(task.public_tests) + max_tests) < task.test_count:
        corrected, paper = replace(corrected, first_tests=first), replace(paper, first_tests=first)
    return GradingJob(task, program, (corrected, paper), tests, strict=_strict(task, max_tests))


def past_failures(job: GradingJob) -> GradingJob:
    """Make a model's job go on past failures, so that every test of `corrected` gets a mark."""
    corrected, *others = job.scores
    return replace(job, scores=(_to_the_end(corrected), *others))


def job_for_one(score: str, job: GradingJob, *, all_tests: bool) -> GradingJob:
    """Narrow a model's job to one score, without the tests that only the others need."""
    corrected, paper = job.scores
    first, strict = paper if score == PAPER else corrected, job.strict if score == STRICT else None
    if all_tests:
        first, strict = _to_the_end(first), strict and _to_the_end(strict)
    return replace(job, scores=(first,), strict=strict)


def reference_job(task: Task, program: Program, tests: TestSource | None) -> GradingJob:
    """Make the job for a reference. It goes on past one wrong answer, to learn if that is its only one."""
    return GradingJob(task, program, (replace(_corrected(task), spare_wrong_answers=1),), tests)


def _to_the_end(score: Score) -> Score:
    return replace(score, spare_wrong_answers=None)


def _strict(task: Task, max_tests: int | None) -> Score | None:
    if not task.has_strict:
        return None
    score = replace(_corrected(task), name=STRICT, groups=("generated",))
    first = None if max_tests is None else len(task.public_tests) + max_tests
    cuts_some = first is not None and first < task.test_count + task.with_generated_tests().test_count
    return replace(score, first_tests=first) if cuts_some else score


def _paper(task: Task) -> Score:
    """Define `paper`: upstream's tests under the paper's comparison, or else under the task's own."""
    if task.has_papers_comparison:
        return Score(PAPER, PAPER_COMPARISON, counts_excluded=True, asks_checker_program=False)
    return Score(PAPER, comparison_of(task.grader.checker, task.signature), counts_excluded=True)


def _corrected(task: Task) -> Score:
    """Define `corrected`. A task that is not gradable still gets a verdict, by the rules of `paper`."""
    if not task.gradable:
        return replace(_paper(task), name=CORRECTED)
    return Score(CORRECTED, comparison_of(task.grader.checker, task.signature))
