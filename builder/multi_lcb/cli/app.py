"""The `multi-lcb` command. Commands import what they need when they run, so that `--help` is instant."""

import errno
import logging
import os
import sys
from typing import Annotated

import typer

from multi_lcb.cli import build, export, libraries, machine, release, report, run, serve, show
from multi_lcb.cli.help import HelpGroup, use_plain_help
from multi_lcb.cli.output import say
from multi_lcb.support import garbage, resources
from multi_lcb.support.errors import MultiLcbError

app = typer.Typer(
    cls=HelpGroup,
    rich_markup_mode=None,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (run, report, libraries, export, show, serve, machine, build, release):
    app.add_typer(module.app)
use_plain_help(app)


def _print_version(asked: bool) -> None:
    if asked:
        say(resources.version())
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    """LiveCodeBench in twelve languages: evaluate a model, or build and release the dataset."""


class _StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        say(prefix + record.getMessage(), err=True)


def main() -> None:
    garbage.collect_seldom()
    # To find its plugins, pydantic would read the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    logger = logging.getLogger("multi_lcb")
    logger.setLevel(logging.INFO)
    logger.addHandler(_StderrHandler())
    logger.propagate = False
    try:
        app()
    except MultiLcbError as error:
        say(f"error: {error}", err=True)
        sys.exit(error.exit_status)
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        say(f"error: {'the disk is full: ' if full else ''}{error}", err=True)
        sys.exit(1)
