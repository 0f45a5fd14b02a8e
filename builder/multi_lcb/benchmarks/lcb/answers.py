"""What a reference's output must be like, to become the answer of a generated test."""

from typing import Any

from multi_lcb.benchmarks.lcb import wire
from multi_lcb.benchmarks.lcb.starter_code import ConversionError
from multi_lcb.model.task import Task

_WIDEST = 2**63


def stored_answer(task: Task, output: str) -> str | None:
    """None for what references print on an input that has no answer, or what some language cannot hold."""
    if task.signature is None:
        lines = [line.rstrip() for line in output.rstrip().splitlines()]
        return "\n".join([*lines, ""]) if lines else None
    result = [task.signature.result]
    try:
        values = wire.decode(result, output if output.endswith("\n") else output + "\n")
        return wire.encode(result, values) if _fits_64_bits(values) else None
    except ConversionError:
        return None


def _fits_64_bits(value: Any) -> bool:
    if isinstance(value, list):
        return all(map(_fits_64_bits, value))
    return not isinstance(value, int) or -_WIDEST <= value < _WIDEST
