"""Gives the gate's verdict before the slow and the paid stages, as far as it is known by then."""

import logging
from collections.abc import Iterator

from multi_lcb.stages.convert import read_review
from multi_lcb.stages.converted import converted
from multi_lcb.stages.graph import ESTIMATES, STAGES
from multi_lcb.stages.pull import read_index
from multi_lcb.stages.release import gate
from multi_lcb.stages.release.gate import LastRelease, Objection
from multi_lcb.stages.release.ownership import read_holdings
from multi_lcb.stages.release.tags import check_names, check_tag
from multi_lcb.stages.release.uploads import check_licensed, refuse_sample
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.translate.folder import Translations
from multi_lcb.stages.unfinished import unfinished_stages
from multi_lcb.stages.validate.evidence import screened_cells
from multi_lcb.stages.validate.matrix import read_matrix
from multi_lcb.store import hub
from multi_lcb.store.dataset import open_dataset
from multi_lcb.support.errors import InputError, MultiLcbError

log = logging.getLogger(__name__)

GUARDED = ("params", "convert", "screen", "validate", "strengthen")
"""The stages before which something new is known."""

_WAY_OUT = "To build it without publishing, set publish.repo and publish.tag in params.yaml to null."


def refuse_early(stage: str, settings: BuildSettings) -> None:
    """Raise an InputError if `publish` is bound to refuse the build that this stage would go on with."""
    asked, order = settings.publish, list(STAGES)
    done = order[: order.index(stage)] if stage in order else []
    refuse = gate.USUAL_CONCERNS if asked.refuse is None else asked.refuse
    try:
        _check_fit_to_publish(settings, done)
    except InputError as error:
        refusals = [f"- {error}"]
    else:
        refusals = gate.refusals_among(_objections(settings, done), refuse)
    if not refusals and "unfinished" in refuse:
        refusals = gate.refusals_among(_of_budget(stage, settings), refuse)
    if refusals:
        heading = f"{stage}: not run, because {asked.repo}@{asked.tag} would be refused:"
        raise InputError("\n".join([heading, *refusals, _WAY_OUT]))


def _check_fit_to_publish(settings: BuildSettings, done: list[str]) -> None:
    asked, benchmark = settings.publish, settings.benchmark
    check_names(asked.repo or "", asked.source_url)
    if not settings.validate:
        raise InputError("The build's validation would be incomplete. Set `validate` in params.yaml to true.")
    if settings.source == "sample":
        refuse_sample(settings.out, benchmark, allowed=asked.allow_sample)
    if "pull" in done:
        check_tag(asked.tag or "", read_index(settings.work_folder).releases)
    if "convert" in done and read_index(settings.work_folder).source != "sample":
        licence = converted(settings).description().licence
        check_licensed(settings.out, benchmark, licence, allowed=asked.allow_unlicensed)


def _objections(settings: BuildSettings, done: list[str]) -> Iterator[Objection]:
    languages = [runtime.name for runtime in settings.runtimes]
    yield from gate.of_unfinished([each for each in unfinished_stages(settings.work_folder) if each in done])
    if "convert" in done:
        review = read_review(settings)
        yield from gate.of_unsettled(review.unsettled)
        yield from _of_drops(settings, review.withdrawn, languages)
    if "validate" in done:
        yield from gate.of_validation(languages, read_matrix(settings.work_folder).rows)
    elif "screen" in done and not settings.authoring.model:
        cells = screened_cells(settings)
        translated = Translations(settings.work_folder).programs_for(cells)
        solved = {cell.runtime.name for cell in cells if cell.solution or cell in translated}
        yield from gate.of_unsolved(languages, solved)


def _of_drops(settings: BuildSettings, withdrawn: dict[str, str], languages: list[str]) -> list[Objection]:
    """Compare with the last release. A build needs no Hub, so `publish` is left to name any fault of it."""
    repo = settings.publish.repo or ""
    try:
        tag = read_holdings(repo, settings.benchmark.name).last_tag
        if tag is None:
            return []
        last = LastRelease(tag, open_dataset(f"{repo}@{tag}"))
        return list(gate.of_drops(last, converted(settings).tasks(), withdrawn, languages))
    except hub.NotOnHubError:
        return []
    except MultiLcbError as error:
        log.warning("cannot compare this build with the last release yet: %s", error)
        return []


def _of_budget(stage: str, settings: BuildSettings) -> Iterator[Objection]:
    """Object to a budget that is too small for this stage or the next, before any of it is spent."""
    authoring = settings.authoring
    if not authoring.model or stage not in ESTIMATES:
        return
    for name in ("validate", "strengthen") if stage == "validate" else (stage,):
        estimate = ESTIMATES[name](settings)
        if not estimate.fits(authoring):
            lines = "".join(f"  {line}\n" for line in estimate.describe(authoring))
            yield (
                "unfinished",
                f"The budget would run out in the stage {name}, so {authoring.model} was asked nothing:\n"
                f"{lines}  Raise authoring.max_requests and authoring.max_tokens.",
            )
