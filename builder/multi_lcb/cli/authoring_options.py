"""The options of `build` for the model that writes what is missing."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from multi_lcb.cli.groups import Group
from multi_lcb.support.errors import InputError

if TYPE_CHECKING:
    from multi_lcb.authoring.settings import Authoring

PANEL = "The authoring model, which writes missing reference solutions (optional)"


def _option(text: str, **details: Any) -> Any:
    return typer.Option(help=text, rich_help_panel=PANEL, **details)


def _number_or_none(text: str) -> float | None:
    return None if text.lower() == "none" else float(text)


_SamplingField = Annotated[
    float | None,
    _option(
        "A sampling setting, which is sent only if you give it.", metavar="X|none", parser=_number_or_none
    ),
]


def _authoring(
    *,
    base_url: Annotated[str | None, _option("The model's OpenAI-compatible endpoint.")] = None,
    model: Annotated[str | None, _option("The endpoint's name for the model.")] = None,
    max_requests: Annotated[int, _option("The most requests that one build sends.", min=0)] = 100,
    max_tokens: Annotated[
        int, _option("The most tokens that one build uses, counting prompts, thinking and replies.", min=0)
    ] = 1_000_000,
    max_reply_tokens: Annotated[int, _option("The token limit of each reply.", min=1)] = 8192,
    token_limit_field: Annotated[
        Literal["max_tokens", "max_completion_tokens"],
        _option("The request field for that limit. If the endpoint asks for the other one, that is sent."),
    ] = "max_tokens",
    temperature: _SamplingField = None,
    top_p: _SamplingField = None,
    repairs: Annotated[int, _option("How many times the model may correct a reply that fails.", min=0)] = 2,
    concurrency: Annotated[int, _option("How many requests are sent at the same time.", min=1)] = 8,
) -> "Authoring":
    from multi_lcb.authoring.settings import Authoring
    from multi_lcb.store.runs import SAMPLING_FORMAT

    if bool(base_url) != bool(model):
        raise InputError("--base-url and --model go together: give both, or neither")
    sampling = SAMPLING_FORMAT.parse({"temperature": temperature, "top_p": top_p}, "sampling")
    return Authoring(
        base_url=base_url,
        model=model,
        max_requests=max_requests,
        max_tokens=max_tokens,
        max_reply_tokens=max_reply_tokens,
        repairs=repairs,
        concurrency=concurrency,
        temperature=sampling.temperature,
        top_p=sampling.top_p,
        token_limit_field=token_limit_field,
    )


AuthoringOptions = Annotated["Authoring", Group(_authoring)]
