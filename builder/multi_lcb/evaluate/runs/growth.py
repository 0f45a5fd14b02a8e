"""A run holds all that its commands have asked for. A later one may add samples, tasks or languages."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace

from multi_lcb.evaluate.questions import Questions
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.evaluate.runs.libraries import with_the_runs_prompts
from multi_lcb.evaluate.runs.plan import Plan, Request, digest_prompts
from multi_lcb.evaluate.selection import Selection
from multi_lcb.model.runs import Key, Step
from multi_lcb.support.wording import named

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Extent:
    """Of the run, with this command's requests added."""

    steps: list[Step]
    """Each with the digest of the messages that this command would send for it."""
    requests: dict[Key, Request]
    """In the order of the dataset's tasks, the languages and the samples."""


def continuing(run: Run, plan: Plan) -> Plan:
    """Fit a plan to the run that it continues."""
    history = run.saved.history if run.saved else []
    return with_the_runs_prompts(_without_removed_ids(_in_the_runs_languages(plan, history), history), run)


def extent_of(plan: Plan, requests: list[Request], run: Run) -> Extent:
    own = plan.step(requests)
    steps: list[Step] = []
    found: dict[Key, Request] = {}
    for step in run.record.history if run.has_replies else []:
        same = (step.samples, step.selection) == (own.samples, own.selection)
        earlier = requests if same else plan.requests_of(step)
        steps.append(own if same else replace(step, prompt_sha256=digest_prompts(earlier)))
        found |= {request.key: request for request in earlier}
    if added := {request.key: request for request in requests if request.key not in found}:
        steps.append(own)
        found |= added
    tasks = {name: number for number, name in enumerate(plan.questions.tasks)}
    languages = {runtime.name: number for number, runtime in enumerate(plan.known)}
    ordered = sorted(found, key=lambda key: (tasks[key.question_id], languages[key.language], key.sample))
    return Extent(steps, {key: found[key] for key in ordered})


def keys_of(steps: Iterable[Step], questions: Questions) -> set[Key]:
    """Return all that these commands ask for in a dataset."""
    return {
        Key(task.question_id, language, sample)
        for step in steps
        for task in Selection.of(step.selection).still_chosen(questions)
        for language in step.selection.languages
        for sample in range(step.samples)
    }


def sampled_from(steps: Iterable[Step], questions: Questions) -> list[str] | None:
    """Return the tasks of a dataset that these commands draw their samples from, if any draws one."""
    sampling = [Selection.of(step.selection) for step in steps if step.selection.sample_tasks]
    names = (task.question_id for each in sampling for task in each.unsampled.still_chosen(questions))
    return list(dict.fromkeys(names)) or None


def _in_the_runs_languages(plan: Plan, history: list[Step]) -> Plan:
    """Without --languages a run keeps those that it has, even when its dataset gains another."""
    had = {name for step in history for name in step.selection.languages}
    if plan.languages_named or not had:
        return plan
    kept = [runtime for runtime in plan.runtimes if runtime.name in had]
    return replace(plan, runtimes=kept or plan.runtimes)


def _without_removed_ids(plan: Plan, history: list[Step]) -> Plan:
    """Let --ids name tasks that an earlier command named too, and that this release no longer has."""
    removed = {name for step in history for name in step.selection.ids} - plan.questions.tasks.keys()
    left = tuple(name for name in plan.selection.ids if name not in removed)
    if not left or left == plan.selection.ids:
        return plan
    log.warning(
        "left out, since the dataset no longer has them: %s", named(sorted(removed & {*plan.selection.ids}))
    )
    return replace(plan, selection=replace(plan.selection, ids=left))
