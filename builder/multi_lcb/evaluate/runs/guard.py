"""Lets only the replies of one model into a run."""

import json
import threading
from dataclasses import replace
from pathlib import Path

from multi_lcb.asking.client import ChatClient
from multi_lcb.asking.listing import ModelListing
from multi_lcb.evaluate.runs.folder import Run, timestamp
from multi_lcb.evaluate.runs.served import SAME_MODEL_ADVICE, OtherModel, other_model
from multi_lcb.model.runs import CompletionLine, Served
from multi_lcb.support import records
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_json


class OtherModelError(InputError):
    """The endpoint serves another model than the one that made the run's replies."""


class ModelGuard:
    """Saves replies with their origin. With `same_model`, the user vouches for any name. Thread-safe."""

    def __init__(self, run: Run, client: ChatClient, *, same_model: bool = False) -> None:
        self._run, self._same_model = run, same_model
        self._listing = ModelListing(client.endpoint, client.model)
        self._known = {line.served_by for line in run.paid_replies() if line.served_by}
        self._lock = threading.Lock()

    def check_listing(self) -> None:
        """Refuse another model before anything is paid for, if /models shows it."""
        served = self._listing.current()
        if other := self._other_model(served):
            raise self._refusal(served, other)

    def save(self, line: CompletionLine) -> CompletionLine:
        """Add a reply to the run, and return it as saved. One of another model is set aside and refused."""
        if line.error:
            self._run.replies.add(line)
            return line
        now = timestamp()
        served = replace(self._listing.current(), model=line.served_by.model if line.served_by else None)
        line = replace(line, served_by=served, replied_at=now)
        with self._lock:
            if other := self._other_model(served):
                raise self._refusal(served, other, kept_in=self._set_aside(line, other))
            self._run.replies.add(line)
            if served not in self._known:
                self._known.add(served)
                # At once, so that a report knows the model of a run that is killed.
                self._run.record_served_by(self._run.replies.served_by())
        return line

    def _other_model(self, served: Served) -> OtherModel | None:
        return None if self._same_model else other_model(self._known, [served])

    def _set_aside(self, line: CompletionLine, other: OtherModel) -> Path:
        path = self._run.folder / f"other-model-{sha256_json(other.new)[:8]}.jsonl"
        # A second refused command asks for the same samples, and `judge` numbers rows that have no number.
        row = records.dump(replace(line, sample=None))
        with path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(row) + "\n")
        return path

    def _refusal(self, served: Served, other: OtherModel, kept_in: Path | None = None) -> OtherModelError:
        kept = f"Its replies are kept out of the run, in {kept_in}. " if kept_in else ""
        return OtherModelError(
            f"{served.endpoint} serves another model than the one that made the replies in "
            f"{self._run.folder}: {other}. {kept}"
            f"Give another --out for this model, or serve the earlier one to go on. {SAME_MODEL_ADVICE}"
        )
