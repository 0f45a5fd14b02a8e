"""What a build is told, by `multi-lcb build` or by params.yaml, and where its stages leave their work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from multi_lcb.errors import InputError
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.runtime import Runtime, load_runtimes


@dataclass(frozen=True)
class Authoring:
    """A model that writes the references that are missing."""

    base_url: str
    model: str
    max_requests: int = 100
    max_tokens: int = 1_000_000
    max_reply_tokens: int = 8192
    repairs: int = 2


@dataclass(frozen=True)
class BuildSettings:
    source: str
    """`sample`, `hub`, or a folder in upstream's layout."""
    out: Path
    languages: str | Sequence[str] | None = None
    references: Mapping[str, Path] = field(default_factory=dict)
    """Each folder or file, under the name that the evidence calls it."""
    validate: bool = True
    revision: str | None = None
    """For `hub`: a commit or `latest`, in place of the pin."""
    errata: Path | None = None
    work: Path | None = None
    judge: JudgeSettings = field(default_factory=JudgeSettings)
    authoring: Authoring | None = None

    def __post_init__(self) -> None:
        if self.revision and self.source != "hub":
            raise InputError(f"a revision goes with the source `hub`, not with {self.source}")
        if self.work_folder.resolve().is_relative_to(self.out.resolve()):
            raise InputError(f"the work folder {self.work_folder} must lie outside {self.out}")

    @property
    def work_folder(self) -> Path:
        out = self.out.resolve()
        return self.work or out.with_name(f".{out.name}.work")

    @property
    def runtimes(self) -> list[Runtime]:
        """The chosen languages. Unless some are named, the twelve and the user's own."""
        own = [Path(folder).resolve().name for folder in self.judge.runtime_folders]
        names = ["default", *own] if self.languages is None else self.languages
        return load_runtimes(self.judge.runtime_folders).select(names)
