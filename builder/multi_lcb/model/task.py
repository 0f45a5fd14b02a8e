"""The records that a dataset stores."""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Literal, Self

from multi_lcb.model.signature import Signature

Status = Literal["solved", "readable", "failed", "unchecked"]
STATUSES: tuple[Status, ...] = ("solved", "readable", "failed", "unchecked")


@dataclass(frozen=True)
class TestCase:
    __test__ = False  # not a pytest class, whatever its name

    index: int
    """Upstream's order, public tests first, from 0."""
    public: bool
    input: str
    output: str
    excluded: str | None = None
    """Why the `corrected` score leaves this test out."""


@dataclass(frozen=True)
class Example:
    input: str
    output: str


@dataclass(frozen=True)
class Checker:
    """How the `corrected` score compares outputs. The name selects code that ships in this package."""

    name: str = "tokens"
    tolerance: float | None = None
    ignore_case: bool = False


@dataclass(frozen=True)
class Task:
    question_id: str
    question_title: str
    question_content: str
    platform: str
    contest_id: str
    contest_date: str
    difficulty: str
    starter_code: str
    release: str
    statement: str
    """The STDIN/STDOUT statement. It is `question_content` itself unless the task was converted."""
    signature: Signature | None
    """Set for a converted task."""
    checker: Checker
    public_tests: tuple[Example, ...]
    gradable: bool
    ungradable_reason: str | None
    corrections: tuple[str, ...]
    """Each way in which `corrected` differs from `paper` on this task, with its reason."""
    test_count: int
    excluded_count: int
    tests_sha256: str
    tests_file: str
    """The file that holds its tests, relative to the dataset."""

    @classmethod
    def from_row(cls, row: dict[str, Any]) -> Self:
        nested: dict[str, Any] = {
            "signature": row["signature"] and Signature.from_row(row["signature"]),
            "checker": Checker(**row["checker"]),
            "public_tests": tuple(Example(**example) for example in row["public_tests"]),
            "corrections": tuple(row["corrections"]),
        }
        return cls(**(row | nested))

    def to_row(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Validation:
    """What is known of one task in one language, and the evidence."""

    question_id: str
    language: str
    status: Status
    tests_run: int = 0
    reference_source: str | None = None
    reference_sha256: str | None = None
    reference_model: str | None = None
    detail: str | None = None


def digest_tests(tests: Iterable[TestCase]) -> str:
    """A digest of the tests' content, whatever file format holds them."""
    digest = hashlib.sha256()
    for test in tests:
        for part in (f"{test.index} {test.public}", test.input, test.output, test.excluded or ""):
            data = part.encode()
            digest.update(b"%d:" % len(data))
            digest.update(data)
    return digest.hexdigest()


def release_number(release: str) -> int:
    """3 for `v3`."""
    return int(release.removeprefix("v"))
