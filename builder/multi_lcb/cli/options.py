"""Options that several commands share."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from multi_lcb.benchmarks.catalog import benchmark_names
from multi_lcb.cli.groups import Group
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.limits import Limits

_PANEL = "Judging"

Benchmark = Annotated[
    str,
    typer.Option(
        "--benchmark", metavar="NAME", help=f"The benchmark: one of {', '.join(benchmark_names())}."
    ),
]
Languages = Annotated[
    str | None,
    typer.Option(
        "--languages",
        metavar="NAMES",
        help="Language names separated by commas, or `all`. Default: the twelve default languages.",
    ),
]
Force = Annotated[
    bool, typer.Option("--force", help="Replace files in --out that are not this command's earlier output.")
]
Workers = Annotated[
    int | None,
    typer.Option(
        "--workers",
        metavar="N",
        help="How many programs run at once. Default: as many as the cores and memory allow.",
        rich_help_panel=_PANEL,
    ),
]
Cold = Annotated[
    bool,
    typer.Option(
        "--cold",
        help="Turn the fast paths off: use a new compiler for each program and container for each test.",
        rich_help_panel=_PANEL,
    ),
]
NoCache = Annotated[
    bool, typer.Option("--no-cache", help="Do not read or write the verdict cache.", rich_help_panel=_PANEL)
]
Sandbox = Annotated[
    str,
    typer.Option(
        "--sandbox",
        metavar="NAME",
        help="What runs the containers: bubblewrap, podman or docker.",
        rich_help_panel=_PANEL,
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option(
        "--scheduler",
        metavar="ADDRESS",
        help="Run the programs on the Dask cluster that has this scheduler.",
        rich_help_panel=_PANEL,
    ),
]
Server = Annotated[
    str | None,
    typer.Option(
        "--server",
        metavar="URL",
        help="Run the programs on a machine that runs `multi-lcb serve`. Put its token in MULTI_LCB_TOKEN.",
        rich_help_panel=_PANEL,
    ),
]
RuntimeFolders = Annotated[
    list[Path] | None,
    typer.Option(
        "--runtime",
        metavar="FOLDER",
        help="Add a language of your own, from its folder. Can be repeated.",
        rich_help_panel=_PANEL,
    ),
]
Libraries = Annotated[
    list[str] | None,
    typer.Option(
        "--library",
        metavar="LANGUAGE:PACKAGE",
        help="Add a library, by its name or path. Can be repeated. See docs/reference/libraries.md.",
        rich_help_panel=_PANEL,
    ),
]
TimeLimit = Annotated[
    float | None,
    typer.Option(
        "--time-limit",
        metavar="SECONDS",
        help="The CPU time limit of each test. Default: the task's own, or else 6 (more on a slow machine).",
        rich_help_panel=_PANEL,
    ),
]
MemoryLimit = Annotated[
    int | None,
    typer.Option(
        "--memory-limit",
        metavar="MB",
        help="The memory limit of each test. Default: the task's own, or else 4096.",
        rich_help_panel=_PANEL,
    ),
]


def _judging(
    workers: Workers = None,
    cold: Cold = False,
    no_cache: NoCache = False,
    sandbox: Sandbox = JudgeSettings.sandbox,
    scheduler: Scheduler = None,
    runtime_folders: RuntimeFolders = None,
    libraries: Libraries = None,
) -> JudgeSettings:
    return replace(
        _toolchains(runtime_folders, libraries),
        sandbox=sandbox,
        cold=cold,
        cache=not no_cache,
        workers=workers,
        scheduler=scheduler,
    )


def _toolchains(runtime_folders: RuntimeFolders = None, libraries: Libraries = None) -> JudgeSettings:
    folders = tuple(folder.resolve() for folder in runtime_folders or ())
    return JudgeSettings(runtime_folders=folders, libraries=tuple(libraries or ()))


ToolchainOptions = Annotated[JudgeSettings, Group(_toolchains)]
JudgingOptions = Annotated[JudgeSettings, Group(_judging)]


def _limited(
    settings: JudgingOptions,
    time_limit: TimeLimit = None,
    memory_limit: MemoryLimit = None,
    server: Server = None,
) -> JudgeSettings:
    return replace(settings, limits=Limits(cpu_seconds=time_limit, memory_mb=memory_limit), server=server)


# A dataset is validated at the standard limits; a run may choose others, and records them.
JudgingAndLimitOptions = Annotated[JudgeSettings, Group(_limited)]
