"""A task: its statement, and all that is needed to test a program on it."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Protocol, TypeAlias

from pydantic import Field
from typing_extensions import TypedDict

from multi_lcb.model.allowance import Allowance
from multi_lcb.model.credits import Credits
from multi_lcb.model.graders import Asset, Grader, Header
from multi_lcb.model.input_format import InputFormat
from multi_lcb.model.limits import STANDARD_LIMITS, Limits, TaskLimits
from multi_lcb.model.scores import SCORE_NAMES, STRICT, ScoreName
from multi_lcb.model.signature import Signature
from multi_lcb.model.tests import Example, Generated, Test
from multi_lcb.support.errors import InputError
from multi_lcb.support.records import Row


class Message(TypedDict):
    role: str
    content: str


Messages: TypeAlias = list[Message]

REFERENCE = "reference"
"""The stem of the asset that solves its task, where a benchmark has one."""
ONLY_RELEASE = "v1"
"""Of every task of a benchmark that has no releases."""


@dataclass(frozen=True)
class CheckerSummary:
    """The column `checker`, as format 1 has it. Nothing is judged by it."""

    name: str
    tolerance: float | None
    ignore_case: bool


@dataclass(frozen=True)
class Rewrite:
    """What is known of a task that a model rewrote."""

    model: str | None
    """None if it came rewritten."""
    mutants: int
    """How many copies of its reference, each with one small change, its suite was run on."""
    mutants_caught: int
    python_words: tuple[str, ...]
    """Those that are left in its statement."""


@dataclass(frozen=True, kw_only=True)
class Task(Row):
    question_id: str
    question_title: str = ""
    question_content: str = ""
    platform: str | None = None
    contest_id: str | None = None
    contest_date: str | None = None
    difficulty: str | None = None
    starter_code: str = ""
    release: str | None = None
    statement: str = ""
    """The STDIN/STDOUT statement. It is `question_content` itself unless the task was converted."""
    signature: Signature | None = None
    """Set for a converted task."""
    checker: CheckerSummary = field(init=False)
    public_tests: tuple[Example, ...] = ()
    gradable: bool = True
    ungradable_reason: str | None = None
    corrections: tuple[str, ...] = ()
    """Each way in which `corrected` differs from `paper` on this task, with its reason."""
    test_count: int = 0
    excluded_count: int = 0
    tests_sha256: str = ""
    tests_file: str = ""
    """The file that holds its tests, relative to the dataset."""
    grader: Annotated[Grader, Field(discriminator="kind")]
    limits: TaskLimits = STANDARD_LIMITS
    validators: tuple[str, ...] = ()
    """The names of the checks that its inputs were put through."""
    libraries: tuple[str, ...] = ()
    """conda-forge packages that its programs may use, each as `language:spec`."""
    assets: tuple[Asset, ...] = ()
    rewrite: Rewrite | None = None
    own_limits: bool = False
    """Its time and memory are those of its contest, so a runtime's allowance is added to them."""
    splits: tuple[str, ...] = ()
    """Upstream's splits that hold it, where they are not releases."""
    generated: Generated | None = None
    """Null where the build was not asked for generated tests."""
    input_format: InputFormat | None = None
    """Set for a STDIN task whose format was read."""
    # Runs on rows that bring their tests have digested a `repr` without these two.
    own_checker: bool = field(default=False, repr=False)
    """Its own comparison, checker program or interactor decides the score `paper` too."""
    credits: Credits | None = field(default=None, repr=False)
    """Set where each of a benchmark's problems has its own authors and terms."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "checker", self._summary())

    @property
    def script(self) -> Asset | None:
        """The grader's script, if it has one."""
        return self.asset(self.grader.script) if self.grader.script else None

    @property
    def checker_program(self) -> Asset | None:
        name = self.grader.checker.program
        return self.asset(name) if name else None

    @property
    def interactive(self) -> bool:
        return self.grader.interactor is not None

    @property
    def has_papers_comparison(self) -> bool:
        """Whether the score `paper` compares outputs as the paper does, in place of the task's checker.

        That is so in a release of LiveCodeBench. A row that brings its tests, a problem of the user's and
        a task with its contest's limits have no comparison but their own.
        """
        is_own = self.own_limits or self.own_checker or self.grader.checker.is_kattis_default
        return self.release is not None and not is_own

    @property
    def headers(self) -> tuple[Header, ...]:
        """The files that its checker program and its interactor include."""
        interactor = self.grader.interactor
        return tuple(dict.fromkeys(self.grader.checker.headers + (interactor.headers if interactor else ())))

    def limits_in(self, allowance: Allowance, chosen: Limits) -> TaskLimits:
        """Return the limits in a language with this allowance. A limit that `chosen` gives is exact."""
        own = allowance.added_to(self.limits) if self.own_limits else self.limits
        return own.overridden_by(chosen)

    @property
    def has_exact_time_limit(self) -> bool:
        """Whether its author chose its time limit for this judge, so that a slow host does not stretch it."""
        return not self.own_limits and self.limits.cpu_seconds != STANDARD_LIMITS.cpu_seconds

    @property
    def reference(self) -> Asset | None:
        return next((asset for asset in self.assets if asset.name.partition(".")[0] == REFERENCE), None)

    @property
    def valid_hidden_tests(self) -> int:
        valid_public = sum(not example.excluded for example in self.public_tests)
        return self.test_count - self.excluded_count - valid_public

    @property
    def typed(self) -> bool:
        """Whether the types of its tests' values are known, so that an echo program can try them."""
        return self.signature is not None or self.input_format is not None

    @property
    def testable(self) -> bool:
        return self.test_count > 0 or self.script is not None

    @property
    def has_strict(self) -> bool:
        """Whether its dataset has generated tests, though perhaps none for this task."""
        return self.generated is not None and self.generated.strict

    @property
    def scores(self) -> tuple[ScoreName, ...]:
        """Return the names of the scores that its dataset gives."""
        return tuple(score for score in SCORE_NAMES if score != STRICT or self.has_strict)

    def with_generated_tests(self) -> "Task":
        """Return the task with its generated tests in place of upstream's, for a `TestSource` to read."""
        own = self.generated or Generated()
        return replace(self, test_count=own.count, tests_sha256=own.sha256, tests_file=own.file)

    def asset(self, name: str) -> Asset:
        for asset in self.assets:
            if asset.name == name:
                return asset
        raise InputError(f"task {self.question_id} has no asset {name}, which its grader names")

    def _summary(self) -> CheckerSummary:
        checker = self.grader.checker
        if self.interactive:
            name = "interactor"
        elif checker.program:
            name = "program"
        elif checker.is_kattis_default:
            name = "kattis_default"
        elif checker.built_in:
            name = checker.built_in
        elif checker.any_order:
            name = "any_order"
        elif checker.absolute:
            name = "absolute_tolerance"
        elif self.question_id in self.validators:
            name = self.question_id
        else:
            name = "tokens"
        return CheckerSummary(name, checker.tolerance, checker.ignore_case)


class TestSource(Protocol):
    """Where tasks' stored tests are read from. It can be pickled, and sent to another machine."""

    def tests(self, task: Task) -> list[Test]: ...

    def __hash__(self) -> int: ...


def release_number(release: str) -> int:
    """Return a release's number, such as 3 for `v3`."""
    return int(release.removeprefix("v"))
