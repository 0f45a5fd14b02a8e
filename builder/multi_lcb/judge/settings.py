"""Everything that a user can set about judging."""

from dataclasses import dataclass, field
from pathlib import Path

from multi_lcb.errors import InputError

SANDBOXES = ("bubblewrap", "podman", "docker")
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


@dataclass(frozen=True)
class JudgeSettings:
    limits: Limits = field(default_factory=Limits)
    sandbox: str = "bubblewrap"
    cold: bool = False
    """A new compiler with empty caches for each program, and a new container for each test."""
    cache: bool = True
    """Reuse the verdict of a program that was judged on the same tests, toolchain and limits."""
    workers: int | None = None
    """By default, as many as the cores and the memory allow."""
    scheduler: str | None = None
    """The address of a Dask scheduler to judge on."""
    runtime_folders: tuple[Path, ...] = ()
    """Languages of the user's own."""
    libraries: tuple[str, ...] = ()
    """Extra conda-forge packages, each as `language:spec`."""

    def __post_init__(self) -> None:
        if self.sandbox not in SANDBOXES:
            raise InputError(f"unknown sandbox {self.sandbox!r}: choose from {', '.join(SANDBOXES)}")
        if self.workers is not None and self.workers < 1:
            raise InputError(f"workers must be at least 1, not {self.workers}")
