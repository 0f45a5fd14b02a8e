"""Moves the pin of the default references to their repository's newest commit."""

import json
import logging
import re
from collections.abc import Mapping
from itertools import takewhile
from pathlib import Path, PurePosixPath

from multi_lcb.benchmarks.hub_upstream import PinMove
from multi_lcb.stages.references.families import family_of
from multi_lcb.stages.references.repositories import list_commit
from multi_lcb.stages.references.submissions import PIN_FORMAT, SubmissionsPin, git_address
from multi_lcb.support.errors import MultiLcbError
from multi_lcb.support.files import write_text
from multi_lcb.support.wording import named

log = logging.getLogger(__name__)

_RESULTS = re.compile(r"[^/]+/Scenario\.codegeneration_[^/]*eval_all\.json")


def follow_submissions(path: Path, mirror: str | None, *, dry_run: bool = False) -> PinMove:
    """Move the pin, with the hash of each file. Only listings are fetched.

    The pinned models stay while the repository has them. A model that is new since the pinned commit joins
    if its family is known, since anyone may submit results under a new name.
    """
    pin = PIN_FORMAT.load(path)
    address = git_address(pin, mirror)
    head, listing = list_commit(address, "HEAD")
    if head == pin.revision:
        return PinMove(head, head, {})
    results = {name: blob for name, blob in listing.items() if _RESULTS.fullmatch(name)}
    kept = {new: results[new] for name in pin.files if (new := _successor(name, pin.files[name], results))}
    files = _new_models(address, pin, results, kept) | kept
    if not files:
        raise MultiLcbError(f"{pin.repo} has none of the pinned models at {head}")
    changes = {name: "removed" for name in pin.files if name not in files}
    for name, blob in files.items():
        if pin.files.get(name) != blob:
            changes[name] = "changed" if name in pin.files else "new"
    if not dry_run:
        _write_pin(path, SubmissionsPin(pin.repo, head, files))
    return PinMove(pin.revision, head, {f"{pin.repo}/{name}": changes[name] for name in sorted(changes)})


def _model_of(name: str) -> str:
    return PurePosixPath(name).parent.name


def _successor(name: str, blob: str, results: Mapping[str, str]) -> str | None:
    """Find a pinned file at the new commit: by its path, by its content, or by its model's folder."""
    if name in results:
        return name
    moved = [other for other in results if results[other] == blob]
    replaced = [other for other in results if _model_of(other) == _model_of(name)]
    return next(iter(moved + replaced), None)


def _new_models(
    address: str, pin: SubmissionsPin, results: Mapping[str, str], kept: Mapping[str, str]
) -> dict[str, str]:
    """Choose one file of each model that the pinned commit did not have, and whose family is known."""
    try:
        _, before = list_commit(address, pin.revision)
    except MultiLcbError:
        log.warning("%s lacks the pinned commit %s, so no model counts as new", pin.repo, pin.revision)
        return {}
    old_models, old_blobs = set(map(_model_of, [*before, *kept])), set(before.values())
    new = {
        _model_of(name): name
        for name, blob in results.items()
        if _model_of(name) not in old_models and blob not in old_blobs
    }
    if unknown := [model for model in new if not family_of(model)]:
        log.info("%s has new models of no known family, which are not pinned: %r", pin.repo, named(unknown))
    return {name: results[name] for model, name in new.items() if family_of(model)}


def _write_pin(path: Path, pin: SubmissionsPin) -> None:
    """Rewrite the file below its opening comment. A JSON string is a YAML string too."""
    comment = takewhile(lambda line: line.startswith("#"), path.read_text("utf-8-sig").splitlines())
    files = [f'  {json.dumps(name, ensure_ascii=False)}: "{blob}"' for name, blob in pin.files.items()]
    lines = [*comment, f"repo: {pin.repo}", f'revision: "{pin.revision}"', "files:", *files]
    write_text(path, "\n".join(lines) + "\n")
