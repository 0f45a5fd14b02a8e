"""Runs one stage of dvc.yaml, as params.yaml sets it."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

from multi_lcb import schemas
from multi_lcb.errors import InputError
from multi_lcb.files import sha256_folder, write_text
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.stages.build import holding_work_folder
from multi_lcb.stages.convert import convert
from multi_lcb.stages.package import package
from multi_lcb.stages.pull.stage import pull
from multi_lcb.stages.references import stage as references
from multi_lcb.stages.release.publish import publish
from multi_lcb.stages.settings import Authoring, BuildSettings
from multi_lcb.stages.validate.stage import validate

log = logging.getLogger(__name__)

PARAMS = Path("params.yaml")


def run_stage(stage: str, name: str) -> None:
    """`name` picks the entry of a stage that runs once for each reference collection or runtime folder."""
    params = schemas.load(PARAMS, "params")
    settings = _settings(params)
    inputs = settings.work_folder / references.FOLDER
    stages: dict[str, Callable[[], object]] = {
        "pull": lambda: pull(settings),
        "convert": lambda: convert(settings),
        "runtime": lambda: write_text(
            inputs / f"runtime-{name}", sha256_folder(Path(params["runtimes"][name]))
        ),
        "references": lambda: references.collect_references(settings, name),
        "validate": lambda: validate(settings),
        "package": lambda: package(settings),
        "publish": lambda: _publish(settings, **params["publish"]),
    }
    if stage not in stages:
        raise InputError(f"unknown stage {stage!r}: choose from {', '.join(stages)}")
    with holding_work_folder(settings):
        inputs.mkdir(exist_ok=True)  # dvc.yaml depends on it, even when it stays empty
        stages[stage]()


def _settings(params: dict[str, Any]) -> BuildSettings:
    judge = JudgeSettings(
        runtime_folders=tuple(Path(folder).resolve() for folder in params["runtimes"].values()),
        libraries=tuple(params["libraries"]),
        **params["judge"],
    )
    settings = BuildSettings(
        source=params["source"],
        out=Path("multi-lcb"),
        work=Path("build"),
        languages=params["languages"],
        references={name: Path(path) for name, path in params["references"].items()},
        validate=params["validate"],
        judge=judge,
        authoring=Authoring(**params["authoring"])
        if _both(params, "authoring", "base_url", "model")
        else None,
    )
    _both(params, "publish", "repo", "tag")
    try:
        settings.runtimes  # noqa: B018 (an unknown language should stop the first stage)
    except InputError as error:
        raise InputError(f"{PARAMS}: languages: {error}") from None
    return settings


def _both(params: dict[str, Any], section: str, one: str, other: str) -> bool:
    if bool(params[section][one]) != bool(params[section][other]):
        raise InputError(f"{PARAMS}: {section}: set both {one} and {other}, or neither")
    return bool(params[section][one])


def _publish(settings: BuildSettings, repo: str | None, tag: str | None, **options: bool) -> None:
    folder = settings.work_folder / "publish"
    folder.mkdir(exist_ok=True)
    if repo and tag:
        publish(settings.out, repo, tag, receipt=folder / "receipt.json", **options)
    else:
        log.info("publish: off until params.yaml names a repo and a tag")
