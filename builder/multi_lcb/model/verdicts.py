"""What judging finds: a result for each test, and the judgement that is folded from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from multi_lcb.model.scores import PUBLIC_FIELDS, Passes
from multi_lcb.model.tests import Group
from multi_lcb.support.records import Row


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong_answer"
    COMPILE_ERROR = "compile_error"
    RUNTIME_ERROR = "runtime_error"
    TIME_LIMIT = "time_limit"
    MEMORY_LIMIT = "memory_limit"
    OUTPUT_LIMIT = "output_limit"
    NO_CODE = "no_code"
    TRUNCATED = "truncated"
    MODEL_ERROR = "model_error"
    HARNESS_ERROR = "harness_error"

    @property
    def scored(self) -> bool:
        """Whether it counts in a score.

        A failure of the endpoint or the harness says nothing of the model.
        """
        return self not in (Verdict.MODEL_ERROR, Verdict.HARNESS_ERROR)


@dataclass(frozen=True)
class Mark:
    """A verdict with its reason."""

    verdict: Verdict
    detail: str = ""

    @property
    def accepted(self) -> bool:
        return self.verdict is Verdict.ACCEPTED


RIGHT = Mark(Verdict.ACCEPTED)
WRONG = Mark(Verdict.WRONG_ANSWER)


@dataclass(frozen=True)
class Failure:
    """A failed test. Long texts are cut to an excerpt."""

    test: int
    public: bool
    input: str
    expected: str
    actual: str
    actual_sha256: str
    """Of the whole output's tokens, to tell whether two programs gave the same answer."""
    interaction: bool = False
    """`actual` is the end of what an interactor (`<`) and the program (`>`) said. Nothing is `expected`."""


@dataclass(frozen=True)
class TestResult:
    """One run of a program."""

    __test__ = False  # not a pytest class, whatever its name

    index: int
    cpu_seconds: float
    memory_mb: float
    marks: Mapping[str, Mark]
    """By the name of each score that counts the test and was not yet decided."""
    group: Group = "hidden"
    excluded: str | None = None
    error: Mark | None = None
    """The limit or the crash that ended the run."""
    failure: Failure | None = None
    """Set where a mark is not `accepted`."""
    output: str | None = None
    """All that the program printed, if the job asked for it."""


@dataclass(frozen=True)
class Grading:
    """What the engine finds of one program on one task."""

    tests: tuple[TestResult, ...]
    error: Mark | None = None
    """Why no test was run: the program did not compile, or the harness failed."""
    script_output: str | None = None
    """What the task's script printed, if it has one."""

    @property
    def verdicts(self) -> set[Verdict]:
        marks = [self.error, *(mark for test in self.tests for mark in (test.error, *test.marks.values()))]
        return {mark.verdict for mark in marks if mark}


@dataclass(frozen=True)
class TestVerdict:
    __test__ = False  # not a pytest class, whatever its name

    index: int
    verdict: Verdict


@dataclass(frozen=True)
class Judgement(Row):
    verdict: Verdict
    """By the `corrected` rules; by the paper's for a task that is not gradable."""
    passed: bool = False
    """By the `corrected` rules."""
    passed_paper: bool = False
    """By the paper's rules."""
    detail: str = ""
    """The compiler's text, the end of stderr, the cause of an error, or why only `paper` fails."""
    failure: Failure | None = None
    """The test that decided the verdict."""
    tests_run: int = 0
    tests_passed: int = 0
    """Of the tests that count for the verdict."""
    cpu_seconds: float = 0.0
    """Of the slowest test."""
    peak_memory_mb: float = 0.0
    passed_strict: bool | None = None
    """`passed`, and the generated tests too. Null where the dataset has none. No field above counts them."""
    detail_strict: str | None = None
    """How the program failed a generated test."""
    failure_strict: Failure | None = None
    """That test."""
    tests: Annotated[tuple[TestVerdict, ...], SkipJsonSchema(), Field(exclude=True)] = ()
    """Each test that counts for the verdict, if `all_tests` was asked for. No file holds them."""

    @property
    def scores(self) -> Passes:
        """Return whether the program passes each score, by the score's name. One that is null is left out."""
        found = {score: getattr(self, name) for score, name in PUBLIC_FIELDS.items()}
        return {score: passed for score, passed in found.items() if passed is not None}

    @property
    def feedback(self) -> str:
        """Return what a model may be told for a repair. It holds nothing of a hidden test or a suite."""
        failure = self.failure
        if self.verdict in (Verdict.NO_CODE, Verdict.TRUNCATED):
            return "The reply holds no complete code block."
        if self.verdict is Verdict.COMPILE_ERROR:
            return f"It does not compile:\n{self.detail}"
        if not (self.verdict.scored and failure and failure.public):
            return ""
        if failure.interaction:
            shown = f"Interaction (< is the judge, > is the program):\n{failure.actual}"
        else:
            shown = f"Input:\n{failure.input}\nExpected:\n{failure.expected}\nPrinted:\n{failure.actual}"
        return f"On a sample, the verdict is {self.verdict}. {self.detail}\n{shown}"
