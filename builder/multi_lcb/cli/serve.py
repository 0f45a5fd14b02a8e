"""`multi-lcb serve`."""

import os
import secrets
from typing import Annotated

import typer

from multi_lcb.cli import options
from multi_lcb.cli.groups import with_groups
from multi_lcb.cli.output import say
from multi_lcb.judge.settings import TOKEN_VARIABLE
from multi_lcb.server.settings import ServerSettings
from multi_lcb.support.errors import InputError

app = typer.Typer()

_LIMITS = "What no request can raise"


@app.command()
@with_groups
def serve(
    judging: options.JudgingOptions,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = ServerSettings.host,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = ServerSettings.port,
    no_token: Annotated[
        bool, typer.Option("--no-token", help=f"Let every caller in, whatever {TOKEN_VARIABLE} says.")
    ] = False,
    languages: Annotated[
        str | None,
        typer.Option(help="Comma-separated, or `all`. Default: the twelve, and any other that is installed."),
    ] = None,
    dataset: Annotated[str | None, typer.Option(help="The tasks that a row may name by their id.")] = None,
    max_time_limit: Annotated[
        float, typer.Option(help="CPU seconds for each test.", rich_help_panel=_LIMITS)
    ] = ServerSettings.max_cpu_seconds,
    max_memory_limit: Annotated[
        int, typer.Option(help="Megabytes for each test.", rich_help_panel=_LIMITS)
    ] = ServerSettings.max_memory_mb,
    max_request_mb: Annotated[
        int, typer.Option(min=1, help="Megabytes in a request's body.", rich_help_panel=_LIMITS)
    ] = ServerSettings.max_request_mb,
    max_queue: Annotated[
        int, typer.Option(min=1, help="Programs that wait or run.", rich_help_panel=_LIMITS)
    ] = ServerSettings.max_queue,
) -> None:
    """Judge over HTTP, for trainers and for other machines. It also answers SandboxFusion's /run_code."""
    try:
        from multi_lcb.server import serving
    except ModuleNotFoundError as error:
        raise InputError(f"serve needs {error.name}: install multi-lcb with the extra [serve]") from error

    given = os.environ.get(TOKEN_VARIABLE, "").strip()
    settings = ServerSettings(
        host=host,
        port=port,
        token=None if no_token else given or secrets.token_hex(24),
        languages=languages,
        dataset=dataset,
        max_cpu_seconds=max_time_limit,
        max_memory_mb=max_memory_limit,
        max_request_mb=max_request_mb,
        max_queue=max_queue,
    )

    def announce(address: str) -> None:
        if settings.token and not given:
            say(f"{TOKEN_VARIABLE}={settings.token}")
        say(f"Listening on {address}")

    serving.serve(judging, settings, announce)
