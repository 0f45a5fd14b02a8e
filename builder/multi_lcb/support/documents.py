"""Reads and writes JSON and YAML documents, and checks them against the schemas of their records."""

import difflib
import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import pydantic
import yaml

from multi_lcb.support import records
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import write_json
from multi_lcb.support.json_text import DEEPEST, TOO_DEEP, parse_json
from multi_lcb.support.resources import SCHEMAS

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

T = TypeVar("T")

_LONGEST_MESSAGE = 300
_MOST_FROM_ALIASES = 1_000_000

_TAG = "tag:yaml.org,2002:"
_WHOLE_NUMBER = r"[-+]?(?:0|[1-9][0-9]*)"
# Any other word without quotes is text. YAML 1.1 would read 010 as 8, 1:30 as 90 and 1883_1 as 18831,
# and YAML 1.2 would read the task id 2000E2 as 200000.0.
_PLAIN_VALUES = {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": _WHOLE_NUMBER,
    "float": rf"(?:{_WHOLE_NUMBER}\.[0-9]*|\.[0-9]+)(?:[eE][-+][0-9]+)?|[-+]?\.inf|\.nan",
    "merge": "<<",
}
_YES_OR_NO = ("yes", "no", "on", "off")


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    yaml_implicit_resolvers = {  # noqa: RUF012 (PyYAML's own attribute; the key None stands for any first letter)
        None: [(_TAG + name, re.compile(rf"(?:{pattern})\Z")) for name, pattern in _PLAIN_VALUES.items()]
    }


@dataclass(frozen=True)
class Format(Generic[T]):
    """A kind of document. `schemas/<name>.schema.json` is generated from its record, unless it is private.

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
    private: bool = False
    """Only this package reads and writes it, so it may change and has no file in `schemas/`."""

    def schema(self) -> records.JsonObject:
        """Derive the JSON Schema from the record."""
        from multi_lcb.support.json_schema import schema_of

        return schema_of(self.record, self.title, closed=self.closed, partial=self.partial)

    def check(self, document: object, where: str) -> None:
        from jsonschema.exceptions import best_match

        errors = list(_validator(self).iter_errors(document))
        if not errors:
            return
        # A mistyped key is also a missing one, and the typo is the more useful half.
        error = next(filter(_unknown_key, errors), None) or best_match(errors)
        raise _refusal(where, list(error.absolute_path), _explain(error), _unknown_key(error))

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
        document = read_document(path, _boolean_keys(_validator(self).schema))
        try:
            return self.parse(document, str(path))
        except _RefusedValueError as error:
            if path.suffix == ".json" or not error.keys:
                raise
            raise InputError(f"{error} (line {_line_of(error.keys, path)})") from None

    def load_own(self, path: Path) -> T:
        return self.parse_own(read_document(path), str(path))

    def dump(self, value: T) -> object:
        return records.dump(value, self.record)

    def write(self, path: Path, value: T) -> None:
        write_json(path, self.dump(value))


def read_document(path: Path, boolean_keys: Collection[str] = ()) -> object:
    """Read a YAML or JSON file. In YAML, `yes` and `no` are booleans under `boolean_keys`, and else text."""
    try:
        return parse_document(path.read_bytes(), str(path), boolean_keys)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def parse_document(content: bytes, path: str, boolean_keys: Collection[str] = ()) -> object:
    """Parse JSON if the file's name says so, and else YAML. A key that is given twice is an error."""
    try:
        if path.endswith(".json"):
            document = parse_json(content, unique_keys=True)
        else:
            document = _parse_yaml(content, boolean_keys)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        cause = ", ".join(filter(None, [error.context, error.problem]))
        raise InputError(f"{path}: {line}not YAML: {cause}") from error
    except (ValueError, yaml.YAMLError) as error:
        raise InputError(f"{path}: {error}") from error
    if document is None:
        raise InputError(f"{path}: it is empty")
    return document


def _parse_yaml(content: bytes, boolean_keys: Collection[str]) -> object:
    _check_extent(_without_tags(yaml.parse(content, _Loader)))
    loader = _Loader(content)
    if (root := loader.get_single_node()) is None:
        return None
    for mapping in _mappings(root):
        _read_keys(mapping, boolean_keys)
    return loader.construct_document(root)


def _without_tags(events: Iterable[yaml.Event]) -> Iterator[yaml.Event]:
    for event in events:
        tag = getattr(event, "tag", None)
        if tag and not (tag == f"{_TAG}str" and isinstance(event, yaml.ScalarEvent)):
            raise ValueError(
                f"line {_line(event)}: the tag {tag.replace(_TAG, '!!')} is not supported. "
                "Remove it, or put quotes around a text that starts with `!`."
            )
        yield event


def _mappings(node: yaml.Node) -> Iterator[yaml.MappingNode]:
    if isinstance(node, yaml.MappingNode):
        yield node
        for _, value in node.value:
            yield from _mappings(value)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _mappings(item)


def _read_keys(mapping: yaml.MappingNode, boolean_keys: Collection[str]) -> None:
    """Mark each key as text, and a `yes` or `no` under a boolean key as a boolean. Refuse a repeated key."""
    lines: dict[str, int] = {}
    for key, value in mapping.value:
        if not isinstance(key, yaml.ScalarNode):
            raise ValueError(f"line {_line(key)}: a key must be text")
        if key.value in lines:
            raise ValueError(
                f"line {_line(key)}: the key {key.value!r} is given twice, first on line {lines[key.value]}. "
                "Join the two, or put `- ` before the first key of a new list entry."
            )
        lines[key.value] = _line(key)
        if key.tag != f"{_TAG}merge":
            key.tag = f"{_TAG}str"
        is_word = isinstance(value, yaml.ScalarNode) and not value.style
        if key.value in boolean_keys and is_word and value.value.lower() in _YES_OR_NO:
            value.tag = f"{_TAG}bool"


def _line_of(keys: Sequence[str | int], path: Path) -> int:
    """Find the line of a YAML file that these keys lead to."""
    node: Any = yaml.compose(path.read_bytes(), _Loader)
    found = node
    for wanted in keys:
        if isinstance(node, yaml.SequenceNode) and isinstance(wanted, int):
            found = node = node.value[wanted]
        elif isinstance(node, yaml.MappingNode):
            found, node = next((pair for pair in node.value if pair[0].value == wanted), (found, None))
    return _line(found)


def _line(part: yaml.Event | yaml.Node) -> int:
    return part.start_mark.line + 1 if part.start_mark else 1


@dataclass
class _ValueSize:
    """Of a YAML value, with its aliases written out."""

    anchor: str | None = None
    size: int = 1
    depth: int = 0


def _check_extent(events: Iterable[yaml.Event]) -> None:
    """Refuse YAML that is too deep, or whose aliases stand for too much.

    Events come without recursion, and an alias is only one of them however much it stands for.
    """
    unended = [_ValueSize()]
    anchored: dict[str | None, _ValueSize] = {}
    from_aliases = 0
    for event in events:
        line = _line(event)
        if isinstance(event, yaml.CollectionStartEvent):
            unended.append(_ValueSize(event.anchor, depth=1))
            if len(unended) > DEEPEST + 1:
                raise ValueError(f"line {line}: {TOO_DEEP}")
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            value = unended.pop()
        elif isinstance(event, yaml.ScalarEvent):
            value = _ValueSize(event.anchor, 1 + len(event.value))
        elif isinstance(event, yaml.AliasEvent):
            if any(parent.anchor == event.anchor for parent in unended):
                raise ValueError(f"line {line}: the alias *{event.anchor} is inside what it stands for")
            value = anchored.get(event.anchor, _ValueSize())  # the loader names an unknown one
            from_aliases += value.size
        else:
            continue
        if from_aliases > _MOST_FROM_ALIASES:
            raise ValueError(f"line {line}: its aliases stand for over {_MOST_FROM_ALIASES:,} characters")
        if len(unended) + value.depth > DEEPEST + 1:
            raise ValueError(f"line {line}: {TOO_DEEP}")
        anchored[value.anchor] = value
        unended[-1].size += value.size
        unended[-1].depth = max(unended[-1].depth, value.depth + 1)


@cache
def _validator(form: Format[Any]) -> "Draft202012Validator":
    from jsonschema import Draft202012Validator

    if form.private:
        return Draft202012Validator(form.schema())
    # Reading the generated file is quicker than deriving the schema.
    return Draft202012Validator(json.loads((SCHEMAS / f"{form.name}.schema.json").read_bytes()))


def _boolean_keys(schema: Any) -> set[str]:
    """Find the keys, at any depth of a schema, whose value may be true or false."""
    if not isinstance(schema, dict):
        return set()
    properties = schema.get("properties", {})
    own = {key for key, value in properties.items() if "boolean" in value.get("type", ())}
    below = [*properties.values(), schema.get("items"), schema.get("additionalProperties")]
    return own.union(*map(_boolean_keys, below))


class _RefusedValueError(InputError):
    keys: Sequence[str | int] = ()
    """The way from the document's root to the value."""


def _refusal(where: str, keys: list[str | int], cause: str, unknown_key: str | None = None) -> InputError:
    error = _RefusedValueError(": ".join(filter(None, [where, ".".join(map(str, keys)), cause])))
    error.keys = [*keys, unknown_key] if unknown_key else keys
    return error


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
