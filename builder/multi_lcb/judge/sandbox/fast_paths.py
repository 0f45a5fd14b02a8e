"""Which fast path a program's test takes, and when its result counts.

See "Fast paths" in docs/internals/judge.md.
"""

import re
from collections.abc import Collection

from multi_lcb.judge import policy
from multi_lcb.judge.sandbox.container import Execution, Owner, Way
from multi_lcb.judge.sandbox.streams import FILES, Pipes
from multi_lcb.judge.toolchains.runtime_yaml import RunStep
from multi_lcb.model.limits import TaskLimits


class FastPaths:
    """The fast paths that are still open to one program."""

    def __init__(
        self, step: RunStep, source: str, files: Collection[str], pipes: Pipes, time_factor: float
    ) -> None:
        could_notice = step.cold_if is not None and re.search(step.cold_if, source)
        served = step.resident_needs is None or step.resident_needs in files
        has_streams = pipes == FILES or step.resident_takes_streams
        self._resident = step.resident is not None and served and has_streams and not could_notice
        self._fast = step.fast is not None and not could_notice
        self._step, self._time_factor = step, time_factor
        self.owner = Owner() if step.resident_per_program else None

    def best(self, limits: TaskLimits, *, sharing: bool) -> Way:
        """Return the quickest way to run the program that is still open."""
        # A resident process would stay in /box, and a script's program starts elsewhere.
        if self._resident and not sharing and self.safe_seconds("resident", limits) > 0:
            return "resident"
        return "fast" if self._fast and self.safe_seconds("fast", limits) > 0 else "cold"

    def give_up_resident(self) -> None:
        self._resident = False

    def give_up(self) -> None:
        self._resident = self._fast = False

    def timed_in_full(self, way: Way) -> bool:
        """Whether this way is never slower than a cold run, so that running out of time there is final."""
        return way == "resident" and self._step.resident_same_speed

    def safe_seconds(self, way: Way, limits: TaskLimits) -> float:
        """Return the CPU time on this way up to which a cold run is sure to end within the limit."""
        saved = policy.SAVED_START_SECONDS
        if way == "resident":
            saved += self._step.resident_warm_up_seconds
        share = 1 / policy.NEAR_LIMIT if self.timed_in_full(way) else policy.FAST_PATH_SHARE
        return share * (limits.cpu_seconds - saved * self._time_factor)

    def near_a_limit(self, execution: Execution, limits: TaskLimits) -> bool:
        """Whether a run on a fast path came so close to a limit that a cold run must decide."""
        shares = (
            execution.idle_seconds / limits.cpu_seconds,
            execution.memory_mb / limits.memory_mb,
            execution.written_bytes / (limits.output_mb << 20),
        )
        return (
            execution.stop != "exit"
            or execution.cpu_seconds > self.safe_seconds(execution.way, limits)
            or max(shares) > policy.FAST_PATH_SHARE
        )
