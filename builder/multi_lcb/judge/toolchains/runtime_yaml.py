"""runtime.yaml: its keys, and how one file extends another. See docs/reference/runtimes.md."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, cast

from pydantic import AfterValidator, Field

from multi_lcb.model.allowance import Allowance
from multi_lcb.model.fields import Positive
from multi_lcb.support.documents import Format, read_document
from multi_lcb.support.errors import InputError
from multi_lcb.support.records import JsonObject
from multi_lcb.support.resources import RUNTIMES

FILE = "runtime.yaml"
CONDA = "conda"
"""The source of libraries that every language has: conda-forge."""
IMAGE_NAME = r"^[A-Za-z0-9][A-Za-z0-9_.:/-]*(@sha256:[0-9a-f]{64})?$"
HEADERS = "headers"
"""The source of a library that is a folder of headers."""

# A runtime has one of these, so its own takes the place of any that it would inherit.
_SOURCES = ("packages", "root", "image")
# These name one language, so another does not inherit them.
_NOT_INHERITED = ("title", "aliases", "default", "position")


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from error
    return pattern


_Words = Annotated[list[str], Field(min_length=1)]
_Regex = Annotated[str, AfterValidator(_compiles)]
"""It is matched against a model's text in the judge's own process, so it must take linear time."""


@dataclass(frozen=True)
class CommandStep:
    """Compiling or running. `fast` and `resident` are fast paths that must give what `command` gives."""

    command: _Words
    """The cold run, which --cold always uses. It starts in /box.

    {heap_mb} and {heap_bytes_hex} stand for 80% of the memory limit.
    """
    fast: _Words | None = None
    """A command that uses caches made by `setup`."""
    resident: _Words | None = None
    """A process that stays, and does what `command` does for each line that it reads."""
    stack_mb: Positive = 256


@dataclass(frozen=True)
class CompileStep(CommandStep):
    """Compiling. What a fast path refuses is compiled again by `command`."""

    same_refusals: bool = False
    """The fast path runs the very compiler and options of `command`, so its refusal is not checked again."""


@dataclass(frozen=True)
class RunStep(CommandStep):
    """Running. What fails on a fast path, or comes near a limit there, is run again by `command`."""

    cold_if: _Regex | None = None
    """A regular expression. A program that matches could notice a fast path, and so takes none."""
    resident_warm_up_seconds: Annotated[float, Field(ge=0, le=60)] = 0.0
    """The most CPU time that `resident` saves a test by code that earlier tests have loaded and compiled."""
    resident_needs: str | None = None
    """A file. `resident` only serves the programs for which the compile step leaves it in /box."""
    resident_per_program: bool = False
    """`resident` runs the program's code in itself, so each program gets one of its own."""
    resident_same_speed: bool = False
    """`resident` forks a process that is as fast as `command`, so it is not stopped early."""
    resident_takes_streams: bool = False
    """`resident` uses the three descriptors that come with each line, so they may be pipes."""


@dataclass(frozen=True)
class Opening:
    """What a source file must start with, and what models often leave out."""

    text: str
    """It is put before a program that lacks it."""
    pattern: _Regex
    """A regular expression that finds it in a program."""


@dataclass(frozen=True)
class Imports:
    """How `multi-lcb libraries` finds what a program imports, and whether the toolchain has it."""

    pattern: _Regex
    """A regular expression. Each of its groups holds what one statement imports."""
    probe: Annotated[str, Field(pattern=r"\{name\}")]
    """A program that compiles and exits with 0 only if {name} can be imported."""
    item: _Regex = "(.+)"
    """Its groups find the libraries' names in that."""
    own: _Regex | None = None
    """Its groups hold the modules that the program defines itself."""


@dataclass(frozen=True)
class ManagerSettings:
    """Which of the user's settings a package manager is given, besides those of proxies."""

    prefix: str = ""
    """Of the variables that hold its settings."""
    names: list[str] = field(default_factory=list)
    """Patterns of the settings, in lower case and with hyphens."""
    files: list[str] = field(default_factory=list)
    """The user's files of `name = value` lines. A later one wins, and a variable wins over all."""
    certificates: list[str] = field(default_factory=list)
    """Variables that name a certificate bundle. One that the user has not set gets the host's."""


@dataclass(frozen=True)
class Manager:
    """A language's own package manager."""

    install: _Words
    """Installs into `folder`, with the network. It starts in /box, which holds the runtime's managers/.

    Three more words follow for each library: its name, its version as typed, and its path if it is local.
    It writes `folder`/versions.txt, with a line `NAME VERSION` for each package that it installed.
    """
    folder: Annotated[str, Field(pattern=r"^(/[\w-]+)+$")]
    """Where containers see the libraries."""
    environment: dict[str, str] = field(default_factory=dict)
    """Variables for every command, once it has installed something."""
    manifests: dict[str, list[str]] = field(default_factory=dict)
    """The files that make a folder a package. For TOML or JSON, the dotted keys that may hold its name."""
    settings: ManagerSettings = field(default_factory=ManagerSettings)


@dataclass(frozen=True, eq=False, kw_only=True)
class RuntimeKeys:
    extends: str | None = None
    """What gives the keys and files that this folder lacks: a folder of runtimes/, or a path from here."""
    implements: str | None = None
    """The language of which this is a faster implementation. The two share their references."""
    title: str
    """The name in prompts."""
    aliases: list[str] = field(default_factory=list)
    """Other names, and other tags of its code blocks."""
    extensions: Annotated[list[Annotated[str, Field(pattern=r"^\.")]], Field(min_length=1)]
    """Of its source files. The folder's own programs use the first."""
    fence: str
    """The tag of its Markdown code blocks."""
    comment: str
    """What starts a line comment."""
    comment_end: str = ""
    """What ends it, in a language without line comments."""
    default: bool = False
    """One of the paper's twelve."""
    position: int = 1000
    """Its place in tables."""
    prompt_note: str = ""
    """What a prompt tells the model of the version and the libraries."""
    library_note: str | None = None
    """Takes the place of `prompt_note` where libraries are added, whose names then follow it."""
    flush_note: str = ""
    """What the prompt of an interactive task tells the model of flushing standard output."""
    packages: _Words = field(default_factory=list)
    """conda-forge specs, installed at /opt/toolchain. Give this, `root` or `image`."""
    root: Annotated[str, Field(min_length=1)] | None = None
    """A root file system, by its path from this file: a folder, its tar archive, or a saved image."""
    image: Annotated[str, Field(pattern=IMAGE_NAME)] | None = None
    """An image that podman or Docker has, whose files are the root file system. @sha256:... pins it."""
    library_sets: dict[str, _Words] = field(default_factory=dict)
    """More specs, which `<name>.lock` locks with `packages`. It is used where all of them are asked for."""
    managers: dict[Annotated[str, Field(pattern="^[a-z]+$")], Manager] = field(default_factory=dict)
    """By the SOURCE of `--library LANGUAGE:SOURCE:NAME`."""
    library_sources: _Words = field(default_factory=lambda: [CONDA])
    """Where `--library LANGUAGE:NAME` looks: `conda`, a manager, or `conda` and then a manager."""
    takes_headers: bool = False
    """`--library LANGUAGE:PATH` is a folder of headers. `compile` searches each in /opt/libraries/headers."""
    package_prefix: str = ""
    """What conda-forge puts before the names of this language's libraries."""
    package_names: dict[str, str] = field(default_factory=dict)
    """The package of an import, where that is not the import's own name after `package_prefix`."""
    imports: Imports | None = None
    environment: dict[str, str] = field(default_factory=dict)
    """Variables for every command."""
    setup: _Words | None = None
    """Runs once after installing, and may write to /opt/prepared and, with `packages`, to /opt/toolchain.

    The folder's support/ is at /opt/support.
    """
    speed_files: list[str] = field(default_factory=list)
    """Patterns of the files in support/ that only make it faster. Changing one changes no verdict."""
    source: str
    """The name of the program's file in /box."""
    opening: Opening | None = None
    compile: CompileStep | None = None
    """All that it leaves in /box is the program. A status other than 0 is a compile error."""
    run: RunStep
    """Runs the program on one test."""
    allowance: Allowance = field(default_factory=Allowance)
    """What is added to the limits of a task that has its contest's own."""
    out_of_memory: _Regex | None = None
    """A regular expression: a crash whose stderr matches is memory_limit."""
    defines_function: _Regex | None = None
    """A regular expression that finds {function} in a LeetCode-style solution. It needs a driver.j2."""
    reads_input: _Regex | None = None
    """A regular expression that marks a whole program, which needs no driver."""


RUNTIME_FORMAT = Format(
    "runtime",
    RuntimeKeys,
    "runtime.yaml: one language, named by its folder. Any key may come from the file that it extends.",
    closed=True,
    partial=True,
)


def read_keys(folder: Path, *, checked: bool) -> tuple[RuntimeKeys, list[Path]]:
    """Read a runtime's keys with those that it inherits.

    It also returns the runtime's folder and those that it extends, nearest first.
    """
    merged, folders = _merged([folder], checked=checked)
    keys = RUNTIME_FORMAT.parse_own(merged, str(folder / FILE))
    if sum(bool(getattr(keys, key)) for key in _SOURCES) != 1:
        raise InputError(
            f"{folder / FILE}: the toolchain needs exactly one of the keys {', '.join(_SOURCES)}"
        )
    allowed = [[CONDA], *([*first, name] for name in keys.managers for first in ([], [CONDA]))]
    if keys.library_sources not in allowed:
        raise InputError(f"{folder / FILE}: library_sources: give one of {', '.join(map(str, allowed))}")
    return keys, folders


def _merged(folders: list[Path], *, checked: bool) -> tuple[JsonObject, list[Path]]:
    path = folders[-1] / FILE
    document = read_document(path)
    if checked:
        RUNTIME_FORMAT.check(document, str(path))
    own = cast(JsonObject, document)
    if own.get("root"):
        own = own | {"root": str(path.parent / os.path.expanduser(str(own["root"])))}  # noqa: PTH111 (never raises)
    if not own.get("extends"):
        return own, folders
    parent = _parent(path, str(own["extends"]))
    if parent in folders:
        raise InputError(f"{path}: extends: {parent} extends itself, directly or through other folders")
    inherited, folders = _merged([*folders, parent], checked=checked)
    replaced = _SOURCES if own.keys() & _SOURCES else ()
    merged = {key: value for key, value in inherited.items() if key not in (*_NOT_INHERITED, *replaced)} | own
    if "prompt_note" in own:  # the two notes describe one toolchain
        merged["library_note"] = own.get("library_note")
    variables = [cast(JsonObject, keys.get("environment", {})) for keys in (inherited, own)]
    return merged | {"environment": variables[0] | variables[1]}, folders


def _parent(path: Path, name: str) -> Path:
    parent = (path.parent if name.startswith(".") else RUNTIMES) / name
    if not (parent / FILE).is_file():
        raise InputError(
            f"{path}: extends: there is no {name!r}. Name a language that ships with multi-lcb, "
            "or a folder of your own by a path that starts with ./ or ../"
        )
    return parent.resolve()
