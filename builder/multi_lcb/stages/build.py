"""Runs the stages of the graph: all in order, or the one that DVC asks for."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from multi_lcb.authoring.estimate import RequestEstimate
from multi_lcb.benchmarks.overlap.marking import check_locations
from multi_lcb.judge.fingerprint import Rules
from multi_lcb.model.manifest import Manifest
from multi_lcb.stages import stamps
from multi_lcb.stages.graph import ESTIMATES, STAGES, StageFunction
from multi_lcb.stages.release.early import GUARDED, refuse_early
from multi_lcb.stages.release.stage import publish_if_asked, tag_is_released, will_publish
from multi_lcb.stages.release.swap import refuse_foreign_files
from multi_lcb.stages.settings import BuildSettings, Repository, read_params
from multi_lcb.stages.unfinished import note_outcome
from multi_lcb.store.manifest import MANIFEST, read_manifest
from multi_lcb.support.errors import InputError, MultiLcbError

log = logging.getLogger(__name__)

_MARKER = "multi-lcb.lock"
_PINNED = re.compile(r"(?P<git>.+)@(?P<commit>[0-9a-f]{40})")
_ADDRESS = re.compile(r"\w+://|\w+@[\w.-]+:")


def build(settings: BuildSettings) -> Manifest:
    """Run every stage, without DVC."""
    _check(settings)
    _run(settings, STAGES)
    return read_manifest(settings.out / MANIFEST)


def estimate_requests(settings: BuildSettings) -> RequestEstimate:
    """Run the stages up to the first that has something to ask a model, and say what it would ask for."""
    settings = _without_requests(settings)
    _check(settings)
    _run(settings, ["pull"])
    if (found := ESTIMATES["convert"](settings)).requests:
        log.info(
            "This estimate is for rewriting the tasks. "
            "After that, each task takes one request for each language without a reference solution."
        )
        return found
    _run(settings, ["convert", "screen"])
    return estimate_after_screen(settings)


def estimate_after_screen(settings: BuildSettings) -> RequestEstimate:
    """Estimate the requests for translations, and for generators of tests."""
    return ESTIMATES["validate"](settings) + ESTIMATES["strengthen"](settings)


def run_stage(name: str, entry: str = "") -> None:
    """Run one stage of dvc.yaml, as params.yaml sets it. `entry` is the key of a `foreach` stage."""
    stages = _with_dvc_stages(entry)
    if name not in stages:
        raise InputError(f"unknown stage {name!r}: choose from {', '.join(stages)}")
    settings = read_params()
    is_released = name in GUARDED and tag_is_released(settings)
    if is_released and name in ("params", *ESTIMATES):
        _refuse_to_spend(name, settings)
        settings = _without_requests(settings)  # an estimate does not count the repairs that are still due
    with _holding_work_folder(settings):
        if name in GUARDED and will_publish(settings) and not is_released:
            refuse_early(name, settings)
        _run_one(settings, name, stages[name])


def _with_dvc_stages(entry: str) -> dict[str, list[StageFunction]]:
    return {
        "params": [_check, stamps.stamp_stages],
        "runtime": [partial(stamps.stamp_runtime, name=entry)],
        "references": [partial(stamps.stamp_references, name=entry)],
        **STAGES,
        "publish": [publish_if_asked],
    }


def ask_the_model(stage: str) -> None:
    """Run a stage that asks the model. The user has asked for just that, so a released tag is no obstacle."""
    settings = read_params()
    if not settings.authoring.model:
        raise InputError("params.yaml: authoring: set base_url and model, or pass --dry-run for an estimate")
    _run(settings, [stage])


def _refuse_to_spend(stage: str, settings: BuildSettings) -> None:
    """Warn that the tag is taken, and stop if the stage has requests to send.

    Whoever committed the budget meant it for that release, and a colleague's edit must not spend it again.
    """
    authoring = settings.authoring
    taken = f"{settings.publish.repo}@{settings.publish.tag} is already released"
    may_ask = stage in ESTIMATES and authoring.model and authoring.max_requests
    if may_ask and (found := ESTIMATES[stage](_without_requests(settings))).requests:
        lines = [
            f"{stage}: {taken}, so {authoring.model} was asked nothing. This stage has requests to send:",
            *found.describe(authoring),
            "To send them, set publish.tag in params.yaml to a new tag, or turn `publish` off. "
            "To build without them, set authoring.max_requests to 0.",
        ]
        raise InputError("\n".join(lines))
    log.warning("%s. To publish a build that differs from it, set a new publish.tag in params.yaml.", taken)


def _without_requests(settings: BuildSettings) -> BuildSettings:
    return replace(settings, authoring=replace(settings.authoring, max_requests=0))


def _check(settings: BuildSettings) -> None:
    """Refuse the mistakes that would otherwise show only after the slow stages."""
    refuse_foreign_files(settings.out)
    toolchains = Rules(settings.judge).toolchains
    for runtime in settings.runtimes:
        toolchain = toolchains.get(runtime.name)
        if settings.validate and not settings.judge.scheduler:
            toolchain.install_root()
        toolchains.get(runtime.name, toolchains.reference_libraries(runtime.name))
    check_locations(settings.overlap)
    for path in settings.references.values():
        if not path.exists():
            raise InputError(f"references: {path} does not exist")


def _run(settings: BuildSettings, stages: Iterable[str]) -> None:
    with _holding_work_folder(settings):
        for name in stages:
            _run_one(settings, name, STAGES[name])


def _run_one(settings: BuildSettings, stage: str, functions: Iterable[StageFunction]) -> None:
    """Run a stage. If it may ask the model, note whether every request got its reply."""
    if stage == "validate" and settings.authoring.model:
        _announce_later_requests(settings)
    unanswered = settings.spent.unanswered
    for function in functions:
        function(settings)
    if stage in ESTIMATES:
        note_outcome(settings.work_folder, stage, finished=settings.spent.unanswered == unanswered)


def _announce_later_requests(settings: BuildSettings) -> None:
    """Log what `strengthen` will ask for, so that the whole estimate comes before the first translation."""
    estimate = ESTIMATES["strengthen"](settings)
    if estimate.requests:
        log.info("After translating, strengthen will ask %s:", settings.authoring.model)
        for line in estimate.describe(settings.authoring):
            log.info("  %s", line)


@contextmanager
def _holding_work_folder(settings: BuildSettings) -> Iterator[None]:
    work = settings.work_folder
    work.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(work / _MARKER, timeout=0):
            yield
    except Timeout:
        raise MultiLcbError(f"another build is using {work}") from None


def name_references(given: Sequence[str]) -> tuple[dict[str, Path], dict[str, Repository]]:
    """Sort `--references` into paths and git addresses, and name each by its last part."""
    paths: dict[str, Path] = {}
    repositories: dict[str, Repository] = {}
    for text in dict.fromkeys(given):
        pinned = None if Path(text).exists() else _PINNED.fullmatch(text)
        if not pinned and not Path(text).exists() and _ADDRESS.match(text):
            raise InputError("references: a git address needs its commit in full: ADDRESS@COMMIT")
        if not pinned and Path(text).resolve() in paths.values():
            continue
        name = Path(pinned["git"]).name.removesuffix(".git") if pinned else Path(text).resolve().name
        while name in paths or name in repositories:
            name += "+"
        if pinned:
            repositories[name] = Repository(pinned["git"], pinned["commit"])
        else:
            paths[name] = Path(text).resolve()
    return paths, repositories
