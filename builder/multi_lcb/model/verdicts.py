"""What judging one program on one task finds."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Self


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
        """False where the endpoint or the harness failed, which says nothing about the model."""
        return self not in (Verdict.MODEL_ERROR, Verdict.HARNESS_ERROR)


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


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    """By the `corrected` rules; by the paper's for a task that is not gradable."""
    passed: bool = False
    passed_paper: bool = False
    detail: str = ""
    """The compiler's text, the end of stderr, the cause of a harness error, or why only `paper` fails."""
    failure: Failure | None = None
    """The test that decided the verdict."""
    tests_run: int = 0
    tests_passed: int = 0
    """Of the tests that count for the verdict."""
    cpu_seconds: float = 0.0
    """Of the slowest test."""
    peak_memory_mb: float = 0.0

    @classmethod
    def from_row(cls, row: dict[str, Any]) -> Self:
        nested: dict[str, Any] = {
            "verdict": Verdict(row["verdict"]),
            "failure": row["failure"] and Failure(**row["failure"]),
        }
        return cls(**({name: row[name] for name in cls.__dataclass_fields__} | nested))

    def to_row(self) -> dict[str, Any]:
        return asdict(self)
