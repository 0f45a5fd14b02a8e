"""A record is a frozen dataclass or a TypedDict, declared once. pydantic reads and writes it as JSON."""

from dataclasses import asdict
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")

JsonObject = dict[str, object]
"""An object that is not yet read into a record, or that is passed on unread."""


def parse(kind: type[T], document: object) -> T:
    """Read a document into a record. Raises pydantic's ValidationError, which is a ValueError."""
    return cast(T, _adapter(cast(Any, kind)).validate_python(document))


def parse_json(kind: type[T], text: bytes) -> T:
    """Read a record from JSON text. Equal short strings in many records share their memory."""
    return cast(T, _adapter(cast(Any, kind)).validate_json(text))


def dump(value: object, kind: object = None) -> Any:
    """Convert a record to the lists, dicts and scalars of JSON. Give `kind` unless it is a dataclass."""
    return _adapter(kind or type(value)).dump_python(value, mode="json", by_alias=True)


class Row:
    """A public record, which converts to a row of its table."""

    def to_row(self) -> JsonObject:
        return asdict(cast(Any, self))


@cache
def _adapter(kind: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter  # slow to import, and `--help` needs none

    return TypeAdapter(kind)
