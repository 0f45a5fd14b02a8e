"""An image that podman or Docker has on this machine. The judge never pulls one."""

import json
import re
import shutil
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from multi_lcb.judge.toolchains.roots import archives
from multi_lcb.support.errors import HarnessError
from multi_lcb.support.files import sha256_json

ENGINES = ("podman", "docker")
_PIN = "@sha256:"


class MissingImageError(HarnessError):
    """This machine cannot read the image."""


@dataclass(frozen=True)
class _Found:
    id: str
    digest: str


@dataclass(frozen=True, eq=False)
class Image:
    name: str
    sandbox: str | None = None
    """If this is an engine, it is asked for the image. Otherwise the first of ENGINES on PATH is."""

    @property
    def digest(self) -> str:
        """The digest in its name, for which no engine is asked. Otherwise one of its layers and variables."""
        return self.name.partition(_PIN)[2] or self._found.digest

    @property
    def short_name(self) -> str:
        return self.name.partition(_PIN)[0]

    def require(self) -> None:
        """Raise a MissingImageError unless the engine has it."""
        _ = self._found

    def unpack(self, folder: Path) -> dict[str, str]:
        """Write the image's root into a new folder. Returns the variables that it sets."""
        saved = folder.with_name("image.tar")
        done = self._call("save", "--output", str(saved), self._found.id)
        if done.returncode:
            raise HarnessError(f"{self._engine} could not save {self.name}: {done.stderr[-1000:].strip()}")
        variables = archives.unpack(saved, folder)
        saved.unlink()
        return variables

    @cached_property
    def _engine(self) -> str:
        engines = [self.sandbox] if self.sandbox in ENGINES else ENGINES
        if engine := next(filter(shutil.which, engines), None):
            return engine
        raise MissingImageError(f"reading it needs {' or '.join(engines)} on PATH")

    @cached_property
    def _found(self) -> _Found:
        done = self._call("image", "inspect", self.name)
        if done.returncode:
            # With this prefix, podman looks for a short name where Docker does.
            prefix = "docker://" if self._engine == "podman" else ""
            said = re.sub(rf"{_PIN}\w+", "", done.stderr.strip().rpartition("\n")[2])
            raise MissingImageError(
                f"{self._engine} does not have it ({said}). "
                f"The judge does not pull images: run `{self._engine} pull {prefix}{self.name}`"
            )
        facts = json.loads(done.stdout)[0]
        # Engines give one image different ids, but its layers the same digests.
        return _Found(
            facts["Id"], sha256_json([facts["RootFS"].get("Layers"), facts["Config"].get("Env") or []])
        )

    def _call(self, *words: str) -> subprocess.CompletedProcess[str]:
        command = [self._engine, *words]
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", check=False
        )
