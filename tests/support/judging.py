"""Tasks that live in memory, and the languages to try them in."""

from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

import psutil
import pytest

from multi_lcb.benchmarks.scores import model_job
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.jobs import Program
from multi_lcb.judge.scores import fold
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model import wire
from multi_lcb.model.graders import Checker, TestsGrader
from multi_lcb.model.limits import STANDARD_LIMITS, Limits
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Test, digest_tests
from multi_lcb.support import futures

RUNTIMES = load_runtimes()


def in_language(runtime, *values, name=None):
    """A test parameter that only `make test-extra` runs when the language is opt-in."""
    marks = [] if runtime.default else [pytest.mark.extra_languages]
    return pytest.param(runtime, *values, marks=marks, id="-".join(filter(None, [runtime.name, name])))


def skip_if_absent(language):
    """Skip a test in a language whose image this machine lacks."""
    if absence := RUNTIMES.get(language).absence():
        pytest.skip(absence)


EVERY_LANGUAGE = [in_language(runtime) for runtime in RUNTIMES]


@dataclass(frozen=True)
class Problem:
    """A task that is its own source of tests."""

    task: Task
    cases: tuple

    def tests(self, task):
        return list(self.cases)

    def job(self, language, source):
        return model_job(self.task, Program(language, source), self)


@dataclass(frozen=True)
class Judging:
    """Gives each job's task these limits, and folds its grading into a judgement."""

    engine: Engine
    limits: Limits | None = None

    def submit(self, job):
        limits = STANDARD_LIMITS.overridden_by(self.limits) if self.limits else job.task.limits
        job = replace(job, task=replace(job.task, limits=limits))
        return futures.mapped(self.engine.submit(job), partial(fold, job.task))


@contextmanager
def open_judging(settings, languages):
    with Engine(settings) as engine:
        engine.prepare(languages)
        yield Judging(engine)


def problem(*cases, checker=None, **columns):
    """Each case is an input, an output and perhaps the reason why it is excluded."""
    tests = tuple(
        Test(index, *case, group="hidden" if index else "public") for index, case in enumerate(cases)
    )
    if "limits" in columns:
        columns["limits"] = STANDARD_LIMITS.overridden_by(columns["limits"])
    defaults = {"question_id": "task", "test_count": len(tests), "tests_sha256": digest_tests(tests)}
    return Problem(Task(grader=TestsGrader(checker or Checker()), **(defaults | columns)), tests)


def function_problem(signature, *calls, **columns):
    """Each call is the arguments and then the result."""
    cases = [
        (wire.encode(signature.arguments, arguments), wire.encode([signature.result], [result]))
        for *arguments, result in calls
    ]
    return problem(*cases, signature=signature, **columns)


ADDITION = problem(("1 2\n", "3\n"), ("1000000000000 234567890123\n", "1234567890123\n"))
SLEEPING_COMMAND = problem(("", ""), limits=Limits(cpu_seconds=600)).job(
    "python", "import os; os.system('sleep 599')"
)


def sleepers():
    """The processes below this one that SLEEPING_COMMAND has started."""
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if child.cmdline() == ["sleep", "599"]:
                found.append(child)
    return found
