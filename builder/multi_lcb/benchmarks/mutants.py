"""Small changes to a Python program, most of which make it wrong or slow. Good tests catch them."""

import ast
import random
import warnings
from collections.abc import Callable, Iterator
from typing import NamedTuple

from multi_lcb.support.code_digests import parse_python

_OPERATORS: dict[type[ast.AST], type[ast.AST]] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
}
_NAMES = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list"}
_METHODS = {"min": "max", "max": "min", "mean": "median", "sum": "max", "lower": "upper", "upper": "lower"}


class _Change(NamedTuple):
    node: ast.AST
    field: str
    value: object


def mutants_of(source: str, most: int) -> list[str]:
    """Make copies of a Python program, each with one change. The same source gives the same copies.

    A source that does not parse has none.
    """
    return _copies(source, _changes, most)


def slow_mutants_of(source: str, most: int) -> list[str]:
    """Make copies of a Python program that each lack one memo or one early end of a loop."""
    return _copies(source, _slowing_changes, most)


def _copies(source: str, changes_of: Callable[[ast.Module], Iterator[_Change]], most: int) -> list[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = parse_python(source)
        changes = list(changes_of(tree))
        chosen = random.Random(source).sample(changes, min(most, len(changes)))
        return [_with(change, tree) for change in chosen]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _with(change: _Change, tree: ast.Module) -> str:
    original = getattr(change.node, change.field)
    setattr(change.node, change.field, change.value)
    mutant = ast.unparse(tree) + "\n"
    setattr(change.node, change.field, original)
    return mutant


def _changes(tree: ast.Module) -> Iterator[_Change]:
    for node in ast.walk(tree):
        match node:
            case ast.Compare(left=ast.Name(id="__name__")):
                pass  # a program that does nothing is no small change
            case ast.Compare(ops=[first, *others]):
                yield _Change(node, "ops", [_OPERATORS[type(first)](), *others])
            case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) if type(op) in _OPERATORS:
                yield _Change(node, "op", _OPERATORS[type(op)]())
            case ast.Constant(value=bool(value)):
                yield _Change(node, "value", not value)
            case ast.Constant(value=int(value) | float(value)):
                yield _Change(node, "value", value + 1)
            case ast.Call(func=ast.Name(id=name)) if name in _NAMES:
                yield _Change(node, "func", ast.Name(_NAMES[name]))
            case ast.Attribute(attr=name, ctx=ast.Load()) if name in _METHODS:
                yield _Change(node, "attr", _METHODS[name])
            case ast.If(test=test) | ast.IfExp(test=test) if not isinstance(test, ast.Compare):
                yield _Change(node, "test", ast.UnaryOp(ast.Not(), test))


def _slowing_changes(tree: ast.Module) -> Iterator[_Change]:
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(decorator_list=[decorator]) if "cache" in ast.unparse(decorator):
                yield _Change(node, "decorator_list", [])
            case ast.If(body=[ast.Break()]):
                yield _Change(node, "body", [ast.Pass()])
