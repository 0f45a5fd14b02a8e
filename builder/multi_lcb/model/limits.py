"""What a program may use."""

from dataclasses import dataclass, replace
from typing import Self

from multi_lcb.errors import InputError

_LARGEST_LIMIT = 10_000_000  # in microseconds or bytes, it must fit the supervisor's integers


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float = 6.0
    memory_mb: int = 4096
    output_mb: int = 64
    compile_seconds: float = 60.0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not 0 < value <= _LARGEST_LIMIT:
                raise InputError(
                    f"the limit {name} must be above 0 and at most {_LARGEST_LIMIT}, not {value}"
                )

    def overridden_by(self, chosen: "Limits") -> Self:
        """A task's limits in a run: each one that the run has moved from the standard is the run's."""
        moved = {name: value for name, value in vars(chosen).items() if value != getattr(Limits, name)}
        return replace(self, **moved)
