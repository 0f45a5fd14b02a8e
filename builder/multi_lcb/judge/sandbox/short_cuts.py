"""Which short cut a program's test takes, and when its result stands. See "Short cuts" in docs/judge.md."""

from collections.abc import Collection

from multi_lcb.judge import policy
from multi_lcb.judge.sandbox.container import Execution, Owner, Way
from multi_lcb.judge.sandbox.streams import FILES, Pipes
from multi_lcb.judge.toolchains.runtime_yaml import RunStep
from multi_lcb.model.limits import Limits


class ShortCuts:
    """Those that are still open to one program."""

    def __init__(self, step: RunStep, files: Collection[str], pipes: Pipes) -> None:
        served = step.resident_needs is None or step.resident_needs in files
        has_streams = pipes == FILES or step.resident_takes_streams
        self._resident = step.resident is not None and served and has_streams
        self._fast = step.fast is not None
        self._same_speed = step.resident_same_speed
        self.owner = Owner() if step.resident_per_program else None

    def best(self, limits: Limits, *, sharing: bool) -> Way:
        if limits.cpu_seconds < policy.SHORT_CUT_LEAST_SECONDS:
            return "plain"
        if self._resident and not sharing:  # a resident process would stay in /box
            return "resident"
        return "fast" if self._fast else "plain"

    def give_up_resident(self) -> None:
        self._resident = False

    def give_up(self) -> None:
        self._resident = self._fast = False

    def timed_in_full(self, way: Way) -> bool:
        """Whether this way's CPU time is the plain way's too."""
        return way == "resident" and self._same_speed

    def near_a_limit(self, execution: Execution, limits: Limits) -> bool:
        cpu_share = 1 / policy.NEAR_LIMIT if self.timed_in_full(execution.way) else policy.SHORT_CUT_SHARE
        shares = (
            execution.idle_seconds / limits.cpu_seconds,
            execution.memory_mb / limits.memory_mb,
            execution.written_bytes / (limits.output_mb << 20),
        )
        return (
            execution.stop != "exit"
            or execution.cpu_seconds > cpu_share * limits.cpu_seconds
            or max(shares) > policy.SHORT_CUT_SHARE
        )
