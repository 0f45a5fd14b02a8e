"""A language is a folder: runtime.yaml and a few programs. See docs/adding-a-language.md."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from multi_lcb import schemas
from multi_lcb.errors import InputError
from multi_lcb.resources import RUNTIMES

_NAME = re.compile(r"[a-z][a-z0-9_]*")
# A language's name is also a config's name, beside these.
_RESERVED = re.compile(r"all|default|validation|tests_v\d+")


@dataclass(frozen=True)
class Step:
    """Compiling or running. `fast` and `resident` are short cuts that must give what `command` gives."""

    command: Sequence[str]
    fast: Sequence[str] | None = None
    resident: Sequence[str] | None = None
    stack_mb: int = 256


@dataclass(frozen=True, eq=False)
class Runtime:
    """The keys of runtime.yaml, which schemas/runtime.schema.json describes."""

    name: str
    folder: Path
    title: str
    extensions: Sequence[str]
    fence: str
    comment: str
    packages: Sequence[str]
    source: str
    run: Step
    compile: Step | None = None
    aliases: Sequence[str] = ()
    default: bool = False
    position: int = 1000
    comment_end: str = ""
    prompt_note: str = ""
    environment: Mapping[str, str] = field(default_factory=dict)
    setup: Sequence[str] | None = None
    out_of_memory: str | None = None
    defines_function: str | None = None
    reads_input: str | None = None

    def program(self, stem: str) -> str | None:
        """The text of `selftest`, `echo` or `preamble`, if the folder has it."""
        path = self.folder / f"{stem}{self.extensions[0]}"
        return path.read_text(encoding="utf-8") if path.is_file() else None


class Runtimes:
    def __init__(self, runtimes: Sequence[Runtime]) -> None:
        self._runtimes = sorted(runtimes, key=lambda runtime: (runtime.position, runtime.name))
        self._by_name: dict[str, Runtime] = {}
        for runtime in runtimes:
            for name in (runtime.name, runtime.title, *runtime.aliases):
                if (other := self._by_name.setdefault(name.lower(), runtime)) is not runtime:
                    raise InputError(f"{runtime.folder}: the name {name!r} already stands for {other.folder}")

    def __iter__(self) -> Iterator[Runtime]:
        return iter(self._runtimes)

    def find(self, name: str) -> Runtime | None:
        return self._by_name.get(name.strip().lower())

    def get(self, name: str) -> Runtime:
        if runtime := self.find(name):
            return runtime
        known = ", ".join(runtime.name for runtime in self)
        raise InputError(f"unknown language {name!r}: choose from {known}, or add yours with --runtime")

    def select(self, names: str | Sequence[str] | None) -> list[Runtime]:
        """Names or a comma-separated list; `all`; or `default`, the paper's twelve, which is also None."""
        words = names.split(",") if isinstance(names, str) else ["default"] if names is None else names
        chosen: set[Runtime] = set()
        for word in filter(None, (word.strip().lower() for word in words)):
            if word in ("all", "default"):
                chosen.update(runtime for runtime in self if runtime.default or word == "all")
            else:
                chosen.add(self.get(word))
        if not chosen:
            raise InputError("the list of languages is empty")
        return [runtime for runtime in self if runtime in chosen]


def load_runtimes(folders: Sequence[Path] = ()) -> Runtimes:
    """The languages that ship with the package, and those in the user's own folders."""
    own = dict.fromkeys(Path(folder).resolve() for folder in folders)
    return Runtimes([*_shipped(), *map(_load, own)])


@cache
def _shipped() -> list[Runtime]:
    return [_load(path.parent) for path in sorted(RUNTIMES.glob("*/runtime.yaml"))]


def _load(folder: Path) -> Runtime:
    path = folder / "runtime.yaml"
    keys: dict[str, Any] = schemas.load(path, "runtime")
    if not _NAME.fullmatch(folder.name) or _RESERVED.fullmatch(folder.name):
        raise InputError(f"{folder}: a language is named by its folder, in lower-case letters, digits and _")
    for key in ("out_of_memory", "defines_function", "reads_input"):
        try:
            re.compile(keys.get(key, ""))
        except re.error as error:
            raise InputError(f"{path}: {key}: not a regular expression: {error}") from error
    steps: dict[str, Any] = {name: Step(**keys[name]) for name in ("compile", "run") if name in keys}
    return Runtime(name=folder.name, folder=folder, **(keys | steps))
