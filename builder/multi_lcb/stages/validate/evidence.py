"""Gathers what can be known of tasks in each language: by references first, and else by the echo program."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from multi_lcb import progress
from multi_lcb.benchmarks.lcb.echo import EchoJob, EchoResult
from multi_lcb.errors import HarnessError
from multi_lcb.judge.engine import Executor
from multi_lcb.judge.jobs import GradeJob
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.task import Status, Task, Validation
from multi_lcb.model.verdicts import Judgement, Verdict
from multi_lcb.stages.convert import Converted
from multi_lcb.stages.references.stage import Reference

Attempt = tuple[Reference, Judgement]


@dataclass
class Evidence:
    """Of one task."""

    rows: dict[str, Validation] = field(default_factory=dict)
    """By language."""
    disputes: list[dict[str, Any]] = field(default_factory=list)
    rejected: list[dict[str, Any]] = field(default_factory=list)
    """The references that did not pass."""


def gather(
    executor: Executor,
    source: Converted,
    tasks: Sequence[Task],
    references: Mapping[str, Sequence[Reference]],
    runtimes: Sequence[Runtime],
) -> dict[str, Evidence]:
    attempts = _judge_references(executor, source, tasks, references)
    evidence = {}
    echoes = []
    for task in tasks:
        tried = attempts[task.question_id]
        found = evidence[task.question_id] = Evidence(
            {}, list(_disputes(task, tried)), list(_rejected(tried))
        )
        for runtime in runtimes:
            own = [attempt for attempt in tried if attempt[0].language == runtime.name]
            row = found.rows[runtime.name] = _row(task, runtime, own)
            if row.status != "solved" and task.gradable and task.signature and runtime.program("echo"):
                fields = (*task.signature.arguments, task.signature.result)
                echoes.append(EchoJob(source, task, fields, runtime.name))
    for job, result in progress.track(executor.run_all(echoes), "validate: echo", len(echoes)):
        rows = evidence[job.task.question_id].rows
        rows[job.language] = _echoed(rows[job.language], result)
    return evidence


def solved(reference: Reference, judgement: Judgement) -> Validation:
    return Validation(
        reference.question_id,
        reference.language,
        "solved",
        judgement.tests_run,
        reference.source,
        reference.sha256,
        reference.model,
    )


def require_scored(reference: Reference, judgement: Judgement) -> None:
    if not judgement.verdict.scored:
        raise HarnessError(f"validating {reference.source} on {reference.question_id}: {judgement.detail}")


def _judge_references(
    executor: Executor,
    source: Converted,
    tasks: Sequence[Task],
    references: Mapping[str, Sequence[Reference]],
) -> defaultdict[str, list[Attempt]]:
    jobs = {
        GradeJob(
            source, task, each.language, each.program(task, executor.runtimes.get(each.language)), survey=True
        ): each
        for task in tasks
        if task.gradable
        for each in references.get(task.question_id, ())
    }
    judgements = {}
    for job, judgement in progress.track(executor.run_all(jobs), "validate: references", len(jobs)):
        require_scored(jobs[job], judgement)
        judgements[job] = judgement
    attempts = defaultdict(list)
    for job, reference in jobs.items():  # in the references' order, not in the order that they finished
        attempts[reference.question_id].append((reference, judgements[job]))
    return attempts


def _row(task: Task, runtime: Runtime, attempts: Sequence[Attempt]) -> Validation:
    if passed := next((attempt for attempt in attempts if attempt[1].passed), None):
        return solved(*passed)
    detail = task.ungradable_reason or (f"references tried: {len(attempts)}" if attempts else "no reference")
    return Validation(task.question_id, runtime.name, "unchecked", detail=detail)


def _echoed(row: Validation, result: EchoResult) -> Validation:
    if result.harness_error:
        raise HarnessError(f"echoing {row.question_id} in {row.language}: {result.harness_error}")
    status: Status = "failed" if result.problem else "readable"
    return Validation(
        row.question_id, row.language, status, result.tests_run, detail=result.problem or row.detail
    )


def _rejected(attempts: Sequence[Attempt]) -> Iterator[dict[str, Any]]:
    for reference, judgement in attempts:
        if not judgement.passed:
            yield {
                "source": reference.source,
                "language": reference.language,
                "verdict": judgement.verdict,
                "test": judgement.failure and judgement.failure.test,
                "detail": judgement.detail[:500],
            }


def _disputes(task: Task, attempts: Sequence[Attempt]) -> Iterator[dict[str, Any]]:
    """Tests on which different programs, right on all the others, give one and the same other answer."""
    camps = defaultdict(list)
    others = task.test_count - task.excluded_count - 1
    for reference, judgement in attempts:
        if (
            judgement.failure
            and judgement.verdict == Verdict.WRONG_ANSWER
            and 0 < judgement.tests_passed == others
        ):
            failure = judgement.failure
            camps[failure.test, failure.actual_sha256].append((failure, reference.source))
    for camp in camps.values():
        if len(camp) > 1:
            failure, agreeing = camp[0][0], sum(judgement.passed for _, judgement in attempts)
            yield {
                "test": failure.test,
                "stored": failure.expected,
                "answered": failure.actual,
                "against": [source for _, source in camp],
                "references_that_agree": agreeing,
            }
