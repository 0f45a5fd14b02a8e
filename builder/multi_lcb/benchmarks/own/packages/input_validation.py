"""Runs a package's input validators, to find the tests whose input is broken."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from multi_lcb.benchmarks.own.packages.data import DataCase
from multi_lcb.benchmarks.own.packages.files import PackageFiles
from multi_lcb.benchmarks.own.packages.jury_runs import JuryCall, JuryReply, ask_jury
from multi_lcb.benchmarks.own.packages.programs import jury_assets, program_paths
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.support.wording import counted

if TYPE_CHECKING:
    from multi_lcb.judge.engine import Engine

_FOLDERS = ("input_validators", "input_format_validators")
_OTHER_LANGUAGES = {".ctd": "checktestdata", ".viva": "VIVA"}
_HEADERS = (".h", ".hh", ".hpp")
_VALID = 42


@dataclass
class InputFindings:
    validators: list[str] = field(default_factory=list)
    """The names of those that ran."""
    rejected: dict[str, str] = field(default_factory=dict)
    """The reason for each broken test, by the test's name."""
    review: list[str] = field(default_factory=list)


def validate_inputs(
    files: PackageFiles,
    constants: Mapping[str, str],
    inputs: Sequence[tuple[DataCase, str]],
    engine: "Engine",
) -> InputFindings:
    """Give each input to each validator. One that cannot be run only leaves the inputs unchecked."""
    found = InputFindings()
    encoded = {text: _as_file(text) for _, text in inputs}
    for path in _validator_paths(files):
        name, suffix = posixpath.splitext(posixpath.basename(path))
        calls = {
            case.name: JuryCall(case.flags("input_validator", name), encoded[text]) for case, text in inputs
        }
        try:
            if suffix in _OTHER_LANGUAGES:
                raise PackageError(f"it is in {_OTHER_LANGUAGES[suffix]}, which the judge cannot run")
            replies = _replies(files, path, constants, calls, engine)
        except PackageError as error:
            found.review.append(f"its inputs are not checked by {path}: {error}")
            continue
        found.validators.append(path)
        if stopped := sum(reply.status is None for reply in replies.values()):
            found.review.append(f"{path} passed a limit, which leaves {counted(stopped, 'input')} unchecked")
        for case, reply in replies.items():
            if reply.status not in (_VALID, None):
                found.rejected.setdefault(case, f"{path} rejects {case}.in: {_complaint(reply)}")
    return found


def _validator_paths(files: PackageFiles) -> list[str]:
    paths = []
    for folder in _FOLDERS:
        listed = program_paths(files, folder)
        sources = [path for path in listed if path.endswith((".c", ".cc", ".cpp"))]
        # Some packages leave a validator's header beside it, without a folder for the two.
        if len(sources) == 1 and any(path.endswith(_HEADERS) for path in listed):
            listed = [folder if path in sources else path for path in listed]
        paths += [path for path in listed if not path.endswith(_HEADERS)]
    return paths


def _replies(
    files: PackageFiles,
    path: str,
    constants: Mapping[str, str],
    calls: Mapping[str, JuryCall],
    engine: "Engine",
) -> dict[str, JuryReply]:
    distinct = list(dict.fromkeys(calls.values()))
    assets = jury_assets(files, path, "validator", constants)
    replies = dict(zip(distinct, ask_jury(engine, "input validator", assets, distinct), strict=True))
    if not any(reply.status == _VALID for reply in replies.values()):
        raise PackageError(
            f"it accepts none of them, so it is taken to be broken: {_complaint(replies[distinct[0]])}"
        )
    return {case: replies[call] for case, call in calls.items()}


def _as_file(text: str) -> bytes:
    """End the last line, as the judge does for a program."""
    return (text if text.endswith("\n") or not text else f"{text}\n").encode()


def _complaint(reply: JuryReply) -> str:
    lines = (reply.stderr.strip() or reply.stdout.strip()).splitlines()
    if lines:
        return lines[-1].strip()
    return "it passed a limit" if reply.status is None else f"exit status {reply.status}"
