"""Runs a program on stored tests, for all scores at once."""

import hashlib
from collections.abc import Callable, Iterator, Sequence

from multi_lcb.judge.sandbox.container import Execution
from multi_lcb.judge.scores import Score
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import Failure, TestResult, Verdict

_EXCERPT = 1000
_BYTES_A_CHARACTER = 4


def run_tests(
    tests: Sequence[Test], run: Callable[[Test], Execution], scores: Sequence[Score], *, keep_output: bool
) -> Iterator[TestResult]:
    """A test is run while a score that counts it is undecided. Without any score, all are run."""
    failures: dict[str, list[Verdict]] = {score.name: [] for score in scores}
    for test in tests:
        undecided = [score for score in scores if not score.is_decided_by(failures[score.name])]
        counting = [score for score in undecided if score.counts(test)]
        if scores and not counting:
            continue
        execution = run(test)
        marks = {score.name: execution.error or score.compare(test, execution.stdout) for score in counting}
        failed = [name for name, mark in marks.items() if not mark.accepted]
        for name in failed:
            failures[name].append(marks[name].verdict)
        yield TestResult(
            index=test.index,
            cpu_seconds=execution.cpu_seconds,
            memory_mb=execution.memory_mb,
            marks=marks,
            group=test.group,
            excluded=test.excluded,
            error=execution.error,
            failure=_failure(test, execution) if failed else None,
            output=execution.stdout.decode(errors="replace") if keep_output else None,
        )


def _failure(test: Test, execution: Execution) -> Failure:
    start = execution.stdout[: _BYTES_A_CHARACTER * (_EXCERPT + 1)]
    digest = "" if execution.error else hashlib.sha256(b" ".join(execution.stdout.split())).hexdigest()
    return Failure(
        test=test.index,
        public=test.public,
        input=_excerpt(test.input),
        expected=_excerpt(test.output),
        actual=_excerpt(start.decode(errors="replace")),
        actual_sha256=digest,
    )


def _excerpt(text: str) -> str:
    return text if len(text) <= _EXCERPT else f"{text[:_EXCERPT]} [...]"
