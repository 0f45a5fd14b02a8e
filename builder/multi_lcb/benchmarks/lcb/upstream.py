"""LiveCodeBench's own files and rows. See docs/pipeline.md for the limits."""

import json
import pickletools
import zlib
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import orjson
import pybase64
from isal import isal_zlib
from pydantic import Field

from multi_lcb.benchmarks.catalog import LCB
from multi_lcb.documents import Format
from multi_lcb.errors import InputError

MAX_ROW_BYTES = 512 << 20
MAX_DECODED_BYTES = 768 << 20
MAX_NESTING = 16

_FILE_NAME = LCB.repos[0].files
_STRING_OPCODES = {"SHORT_BINUNICODE", "BINUNICODE", "BINUNICODE8", "UNICODE"}
_FRAMING_OPCODES = {"PROTO", "FRAME", "MEMOIZE", "PUT", "BINPUT", "STOP"}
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
    """`v1` for test.jsonl, `v2` for test2.jsonl, and None for a file that is not a release."""
    match = _FILE_NAME.fullmatch(file_name)
    return f"v{match[1] or 1}" if match else None


def file_of(release: str) -> str:
    return "test.jsonl" if release == "v1" else f"test{release.removeprefix('v')}.jsonl"


def parse_row(line: bytes, where: str) -> UpstreamRow:
    row = _parse_json(line.removeprefix(b"\xef\xbb\xbf"), where)
    if isinstance(row, dict) and type(row.get("question_id")) is int:
        row["question_id"] = str(row["question_id"])
    return ROW_FORMAT.parse(row, where)


def function_name(row: UpstreamRow, where: str) -> str | None:
    metadata = _parse_json(row.metadata or "{}", f"{where}: metadata")
    if not isinstance(metadata, dict):
        raise InputError(f"{where}: metadata: not a JSON object")
    return metadata.get("func_name") or None


def decode_tests(row: UpstreamRow, where: str) -> list[UpstreamTest]:
    """The public tests, then the hidden ones."""
    hidden, hidden_where = row.private_test_cases, f"{where}: private_test_cases"
    if not hidden[:64].lstrip().startswith("["):
        hidden = _unpickle_string(_inflate(hidden, hidden_where), hidden_where)
    return [
        *_parse_tests(row.public_test_cases, f"{where}: public_test_cases", public=True),
        *_parse_tests(hidden, hidden_where, public=False),
    ]


def tests_text(tests: list[StoredTest]) -> str:
    return json.dumps(TESTS_FORMAT.dump(tests))


def pack_hidden_tests(text: str) -> str:
    """Hidden tests as upstream stores them: base64 of zlib of a pickled JSON string."""
    data = text.encode()
    pickled = b"\x80\x04\x8d" + len(data).to_bytes(8, "little") + data + b"."
    return pybase64.b64encode(zlib.compress(pickled)).decode()


def parse_value(text: str) -> Any:
    """One JSON value of a functional test. Raises ValueError."""
    if text[: 4 * MAX_NESTING].replace(" ", "").startswith("[" * (MAX_NESTING + 1)):
        raise ValueError(f"nested more than {MAX_NESTING} deep")
    has_19_digits = b"0" * 19 in text.encode().translate(_DIGITS_TO_ZERO)
    try:
        # orjson is faster, but rounds integers wider than 64 bits.
        return json.loads(text) if has_19_digits else orjson.loads(text)
    except RecursionError:
        raise ValueError(f"nested more than {MAX_NESTING} deep") from None


def _parse_json(text: str | bytes, where: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InputError(f"{where}: not JSON: {error.msg} at character {error.pos}") from None


def _parse_tests(text: str, where: str, *, public: bool) -> list[UpstreamTest]:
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


def _unpickle_string(pickled: bytes, where: str) -> str:
    """Read the string out of a pickle by listing its opcodes. No unpickler ever sees it."""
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
