"""Completions, and the files that they come in. A row's keys tell its format: see docs/file-formats.md."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from multi_lcb import schemas
from multi_lcb.errors import InputError
from multi_lcb.evaluate.asking.client import ModelError, parse_replies
from multi_lcb.evaluate.formats.lcb import programs_of
from multi_lcb.store.jsonrows import Row, id_text

Style = Literal["plain", "lcb"]

_SEPARATOR = "__"


@dataclass(frozen=True)
class Completion:
    """A model's answer to one task: its `code`, or the raw `response` to take the code from."""

    question_id: str
    language: str | None
    code: str | None = None
    response: str | None = None
    sample: int | None = None
    finish_reason: str | None = None
    """`length` if the token limit ended the response."""
    error: str | None = None
    """Why the endpoint gave no response."""
    style: Style = "plain"
    """`lcb` for code that was written for LiveCodeBench's harness, and needs its preamble and driver."""
    test_suite: str | None = None


def completions_of(row: Row, where: str) -> list[Completion]:
    for keys, read in _READERS:
        if keys <= row.keys():
            return list(read(row, where))
    raise InputError(
        f"{where}: not a completion in any known format: it has {', '.join(list(row)[:12]) or 'no keys'}, "
        "but needs question_id and either code or response, or task_id, program and test_suite"
    )


def batch_id(question_id: str, language: str, sample: int) -> str:
    return _SEPARATOR.join([question_id, language, str(sample)])


def _ours(row: Row, where: str) -> Iterator[Completion]:
    schemas.check(row, "completion", where)
    yield Completion(
        id_text(row["question_id"]),
        row.get("language"),
        row.get("code"),
        row.get("response"),
        None if row.get("sample") is None else int(row["sample"]),
        row.get("finish_reason"),
        row.get("error"),
        row.get("style", "plain"),
        row.get("test_suite"),
    )


def _lcb(row: Row, where: str) -> Iterator[Completion]:
    for position, program in enumerate(programs_of(row, where)):
        # LCB's own extraction stands, so that its verdicts can be compared: the reply is not read.
        completion = Completion(program.question_id, row.get("language"), program.code)
        if row.get("samples"):
            cut = row["samples"][position]["verdict"] == "truncated"
            completion = replace(completion, sample=program.sample, finish_reason="length" if cut else None)
        yield replace(completion, style="plain" if program.plain else "lcb")


def _agnostics(row: Row, where: str) -> Iterator[Completion]:
    schemas.check(row, "ag-completion", where)
    yield Completion(id_text(row["question_id"]), row.get("language"), row["solution"])


def _suite(row: Row, where: str) -> Iterator[Completion]:
    schemas.check(row, "suite-completion", where)
    yield Completion(
        id_text(row["task_id"]), row.get("language"), row["program"], test_suite=row["test_suite"]
    )


def _batch(row: Row, where: str) -> Iterator[Completion]:
    if "url" in row and "response" not in row:
        raise InputError(f"{where}: this is a batch request: judge the batch's output file")
    schemas.check(row, "batch-output", where)
    match id_text(row["custom_id"]).rsplit(_SEPARATOR, 2):
        case [question_id, language, sample] if sample.isdecimal():
            asked = Completion(question_id, language, sample=int(sample))
        case _:
            asked = Completion(id_text(row["custom_id"]), None)
    response = row.get("response")
    try:
        if row.get("error") or not response:
            raise ModelError(f"the batch gave no response: {json.dumps(row.get('error'))}")
        if response["status_code"] != 200:
            raise ModelError(f"HTTP {response['status_code']}: {json.dumps(response.get('body'))}")
        replies = parse_replies(response.get("body"))
    except ModelError as error:
        yield replace(asked, error=str(error))
        return
    for reply in replies:
        number = asked.sample if len(replies) == 1 else None
        yield replace(asked, response=reply.text, finish_reason=reply.finish_reason, sample=number)


_READERS: tuple[tuple[set[str], Callable[[Row, str], Iterator[Completion]]], ...] = (
    ({"question_id", "code_list"}, _lcb),
    ({"question_id", "code"}, _ours),
    ({"question_id", "solution"}, _agnostics),
    ({"question_id", "response"}, _ours),
    ({"question_id", "error"}, _ours),
    ({"task_id", "program"}, _suite),
    ({"custom_id"}, _batch),
)
