"""The references that decide the answer to a generated input."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from multi_lcb.judge.sandbox.container import Execution
from multi_lcb.judge.sandbox.runner import Executable
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import Verdict
from multi_lcb.stages.references.records import Reference
from multi_lcb.stages.strengthen.bench import Bench
from multi_lcb.stages.strengthen.lineup import independent_source, is_cheap
from multi_lcb.stages.strengthen.origins import origin_of

FEWEST_SOURCES = 2
_WANTED_SOURCES = 3
_MOST_MEMBERS = 5
_MOST_TRIED = 12
_MOST_COMPILED = 4
_SHARE_OF_THE_TIME_LIMIT = 1 / 3
_MOST_OVERRUNS = 2
_MUCH_LONGER = 2
_OUT_OF_MEANS = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)
_EXCERPT = 300


@dataclass(frozen=True)
class Input:
    kind: str
    large: bool
    text: str = field(repr=False)


@dataclass(frozen=True)
class Disagreement:
    """Long texts are cut to an excerpt."""

    kind: str
    input: str
    answers: dict[str, list[str]]
    """Each output, or error, with the references that gave it."""


@dataclass(eq=False)
class Member:
    reference: Reference
    executable: Executable
    overruns: list[Input] = field(default_factory=list)
    """Where it ran out of time or memory."""
    executions: dict[Input, Execution | None] = field(default_factory=dict)

    @property
    def is_native(self) -> bool:
        """Its runtime has no start-up worth a short cut."""
        step = self.executable.toolchain.runtime.run
        return not (step.resident or step.fast)

    def is_spared(self, given: Input) -> bool:
        """It has been too slow often enough, on inputs of this kind that are not much longer."""
        alike = [each for each in self.overruns if each.large == given.large]
        if given.large:
            alike = [each for each in alike if len(each.text) < _MUCH_LONGER * len(given.text)]
        return len(alike) >= _MOST_OVERRUNS


class Panel:
    """References that pass upstream's tests. One that is slow to compile joins only for want of sources."""

    def __init__(
        self,
        bench: Bench,
        references: Sequence[Reference],
        slow_language: str,
        as_stored: Callable[[str], str | None],
    ) -> None:
        """`as_stored` gives an output as a test would store it, or None if it cannot be an answer."""
        self._bench, self._slow_language, self._as_stored = bench, slow_language, as_stored
        self.members: list[Member] = []
        self.failed: list[Reference] = []
        """The cheap references that upstream's tests have shown to be wrong."""
        self.disagreements: list[Disagreement] = []
        self._settled: dict[Input, Test | None] = {}
        self._seat(references)

    @property
    def sources(self) -> set[str]:
        return {independent_source(member.reference) for member in self.members}

    def draft(self, given: Input) -> Test | None:
        """With one member's answer, by native code if there is some. It is cheap, and may be wrong."""
        native_first = sorted(self._in_order(), key=lambda member: not member.is_native)
        return self._with_first_answer(given, native_first)

    def settle(self, given: Input) -> Test | None:
        """The test, if enough sources agree in time and no member is against them."""
        if given not in self._settled:
            self._settled[given] = self._agreed(given)
        return self._settled[given]

    def _seat(self, references: Sequence[Reference]) -> None:
        bench, tried, compiled = self._bench, 0, 0
        for reference in references:
            cheap, new = (
                is_cheap(bench.runtime_of(reference)),
                independent_source(reference) not in self.sources,
            )
            if new and len(self.sources) < _WANTED_SOURCES:
                if not cheap and compiled == _MOST_COMPILED:
                    continue
            elif not cheap or len(self.members) >= _MOST_MEMBERS or tried >= _MOST_TRIED:
                continue
            tried, compiled = tried + 1, compiled + (not cheap)
            executable = bench.compile(reference)
            if executable and bench.passes_upstream(executable):
                self.members.append(Member(reference, executable))
            elif executable and cheap:
                self.failed.append(reference)

    def _ask(self, member: Member, given: Input) -> Execution | None:
        """None where the member is only too slow or too hungry, which says nothing of the answer."""
        if given not in member.executions:
            execution = None
            if not member.is_spared(given):
                seconds = self._bench.task.limits.cpu_seconds * _SHARE_OF_THE_TIME_LIMIT
                execution = self._bench.run(member.executable, Test(0, given.text, ""), seconds)
                if execution.error and execution.error.verdict in _OUT_OF_MEANS:
                    member.overruns.append(given)
                    execution = None
            member.executions[given] = execution
        return member.executions[given]

    def _with_first_answer(self, given: Input, members: Sequence[Member]) -> Test | None:
        for member in members:
            if execution := self._ask(member, given):
                answer = None if execution.error else self._answer_in(execution)
                return None if answer is None else Test(0, given.text, answer, group="generated")
        return None

    def _answer_in(self, execution: Execution) -> str | None:
        try:
            return self._as_stored(execution.stdout.decode())
        except UnicodeDecodeError:
            return None

    def _in_order(self) -> list[Member]:
        return sorted(self.members, key=lambda member: len(member.overruns))

    def _hear(self, given: Input) -> dict[Member, Execution]:
        """All members. On a large input, which costs most, one from each of the first three sources."""
        heard: dict[Member, Execution] = {}
        for member in self._in_order():
            sources = {independent_source(each.reference) for each in heard}
            needless = len(sources) >= _WANTED_SOURCES or independent_source(member.reference) in sources
            if given.large and needless and given not in member.executions:
                continue
            if execution := self._ask(member, given):
                heard[member] = execution
        return heard

    def _agreed(self, given: Input) -> Test | None:
        slow = [member for member in self._in_order() if member.reference.language == self._slow_language]
        if slow and not any(self._ask(member, given) for member in slow):
            return None
        test = self._with_first_answer(given, self._in_order())
        heard, compare = self._hear(given), self._bench.compare
        if test is None or not all(
            not execution.error and compare(test, execution.stdout).accepted for execution in heard.values()
        ):
            if heard:
                self.disagreements.append(_disagreement(given, heard))
            return None
        sources = sorted({independent_source(member.reference) for member in heard})
        if len(sources) < FEWEST_SOURCES or self._bench.objection(test):
            return None
        return replace(test, origin=origin_of(given.kind, sources))


def _disagreement(given: Input, heard: dict[Member, Execution]) -> Disagreement:
    answers: dict[str, list[str]] = {}
    for member, execution in heard.items():
        if execution.error:
            said = f"{execution.error.verdict}: {execution.error.detail[-_EXCERPT:]}"
        else:
            said = execution.stdout[:_EXCERPT].decode(errors="replace").strip()
        answers.setdefault(said, []).append(member.reference.source)
    return Disagreement(given.kind, given.text[:_EXCERPT], answers)
