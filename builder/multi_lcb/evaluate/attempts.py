"""From a completion to a job for the judge, and from the job's grading to a row of results."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from multi_lcb.asking.endings import Ending, ending_of
from multi_lcb.asking.extraction import extract_code, shows_thought
from multi_lcb.benchmarks.lcb.harness import lcb_program
from multi_lcb.benchmarks.own.problem import OwnTask, called_function
from multi_lcb.benchmarks.scores import model_job
from multi_lcb.judge.jobs import GradingJob, Program
from multi_lcb.judge.scores import fold
from multi_lcb.judge.toolchains import drivers
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.runs import Completion, CompletionLine, Key, Result, ScriptEnding, Style, reply_end
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.verdicts import Grading, Mark, Verdict
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import sha256_json


@dataclass(frozen=True)
class Attempt:
    """A completion without its reply, which can be long: a whole run's attempts fit in memory."""

    task: Task
    runtime: Runtime
    sample: int
    code: str = ""
    style: Style = "plain"
    without_code: Mark | None = None
    """Why there is nothing to run."""
    reply_digest: str | None = None
    completion_tokens: int | None = None
    reply_end: str | None = None

    @classmethod
    def of(cls, completion: Completion, task: Task, runtime: Runtime, thinks: bool = False) -> Self:
        """Take the program from a completion.

        `thinks` says that some reply of its run shows that the model thinks.
        """
        sample, found = completion.sample or 0, _program_in(completion, task, runtime, thinks)
        tokens = completion.completion_tokens if isinstance(completion, CompletionLine) else None
        attempt = cls(task, runtime, sample, style=completion.style, completion_tokens=tokens)
        if isinstance(found, Mark):
            return replace(attempt, without_code=found, reply_end=reply_end(completion))
        # JSON can hold half of a surrogate pair, and a source file cannot.
        return replace(attempt, code=found.encode(errors="replace").decode())

    @classmethod
    def behind(cls, result: Result, task: Task, runtime: Runtime) -> Self:
        """Recover the attempt that a saved result was given for."""
        without_code = None if result.code else Mark(result.verdict, result.detail)
        return cls(
            task=task,
            runtime=runtime,
            sample=result.sample,
            code=result.code,
            style=result.style,
            without_code=without_code,
            reply_digest=result.reply_digest,
            completion_tokens=result.completion_tokens,
            reply_end=result.reply_end,
        )

    @property
    def key(self) -> Key:
        return Key(self.task.question_id, self.runtime.name, self.sample)

    @property
    def unanswered(self) -> bool:
        return self.without_code is not None and self.without_code.verdict is Verdict.MODEL_ERROR

    @cached_property
    def program(self) -> Program:
        """The program as it is run."""
        task, runtime, code = self.task, self.runtime, self.code
        if code and (function := called_function(task)):
            return Program.calling(runtime, code, function)
        if code and self.style == "lcb":
            return lcb_program(code, task, runtime)
        if code and isinstance(task, OwnTask) and task.training_imports:
            return Program(runtime.name, drivers.with_training_imports(runtime, code))
        return Program(runtime.name, code)

    @property
    def sha256(self) -> str:
        """A digest that tells whether a saved result is this attempt's."""
        return sha256_json(
            [self.program.source, self.style, self.without_code.verdict if self.without_code else None]
        )

    def job(self, tests: TestSource | None, max_tests: int | None = None) -> GradingJob:
        return model_job(self.task, self.program, tests, max_tests)

    def result(self, grading: Grading, fingerprint: str | None, max_tests: int | None) -> Result:
        task, judgement = self.task, fold(self.task, grading)
        ending = None
        if grading.script_output is not None:
            timeout = judgement.verdict is Verdict.TIME_LIMIT
            ending = ScriptEnding(int(not judgement.passed), timeout, grading.script_output, judgement.detail)
        result = Result(
            **vars(judgement),
            **self.key._asdict(),
            code=self.code,
            style=self.style,
            program_sha256=self.sha256,
            fingerprint=fingerprint,
            max_tests=max_tests,
            reply_digest=self.reply_digest,
            suite=ending,
            completion_tokens=self.completion_tokens,
            reply_end=self.reply_end,
        )
        return with_facts_of(task, result)


def with_facts_of(task: Task, result: Result) -> Result:
    """Copy the task's facts into a result, so that a report needs no dataset."""
    return replace(
        result,
        gradable=task.gradable,
        contest_date=task.contest_date,
        platform=task.platform,
        difficulty=task.difficulty,
        release=task.release,
        question_title=task.question_title or None,
        statement_digest=digest_statement(task),
    )


def digest_statement(task: Task) -> str:
    return _digest_text(task.statement)


@lru_cache(maxsize=4096)  # it is asked for every language and sample of a task
def _digest_text(text: str) -> str:
    return sha256_json(text.strip())[:16]


def require_driver(task: Task, runtime: Runtime, where: str) -> None:
    try:
        if function := called_function(task):
            drivers.require_driver(runtime, function)
    except InputError as error:
        raise InputError(f"{where}: function: {error}") from None


def shows_thinking(completion: Completion) -> bool:
    if isinstance(completion, CompletionLine) and (_has_reasoning(completion) or completion.reasoning_tokens):
        return True
    return shows_thought(completion.response)


def may_end_in_thought(completion: Completion) -> bool:
    """Whether a reply was cut, and may be all thought: the server took no thought out of its text."""
    if not completion.response or ending_of(completion.finish_reason) is Ending.WHOLE:
        return False
    if not isinstance(completion, CompletionLine):
        return True
    # A server that hides the thought still counts its tokens, and any others are the answer's.
    hidden = completion.reasoning_tokens not in (None, 0, completion.completion_tokens)
    return not (_has_reasoning(completion) or hidden)


def _has_reasoning(line: CompletionLine) -> bool:
    return bool(line.reasoning and not line.reasoning.isspace())


def _function_asked_for(completion: Completion, task: Task) -> str | None:
    if function := called_function(task):
        return function.name
    return task.signature.function if task.signature and completion.style == "lcb" else None


def _program_in(completion: Completion, task: Task, runtime: Runtime, thinks: bool) -> str | Mark:
    ending = ending_of(completion.finish_reason)
    cause = (
        completion.error or f"the endpoint ended the reply with finish_reason {completion.finish_reason!r}"
    )
    if ending is Ending.ENDPOINT_FAILED:
        return Mark(Verdict.MODEL_ERROR, cause)
    if completion.code and completion.code.strip():
        return completion.code
    cut = ending is not Ending.WHOLE
    in_thought = thinks and may_end_in_thought(completion)
    found = extract_code(completion.response, runtime, cut, in_thought, _function_asked_for(completion, task))
    if not isinstance(found, Verdict):
        return found
    if completion.error or ending is Ending.UNKNOWN:
        return Mark(Verdict.MODEL_ERROR, cause)
    return Mark(found)
