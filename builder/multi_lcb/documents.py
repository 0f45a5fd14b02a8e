"""Reads and writes the JSON and YAML documents whose schemas are in `schemas/`."""

import difflib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

import pydantic
import yaml

from multi_lcb import records
from multi_lcb.errors import InputError
from multi_lcb.files import write_json
from multi_lcb.resources import SCHEMAS

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

T = TypeVar("T")

_LONGEST_MESSAGE = 300
# Deeper documents overflow the stack of whatever walks them: libyaml, the schema check or a message.
_DEEPEST = 100
TOO_DEEP = f"nested more than {_DEEPEST} levels deep"
_MOST_FROM_ALIASES = 1_000_000
_YAML_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class Format(Generic[T]):
    """A kind of document. `schemas/<name>.schema.json` is generated from its record.

    What a user may have written is checked against that schema first, for its exact types and its plain
    messages. The methods that end in `_own` skip that step, which costs many times more than reading.
    Every error is an InputError that names the place and the key.
    """

    name: str
    record: type[T]
    title: str
    closed: bool = False
    """An unknown key is a mistake."""
    partial: bool = False
    """A file may leave out required keys, since it is merged with another before it is read."""

    def check(self, document: object, where: str) -> None:
        from jsonschema.exceptions import best_match

        errors = list(_validator(self.name).iter_errors(document))
        if not errors:
            return
        # A mistyped key is also a missing one, and the typo is the more useful half.
        error = next(filter(_unknown_key, errors), None) or best_match(errors)
        raise _refusal(where, list(error.absolute_path), _explain(error))

    def parse(self, document: object, where: str) -> T:
        self.check(document, where)
        return self.parse_own(document, where)

    def parse_own(self, document: object, where: str) -> T:
        try:
            return records.parse(self.record, document)
        except pydantic.ValidationError as errors:
            error = errors.errors()[0]
            raise _refusal(where, list(error["loc"]), error["msg"].removeprefix("Value error, ")) from None

    def load(self, path: Path) -> T:
        return self.parse(read_document(path), str(path))

    def load_own(self, path: Path) -> T:
        return self.parse_own(read_document(path), str(path))

    def dump(self, value: T) -> object:
        return records.dump(value, self.record)

    def write(self, path: Path, value: T) -> None:
        write_json(path, self.dump(value))


def read_document(path: Path) -> object:
    """A YAML or JSON file."""
    try:
        return parse_document(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def parse_document(content: bytes, path: str) -> object:
    """As JSON if the file's name says so, and else as YAML."""
    try:
        document = parse_json(content) if path.endswith(".json") else _parse_yaml(content)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        cause = ", ".join(filter(None, [error.context, error.problem]))
        raise InputError(f"{path}: {line}not YAML: {cause}") from error
    except (ValueError, yaml.YAMLError) as error:
        raise InputError(f"{path}: {error}") from error
    if document is None:
        raise InputError(f"{path}: it is empty")
    return document


def parse_json(text: str | bytes) -> object:
    """Whatever is wrong with the text, the error is a ValueError."""
    try:
        return not_too_deep(json.loads(text))
    except RecursionError:
        raise ValueError(TOO_DEEP) from None


def not_too_deep(document: T) -> T:
    level: list[object] = [document]
    for _ in range(_DEEPEST + 1):
        containers = [value for value in level if isinstance(value, (dict, list))]
        if not containers:
            return document
        level = [item for each in containers for item in (each.values() if isinstance(each, dict) else each)]
    raise ValueError(TOO_DEEP)


def _parse_yaml(content: bytes) -> object:
    _check_extent(yaml.parse(content, _YAML_LOADER))
    return yaml.load(content, _YAML_LOADER)


@dataclass
class _Extent:
    """Of a YAML value, with its aliases written out."""

    anchor: str | None = None
    size: int = 1
    depth: int = 0


def _check_extent(events: Iterable[yaml.Event]) -> None:
    """Events come without recursion, and an alias is only one of them however much it stands for."""
    unended = [_Extent()]
    anchored: dict[str | None, _Extent] = {}
    from_aliases = 0
    for event in events:
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.CollectionStartEvent):
            unended.append(_Extent(event.anchor, depth=1))
            if len(unended) > _DEEPEST + 1:
                raise ValueError(f"line {line}: {TOO_DEEP}")
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            value = unended.pop()
        elif isinstance(event, yaml.ScalarEvent):
            value = _Extent(event.anchor, 1 + len(event.value))
        elif isinstance(event, yaml.AliasEvent):
            if any(parent.anchor == event.anchor for parent in unended):
                raise ValueError(f"line {line}: the alias *{event.anchor} is inside what it stands for")
            value = anchored.get(event.anchor, _Extent())  # the loader names an unknown one
            from_aliases += value.size
        else:
            continue
        if from_aliases > _MOST_FROM_ALIASES:
            raise ValueError(f"line {line}: its aliases stand for over {_MOST_FROM_ALIASES:,} characters")
        if len(unended) + value.depth > _DEEPEST + 1:
            raise ValueError(f"line {line}: {TOO_DEEP}")
        anchored[value.anchor] = value
        unended[-1].size += value.size
        unended[-1].depth = max(unended[-1].depth, value.depth + 1)


@cache
def _validator(name: str) -> "Draft202012Validator":
    from jsonschema import Draft202012Validator

    return Draft202012Validator(json.loads((SCHEMAS / f"{name}.schema.json").read_bytes()))


def _refusal(where: str, keys: list[str | int], cause: str) -> InputError:
    return InputError(": ".join(filter(None, [where, ".".join(map(str, keys)), cause])))


def _known_keys(error: "ValidationError") -> list[str]:
    return list(error.schema.get("properties", ())) if isinstance(error.schema, dict) else []


def _unknown_key(error: "ValidationError") -> str | None:
    if error.validator != "additionalProperties" or not isinstance(error.instance, dict):
        return None
    return next((str(key) for key in error.instance if key not in _known_keys(error)), None)


def _explain(error: "ValidationError") -> str:
    if key := _unknown_key(error):
        close = difflib.get_close_matches(key, _known_keys(error), n=1)
        return f"unknown key {key!r}" + (f"; did you mean {close[0]!r}?" if close else "")
    message, half = error.message, _LONGEST_MESSAGE // 2
    return message if len(message) <= _LONGEST_MESSAGE else f"{message[:half]} ... {message[-half:]}"
