"""Gathers what can be known of a task in a language: by references first, and else by the echo program."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from multi_lcb import progress
from multi_lcb.benchmarks.lcb.echo import EchoJob, EchoResult
from multi_lcb.benchmarks.scores import reference_job
from multi_lcb.errors import HarnessError
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.jobs import GradingJob, Program
from multi_lcb.judge.scores import fold
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.validation import Validation
from multi_lcb.model.verdicts import Grading, Judgement, Verdict
from multi_lcb.stages.references.stage import Reference


@dataclass(frozen=True)
class Trial:
    source: str
    judgement: Judgement


@dataclass(frozen=True)
class Evidence:
    """Of one task in one language."""

    row: Validation
    trials: tuple[Trial, ...] = ()


@dataclass(frozen=True, eq=False)
class Cell:
    """One task in one language, and the means of validating it."""

    task: Task
    runtime: Runtime
    references: Sequence[Reference]
    tests: TestSource
    echo_program: str | None

    def job_for(self, reference: Reference) -> GradingJob:
        program = Program(self.runtime.name, reference.program(self.task, self.runtime))
        return reference_job(self.task, program, self.tests)

    @property
    def echo_job(self) -> EchoJob | None:
        if not (self.task.gradable and self.task.signature and self.echo_program):
            return None
        return EchoJob(self.task, Program(self.runtime.name, self.echo_program), self.tests)


def gather(engine: Engine, cells: Sequence[Cell]) -> dict[Cell, Evidence]:
    judgements = {}
    jobs = (((cell, reference), cell.job_for(reference)) for cell in cells for reference in cell.references)
    total = sum(len(cell.references) for cell in cells)
    for (cell, reference), grading in progress.track(engine.run_all(jobs), "validate: references", total):
        judgements[cell, reference] = judgement_of(reference, cell.task, grading)
    evidence = {
        cell: _by_references(cell, [judgements[cell, each] for each in cell.references]) for cell in cells
    }

    echoes = [
        (cell, job) for cell in cells if evidence[cell].row.status != "solved" and (job := cell.echo_job)
    ]
    for cell, result in progress.track(engine.run_all(echoes), "validate: echo", len(echoes)):
        evidence[cell] = replace(evidence[cell], row=_echoed(evidence[cell].row, result))
    return evidence


def judgement_of(reference: Reference, task: Task, grading: Grading) -> Judgement:
    judgement = fold(task, grading)
    if not judgement.verdict.scored:
        raise HarnessError(f"validating {reference.source} on {reference.question_id}: {judgement.detail}")
    return judgement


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


def _by_references(cell: Cell, judgements: Sequence[Judgement]) -> Evidence:
    tried = list(zip(cell.references, judgements, strict=True))
    trials = tuple(Trial(reference.source, judgement) for reference, judgement in tried)
    for reference, judgement in tried:
        if judgement.passed:
            return Evidence(solved(reference, judgement), trials)
    detail = cell.task.ungradable_reason or (f"references tried: {len(tried)}" if tried else "no reference")
    return Evidence(Validation(cell.task.question_id, cell.runtime.name, "unchecked", detail=detail), trials)


def _echoed(row: Validation, result: EchoResult) -> Validation:
    mark = result.mark
    if mark.verdict is Verdict.HARNESS_ERROR:
        raise HarnessError(f"echoing {row.question_id} in {row.language}: {mark.detail}")
    if mark.accepted:
        return replace(row, status="readable", tests_run=result.tests_run)
    return replace(row, status="failed", tests_run=result.tests_run, detail=mark.detail)
