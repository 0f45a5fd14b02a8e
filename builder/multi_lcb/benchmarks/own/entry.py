"""The one record that a row and a problem package both become."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from multi_lcb.benchmarks.trials import Trial
from multi_lcb.benchmarks.unstored import TaskWithTests
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.credits import Credits
from multi_lcb.model.verdicts import Verdict

PASSES = (Verdict.ACCEPTED,)
FAILS = (
    Verdict.WRONG_ANSWER,
    Verdict.RUNTIME_ERROR,
    Verdict.TIME_LIMIT,
    Verdict.MEMORY_LIMIT,
    Verdict.OUTPUT_LIMIT,
)
"""For a solution that is known to be wrong, with no word on how."""


@dataclass(frozen=True)
class FiledSolution:
    """A solution that came with a problem, and the verdict that it was filed under."""

    name: str
    """Its place in the problem, such as `accepted/fast.cpp` or `solutions.0`."""
    language: str
    """The name of a runtime."""
    code: str
    verdicts: tuple[Verdict, ...] = PASSES
    """Any one of these is what its author expects."""


@dataclass(frozen=True)
class Entry:
    """One problem of a source."""

    found: TaskWithTests
    """Its task and tests, the notes for review, and the reason if it is set aside.

    The task's release, examples, counts and digest are filled in later.
    """
    solutions: tuple[FiledSolution, ...] = ()
    credits: Credits = field(default_factory=Credits)
    trials: Mapping[str, Trial] = field(default_factory=dict)
    """Of the solutions that have passed already, as a package's do when they are timed. By name."""

    def with_found(self, found: TaskWithTests) -> "Entry":
        """Replace the task and its tests. Its trials are dropped if outputs are marked in another way."""
        before = self.found.task
        marked_alike = (before.grader, before.assets) == (found.task.grader, found.task.assets)
        return replace(self, found=found, trials=self.trials if marked_alike else {})

    def named(self, question_id: str) -> "Entry":
        task = replace(self.found.task, question_id=question_id)
        return replace(self, found=replace(self.found, task=task))


@cache  # it may have to ask podman
def absence_of(runtime: Runtime) -> str | None:
    """Say what this machine lacks to run a solution in this language, and cannot install by itself."""
    return runtime.absence()
