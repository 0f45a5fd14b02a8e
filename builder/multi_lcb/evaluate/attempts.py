"""From a completion to a job for the judge, and from the job's outcome to a row of results."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from multi_lcb.evaluate.asking.extraction import extract_code
from multi_lcb.evaluate.formats.completions import Completion, Style
from multi_lcb.evaluate.formats.lcb import lcb_source
from multi_lcb.evaluate.questions import Question, Suite
from multi_lcb.files import sha256_json
from multi_lcb.judge.graders.script import SuiteJob, SuiteResult
from multi_lcb.judge.jobs import GradeJob
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.verdicts import Judgement, Verdict
from multi_lcb.store.dataset import Dataset
from multi_lcb.store.jsonrows import Row


class Key(NamedTuple):
    question_id: str
    language: str
    sample: int

    def __str__(self) -> str:
        return f"{self.question_id} ({self.language}, sample {self.sample})"


@dataclass(frozen=True)
class Program:
    """A completion without its reply, which can be long: a whole run's programs fit in memory."""

    question: Question
    runtime: Runtime
    sample: int
    code: str = ""
    style: Style = "plain"
    settled: Judgement | None = None
    """The judgement, where there is nothing to run."""

    @classmethod
    def of(cls, completion: Completion, question: Question, runtime: Runtime) -> Self:
        sample, truncated = completion.sample or 0, completion.finish_reason == "length"
        if completion.code and completion.code.strip():
            found: str | Verdict = completion.code
        elif completion.error and not completion.response:
            return cls(
                question, runtime, sample, settled=Judgement(Verdict.MODEL_ERROR, detail=completion.error)
            )
        else:
            found = extract_code(completion.response, runtime, truncated)
        if isinstance(found, Verdict):
            return cls(question, runtime, sample, style=completion.style, settled=Judgement(found))
        # JSON can hold half of a surrogate pair, and a source file cannot.
        return cls(question, runtime, sample, found.encode(errors="replace").decode(), completion.style)

    @property
    def key(self) -> Key:
        return Key(self.question.question_id, self.runtime.name, self.sample)

    @property
    def unanswered(self) -> bool:
        return self.settled is not None and self.settled.verdict is Verdict.MODEL_ERROR

    @property
    def sha256(self) -> str:
        """Tells whether a saved result is this program's."""
        suite = self.question.test_suite if isinstance(self.question, Suite) else None
        return sha256_json([self.code, self.style, self.settled and self.settled.verdict, suite])

    def job(self, dataset: Dataset | None) -> GradeJob | SuiteJob:
        if isinstance(self.question, Suite):
            return SuiteJob(self.question.test_suite, self.runtime.name, self.code)
        assert dataset is not None
        source = lcb_source(self.code, self.question, self.runtime, plain=self.style == "plain")
        return GradeJob(dataset, self.question, self.runtime.name, source)

    def result_row(self, outcome: Judgement | SuiteResult) -> Row:
        judgement = outcome if isinstance(outcome, Judgement) else outcome.judgement
        columns = ("gradable", "contest_date", "platform", "difficulty", "release")
        row = {
            **self.key._asdict(),
            **judgement.to_row(),
            **{column: getattr(self.question, column) for column in columns},
            "code": self.code,
            "style": self.style,
            "program_sha256": self.sha256,
        }
        if isinstance(outcome, SuiteResult):
            row["suite"] = {
                name: getattr(outcome, name) for name in ("exit_code", "timeout", "stdout", "stderr")
            }
        return row
