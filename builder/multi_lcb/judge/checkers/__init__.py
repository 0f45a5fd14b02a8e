"""Decides whether an output is right. See docs/checkers.md."""

from multi_lcb.benchmarks.lcb.checkers import ANSWER_CHECKS, INPUT_CHECKS, paper
from multi_lcb.errors import InputError
from multi_lcb.judge.checkers import tokens as comparison
from multi_lcb.judge.checkers.reader import Reader, RejectedError
from multi_lcb.model.signature import Signature
from multi_lcb.model.task import Checker, TestCase

NAMES = (*comparison.COMPARISONS, *ANSWER_CHECKS, *INPUT_CHECKS)


def accepts(checker: Checker, signature: Signature | None, test: TestCase, output: bytes) -> bool:
    """The `corrected` comparison. The stored answer always passes: a build excludes those that should not."""
    _require_known(checker)
    stored = _encode(test.output)
    if output == stored or comparison.matches(
        checker, signature.result if signature else None, stored, output
    ):
        return True
    return checker.name in ANSWER_CHECKS and _fault(checker, test, output) is None


def accepts_paper(test: TestCase, output: bytes) -> bool:
    """The `paper` comparison."""
    stored = _encode(test.output)
    return output == stored or paper.matches(stored, output)


def stored_answer_fault(checker: Checker, signature: Signature | None, test: TestCase) -> str | None:
    """Why this test's stored answer, or its input, is invalid. Only a task's own checker can tell."""
    _require_known(checker)
    return None if checker.name in comparison.COMPARISONS else _fault(checker, test, _encode(test.output))


def _fault(checker: Checker, test: TestCase, output: bytes) -> str | None:
    given = Reader(_encode(test.input))
    try:
        if checker.name in INPUT_CHECKS:
            INPUT_CHECKS[checker.name](given)
        else:
            answer = Reader(output, ignore_case=checker.ignore_case)
            ANSWER_CHECKS[checker.name](given, answer)
            answer.end()
    except RejectedError as error:
        subject = "the input breaks the statement" if error.reader is given else "the stored answer is wrong"
        return f"{subject}: {error}"
    return None


def _require_known(checker: Checker) -> None:
    if checker.name not in NAMES:
        raise InputError(f"this version of multi-lcb has no checker {checker.name!r}: upgrade multi-lcb")


def _encode(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
