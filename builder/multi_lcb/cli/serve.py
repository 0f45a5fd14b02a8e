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

_LIMITS = "Limits that no request can exceed"


@app.command()
@with_groups
def serve(
    judging: options.JudgingOptions,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Give 0.0.0.0 to accept other machines.")
    ] = ServerSettings.host,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to listen on. 0 picks a free port.")
    ] = ServerSettings.port,
    no_token: Annotated[
        bool,
        typer.Option("--no-token", help=f"Accept requests without a token, even if {TOKEN_VARIABLE} is set."),
    ] = False,
    languages: Annotated[
        str | None,
        typer.Option(
            metavar="NAMES",
            help="Language names separated by commas, or `all`. Default: the twelve default languages, "
            "and any other that is installed.",
        ),
    ] = None,
    dataset: Annotated[
        str | None, typer.Option(help="A dataset whose tasks a request can name by question_id.")
    ] = None,
    max_time_limit: Annotated[
        float,
        typer.Option(
            metavar="SECONDS", help="The highest CPU time limit of a test.", rich_help_panel=_LIMITS
        ),
    ] = ServerSettings.max_cpu_seconds,
    max_memory_limit: Annotated[
        int, typer.Option(metavar="MB", help="The highest memory limit of a test.", rich_help_panel=_LIMITS)
    ] = ServerSettings.max_memory_mb,
    max_request_mb: Annotated[
        int, typer.Option(min=1, help="The largest request body.", rich_help_panel=_LIMITS)
    ] = ServerSettings.max_request_mb,
    max_queue: Annotated[
        int,
        typer.Option(
            min=1,
            metavar="N",
            help="The most programs that can wait or run at once.",
            rich_help_panel=_LIMITS,
        ),
    ] = ServerSettings.max_queue,
) -> None:
    """Run the judge as an HTTP server, for trainers and for other machines.

    Clients must send the token that is in MULTI_LCB_TOKEN. If that variable is not set, the server makes a
    token and prints it. The server also answers SandboxFusion's /run_code. See docs/reference/server.md.
    """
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
