"""Make inputs that pass a task's checks. See docs/internals/inputs.md."""

from multi_lcb.generators.generator import Generator, Made, NoInputsError

__all__ = ["Generator", "Made", "NoInputsError"]
