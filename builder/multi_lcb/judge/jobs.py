"""The job of judging one program on one task."""

from dataclasses import asdict, dataclass, replace

from multi_lcb.judge.graders.tests import grade
from multi_lcb.judge.sandbox.runner import Execution, Fault
from multi_lcb.judge.worker import Session, TestSource
from multi_lcb.model.task import Task, TestCase
from multi_lcb.model.verdicts import Judgement, Verdict


@dataclass(frozen=True, eq=False)
class GradeJob:
    tests: TestSource
    task: Task
    language: str
    source: str
    survey: bool = False
    """See `grade`."""

    def run(self, session: Session) -> Judgement:
        task = self.task
        if not task.test_count:
            return self.failed(f"data error: {task.question_id} has no tests ({task.ungradable_reason})")
        rules = [asdict(task.checker), task.signature and asdict(task.signature), task.gradable]
        key = ["grade", self.source, task.tests_sha256, rules, self.survey]
        return Judgement.from_row(session.cached(self.language, key, lambda: self._judge(session).to_row()))

    def failed(self, cause: str) -> Judgement:
        return Judgement(Verdict.HARNESS_ERROR, detail=cause)

    def _judge(self, session: Session) -> Judgement:
        limits = session.settings.limits
        tests = session.tests(self.tests, self.task)
        program = session.programs.compile(session.toolchains[self.language], self.source, limits)
        if isinstance(program, Fault):
            return Judgement(program.verdict, detail=program.detail)
        # The right answer always fits, with room for other spacing.
        longest_mb = max(len(test.output) for test in tests) >> 20
        roomy = replace(limits, output_mb=max(limits.output_mb, 2 * longest_mb))

        def run(test: TestCase) -> Execution:
            return session.programs.run(program, test.input.encode(), roomy)

        return grade(self.task, tests, run, survey=self.survey)
