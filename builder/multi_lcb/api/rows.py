"""Reads the rows that `Judge`, `Reward` and the server take, and makes their jobs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from multi_lcb.benchmarks.own.keys import brings_tests, refuse_rules_without_tests
from multi_lcb.benchmarks.own.problem import read_problem
from multi_lcb.benchmarks.scores import past_failures
from multi_lcb.evaluate.attempts import Attempt, require_driver, shows_thinking
from multi_lcb.evaluate.formats.completions import completions_of, own_completions_of
from multi_lcb.evaluate.questions import Questions
from multi_lcb.judge.jobs import GradingJob
from multi_lcb.judge.scores import fold
from multi_lcb.judge.toolchains.runtime import Runtime, Runtimes
from multi_lcb.model.runs import Completion
from multi_lcb.model.scores import CORRECTED
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.verdicts import Grading, Judgement, TestVerdict
from multi_lcb.support.errors import InputError

Item = Completion | Mapping[str, object]


@dataclass(frozen=True)
class _Row:
    """A completion with what its row names."""

    completion: Completion
    task: Task
    runtime: Runtime
    tests: TestSource | None


@dataclass(frozen=True)
class PreparedCompletion:
    """A completion, and where its task's tests are."""

    attempt: Attempt
    tests: TestSource | None

    def job(self, all_tests: bool) -> GradingJob:
        job = self.attempt.job(self.tests)
        return past_failures(job) if all_tests else job

    def judgement(self, grading: Grading, all_tests: bool) -> Judgement:
        judgement = fold(self.attempt.task, grading)
        return replace(judgement, tests=self._each_test(grading, judgement)) if all_tests else judgement

    def _each_test(self, grading: Grading, judgement: Judgement) -> tuple[TestVerdict, ...]:
        task = self.attempt.task
        if task.script:
            return (TestVerdict(0, judgement.verdict),)
        if grading.error:
            counts = self.job(all_tests=True).scores[0].counts
            stored = self.tests.tests(task) if self.tests else []
            found = [TestVerdict(test.index, judgement.verdict) for test in stored if counts(test)]
        else:
            marked = [test for test in grading.tests if CORRECTED in test.marks]
            found = [TestVerdict(test.index, test.marks[CORRECTED].verdict) for test in marked]
        return tuple(sorted(found, key=lambda test: test.index))


class RowReader:
    """Reads the rows of one model. An InputError starts with `where`, which names the row.

    Where the model thinks, a reply that the token limit cut has no program unless its thought has ended.
    Unless `thinks` says whether it does, the first reply that shows a thought settles that.
    """

    def __init__(self, questions: Questions | None, runtimes: Runtimes, thinks: bool | None) -> None:
        self.questions, self.runtimes, self.thinks = questions, runtimes, thinks

    def read_all(self, items: Iterable[Item], tests: object = None) -> list[PreparedCompletion]:
        """Read a batch. `tests` are for the rows that bring none."""
        rows = [self._read(item, f"completion {number}", tests) for number, item in enumerate(items)]
        return list(map(self._prepared, rows))  # only now: any of the replies may have shown a thought

    def read(self, item: Item, where: str, tests: object = None) -> PreparedCompletion:
        return self._prepared(self._read(item, where, tests))

    def check(self, row: Mapping[str, object], runtimes: Sequence[Runtime], where: str) -> Task | None:
        """Check a row that has no completion yet. Return its task, unless the row brings its tests."""
        if not self.brings_tests(row):
            refuse_rules_without_tests(row, where)
            return self._task(row.get("question_id"), where)
        task = read_problem(row, where).task
        for runtime in runtimes:
            require_driver(task, runtime, where)
        return None

    def brings_tests(self, row: Mapping[str, object]) -> bool:
        return brings_tests(row, has_dataset=self.questions is not None)

    def runtime(self, language: str, where: str) -> Runtime:
        try:
            return self.runtimes.get(language)
        except InputError as error:
            raise InputError(f"{where}: {error}") from None

    def _prepared(self, row: _Row) -> PreparedCompletion:
        attempt = Attempt.of(row.completion, row.task, row.runtime, bool(self.thinks))
        return PreparedCompletion(attempt, row.tests)

    def _read(self, item: Item, where: str, tests: object) -> _Row:
        if not isinstance(item, Completion | Mapping):
            raise InputError(f"{where}: it is a {type(item).__name__}, not a Completion or a mapping")
        row = dict(vars(item) if isinstance(item, Completion) else item)
        if tests is not None and not self.brings_tests(row):
            row["tests"] = tests
        problem = None
        if self.brings_tests(row):
            found, problem = own_completions_of(row, where)
        else:
            self._required_questions(where)
            refuse_rules_without_tests(row, where)
            found = [item] if isinstance(item, Completion) else completions_of(row, where)
        if len(found) != 1 or not found[0].language:
            raise InputError(f"{where}: give one program or response, and its language")
        runtime = self.runtime(found[0].language, where)
        task = problem.task if problem else self._task(found[0].question_id, where)
        require_driver(task, runtime, where)
        if self.thinks is None and shows_thinking(found[0]):
            self.thinks = True
        return _Row(found[0], task, runtime, problem or self._required_questions(where).tests_of(task))

    def _task(self, question_id: object, where: str) -> Task:
        questions = self._required_questions(where)
        if (task := questions.tasks.get(str(question_id))) is None:
            raise InputError(f"{where}: {questions.origin.location} has no task {question_id}")
        return task

    def _required_questions(self, where: str) -> Questions:
        if self.questions is None:
            raise InputError(f'{where}: tests: with no dataset, a row needs a list of {{"input", "output"}}')
        return self.questions
