"""Commands about this machine and its toolchains."""

from dataclasses import replace
from itertools import chain
from typing import Annotated, Literal

import typer

from multi_lcb.cli import options
from multi_lcb.cli.groups import with_groups
from multi_lcb.cli.output import say
from multi_lcb.support.errors import HarnessError

app = typer.Typer()


@app.command()
@with_groups
def doctor(
    settings: options.ToolchainOptions,
    languages: options.Languages = None,
    sandbox: options.Sandbox = "bubblewrap",
) -> None:
    """Check that this machine can judge programs.

    The command checks that the sandbox enforces each limit. It then installs each language's toolchain and
    runs its self-test. It exits with status 1 if any line says FAIL.
    """
    from multi_lcb.judge.doctor import examine

    problems = []
    for diagnosis in examine(replace(settings, sandbox=sandbox), languages):
        state = "warn" if diagnosis.advice else "ok"
        say(f"{'FAIL' if diagnosis.problem else state:<5}{diagnosis.subject:<12}{diagnosis.fact}")
        if diagnosis.advice:
            say(f"{'':<17}{diagnosis.advice}")
        if diagnosis.problem and diagnosis.problem not in problems:
            problems.append(diagnosis.problem)
    if problems:
        raise HarnessError("\n\n".join(problems))


@app.command()
@with_groups
def images(
    settings: options.ToolchainOptions,
    languages: options.Languages = None,
    engine: Annotated[
        Literal["podman", "docker"],
        typer.Option("--sandbox", help="The container engine that builds the images."),
    ] = "podman",
    base_image: Annotated[
        str, typer.Option(help="The image to build on. It needs glibc 2.28 or later, a shell and coreutils.")
    ] = "scratch",
) -> None:
    """Build the container image of each language, for --sandbox podman or docker."""
    from multi_lcb.judge.fingerprint import Rules
    from multi_lcb.judge.sandbox.oci import Oci

    builder = Oci(engine)
    for toolchain in Rules(replace(settings, sandbox=engine)).toolchains.select(languages):
        say(builder.build_image(toolchain, base_image))


@app.command()
def lock(
    names: Annotated[
        list[str],
        typer.Argument(
            metavar="LANGUAGE",
            help="Language names, or `sandbox` for the packages that all containers share.",
        ),
    ],
    runtime: options.RuntimeFolders = None,
) -> None:
    """Resolve a language's packages again, and pin their versions in its lock files."""
    from multi_lcb.judge.sandbox import base
    from multi_lcb.judge.toolchains.locks import renew_locks
    from multi_lcb.judge.toolchains.runtime import load_runtimes

    runtimes = load_runtimes(runtime or ())
    for name in names:
        renewals = [base.renew_locks()] if name == "sandbox" else map(renew_locks, runtimes.select(name))
        for path in chain.from_iterable(renewals):
            say(path)
