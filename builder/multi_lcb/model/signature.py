"""The typed signature of a function-style task, read from its starter code."""

import ast
from dataclasses import dataclass
from typing import Any, Self

SCALARS = ("int", "float", "bool", "str")
RESULT = "result"


class ConversionError(ValueError):
    """A function-style task cannot become STDIN/STDOUT without loss."""


@dataclass(frozen=True)
class Field:
    """An argument or the result: a scalar inside `depth` levels of list."""

    name: str
    scalar: str
    depth: int = 0
    item_per_line: bool = False
    """Some string in this field is empty or holds white space, so spaces cannot separate its items."""

    @property
    def inline(self) -> bool:
        """The innermost list is one space-separated line."""
        return self.depth > 0 and not self.item_per_line

    @property
    def counted_levels(self) -> int:
        """How many of the outer levels start with a line that holds their length."""
        return self.depth - self.inline

    @property
    def annotation(self) -> str:
        return "list[" * self.depth + self.scalar + "]" * self.depth


@dataclass(frozen=True)
class Signature:
    function: str
    arguments: tuple[Field, ...]
    result: Field

    @classmethod
    def from_row(cls, row: dict[str, Any]) -> Self:
        return cls(row["function"], tuple(Field(**item) for item in row["arguments"]), Field(**row["result"]))


def parse_signature(starter_code: str, function: str | None = None) -> Signature:
    """Read the method called `function`, or the only one, from Python starter code."""
    definition = _find_definition(starter_code, function)
    parameters = definition.args
    if parameters.vararg or parameters.kwarg or parameters.kwonlyargs:
        raise ConversionError(f"{definition.name} takes a variable number of arguments")
    arguments = tuple(
        _field(parameter.arg, parameter.annotation)
        for parameter in (*parameters.posonlyargs, *parameters.args)
        if parameter.arg != "self"
    )
    return Signature(definition.name, arguments, _field(RESULT, definition.returns))


def _find_definition(starter_code: str, function: str | None) -> ast.FunctionDef:
    try:
        # Starter code ends where the body would start.
        tree = ast.parse(starter_code.rstrip() + (" ..." if starter_code.rstrip().endswith(":") else ""))
    except (SyntaxError, ValueError) as error:
        raise ConversionError(f"the starter code is not one Python method: {error}") from error
    found = [
        node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef) and function in (None, node.name)
    ]
    if len(found) != 1:
        named = f" named {function}" if function else ""
        raise ConversionError(f"the starter code defines {len(found)} functions{named}, not one")
    return found[0]


def _field(name: str, annotation: ast.expr | None) -> Field:
    if annotation is None:
        raise ConversionError(f"{name} has no type annotation")
    inner, depth = annotation, 0
    while isinstance(inner, ast.Subscript) and ast.unparse(inner.value) in ("List", "list", "typing.List"):
        inner, depth = inner.slice, depth + 1
    scalar = ast.unparse(inner)
    if scalar not in SCALARS:
        raise ConversionError(f"{name} has the unknown type {ast.unparse(annotation)}")
    return Field(name, scalar, depth)
