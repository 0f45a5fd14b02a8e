"""LiveCodeBench's own files and rows. See docs/reference/pipeline.md for the limits."""

import json
import pickletools
import re
import uuid
import zlib
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
import orjson
import pybase64
from isal import isal_zlib
from pydantic import Field

from multi_lcb.support.documents import Format
from multi_lcb.support.errors import InputError
from multi_lcb.support.records import JsonObject

MAX_ROW_BYTES = 512 << 20
MAX_DECODED_BYTES = 768 << 20
MAX_NESTING = 16

FILE_NAME = re.compile(r"test([2-9]|[1-9]\d+)?\.jsonl")

_STRING_OPCODES = {"SHORT_BINUNICODE", "BINUNICODE", "BINUNICODE8", "UNICODE"}
_FRAMING_OPCODES = {"PROTO", "FRAME", "MEMOIZE", "PUT", "BINPUT", "STOP"}
# The start of a pickle of one long string, with its length, and what may follow that string.
_PICKLE_HEAD = re.compile(rb"\x80[\x02-\x05](?:\x95.{8})?(?:X(.{4})|\x8d(.{8}))", re.DOTALL)
_PICKLE_TAILS = (b".", b"\x94.", b"q\x00.")
_HIDDEN_KEY = "private_test_cases"
_HIDDEN_START = re.compile(rb'"%b": ?"' % _HIDDEN_KEY.encode())
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)


@dataclass(frozen=True, kw_only=True)
class UpstreamRow:
    question_id: Annotated[str, Field(pattern=r"^\S+$")]
    question_title: str
    question_content: str
    platform: str
    contest_id: str
    contest_date: Annotated[str, Field(pattern=r"^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])([T ]|$)")]
    difficulty: str
    starter_code: str
    public_test_cases: str
    private_test_cases: str
    metadata: str


@dataclass(frozen=True)
class StoredTest:
    input: str
    output: str
    testtype: Literal["stdin", "functional"]


ROW_FORMAT = Format("upstream-row", UpstreamRow, "One line of LiveCodeBench's test*.jsonl")
TESTS_FORMAT = Format(
    "upstream-tests",
    list[StoredTest],
    "The decoded public_test_cases or private_test_cases of an upstream row",
)


@dataclass(frozen=True)
class UpstreamTest:
    public: bool
    input: str
    output: str
    functional: bool


def release_of(file_name: str) -> str | None:
    """Return `v1` for test.jsonl, `v2` for test2.jsonl, and None for a file that is not a release."""
    match = FILE_NAME.fullmatch(file_name)
    return f"v{match[1] or 1}" if match else None


def file_of(release: str) -> str:
    return "test.jsonl" if release == "v1" else f"test{release.removeprefix('v')}.jsonl"


def parse_row(line: bytes, where: str) -> UpstreamRow:
    line = line.removeprefix(b"\xef\xbb\xbf")
    row = _parse_around_hidden_tests(line) or _parse_json(line, where)
    if isinstance(row, dict) and type(row.get("question_id")) is int:
        row["question_id"] = str(row["question_id"])
    return ROW_FORMAT.parse(row, where)


def function_name(row: UpstreamRow, where: str) -> str | None:
    metadata = _parse_json(row.metadata or "{}", f"{where}: metadata")
    if not isinstance(metadata, dict):
        raise InputError(f"{where}: metadata: not a JSON object")
    return metadata.get("func_name") or None


def decode_tests(row: UpstreamRow, where: str) -> list[UpstreamTest]:
    """Decode a row's public tests, then its hidden ones."""
    hidden: str | memoryview = row.private_test_cases
    hidden_where = f"{where}: {_HIDDEN_KEY}"
    if not row.private_test_cases[:64].lstrip().startswith("["):
        hidden = _unpickle_string(_inflate(row.private_test_cases, hidden_where), hidden_where)
    return [
        *_parse_tests(row.public_test_cases, f"{where}: public_test_cases", public=True),
        *_parse_tests(hidden, hidden_where, public=False),
    ]


def tests_text(tests: list[StoredTest]) -> str:
    return json.dumps(TESTS_FORMAT.dump(tests))


def pack_hidden_tests(text: str) -> str:
    """Pack hidden tests as upstream stores them: base64 of zlib of a pickled JSON string."""
    data = text.encode()
    pickled = b"\x80\x04\x8d" + len(data).to_bytes(8, "little") + data + b"."
    return pybase64.b64encode(zlib.compress(pickled)).decode()


def parse_value(text: str) -> Any:
    """Parse one JSON value of a functional test. Raises ValueError."""
    if text[: 4 * MAX_NESTING].replace(" ", "").startswith("[" * (MAX_NESTING + 1)):
        raise ValueError(f"nested more than {MAX_NESTING} deep")
    has_19_digits = b"0" * 19 in text.encode().translate(_DIGITS_TO_ZERO)
    try:
        # orjson is faster, but rounds integers wider than 64 bits.
        return json.loads(text) if has_19_digits else orjson.loads(text)
    except RecursionError:
        raise ValueError(f"nested more than {MAX_NESTING} deep") from None


def _parse_around_hidden_tests(line: bytes) -> JsonObject | None:
    """Parse a row without passing its hidden tests, which are nearly all of it, through the JSON parser.

    Return None unless they are a plain ASCII string.
    """
    if not (key := _HIDDEN_START.search(line)):
        return None
    start, end = key.end(), line.find(b'"', key.end())
    if end <= start or line.find(b"\\", start, end) >= 0:
        return None
    hidden = memoryview(line)[start:end]
    if np.frombuffer(hidden, np.int8).min() < ord(" "):  # a control character, or one beyond ASCII
        return None
    marker = uuid.uuid4().hex
    try:
        row = orjson.loads(line[:start] + marker.encode() + line[end:])
    except orjson.JSONDecodeError:
        return None
    is_own_key = isinstance(row, dict) and row.get(_HIDDEN_KEY) == marker
    return row | {_HIDDEN_KEY: str(hidden, "ascii")} if is_own_key else None


def _parse_json(text: str | bytes | memoryview, where: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InputError(f"{where}: not JSON: {error.msg} at character {error.pos}") from None


def _parse_tests(text: str | memoryview, where: str, *, public: bool) -> list[UpstreamTest]:
    tests = TESTS_FORMAT.parse(_parse_json(text, where), where)
    return [UpstreamTest(public, test.input, test.output, test.testtype == "functional") for test in tests]


def _inflate(packed: str, where: str) -> bytes:
    inflater = isal_zlib.decompressobj()  # faster than zlib, and upstream is gigabytes
    try:
        data = inflater.decompress(pybase64.b64decode(packed, validate=True), MAX_DECODED_BYTES + 1)
    except (ValueError, isal_zlib.error) as error:  # type: ignore[misc]  # isal mistypes its error
        raise InputError(f"{where}: neither JSON nor base64 of zlib data: {error}") from None
    if len(data) > MAX_DECODED_BYTES:
        raise InputError(f"{where}: decodes to more than the limit of {MAX_DECODED_BYTES >> 20} MiB")
    if not inflater.eof:
        raise InputError(f"{where}: the compressed data is cut short")
    return data


def _unpickle_string(pickled: bytes, where: str) -> str | memoryview:
    """Read the string, or its UTF-8, out of a pickle by listing its opcodes. No unpickler ever sees it."""
    if head := _PICKLE_HEAD.match(pickled):
        end = head.end() + int.from_bytes(head[1] or head[2], "little")
        if pickled[end:] in _PICKLE_TAILS:
            return memoryview(pickled)[head.end() : end]
    strings: list[str] = []
    try:
        for opcode, argument, _ in pickletools.genops(pickled):
            if opcode.name in _STRING_OPCODES and isinstance(argument, str) and not strings:
                strings.append(argument)
            elif opcode.name not in _FRAMING_OPCODES:
                raise InputError(f"{where}: refused: a pickle of more than a string (opcode {opcode.name})")
    except ValueError as error:
        raise InputError(f"{where}: a broken pickle: {error}") from None
    if not strings:
        raise InputError(f"{where}: refused: a pickle without a string")
    return strings[0]
