"""What the operator of a server can set, besides `JudgeSettings`."""

from dataclasses import dataclass, field

from multi_lcb.model.limits import STANDARD_LIMITS, TaskLimits
from multi_lcb.support.errors import InputError


@dataclass(frozen=True)
class ServerSettings:
    host: str = "127.0.0.1"
    port: int = 8080
    token: str | None = field(default=None, repr=False)
    """With None, every caller is let in."""
    languages: str | None = None
    """By default the twelve, the user's own, and any other that this machine has installed."""
    dataset: str | None = None
    """The tasks that a row may name by their id."""
    max_cpu_seconds: float = 30.0
    max_memory_mb: int = STANDARD_LIMITS.memory_mb
    max_request_mb: int = 256
    max_queue: int = 4096
    """How many programs may wait or run."""

    def __post_init__(self) -> None:
        if self.token is not None and not (self.token.isascii() and self.token.isprintable()):
            raise InputError("the token must be of printable ASCII characters")
        for name, standard in STANDARD_LIMITS.given.items():
            if self.highest_limits.given[name] < standard:
                raise InputError(
                    f"the server must allow a {name} of at least {standard:g}, which is the standard limit"
                )

    @property
    def highest_limits(self) -> TaskLimits:
        """Return the limits that no request can raise."""
        return TaskLimits(cpu_seconds=self.max_cpu_seconds, memory_mb=self.max_memory_mb)

    @property
    def max_held_bytes(self) -> int:
        """Return the room for the bodies of all open requests. Uploaded tests have as much again."""
        return 4 * self.max_request_mb << 20
