"""Finds the replies that version 0.1 paid for.

It saved the reply to a repair request under the whole conversation, with the text of each fault.
"""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from multi_lcb.model.task import Messages
from multi_lcb.model.verdicts import Failure, Judgement, Verdict
from multi_lcb.support import records
from multi_lcb.support.documents import Format

SAMPLING_WHEN_LEFT_OUT = {"temperature": 0.2, "top_p": 0.95}
"""Version 0.1 always sent these, so they are in a reply's key unless the user sets others."""

OLD_TRANSLATION_ORDER = (
    "This {original} solution is correct. Translate it into a whole {wanted} program for standard input."
)
"""How version 0.1 asked for a translation. A conversation that began so goes on from its saved replies."""

_TRIALS = "translate/trials.jsonl"
_FAULTS = "faults-of-0.1.json"


@dataclass(frozen=True)
class _OldTrial:
    verdict: Verdict
    detail: str
    failure: Failure | None = None


@dataclass(frozen=True)
class _Faults:
    texts: list[str]


_FAULTS_FORMAT = Format("old-faults", _Faults, "What version 0.1 asked a model to repair", private=True)


def rescue_faults(work: Path, replies_folder: Path) -> None:
    """Copy the faults of translations from an old work folder's trials, before those are replaced.

    Judging the same program again can word its fault differently: the text can hold a temporary path,
    and a function's values were shown in the wire format.
    """
    if not (work / _TRIALS).exists():
        return
    texts = set()
    for line in (work / _TRIALS).read_bytes().splitlines():
        with suppress(ValueError):  # a line of today's format
            trial = records.parse(_OldTrial, json.loads(line))
            texts.add(Judgement(trial.verdict, detail=trial.detail, failure=trial.failure).feedback)
    texts.discard("")
    if texts:
        texts.update(rescued_faults(replies_folder))
        _FAULTS_FORMAT.write(replies_folder / _FAULTS, _Faults(sorted(texts)))


def rescued_faults(replies_folder: Path) -> list[str]:
    path = replies_folder / _FAULTS
    return _FAULTS_FORMAT.load_own(path).texts if path.exists() else []


def old_repair_request(
    conversation: Messages, faults: Iterable[str], repair_order: str, is_saved: Callable[[Messages], bool]
) -> Messages | None:
    """Return the conversation with the repair request, for one of these faults, whose reply is saved."""
    for fault in faults:
        request: Messages = [*conversation, {"role": "user", "content": f"{fault}\n\n{repair_order}"}]
        if is_saved(request):
            return request
    return None
