"""The options that `generate`, `eval`, `judge` and `export` share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from multi_lcb.cli import lists, options
from multi_lcb.cli.groups import Group
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.support.errors import InputError

if TYPE_CHECKING:
    from multi_lcb.asking.client import ChatClient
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
        help=f"A built folder, org/name@tag, your own problems or suites. By default ./{DEFAULT_DATASET}.",
    ),
]
Releases = Annotated[
    list[str] | None, _task_option("--release", help="v6 (alone), v4_v6, or release_v6 (v1 to v6).")
]
Start = Annotated[str | None, _task_option("--from", metavar="DATE", help="First contest day.")]
End = Annotated[str | None, _task_option("--to", metavar="DATE", help="Last contest day, included.")]
Platforms = Annotated[list[str] | None, _task_option("--platform", metavar="A,B", help="Such as leetcode.")]
Difficulties = Annotated[list[str] | None, _task_option("--difficulty", metavar="A,B", help="Such as hard.")]
Ids = Annotated[list[str] | None, _task_option("--ids", metavar="A,B", help="Task ids, or @FILE of them.")]
Limit = Annotated[int | None, _task_option("--limit", min=1, help="Only the first so many tasks.")]
SampleTasks = Annotated[
    int | None,
    _task_option(
        "--sample-tasks", min=1, help="A quick run on so many, spread over platform and difficulty."
    ),
]
TaskSeed = Annotated[int, _task_option("--task-seed", help="Decides which tasks --sample-tasks draws.")]
MaxTests = Annotated[
    int | None,
    typer.Option(
        "--max-tests",
        min=0,
        help="A quick run on the public tests and so many others.",
        rich_help_panel="Judging",
    ),
]
Preset = Annotated[
    str | None,
    _task_option("--preset", metavar="paper", help="The window, samples and prompt for the paper's Table 1."),
]

Model = Annotated[str, _model_option("--model", help="The endpoint's name for the model.")]
BaseUrl = Annotated[
    str, _model_option("--base-url", envvar="OPENAI_BASE_URL", help="Such as http://127.0.0.1:8000/v1.")
]
ApiKey = Annotated[
    str | None, _model_option("--api-key", envvar="OPENAI_API_KEY", help="Never written to a file.")
]
Samples = Annotated[
    int | None,
    _model_option("--samples", "-n", min=1, help="Replies for each task and language. By default 1."),
]
Temperature = Annotated[str, _model_option("--temperature", metavar="X|none", help="none leaves it out.")]
TopP = Annotated[str, _model_option("--top-p", metavar="X|none", help="none leaves it out.")]
MaxTokens = Annotated[int | None, _model_option("--max-tokens", min=1, help="By default the endpoint's.")]
ExtraBody = Annotated[str, _model_option("--extra-body", metavar="JSON", help="More fields to send.")]
Template = Annotated[Path | None, _model_option("--template", help="A Jinja file in place of the prompt.")]
Concurrency = Annotated[int, _model_option("--concurrency", min=1, help="Requests at once.")]
Retries = Annotated[
    int, _model_option("--retries", min=0, help="New tries after 429, 5xx or a lost connection.")
]
Timeout = Annotated[float, _model_option("--timeout", min=0.001, help="Seconds for the whole of a reply.")]
SameModel = Annotated[
    bool,
    _model_option("--same-model", help="Vouch that replies which seem to be of two models are of one."),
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


SelectionOptions = Annotated["Selection", Group(_selection)]
SamplingOptions = Annotated["Sampling", Group(_sampling)]


def _client(
    model: Model,
    base_url: BaseUrl,
    sampling: SamplingOptions,
    api_key: ApiKey = None,
    retries: Retries = 6,
    timeout: Timeout = 1800,
    no_stream: NoStream = False,
) -> "ChatClient":
    from multi_lcb.asking.client import ChatClient

    return ChatClient(
        base_url, model, sampling, api_key=api_key, retries=retries, timeout=timeout, stream=not no_stream
    )


def _plan(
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
) -> "Plan":
    from multi_lcb.evaluate.questions import open_questions
    from multi_lcb.evaluate.runs.plan import Plan
    from multi_lcb.judge.toolchains.runtime import load_runtimes

    known = load_runtimes(tuple(runtime_folders or ()))
    known.select(languages)  # a mistyped language is refused before a dataset is downloaded
    questions = open_questions(dataset or default_dataset(), JudgeSettings(sandbox=sandbox, workers=workers))
    return Plan.of(
        questions,
        chosen,
        known,
        languages=languages,
        samples=samples,
        template=template,
        preset=preset,
        libraries=libraries or (),
    )


ClientOptions = Annotated["ChatClient", Group(_client)]
PlanOptions = Annotated["Plan", Group(_plan)]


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
