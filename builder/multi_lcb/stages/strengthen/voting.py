"""Has reference solutions vote on the answer to a generated input."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from multi_lcb.benchmarks.candidates import Candidate
from multi_lcb.benchmarks.well_formed import stored_answer
from multi_lcb.judge.sandbox.container import Execution
from multi_lcb.judge.sandbox.runner import Executable
from multi_lcb.model.evidence import Disagreement
from multi_lcb.model.tests import Test
from multi_lcb.stages.references.records import Reference
from multi_lcb.stages.strengthen.rule import outvotes, sources_of
from multi_lcb.stages.strengthen.runner import TaskRunner, passed_a_limit

FEWEST_SOURCES = 2
WANTED_SOURCES = 3
MOST_OVERRUNS = 2
"""A program that has passed a limit this often is not run on similar inputs."""

_SLOW_LANGUAGE = "python"
"""If a voter is in this language, one that is must answer in time, so that the test is fair to it."""
_SHARE_OF_THE_TIME_LIMIT = 1 / 3
_FEWEST_INPUTS_TO_CONFIRM = 10
_MUCH_LONGER = 2
_EXCERPT = 300


@dataclass(frozen=True)
class Agreement:
    """A test, and the independent sources that agree on its answer."""

    test: Test
    sources: tuple[str, ...]
    """Only one where a brute force has confirmed that source on other inputs."""
    outvoted: tuple[Reference, ...] = ()


@dataclass(frozen=True)
class Standing:
    """How the voters did on a task's tests. Each is given by its digest without spacing."""

    outvoted: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    """All the others."""
    slow: tuple[str, ...] = ()
    """The right ones that passed a limit on some test."""
    quick: tuple[str, ...] = ()
    """The right ones that answered every test."""


@dataclass(frozen=True)
class Camp:
    """The references that give one answer to an input."""

    test: Test
    references: list[Reference]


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
        return sum(len(each.text) < _MUCH_LONGER * len(candidate.text) for each in alike) >= MOST_OVERRUNS


class Voting:
    """Runs the reference solutions that vote, each at most once on an input."""

    def __init__(self, runner: TaskRunner, references: Sequence[Reference]) -> None:
        """The references must have passed the task's stored tests."""
        self._runner = runner
        self._voters = [_Voter(each, program) for each in references if (program := runner.compile(each))]
        self.references = [voter.reference for voter in self._voters]
        self.undecided: dict[Candidate, Disagreement] = {}
        self.confirmed: list[Reference] = []
        """The voters that agree with the brute force on all its answers. They need no second source."""
        self._brute_force: Reference | None = None
        self._brute_force_answers: Mapping[Candidate, Execution] = {}

    def add_brute_force(self, brute_force: Reference, answers: Mapping[Candidate, Execution]) -> None:
        """Let a brute force vote with these answers, and find the voters that agree with all of them."""
        self._brute_force, self._brute_force_answers = brute_force, answers
        tests = {each: test for each, vote in answers.items() if (test := self._as_test(each, vote))}
        # A few answers, or one answer to all inputs, would confirm a wrong program too.
        is_telling = len(tests) >= _FEWEST_INPUTS_TO_CONFIRM and len({t.output for t in tests.values()}) > 1
        for voter in self._voters:
            missed = next((each for each in tests if not self._passes(voter, each, tests[each])), None)
            if missed:
                self.agreement(missed)  # so that the review lists it
            elif is_telling:
                self.confirmed.append(voter.reference)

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
        votes = self.collect_votes(candidate)
        winners = self.largest_camp(candidate, votes)
        if winners is None and not any(vote.error or vote.stdout.strip() for vote in votes.values()):
            return None  # all agree that there is nothing to print, which makes no test and no dispute
        if winners is None or len(winners.references) < len(votes):
            votes = self.collect_votes(candidate, everyone=True)
            winners = self.largest_camp(candidate, votes)
        majority = winners.references if winners else []
        minority = [reference for reference in votes if reference not in majority]
        if minority and not outvotes(majority, minority):
            self.undecided[candidate] = disagreement(candidate, votes)
            return None
        if winners is None or not self._is_backed(majority) or self._runner.checker_objects_to(winners.test):
            return None
        if candidate.large and slow and not any(voter.reference in majority for voter in slow):
            return None  # only an outvoted program has shown that the language is quick enough
        return Agreement(winners.test, tuple(sorted(sources_of(majority))), tuple(minority))

    def seconds_to_vote(self, candidate: Candidate) -> float:
        """Return the CPU time that the voters take to answer one input."""
        return sum(map(self._runner.seconds_of, self.collect_votes(candidate).values()))

    def largest_camp(self, candidate: Candidate, votes: Mapping[Reference, Execution]) -> Camp | None:
        """Return the answer that most sources give, under the task's checker. A crash is no answer."""
        camps: list[Camp] = []
        for reference, vote in votes.items():
            is_new = not any(reference in camp.references for camp in camps)
            if is_new and (test := self._as_test(candidate, vote)):
                camps.append(Camp(test, [each for each in votes if self._runner.is_right(test, votes[each])]))
        return max(
            camps, key=lambda camp: (len(sources_of(camp.references)), len(camp.references)), default=None
        )

    def collect_votes(self, candidate: Candidate, *, everyone: bool = False) -> dict[Reference, Execution]:
        """Ask the voters. A large input costs most, so it goes to one voter from each of three sources."""
        votes: dict[Reference, Execution] = {}
        for voter in self._quickest_first():
            sources = sources_of(votes)
            adds_a_source = (
                len(sources) < WANTED_SOURCES and voter.reference.independent_source not in sources
            )
            is_cheap = not candidate.large or candidate in voter.votes
            is_needed = everyone or adds_a_source or voter.reference in self.confirmed
            if (is_needed or is_cheap) and (vote := self._vote(voter, candidate)):
                votes[voter.reference] = vote
        if self._brute_force and candidate in self._brute_force_answers:
            votes[self._brute_force] = self._brute_force_answers[candidate]
        return votes

    def standing(self, kept: Mapping[Candidate, Agreement]) -> Standing:
        """Sort the voters by how they did on the tests that are kept."""

        def digests(voters: Collection[_Voter]) -> tuple[str, ...]:
            return tuple(voter.reference.digest_without_spacing for voter in voters)

        losers = {reference for agreement in kept.values() for reference in agreement.outvoted}
        right = [voter for voter in self._voters if voter.reference not in losers]
        slow = [voter for voter in right if any(voter.votes.get(each, True) is None for each in kept)]
        return Standing(
            outvoted=digests([voter for voter in self._voters if voter not in right]),
            right=digests(right),
            slow=digests(slow),
            quick=digests([voter for voter in right if all(map(voter.votes.get, kept))]),
        )

    def _is_backed(self, majority: Collection[Reference]) -> bool:
        return len(sources_of(majority)) >= FEWEST_SOURCES or any(each in self.confirmed for each in majority)

    def _passes(self, voter: _Voter, candidate: Candidate, test: Test) -> bool:
        vote = self._vote(voter, candidate)
        return vote is not None and self._runner.is_right(test, vote)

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

    def _as_test(self, candidate: Candidate, vote: Execution) -> Test | None:
        """Make the test that has this vote as its answer. Return None if the vote cannot be an answer."""
        if vote.error:
            return None
        try:
            answer = stored_answer(self._runner.task, vote.stdout.decode())
        except UnicodeDecodeError:
            return None
        return None if answer is None else Test(0, candidate.text, answer, group="generated")


def disagreement(candidate: Candidate, votes: Mapping[Reference, Execution]) -> Disagreement:
    answers: dict[str, list[str]] = {}
    for reference, vote in votes.items():
        if vote.error:
            # The dataset shows it, so it must hold no line of the program, as a traceback does.
            last_line = vote.error.detail.strip().rpartition("\n")[2]
            answer = f"{vote.error.verdict}: {last_line[:_EXCERPT]}"
        else:
            answer = vote.stdout[:_EXCERPT].decode(errors="replace").strip()
        answers.setdefault(answer, []).append(
            f"{reference.source} ({reference.language})" if reference.model else reference.source
        )
    return Disagreement(candidate.kind, candidate.text[:_EXCERPT], answers)
