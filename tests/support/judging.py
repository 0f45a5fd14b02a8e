"""Tasks that live in memory, and the languages to try them in."""

from dataclasses import dataclass

import pytest

from multi_lcb.benchmarks.lcb import wire
from multi_lcb.judge.jobs import GradeJob
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model.task import Checker, Task, TestCase, digest_tests

RUNTIMES = load_runtimes()


def in_language(runtime, *values, name=None):
    """A test parameter that only `make test-extra` runs when the language is opt-in."""
    marks = [] if runtime.default else [pytest.mark.extra_languages]
    return pytest.param(runtime, *values, marks=marks, id="-".join(filter(None, [runtime.name, name])))


EVERY_LANGUAGE = [in_language(runtime) for runtime in RUNTIMES]


@dataclass(frozen=True)
class Problem:
    """A task that is its own source of tests."""

    task: Task
    cases: tuple

    def tests(self, task):
        return list(self.cases)

    def job(self, language, source, **options):
        return GradeJob(self, self.task, language, source, **options)


def problem(*cases, **columns):
    """Each case is an input, an output and perhaps the reason why it is excluded."""
    tests = tuple(TestCase(index, index == 0, *case) for index, case in enumerate(cases))
    defaults = {
        **dict.fromkeys(Task.__dataclass_fields__, ""),
        "question_id": "task",
        "signature": None,
        "checker": Checker(),
        "gradable": True,
        "test_count": len(tests),
        "tests_sha256": digest_tests(tests),
    }
    return Problem(Task(**(defaults | columns)), tests)


def function_problem(signature, *calls, **columns):
    """Each call is the arguments and then the result."""
    cases = [
        (wire.encode(signature.arguments, arguments), wire.encode([signature.result], [result]))
        for *arguments, result in calls
    ]
    return problem(*cases, signature=signature, **columns)


ADDITION = problem(("1 2\n", "3\n"), ("1000000000000 234567890123\n", "1234567890123\n"))
