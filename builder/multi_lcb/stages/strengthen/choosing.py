"""Keeps few tests: those that catch wrong programs, and then a spread of kinds and of answers."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from multi_lcb.benchmarks.candidates import Candidate
from multi_lcb.benchmarks.mutants import mutants_of, slow_mutants_of
from multi_lcb.judge.sandbox.runner import Executable
from multi_lcb.stages.references.records import Reference
from multi_lcb.stages.strengthen.runner import TaskRunner
from multi_lcb.stages.strengthen.slow_inputs import SlowInputs
from multi_lcb.stages.strengthen.voting import Agreement, Voting
from multi_lcb.store.tables import stored_size

STORED_BYTES_A_TASK = 1 << 20
TEXT_BYTES_A_TASK = 8 << 20
_TESTS_FOR_EACH_LARGE = 4
_TESTS_FOR_EACH_SHORTEST = 10
_MUTATED_LANGUAGE = "python"
_MOST_MUTATED = 2
_MOST_MUTANTS, _MOST_SLOW_MUTANTS = 24, 2
_MOST_RUNS_ON_SMALL_INPUTS = 300
_MOST_PROGRAMS_ON_LARGE_INPUTS = 2
_MOST_PROGRAMS_TO_SLOW_DOWN = 3
_SECONDS_OF_A_COSTLY_VOTE = 0.5
_MOST_COSTLY_SMALL_INPUTS = 16
_SECONDS_ON_SMALL, _SECONDS_ON_LARGE = 0.15, 1.0


class Chooser:
    """Chooses one task's tests among its candidate inputs."""

    def __init__(self, runner: TaskRunner, voting: Voting, inputs: Sequence[Candidate], most: int) -> None:
        self._runner = runner
        self._voting = voting
        self._inputs = _affordable(inputs, voting)
        self._most = most
        self._most_large = min(sum(candidate.large for candidate in inputs), _places_for_large(most))
        self._kept: dict[Candidate, Agreement] = {}
        self._voted_on: set[Candidate] = set()
        self._runs = 0
        self._stored_bytes = 0
        self._text_bytes = 0

    def choose(self, wrong: Sequence[Reference], slow_inputs: SlowInputs) -> dict[Candidate, Agreement]:
        """Return the tests to keep. The shortest input comes first, so that a failure is easy to read."""
        slow_mutants = list(self._plausible(self._mutants(slow_mutants_of, _MOST_SLOW_MUTANTS)))
        uncaught = [program for program in self._plausible(wrong) if not self._catch(program, large=False)]
        self._keep_shortest()
        for program in self._plausible(self._mutants(mutants_of, _MOST_MUTANTS)):
            self._catch(program, large=False)
        self._keep_rarest_small(self._most - self._most_large)
        suspects = [*uncaught, *slow_mutants][:_MOST_PROGRAMS_TO_SLOW_DOWN]
        slowed = [program for program in suspects if self._slow_down(program, slow_inputs)]
        for program in [each for each in uncaught if each not in slowed][:_MOST_PROGRAMS_ON_LARGE_INPUTS]:
            self._catch(program, large=True)
        for candidate in self._untried(large=True):
            if self._has_room(large=True):
                self._keep(candidate)
        self._keep_rarest_small(self._most)
        shortest_first = sorted(self._kept, key=lambda candidate: len(candidate.text))
        return {candidate: self._kept[candidate] for candidate in shortest_first}

    def _has_room(self, *, large: bool) -> bool:
        places = self._most_large if large else self._most - self._most_large
        return sum(candidate.large == large for candidate in self._kept) < places

    def _may_search(self, *, large: bool) -> bool:
        return self._has_room(large=large) and (large or self._runs < _MOST_RUNS_ON_SMALL_INPUTS)

    def _untried(self, *, large: bool) -> list[Candidate]:
        return [each for each in self._inputs if each.large == large and each not in self._voted_on]

    def _keep_shortest(self) -> None:
        """Keep the shortest inputs. Programs treat the least sizes as special cases, which mutants lack."""
        by_length = sorted((each for each in self._inputs if not each.large), key=lambda each: len(each.text))
        for candidate in by_length[: self._most // _TESTS_FOR_EACH_SHORTEST]:
            if candidate not in self._voted_on and self._has_room(large=False):
                self._keep(candidate)

    def _mutants(self, mutate: Callable[[str, int], list[str]], most: int) -> list[Reference]:
        in_language = [each for each in self._voting.references if each.language == _MUTATED_LANGUAGE]
        originals = in_language[:_MOST_MUTATED]
        return [
            replace(original, code=code)
            for original in originals
            for code in mutate(original.code, most // len(originals))
        ]

    def _plausible(self, wrong: Sequence[Reference]) -> Iterator[Executable]:
        """Yield the wrong programs that pass the public tests. The others need no test of ours."""
        for reference in wrong:
            if not self._may_search(large=False):
                return
            program = self._runner.compile(reference)
            if program and self._runner.seems_to_pass(program, self._runner.public_tests, _SECONDS_ON_SMALL):
                yield program

    def _slow_down(self, program: Executable, slow_inputs: SlowInputs) -> bool:
        """Keep a large input of the shape that takes the program longest. Return whether there is one."""
        if not self._has_room(large=True):
            return False
        return any(each in self._kept or self._keep(each) for each in slow_inputs.of(program))

    def _catch(self, program: Executable, *, large: bool) -> bool:
        """Look for an input of this size that the program fails, and keep it. Return whether there is one."""
        kept = [candidate for candidate in self._kept if candidate.large == large]
        for candidate in [*kept, *self._untried(large=large)]:
            if not self._may_search(large=large):
                break
            self._runs += 1
            if self._keep_if_it_catches(candidate, program):
                return True
        return False

    def _keep_if_it_catches(self, candidate: Candidate, program: Executable) -> bool:
        seconds = _SECONDS_ON_LARGE if candidate.large else _SECONDS_ON_SMALL
        if candidate in self._kept:
            return not self._runner.seems_to_pass(program, [self._kept[candidate].test], seconds)
        if not self._fits(candidate.text):
            return False
        test = self._voting.provisional_test(candidate)
        if test is None or self._runner.seems_to_pass(program, [test], seconds):
            return False
        return self._keep(candidate)

    def _keep_rarest_small(self, most: int) -> None:
        """Fill up to `most` tests, each time with the input whose kind and answer are rarest so far."""
        if len(self._kept) >= most:
            return
        answers = {}
        for candidate in self._untried(large=False):
            if test := self._voting.provisional_test(candidate):
                answers[candidate] = test.output
        while answers and len(self._kept) < most:
            kinds = Counter(candidate.kind for candidate in self._kept)
            outputs = Counter(agreement.test.output for agreement in self._kept.values())
            rarest = min(answers, key=lambda candidate: kinds[candidate.kind] + outputs[answers[candidate]])
            del answers[rarest]
            self._keep(rarest)

    def _fits(self, text: str) -> bool:
        return (
            self._text_bytes + len(text) <= TEXT_BYTES_A_TASK
            and self._stored_bytes + stored_size(text) <= STORED_BYTES_A_TASK
        )

    def _keep(self, candidate: Candidate) -> bool:
        """Keep an input if the voters agree on its answer and the test fits. Return whether it is kept."""
        self._voted_on.add(candidate)
        agreement = self._voting.agreement(candidate) if self._fits(candidate.text) else None
        if agreement is None or not self._fits(text := candidate.text + agreement.test.output):
            return False
        self._kept[candidate] = agreement
        self._text_bytes += len(text)
        self._stored_bytes += stored_size(text)
        return True


def _affordable(inputs: Sequence[Candidate], voting: Voting) -> Sequence[Candidate]:
    """Drop most small inputs if every vote is costly, as where the voters first sieve a million primes."""
    small = [each for each in inputs if not each.large]
    if not small or voting.seconds_to_vote(small[0]) < _SECONDS_OF_A_COSTLY_VOTE:
        return inputs
    return [*small[:_MOST_COSTLY_SMALL_INPUTS], *(each for each in inputs if each.large)]


def _places_for_large(most: int) -> int:
    """Give large inputs a quarter of the tests, and at least one unless it would be the only test."""
    if most <= 1:
        return 0
    return max(1, most // _TESTS_FOR_EACH_LARGE)
