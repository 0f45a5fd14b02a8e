"""Counts a reward's verdicts, and tells the trainer's log of them."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from multi_lcb.api.bad_rows import BadRows
from multi_lcb.model.verdicts import Verdict
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)

NONE = "none"
"""The count of rewards that are None."""
_REWARDS_BETWEEN_LINES = 100


@dataclass(frozen=True)
class Unrewarded:
    """Why a completion's reward is None."""

    name: str
    cause: str
    row_digest: str
    """Tells rows apart that have no id, and are named by their place in a batch."""
    usual: bool = False
    """A training set may have such rows by design, as one that mixes code with other tasks does."""


@dataclass(frozen=True)
class Outcome:
    reward: float | Unrewarded
    verdict: Verdict | None = None
    """None where the row could not be judged at all."""


class Tally:
    """Threads may use it at once. With `as_zero`, the trainer takes 0 for None, so each None is named."""

    def __init__(self, *, as_zero: bool = False) -> None:
        self._as_zero = as_zero
        self._counts: Counter[str] = Counter()
        self._rewards = 0
        self._warned: set[tuple[str, str]] = set()
        self._lock = threading.Lock()

    @property
    def counts(self) -> dict[str, int]:
        with self._lock:
            return _every_count(self._counts)

    def add(self, batch: Sequence[Outcome], log_metric: Callable[[str, float], object] | None) -> None:
        unrewarded = [each.reward for each in batch if isinstance(each.reward, Unrewarded)]
        counts = Counter(str(each.verdict) for each in batch if each.verdict)
        counts[NONE] = len(unrewarded)
        with self._lock:
            before, self._rewards = self._rewards, self._rewards + len(batch)
            self._counts.update(counts)
            self._warn_of_new([each for each in unrewarded if self._as_zero or not each.usual])
            due = self._rewards // _REWARDS_BETWEEN_LINES > before // _REWARDS_BETWEEN_LINES
            self.log_counts(logging.INFO if due or not before else logging.DEBUG)
        if log_metric:
            # Zeros too: the trainer takes the mean over the batches that logged a name.
            for name, count in _every_count(counts).items():
                log_metric(f"multi_lcb/{name}", float(count))

    def log_counts(self, level: int = logging.INFO) -> None:
        if self._rewards and log.isEnabledFor(level):
            verdicts = [f"{count:,} {name}" for name, count in self._counts.most_common() if name != NONE]
            listed = ", ".join([*verdicts, f"{self._counts[NONE]:,} None"])
            log.log(level, "%s so far: %s", counted(self._rewards, "reward"), listed)

    def __reduce__(self) -> tuple[object, ...]:
        # A copy in another process counts for itself.
        return Tally, (), {"_as_zero": self._as_zero}

    def _warn_of_new(self, unrewarded: Sequence[Unrewarded]) -> None:
        """Name each row once, however many samples and epochs bring it."""
        new = BadRows()
        for each in unrewarded:
            if (each.row_digest, each.cause) not in self._warned:
                self._warned.add((each.row_digest, each.cause))
                new.add(each.name, each.cause)
        given = "0 in place of a reward" if self._as_zero else "no reward"
        for line in new.lines():
            log.warning("%s (%s so far) for %s", given, counted(len(self._warned), "row"), line)


def _every_count(counts: Counter[str]) -> dict[str, int]:
    return {name: counts[name] for name in (*map(str, Verdict), NONE)}
