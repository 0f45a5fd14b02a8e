"""The Arrow schema of a record, from its type annotations."""

import typing
from dataclasses import is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, Union

import pyarrow as pa
from typing_extensions import is_typeddict

_SCALARS = {str: pa.large_string(), int: pa.int32(), float: pa.float64(), bool: pa.bool_()}


def schema_of(record: type) -> pa.Schema:
    return pa.schema(_columns(record))


def _columns(record: type) -> dict[str, pa.DataType]:
    return {name: _arrow_type(kind) for name, kind in typing.get_type_hints(record).items()}


def _arrow_type(kind: Any) -> pa.DataType:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (Union, UnionType):
        choices = [choice for choice in arguments if choice is not NoneType]
        if len(choices) == 1:
            return _arrow_type(choices[0])
        # Parquet has no unions. One struct has every choice's fields, and those of the others are null.
        return pa.struct({name: column for choice in choices for name, column in _columns(choice).items()})
    if origin in (list, tuple):
        return pa.list_(_arrow_type(arguments[0]))
    if origin is Literal:
        return _SCALARS[type(arguments[0])]
    if is_dataclass(kind) or is_typeddict(kind):
        return pa.struct(_columns(typing.cast(type, kind)))
    return _SCALARS[kind]
