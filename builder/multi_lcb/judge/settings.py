"""Everything that a user can set about judging."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from multi_lcb.model.limits import Limits
from multi_lcb.support.errors import InputError

Sandbox = Literal["bubblewrap", "podman", "docker"]
SANDBOXES = get_args(Sandbox)
TOKEN_VARIABLE = "MULTI_LCB_TOKEN"
"""It holds a server's token, on the server and on its clients."""


@dataclass(frozen=True)
class JudgeSettings:
    limits: Limits = field(default_factory=Limits)
    """A limit that is given takes the place of every task's own, even where it is the standard value."""
    sandbox: str = "bubblewrap"
    cold: bool = False
    """A new compiler with empty caches for each program, and a new container for each test."""
    cache: bool = True
    """Reuse the verdict of a program that was judged under the same rules."""
    workers: int | None = None
    """By default, as many as the cores and the memory allow."""
    scheduler: str | None = None
    """The address of a Dask scheduler to judge on."""
    runtime_folders: tuple[Path, ...] = ()
    """Languages of the user's own."""
    libraries: tuple[str, ...] = ()
    """Extra libraries, each as `--library` takes it."""
    reference_libraries: tuple[str, ...] = ()
    """The same, for those of a build's references that fail without them. No other program gets them."""
    server: str | None = field(default=None, repr=False)
    """The URL of `multi-lcb serve` to judge on. It may hold the token, so it is never shown."""
    keep_compiled: bool = False
    """Keep compiled programs in memory, for a caller that brings one program many times."""

    def __post_init__(self) -> None:
        if self.sandbox not in SANDBOXES:
            raise InputError(f"unknown sandbox {self.sandbox!r}: choose from {', '.join(SANDBOXES)}")
        if self.workers is not None and self.workers < 1:
            raise InputError(f"workers must be at least 1, not {self.workers}")
        if self.server is not None and not self.server.strip():
            raise InputError("the server's address is empty")
        if self.server and self.scheduler:
            raise InputError("give a server or a scheduler, not both: `multi-lcb serve` takes --scheduler")


@dataclass(frozen=True)
class Host:
    """Where and how an engine's jobs run, as a run records it."""

    sandbox: str
    cold: bool
    speed: float | None
    """As `doctor` measures it. A cluster's is not known."""
    server: str | None = None
    """Its address, without the token."""
