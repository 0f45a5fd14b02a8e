"""LiveCodeBench's own files and rows. See docs/pipeline.md for the limits."""

import json
import pickletools
import re
import zlib
from dataclasses import dataclass
from typing import Any

import orjson
import pybase64
from isal import isal_zlib

from multi_lcb import schemas
from multi_lcb.errors import InputError

MAX_ROW_BYTES = 512 << 20
MAX_DECODED_BYTES = 768 << 20
MAX_NESTING = 16

_FILE_NAME = re.compile(r"test([2-9]|[1-9]\d+)?\.jsonl")
_STRING_OPCODES = {"SHORT_BINUNICODE", "BINUNICODE", "BINUNICODE8", "UNICODE"}
_FRAMING_OPCODES = {"PROTO", "FRAME", "MEMOIZE", "PUT", "BINPUT", "STOP"}
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)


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


def parse_row(line: bytes, where: str) -> dict[str, str]:
    row = _parse_json(line.removeprefix(b"\xef\xbb\xbf"), where)
    if isinstance(row, dict) and type(row.get("question_id")) is int:
        row["question_id"] = str(row["question_id"])
    schemas.check(row, "upstream-row", where)
    return dict(row)


def function_name(row: dict[str, str], where: str) -> str | None:
    metadata = _parse_json(row["metadata"] or "{}", f"{where}: metadata")
    if not isinstance(metadata, dict):
        raise InputError(f"{where}: metadata: not a JSON object")
    return metadata.get("func_name") or None


def decode_tests(row: dict[str, str], where: str) -> list[UpstreamTest]:
    """The public tests, then the hidden ones."""
    hidden, hidden_where = row["private_test_cases"], f"{where}: private_test_cases"
    if not hidden[:64].lstrip().startswith("["):
        hidden = _unpickle_string(_inflate(hidden, hidden_where), hidden_where)
    return [
        *_parse_tests(row["public_test_cases"], f"{where}: public_test_cases", public=True),
        *_parse_tests(hidden, hidden_where, public=False),
    ]


def pack_hidden_tests(tests: list[dict[str, str]]) -> str:
    """Hidden tests as upstream stores them: base64 of zlib of a pickled JSON string."""
    text = json.dumps(tests).encode()
    pickled = b"\x80\x04\x8d" + len(text).to_bytes(8, "little") + text + b"."
    return pybase64.b64encode(zlib.compress(pickled)).decode()


def parse_value(text: str) -> Any:
    """One JSON value of a functional test. Raises ValueError."""
    if text[: 4 * MAX_NESTING].replace(" ", "").startswith("[" * (MAX_NESTING + 1)):
        raise ValueError(f"nested more than {MAX_NESTING} deep")
    try:
        # orjson is faster, but rounds integers wider than 64 bits.
        return (
            json.loads(text) if b"0" * 19 in text.encode().translate(_DIGITS_TO_ZERO) else orjson.loads(text)
        )
    except RecursionError:
        raise ValueError(f"nested more than {MAX_NESTING} deep") from None


def _parse_json(text: str | bytes, where: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InputError(f"{where}: not JSON: {error.msg} at character {error.pos}") from None


def _parse_tests(text: str, where: str, *, public: bool) -> list[UpstreamTest]:
    tests = _parse_json(text, where)
    schemas.check(tests, "upstream-tests", where)
    return [
        UpstreamTest(public, test["input"], test["output"], test["testtype"] == "functional")
        for test in tests
    ]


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
