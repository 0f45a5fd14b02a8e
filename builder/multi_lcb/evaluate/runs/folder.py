"""A run's folder: the settings that it was started with, its replies and its results."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from multi_lcb import resources, schemas
from multi_lcb.errors import InputError
from multi_lcb.evaluate.runs.journal import Journal
from multi_lcb.files import write_json
from multi_lcb.model.verdicts import Verdict

RECORD = "run.json"
COMPLETIONS = "completions.jsonl"
RESULTS = "results.jsonl"
FORMAT_VERSION = 1

GENERATION_SETTINGS = ("sampling", "samples", "selection", "prompt")
_JUDGE_SETTINGS = ("limits", "toolchains")
# Where something is does not matter, as long as its digest is the same.
_FREE_TO_CHANGE = {"dataset.location", "prompt.template"}
_SECRET = re.compile(
    r"(api|access|auth|secret).?(key|token)|^(key|token)$|secret|password|authorization", re.I
)


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.record: dict[str, Any] = schemas.load(folder / RECORD, "run") if is_run(folder) else {}

    @property
    def generated(self) -> bool:
        """The folder's completions are this runner's, and not a user's file of the same name."""
        return bool(self.record.get("generated"))

    @cached_property
    def completions(self) -> Journal:
        return Journal(self.folder / COMPLETIONS, "completion")

    @cached_property
    def results(self) -> Journal:
        return Journal(self.folder / RESULTS, "result")

    def settle(self, settings: dict[str, Any]) -> None:
        """Record settings, or refuse those that differ from what the saved work was done with.

        A run that saved nothing yet, as after a mistyped model name, takes any.
        """
        settings = json.loads(json.dumps(_without_secrets(settings)))
        changes = (
            change for name in settings for change in _changes(name, self.record.get(name), settings[name])
        )
        if change := next(changes, None):
            judged = any(Verdict(row["verdict"]).scored for row in self.results.rows())
            answered = self.generated and any(not row.get("error") for row in self.completions.rows())
            name, old, new = change
            if judged or (answered and not name.startswith(_JUDGE_SETTINGS)):
                raise InputError(
                    f"{self.folder} was started with {name} = {json.dumps(old)}, and this command has "
                    f"{json.dumps(new)}. Keep the setting to go on, or give another --out."
                )
            if not name.startswith(_JUDGE_SETTINGS):
                self._start_afresh()
        if "toolchains" in settings:
            settings["toolchains"] = self.record.get("toolchains", {}) | settings["toolchains"]
        self.note(**settings)

    def note(self, **facts: Any) -> None:
        self.record |= {"format_version": FORMAT_VERSION, "runner_version": resources.version(), **facts}
        schemas.check(self.record, "run", str(self.folder / RECORD))
        write_json(self.folder / RECORD, self.record)

    def _start_afresh(self) -> None:
        """Only errors are saved, and they may be of tasks that are no longer chosen."""
        self.results.clear()
        if self.generated:
            self.completions.clear()
        self.record = {}


def _changes(name: str, old: Any, new: Any) -> Iterator[tuple[str, Any, Any]]:
    if name in _FREE_TO_CHANGE or old == new:
        return
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield name, old, new
    # Each result of a scripted suite holds the digest of its own suite.
    elif not (name == "dataset" and old.get("scripted") and new["scripted"]):
        for key in new | old:
            # A run may gain a language, but not another toolchain for one that it has.
            if name != "toolchains" or (key in old and key in new):
                yield from _changes(f"{name}.{key}", old.get(key), new.get(key))


def folder_name(model: str) -> str:
    return re.sub(r"[^\w.+-]+", "_", model).strip("._") or "model"


def is_run(folder: Path) -> bool:
    return (folder / RECORD).is_file()


@contextmanager
def writing(folder: Path) -> Iterator[Run]:
    """Open or start a run, which no other command can write to meanwhile."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file: --out names the run's folder")
    if (folder / RESULTS).exists() and not is_run(folder):
        raise InputError(f"{folder} has a {RESULTS} but no {RECORD}: give another --out")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"another command is writing to {folder}") from None
    with held:
        yield Run(folder)


def _without_secrets(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: "[hidden]" if _SECRET.search(key) else _without_secrets(item) for key, item in value.items()
        }
    return [_without_secrets(item) for item in value] if isinstance(value, list) else value
