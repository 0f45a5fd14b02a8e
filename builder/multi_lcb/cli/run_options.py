"""The options that `generate`, `eval`, `judge` and `export` share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from multi_lcb.cli import lists, options
from multi_lcb.cli.groups import Group
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.support.errors import InputError

if TYPE_CHECKING:
    from multi_lcb.asking.client import ChatClient
    from multi_lcb.evaluate.runs.agenda import Subject
    from multi_lcb.evaluate.runs.plan import Plan
    from multi_lcb.evaluate.selection import Selection
    from multi_lcb.model.runs import Sampling

DEFAULT_DATASET = "multi-lcb"


def _task_option(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Tasks", **settings)


def _model_option(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Model", **settings)


DatasetName = Annotated[
    str | None,
    _task_option(
        "--dataset",
        envvar="MULTI_LCB_DATASET",
        help="A built dataset's folder, org/name@tag on the Hub, your own problems, or scripted suites. "
        f"The default is ./{DEFAULT_DATASET}.",
    ),
]
Releases = Annotated[
    list[str] | None,
    _task_option(
        "--release",
        help="The tasks of these releases: v6 alone, the range v4_v6, or release_v6 for v1 to v6.",
    ),
]
Start = Annotated[str | None, _task_option("--from", metavar="DATE", help="The first contest day.")]
End = Annotated[str | None, _task_option("--to", metavar="DATE", help="The last contest day, included.")]
Platforms = Annotated[
    list[str] | None,
    _task_option("--platform", metavar="A,B", help="Only these platforms, such as leetcode."),
]
Difficulties = Annotated[
    list[str] | None,
    _task_option("--difficulty", metavar="A,B", help="Only these difficulties, such as hard."),
]
Ids = Annotated[
    list[str] | None,
    _task_option("--ids", metavar="A,B", help="Only these task ids. @FILE reads them from a file."),
]
Limit = Annotated[int | None, _task_option("--limit", metavar="N", min=1, help="Only the first N tasks.")]
SampleTasks = Annotated[
    int | None,
    _task_option(
        "--sample-tasks",
        metavar="N",
        min=1,
        help="Make a quick run on N random tasks, with each platform and difficulty in proportion.",
    ),
]
TaskSeed = Annotated[
    int, _task_option("--task-seed", help="The seed with which --sample-tasks draws its tasks.")
]
MaxTests = Annotated[
    int | None,
    typer.Option(
        "--max-tests",
        metavar="N",
        min=0,
        help="Make a quick run, which judges on the public tests and the next N only.",
        rich_help_panel="Judging",
    ),
]
Preset = Annotated[
    str | None,
    _task_option(
        "--preset", metavar="paper", help="Use the dates, samples and prompt of the paper's Table 1."
    ),
]

Model = Annotated[str, _model_option("--model", help="The endpoint's name for the model.")]
BaseUrl = Annotated[
    str | None,
    _model_option(
        "--base-url",
        envvar="OPENAI_BASE_URL",
        help="The endpoint's address, such as http://127.0.0.1:8000/v1. Only a dry run needs none.",
    ),
]
ApiKey = Annotated[
    str | None,
    _model_option(
        "--api-key", envvar="OPENAI_API_KEY", help="The endpoint's key. It is never written to a file."
    ),
]
Samples = Annotated[
    int | None,
    _model_option(
        "--samples",
        "-n",
        metavar="N",
        min=1,
        help="How many replies to get for each task and language. The default is 1.",
    ),
]
Temperature = Annotated[
    str,
    _model_option("--temperature", metavar="X|none", help="The sampling temperature. none leaves it out."),
]
TopP = Annotated[
    str, _model_option("--top-p", metavar="X|none", help="The sampling top-p. none leaves it out.")
]
MaxTokens = Annotated[
    int | None,
    _model_option(
        "--max-tokens",
        metavar="N",
        min=1,
        help="The token limit of each reply. The default is the endpoint's.",
    ),
]
ExtraBody = Annotated[
    str, _model_option("--extra-body", metavar="JSON", help="More fields for each request.")
]
Template = Annotated[
    Path | None,
    _model_option("--template", metavar="FILE", help="A Jinja template that replaces the dataset's prompts."),
]
Concurrency = Annotated[
    int, _model_option("--concurrency", metavar="N", min=1, help="How many requests are sent at once.")
]
Retries = Annotated[
    int, _model_option("--retries", metavar="N", min=0, help="How many more times a failed request is tried.")
]
Timeout = Annotated[
    float,
    _model_option(
        "--timeout", metavar="SECONDS", min=0.001, help="The time allowed for the whole of a reply."
    ),
]
SameModel = Annotated[
    bool, _model_option("--same-model", help="Accept replies under another name for the same weights.")
]
Label = Annotated[
    str | None,
    _model_option("--label", metavar="NAME", help="The run's name in reports, in place of the model's."),
]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Count the requests and prompt tokens that are left, and send none.")
]
NoStream = Annotated[bool, _model_option("--no-stream", help="Ask for each reply in one piece.")]


def _selection(
    releases: Releases = None,
    start: Start = None,
    end: End = None,
    platforms: Platforms = None,
    difficulties: Difficulties = None,
    ids: Ids = None,
    limit: Limit = None,
    sample_tasks: SampleTasks = None,
    task_seed: TaskSeed = 0,
) -> "Selection":
    from multi_lcb.evaluate.dates import Window
    from multi_lcb.evaluate.selection import Selection

    return Selection(
        lists.names("--release", releases),
        Window.parse(start, end),
        lists.names("--platform", platforms),
        lists.names("--difficulty", difficulties),
        lists.ids(ids),
        limit,
        sample_tasks,
        task_seed,
    )


def _sampling(
    temperature: Temperature = "0.2",
    top_p: TopP = "0.95",
    max_tokens: MaxTokens = None,
    extra_body: ExtraBody = "{}",
) -> "Sampling":
    from multi_lcb.store.runs import SAMPLING_FORMAT
    from multi_lcb.support.json_text import parse_json

    try:
        extra = parse_json(extra_body)
    except ValueError as error:
        raise InputError(f"--extra-body: not JSON: {error}") from None
    numbers = {"temperature": _number("--temperature", temperature), "top_p": _number("--top-p", top_p)}
    return SAMPLING_FORMAT.parse(numbers | {"max_tokens": max_tokens, "extra_body": extra}, "sampling")


def _label(label: Label = None) -> str | None:
    from multi_lcb.evaluate.runs.folder import checked_label

    return checked_label(label)


LabelOption = Annotated[str | None, Group(_label)]
SelectionOptions = Annotated["Selection", Group(_selection)]
SamplingOptions = Annotated["Sampling", Group(_sampling)]


def _subject(model: Model, sampling: SamplingOptions, label: LabelOption) -> "Subject":
    from multi_lcb.evaluate.runs.agenda import Subject

    return Subject(model, sampling, label)


def _client(
    model: Model,
    sampling: SamplingOptions,
    base_url: BaseUrl = None,
    api_key: ApiKey = None,
    retries: Retries = 6,
    timeout: Timeout = 1800,
    no_stream: NoStream = False,
    dry_run: DryRun = False,
) -> "ChatClient | None":
    """Make the endpoint's client. A dry run has none."""
    from multi_lcb.asking.client import ChatClient

    if dry_run:
        return None
    if base_url is None:
        raise InputError("--base-url is missing: give the endpoint's address, or set OPENAI_BASE_URL")
    return ChatClient(
        base_url, model, sampling, api_key=api_key, retries=retries, timeout=timeout, stream=not no_stream
    )


def _open_plan(
    *,
    dataset: DatasetName = None,
    chosen: SelectionOptions,
    languages: options.Languages = None,
    runtime_folders: options.RuntimeFolders = None,
    samples: Samples = None,
    template: Template = None,
    preset: Preset = None,
    libraries: options.Libraries = None,
    sandbox: options.Sandbox = JudgeSettings.sandbox,
    workers: options.Workers = None,
) -> Callable[[bool], "Plan"]:
    from multi_lcb.evaluate.questions import open_questions
    from multi_lcb.evaluate.runs.plan import Plan
    from multi_lcb.judge.toolchains.runtime import load_runtimes

    known = load_runtimes(tuple(runtime_folders or ()))
    known.select(languages)  # a mistyped language is refused before a dataset is downloaded
    location, judge = dataset or default_dataset(), JudgeSettings(sandbox=sandbox, workers=workers)
    return lambda statements_only: Plan.of(
        open_questions(location, judge, statements_only=statements_only),
        chosen,
        known,
        languages=languages,
        samples=samples,
        template=template,
        preset=preset,
        libraries=libraries or (),
    )


SubjectOptions = Annotated["Subject", Group(_subject)]
ClientOptions = Annotated["ChatClient | None", Group(_client)]
PlanOptions = Annotated[Callable[[bool], "Plan"], Group(_open_plan)]
"""It opens the dataset when it is called. True says that only the tasks' statements are needed."""


def default_dataset() -> str:
    if not Path(DEFAULT_DATASET).is_dir():
        raise InputError(
            f"there is no ./{DEFAULT_DATASET} here: give --dataset FOLDER or --dataset org/name@tag"
        )
    return DEFAULT_DATASET


def _number(option: str, text: str) -> float | None:
    try:
        return None if text.lower() == "none" else float(text)
    except ValueError:
        raise InputError(f"{option} {text!r}: give a number, or none to leave it out") from None
