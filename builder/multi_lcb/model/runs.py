"""What a run's folder holds: run.json, a line for each reply, and a line for each verdict."""

import json
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field, WithJsonSchema

from multi_lcb.model.fields import ABSENT_IF_NONE, Count, CountOrDigits, Positive, TaskId
from multi_lcb.model.fingerprint import Fingerprint, ToolchainFacts
from multi_lcb.model.limits import Limits, TaskLimits
from multi_lcb.model.manifest import FORMAT_VERSION, FormatVersion
from multi_lcb.model.verdicts import Judgement, Verdict
from multi_lcb.support.errors import InputError
from multi_lcb.support.json_text import not_too_deep
from multi_lcb.support.records import JsonObject

Style = Literal["plain", "lcb"]

_REPLY_END = 600
_RESERVED_FIELDS = ("model", "messages", "n", "stream")
_AbsentText = Annotated[str | None, ABSENT_IF_NONE]
_TextOrNull = Annotated[
    str, BeforeValidator(lambda text: text or ""), WithJsonSchema({"type": ["string", "null"]})
]


class Key(NamedTuple):
    question_id: str
    language: str
    sample: int

    def __str__(self) -> str:
        return f"{self.question_id} ({self.language}, sample {self.sample})"


@dataclass(frozen=True)
class Completion:
    """A model's answer to one task: its `code`, or the raw `response` to take the code from."""

    question_id: TaskId
    language: str | None
    code: Annotated[str | None, ABSENT_IF_NONE] = None
    response: str | None = None
    sample: CountOrDigits | None = None
    finish_reason: str | None = None
    """As the endpoint gave it: `stop` for a whole response, `length` if the token limit ended it."""
    error: Annotated[str | None, ABSENT_IF_NONE] = None
    """Why the endpoint gave no response."""
    style: Style = "plain"
    """`lcb` for code that was written for LiveCodeBench's harness, and needs its preamble and driver."""
    test_suite: Annotated[str | None, ABSENT_IF_NONE] = None
    """The script that tests it, for a task that is in no dataset."""


@dataclass(frozen=True)
class Served:
    """Where a reply came from, and what that endpoint called the model."""

    endpoint: _AbsentText = None
    """The base URL, without its user, password and query."""
    model: _AbsentText = None
    """As the reply named it."""
    listed_id: _AbsentText = None
    """The `id` of the model's entry in the endpoint's /models."""
    root: _AbsentText = None
    """The `root` of that entry. vLLM gives the path of the weights there."""


@dataclass(frozen=True, kw_only=True)
class ServedReplies(Served):
    """The replies that came from one endpoint and model."""

    replies: Count
    first_reply_at: _AbsentText = None
    last_reply_at: _AbsentText = None


@dataclass(frozen=True)
class CompletionLine(Completion):
    language: str | None = None
    prompt_tokens: Count | None = None
    completion_tokens: Count | None = None
    reasoning: str | None = None
    reasoning_tokens: Annotated[Count | None, ABSENT_IF_NONE] = None
    served_by: Annotated[Served | None, ABSENT_IF_NONE] = None
    replied_at: _AbsentText = None
    """When the reply arrived: ISO 8601, in UTC."""
    prompt_digest: _AbsentText = None
    """Of the messages that it answers. A run uses the reply with any release that sends the same."""
    statement_digest: _AbsentText = None
    """Of the task's statement in those messages."""

    @property
    def key(self) -> Key:
        return Key(self.question_id, self.language or "", self.sample or 0)


def reply_end(completion: Completion) -> str | None:
    """Return the end of a reply's answer, or of its thought where no answer followed."""
    thought = completion.reasoning if isinstance(completion, CompletionLine) else None
    text = (completion.response or "").strip() or (thought or "").strip()
    end = text if len(text) <= _REPLY_END else f"[...] {text[-_REPLY_END:]}"
    return end.encode(errors="replace").decode() or None


@dataclass(frozen=True)
class ScriptEnding:
    """As BigCodeBench-MultiPL reports the run of a suite."""

    exit_code: int
    timeout: bool
    stdout: str
    stderr: str


@dataclass(frozen=True, kw_only=True)
class Result(Judgement):
    """A later line for the same question_id, language and sample replaces an earlier one."""

    question_id: TaskId
    language: Annotated[str, Field(min_length=1)]
    sample: Count
    passed: bool = field()
    passed_paper: bool = field()
    detail: _TextOrNull = ""
    gradable: bool = True
    """False keeps the task out of the corrected score."""
    contest_date: str | None = None
    """ISO 8601, with or without a time of day."""
    platform: str | None = None
    difficulty: str | None = None
    release: str | None = None
    code: _TextOrNull = ""
    style: Style = "plain"
    program_sha256: str | None = None
    fingerprint: str | None = None
    """A digest of the rules that gave this verdict: the run's fingerprint, the task's tests and limits."""
    max_tests: Annotated[Count | None, ABSENT_IF_NONE] = None
    """In a quick run, how many tests besides the public ones it was judged on at most."""
    reply_digest: Annotated[str | None, ABSENT_IF_NONE] = None
    """Of the run's reply and the rules of reading it. While it holds, the reply is not read again."""
    statement_digest: _AbsentText = None
    """Of the task's statement when the program was judged."""
    suite: Annotated[ScriptEnding | None, ABSENT_IF_NONE] = None
    question_title: Annotated[str | None, ABSENT_IF_NONE] = None
    completion_tokens: Annotated[Count | None, ABSENT_IF_NONE] = None
    """Of the reply, as the endpoint counted them."""
    reply_end: Annotated[str | None, ABSENT_IF_NONE] = None
    """How the reply ended, if it held no program."""

    @property
    def key(self) -> Key:
        return Key(self.question_id, self.language, self.sample)

    @property
    def contradiction(self) -> str | None:
        """Say how its scores contradict its verdict or each other, if they do."""
        if self.passed and self.verdict is not Verdict.ACCEPTED:
            return f"passed is true, but the verdict is {self.verdict}"
        if self.passed_strict and not self.passed:
            return "passed_strict is true, but passed is false"
        return None


@dataclass(frozen=True)
class Sampling:
    """The defaults are the paper's. Null leaves a field out of the request."""

    temperature: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = 0.2
    top_p: Annotated[float, Field(gt=0, le=1)] | None = 0.95
    max_tokens: Positive | None = None
    extra_body: JsonObject = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in _RESERVED_FIELDS:
            if name in self.extra_body:
                raise InputError(f"the extra body may not set {name!r}: the runner decides it")
        try:
            json.dumps(not_too_deep(self.extra_body), allow_nan=False, ensure_ascii=False).encode()
        except (TypeError, ValueError) as error:
            raise InputError(f"the extra body cannot be sent as JSON: {error}") from None

    def body(self) -> JsonObject:
        fields = {"temperature": self.temperature, "top_p": self.top_p, "max_tokens": self.max_tokens}
        return {name: value for name, value in (fields | self.extra_body).items() if value is not None}


@dataclass(frozen=True)
class DatasetUsed:
    location: str
    content_sha256: str
    scripted: bool = False
    questions_sha256: Annotated[str | None, ABSENT_IF_NONE] = None
    """Of the tasks' ids, statements and facts."""
    tag: Annotated[str | None, ABSENT_IF_NONE] = None
    """The Hub's tag or branch that was asked for. `location` has its commit."""
    sample: Annotated[bool | None, ABSENT_IF_NONE] = None
    """True for the project's sample problems, which are not the benchmark."""
    tests_published: Annotated[bool | None, ABSENT_IF_NONE] = None
    """True if the benchmark publishes its hidden tests, so that a report may show them."""
    benchmark: _AbsentText = None
    """Its name in the catalogue."""


@dataclass(frozen=True)
class TasksChosen:
    languages: list[str]
    release: list[str]
    start: Annotated[str | None, Field(alias="from")]
    end: Annotated[str | None, Field(alias="to")]
    platform: list[str]
    difficulty: list[str]
    ids: list[str]
    limit: Positive | None
    sample_tasks: Annotated[Positive | None, ABSENT_IF_NONE] = None
    task_seed: Annotated[int | None, ABSENT_IF_NONE] = None


@dataclass(frozen=True)
class Step:
    """What one command asked for."""

    samples: Positive
    selection: TasksChosen
    prompt_sha256: str


@dataclass(frozen=True)
class PromptUsed:
    template: str | None
    """The file name of a user's template."""
    sha256: str
    """Of the messages for the tasks and languages of `selection`."""
    libraries: Annotated[list[str] | None, ABSENT_IF_NONE] = None
    """Those that the messages name besides their tasks' own, as `--library` takes them."""
    template_sha256: Annotated[str | None, ABSENT_IF_NONE] = None
    dataset_sha256: _AbsentText = None
    """Of the dataset that the messages were made from. `judge` may have taken the run to another since."""


@dataclass(frozen=True)
class Tokens:
    prompt: Count = 0
    completion: Count = 0


@dataclass(frozen=True, kw_only=True)
class RunRecord:
    format_version: FormatVersion = FORMAT_VERSION
    runner_version: str = ""
    model: str
    label: _AbsentText = None
    """The run's name in reports, in place of the model's."""
    served_by: Annotated[list[ServedReplies] | None, ABSENT_IF_NONE] = None
    """Where and when the replies were made, as far as they recorded it."""
    dataset: DatasetUsed
    moved_from: Annotated[list[DatasetUsed] | None, ABSENT_IF_NONE] = None
    """The other releases or builds of the dataset that the run has been on."""
    sampling: Sampling | None = None
    """This and the next three are null for completions from elsewhere."""
    samples: Positive | None = None
    selection: TasksChosen | None = None
    prompt: PromptUsed | None = None
    steps: Annotated[list[Step] | None, ABSENT_IF_NONE] = None
    """In a run that grew, each command that added to it. `selection` is the last's, `samples` the most."""
    sampled_from: Annotated[list[str] | None, ABSENT_IF_NONE] = None
    """The tasks that a sample was drawn from. The run is partial while it lacks any."""
    limits: Annotated[TaskLimits | None, ABSENT_IF_NONE] = None
    limits_given: Annotated[list[str] | None, ABSENT_IF_NONE] = None
    """Those of `limits` that took the place of the tasks' own. So did any that is not the standard one."""
    max_tests: Annotated[Count | None, ABSENT_IF_NONE] = None
    """Set in a quick run, which is partial."""
    toolchains: dict[str, ToolchainFacts] = field(default_factory=dict)
    fingerprint: Annotated[Fingerprint | None, ABSENT_IF_NONE] = None
    """Of the rules that all of its verdicts were given under."""
    judged_at: _AbsentText = None
    """When a command last began to judge programs: ISO 8601, in UTC."""
    server: Annotated[str | None, ABSENT_IF_NONE] = None
    """The `multi-lcb serve` that last judged, without its token. The next four fields are then its own."""
    sandbox: Annotated[str | None, ABSENT_IF_NONE] = None
    cold: bool = False
    host_speed: Annotated[float | None, ABSENT_IF_NONE] = None
    """Of the machine that last judged, as `doctor` measures it. A cluster's is not known."""
    time_factor: Annotated[float | None, ABSENT_IF_NONE] = None
    """What the host that last judged multiplied default time limits by. On a cluster, the largest."""
    near_time_limit: Annotated[Count | None, ABSENT_IF_NONE] = None
    """How many programs ended in time, but in the last quarter of it. A slower host may fail them."""
    generated: bool = False
    """The folder holds the replies, in completions.jsonl."""
    expected: Count = 0
    """How many results the finished run has."""
    finished: Annotated[bool | None, ABSENT_IF_NONE] = None
    """Every one of them is saved."""
    tokens: Annotated[Tokens | None, ABSENT_IF_NONE] = None
    finish_reasons: dict[str, Count] = field(default_factory=dict)
    """How many of the saved replies have each. `missing` is for an endpoint that named none."""
    unknown_ids: list[str] = field(default_factory=list)
    without_completion: dict[str, list[str]] = field(default_factory=dict)
    """By language, the chosen tasks that the judged file lacks."""

    @property
    def name(self) -> str:
        """Return what reports call the run."""
        return self.label or self.model

    @property
    def chosen_limits(self) -> Limits:
        """Return the limits that the run was given."""
        return self.limits.as_overrides(self.limits_given or ()) if self.limits else Limits()

    @property
    def history(self) -> list[Step]:
        """Return what each command asked for. It is empty for completions from elsewhere."""
        if self.steps:
            return self.steps
        if self.samples and self.selection and self.prompt:
            return [Step(self.samples, self.selection, self.prompt.sha256)]
        return []
