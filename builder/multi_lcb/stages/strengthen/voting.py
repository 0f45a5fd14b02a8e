"""Has reference solutions vote on the answer to a generated input."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from multi_lcb.benchmarks.candidates import Candidate
from multi_lcb.benchmarks.well_formed import stored_answer
from multi_lcb.judge.sandbox.container import Execution
from multi_lcb.judge.sandbox.runner import Executable
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import Verdict
from multi_lcb.stages.references.records import Reference
from multi_lcb.stages.strengthen.runner import TaskRunner

FEWEST_SOURCES = 2
WANTED_SOURCES = 3
MOST_OVERRUNS = 2
"""A program that has passed a limit this often is not run on similar inputs."""

_SLOW_LANGUAGE = "python"
"""If a voter is in this language, one that is must answer in time, so that the test is fair to it."""
_SHARE_OF_THE_TIME_LIMIT = 1 / 3
_OVERRUNS = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)
_MUCH_LONGER = 2
_EXCERPT = 300


@dataclass(frozen=True)
class Agreement:
    """A test, and the independent sources that agree on its answer."""

    test: Test
    sources: tuple[str, ...]


@dataclass(frozen=True)
class Disagreement:
    """An input on which the voters differ. Long texts are cut to an excerpt."""

    kind: str
    input: str
    answers: dict[str, list[str]]
    """Each output, or error, with the references that gave it."""


def sources_of(references: Iterable[Reference]) -> set[str]:
    return {reference.independent_source for reference in references}


def passed_a_limit(execution: Execution) -> bool:
    return execution.error is not None and execution.error.verdict in _OVERRUNS


@dataclass(eq=False)
class _Voter:
    reference: Reference
    executable: Executable
    overruns: list[Candidate] = field(default_factory=list)
    """The inputs on which it passed a limit."""
    votes: dict[Candidate, Execution | None] = field(default_factory=dict)

    @property
    def is_native(self) -> bool:
        """Whether its runtime starts so quickly that it has neither a fast path nor an allowance of time."""
        runtime = self.executable.toolchain.runtime
        return not (runtime.run.resident or runtime.run.fast or runtime.allowance.seconds)

    def would_overrun(self, candidate: Candidate) -> bool:
        """Tell whether it has passed a limit too often, on inputs of this size that are not much longer."""
        alike = [each for each in self.overruns if each.large == candidate.large]
        if candidate.large:
            alike = [each for each in alike if len(each.text) < _MUCH_LONGER * len(candidate.text)]
        return len(alike) >= MOST_OVERRUNS


class Voting:
    """Runs the reference solutions that vote, each at most once on an input."""

    def __init__(self, runner: TaskRunner, references: Sequence[Reference]) -> None:
        """The references must have passed the task's stored tests."""
        self._runner = runner
        self._voters = [_Voter(each, program) for each in references if (program := runner.compile(each))]
        self.references = [voter.reference for voter in self._voters]
        self.disagreements: list[Disagreement] = []

    def provisional_test(self, candidate: Candidate) -> Test | None:
        """Make a test with one voter's answer, by native code if possible. It is cheap, and may be wrong."""
        native_first = sorted(self._quickest_first(), key=lambda voter: not voter.is_native)
        for voter in native_first:
            if vote := self._vote(voter, candidate):
                return self._as_test(candidate, vote)
        return None

    def agreement(self, candidate: Candidate) -> Agreement | None:
        """Hold the vote on one input. Return the test, if the vote settles its answer."""
        slow = [voter for voter in self._quickest_first() if voter.reference.language == _SLOW_LANGUAGE]
        if slow and not any(self._vote(voter, candidate) for voter in slow):
            return None
        votes = self._collect_votes(candidate)
        return self._count_votes(candidate, votes) if votes else None

    def _count_votes(self, candidate: Candidate, votes: dict[Reference, Execution]) -> Agreement | None:
        """Apply the rule of the vote: all must agree with the first voter, and enough sources must vote."""
        test = self._as_test(candidate, next(iter(votes.values())))
        if test is None or not all(self._runner.is_right(test, vote) for vote in votes.values()):
            self.disagreements.append(_disagreement(candidate, votes))
            return None
        sources = sources_of(votes)
        if len(sources) < FEWEST_SOURCES or self._runner.checker_objects_to(test):
            return None
        return Agreement(test, tuple(sorted(sources)))

    def _quickest_first(self) -> list[_Voter]:
        return sorted(self._voters, key=lambda voter: len(voter.overruns))

    def _vote(self, voter: _Voter, candidate: Candidate) -> Execution | None:
        """Run a voter. None means that it passed a limit, which says nothing about the answer."""
        if candidate not in voter.votes:
            vote = None
            if not voter.would_overrun(candidate):
                vote = self._runner.run(voter.executable, candidate.text, _SHARE_OF_THE_TIME_LIMIT)
                if passed_a_limit(vote):
                    voter.overruns.append(candidate)
                    vote = None
            voter.votes[candidate] = vote
        return voter.votes[candidate]

    def _collect_votes(self, candidate: Candidate) -> dict[Reference, Execution]:
        """Ask every voter. A large input costs most, so it goes to one voter from each of three sources."""
        votes: dict[Reference, Execution] = {}
        for voter in self._quickest_first():
            sources = sources_of(votes)
            adds_a_source = (
                len(sources) < WANTED_SOURCES and voter.reference.independent_source not in sources
            )
            is_cheap = not candidate.large or candidate in voter.votes
            if (adds_a_source or is_cheap) and (vote := self._vote(voter, candidate)):
                votes[voter.reference] = vote
        return votes

    def _as_test(self, candidate: Candidate, vote: Execution) -> Test | None:
        """Make the test that has this vote as its answer. Return None if the vote cannot be an answer."""
        if vote.error:
            return None
        try:
            answer = stored_answer(self._runner.task, vote.stdout.decode())
        except UnicodeDecodeError:
            return None
        return None if answer is None else Test(0, candidate.text, answer, group="generated")


def _disagreement(candidate: Candidate, votes: dict[Reference, Execution]) -> Disagreement:
    answers: dict[str, list[str]] = {}
    for reference, vote in votes.items():
        if vote.error:
            answer = f"{vote.error.verdict}: {vote.error.detail[-_EXCERPT:]}"
        else:
            answer = vote.stdout[:_EXCERPT].decode(errors="replace").strip()
        answers.setdefault(answer, []).append(reference.source)
    return Disagreement(candidate.kind, candidate.text[:_EXCERPT], answers)
