"""Works out what `generate` or `eval` has to do in a run. A dry run stops there."""

import logging
from dataclasses import dataclass, replace
from typing import Self

from multi_lcb.evaluate.attempts import Attempt
from multi_lcb.evaluate.questions import Questions
from multi_lcb.evaluate.runs.changes import as_recorded
from multi_lcb.evaluate.runs.earlier import lines_with_prompts
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.evaluate.runs.growth import Extent, extent_of, sampled_from
from multi_lcb.evaluate.runs.moving import Move, refuse_another_benchmark, statements_in, task_ids
from multi_lcb.evaluate.runs.plan import Plan, Request
from multi_lcb.evaluate.runs.rules import Judging
from multi_lcb.model.runs import CompletionLine, PromptUsed, RunRecord, Sampling
from multi_lcb.store import runs
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_file
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Subject:
    """The model that a run measures, and how it is asked."""

    model: str
    sampling: Sampling
    label: str | None = None
    """None keeps the label that the run has."""


@dataclass(frozen=True)
class Agenda:
    plan: Plan
    extent: Extent
    record: RunRecord
    moving: bool
    """The run's replies were asked from another release or build of the dataset."""
    move: Move
    answered: list[Request]
    """The command's requests that have a reply."""
    pending: list[Request]
    """Those to send. Any that failed before come last."""

    @classmethod
    def of(cls, run: Run, plan: Plan, requests: list[Request], subject: Subject, how: Judging | None) -> Self:
        """Read the run, and refuse a command that cannot continue it. Nothing is written."""
        for name in (runs.COMPLETIONS, runs.REPLACED):
            if (run.folder / name).exists() and not run.generated:
                raise InputError(f"{run.folder / name} was not written by this runner: give another --out")
        moving = run.has_replies and _is_on_another_dataset(run.record, plan.questions)
        extent = extent_of(plan, requests, run)
        record = _record(plan, subject, extent, how)
        run.check(record, moving=moving)
        lines = lines_with_prompts(run, plan)
        if moving:
            known = [*lines, *run.replaced.outlines.values()]
            refuse_another_benchmark(run, plan.questions, statements_in(known))
        wanted = extent.requests
        move = Move.of(run, wanted, lambda line: line.prompt_digest == wanted[line.key].prompt_digest, lines)
        return cls(plan, extent, record, moving, move, *_split(run, move, requests))

    def tell(self) -> None:
        """Say what happens to the replies of a run that moves, and what this command leaves undone."""
        if not (self.moving or self.move.leaving or self.move.returning):
            return
        self.move.tell(self.record.dataset)
        covered = self.move.lines.keys() | {request.key for request in self.pending}
        if others := self.extent.requests.keys() - covered:
            log.warning(
                "the run stays unfinished: this command does not choose %s that an earlier one would (%s in "
                "%s). Repeat that command with this dataset.",
                counted(len(others), "request"),
                task_ids(others),
                ", ".join(sorted({key.language for key in others})),
            )

    def begin(self, run: Run) -> None:
        """Bring the run's files to the point at which the pending requests can be sent."""
        # First, as only the record that is about to be replaced can vouch for these digests.
        _update_lines(run, [*self.move.staying.values(), *self.move.leaving.values()])
        run.begin(self.record, moving=self.moving)
        if run.generated:
            self.move.make(run)
            _update_lines(run, [self._up_to_date(each.line) for each in run.replies.outlines.values()])
        run.record_sample(self.plan.selection.sampled_from(self.plan.questions))
        run.record_requests(expected=len(self.extent.requests), pending=bool(self.pending))

    def _up_to_date(self, line: CompletionLine) -> CompletionLine:
        """Give a line what `judge` goes by: a statement or a script can change while the prompt stays."""
        request = self.extent.requests[line.key]
        if self.plan.questions.dataset is None and request.task.script:
            line = replace(line, test_suite=request.task.script.source)
        return line if line.error else request.noted_in(line)


def _is_on_another_dataset(record: RunRecord, questions: Questions) -> bool:
    if record.prompt and record.prompt.dataset_sha256 not in (None, questions.sha256):
        return True
    # `judge` digests only those scripts of a file that have a completion.
    if questions.dataset is None and record.prompt and record.prompt.dataset_sha256:
        return False
    return record.dataset.content_sha256 != questions.origin.content_sha256


def _update_lines(run: Run, outlines: list[CompletionLine]) -> None:
    """Save the outlines that differ from the run's, with their replies' text."""
    changed = [line for line in outlines if line != run.replies.outlines[line.key].line]
    for line in changed:
        saved = run.replies.whole(line.key)
        run.replies.add(replace(line, response=saved.response, reasoning=saved.reasoning))
    if changed:
        run.completions.tidy(run.replies.outlines)


def _record(plan: Plan, subject: Subject, extent: Extent, how: Judging | None) -> RunRecord:
    latest = extent.steps[-1]
    libraries = list(map(str, plan.libraries)) or None
    prompt = PromptUsed(None, latest.prompt_sha256, libraries, dataset_sha256=plan.questions.sha256)
    if plan.template:
        prompt = replace(prompt, template=plan.template.name, template_sha256=sha256_file(plan.template))
    return RunRecord(
        model=subject.model,
        label=subject.label,
        dataset=plan.questions.origin,
        sampling=as_recorded(subject.sampling),
        samples=max(step.samples for step in extent.steps),
        selection=latest.selection,
        prompt=prompt,
        steps=extent.steps if len(extent.steps) > 1 else None,
        sampled_from=sampled_from(extent.steps, plan.questions),
        limits=how.recorded_limits if how else None,
        max_tests=how.max_tests if how else None,
        expected=len(extent.requests),
    )


def _split(run: Run, move: Move, requests: list[Request]) -> tuple[list[Request], list[Request]]:
    answered, fresh, failed = [], [], []
    for request in requests:
        key, task, runtime = request.key, request.task, request.runtime
        if key in move.returning:
            has_failed = Attempt.of(run.replaced.whole(move.returning[key]), task, runtime).unanswered
        elif key in move.staying:
            has_failed = run.replies.failure(key, task, runtime) is not None
        else:
            fresh.append(request)
            continue
        if has_failed:
            failed.append(request)
        else:
            answered.append(request)
    return answered, fresh + failed
