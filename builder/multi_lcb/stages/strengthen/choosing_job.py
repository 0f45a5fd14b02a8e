"""The engine's job that chooses one task's generated tests."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from multi_lcb.benchmarks.candidates import Candidate, Candidates
from multi_lcb.benchmarks.scores import model_job
from multi_lcb.judge.checkers import BuiltIn
from multi_lcb.judge.jobs import GradingJob, Program
from multi_lcb.judge.worker import Worker
from multi_lcb.model.evidence import Disagreement
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.verdicts import Verdict
from multi_lcb.stages.references.records import Reference
from multi_lcb.stages.strengthen.brute_force import answer_small_inputs
from multi_lcb.stages.strengthen.choosing import Chooser
from multi_lcb.stages.strengthen.runner import TaskRunner
from multi_lcb.stages.strengthen.slow_inputs import SlowInputs
from multi_lcb.stages.strengthen.voting import Standing, Voting
from multi_lcb.stages.strengthen.written_job import UnfitError
from multi_lcb.support.files import sha256_json, sha256_text

_MOST_DISAGREEMENTS = 5


@dataclass(frozen=True)
class ChosenTest:
    input: int
    """Its position among the job's inputs, which the result's `found` inputs follow."""
    output: str
    sources: tuple[str, ...]
    """The independent sources that agree on the output."""
    outvoted: tuple[int, ...] = ()
    """The positions among the job's voters of those that fail it."""


@dataclass(frozen=True)
class ChosenTests:
    tests: tuple[ChosenTest, ...] = ()
    undecided: tuple[Disagreement, ...] = ()
    standing: Standing = field(default_factory=Standing)
    found: tuple[Candidate, ...] = ()
    """The kept inputs that the search for slow inputs made."""
    brute_force_fault: str | None = None
    harness_error: str | None = None

    @property
    def verdicts(self) -> set[Verdict]:
        return {Verdict.HARNESS_ERROR if self.harness_error else Verdict.ACCEPTED}


@dataclass(frozen=True, eq=False)
class ChoosingJob:
    task: Task
    tests: TestSource
    voters: tuple[Reference, ...]
    wrong: tuple[Reference, ...]
    """The programs that the tests should catch."""
    toolchains: tuple[str, ...]
    """The digests of the toolchains that those programs need."""
    most: int
    brute_force: Reference | None = None
    inputs: tuple[Candidate, ...] = field(default=(), repr=False)
    candidates: Callable[[], Candidates] = field(default=Candidates, repr=False)
    """Gives the shapes for the search for slow inputs. The digest of `inputs` stands for it in a key."""

    result_type = ChosenTests

    @property
    def program(self) -> Program:
        return Program(self.voters[0].language, "")

    @property
    def built_ins(self) -> list[BuiltIn[Any]]:
        return self._grading.built_ins

    @property
    def rules(self) -> tuple[object, ...]:
        programs = (self.voters, self.wrong, self.brute_force, self.toolchains)
        return (self._grading.rules, programs, self.most, digest_inputs(self.inputs))

    @property
    def _grading(self) -> GradingJob:
        return model_job(self.task, self.program, self.tests)

    def failed(self, cause: str) -> ChosenTests:
        return ChosenTests(harness_error=cause)

    def run(self, worker: Worker) -> ChosenTests:
        runner = TaskRunner(worker, self.task, self.tests)
        voting = Voting(runner, self.voters)
        stored = {test.input.rstrip("\n") for test in runner.stored_tests}
        new = [candidate for candidate in self.inputs if candidate.text.rstrip("\n") not in stored]
        if self.brute_force:
            try:
                voting.add_brute_force(self.brute_force, answer_small_inputs(runner, self.brute_force, new))
            except UnfitError as error:
                return ChosenTests(brute_force_fault=str(error).splitlines()[0])
        kept = Chooser(runner, voting, new, self.most).choose(self.wrong, SlowInputs(runner, self.candidates))
        found = tuple(candidate for candidate in kept if candidate not in self.inputs)
        tests = tuple(
            ChosenTest(
                (*self.inputs, *found).index(candidate),
                agreement.test.output,
                agreement.sources,
                tuple(self.voters.index(each) for each in agreement.outvoted if each != self.brute_force),
            )
            for candidate, agreement in kept.items()
        )
        shortest_first = sorted(voting.undecided.values(), key=lambda each: len(each.input))
        return ChosenTests(tests, tuple(shortest_first[:_MOST_DISAGREEMENTS]), voting.standing(kept), found)


def digest_inputs(inputs: Iterable[Candidate]) -> str:
    return sha256_json([[each.kind, each.large, sha256_text(each.text)] for each in inputs])
