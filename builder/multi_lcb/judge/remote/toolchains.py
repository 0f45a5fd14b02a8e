"""A server's toolchains, as both it and its clients see them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from multi_lcb.judge.remote.messages import OfferedToolchain
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.libraries import Library, recorded_libraries, task_libraries
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.judge.toolchains.toolchain import Toolchain, Toolchains
from multi_lcb.model.fingerprint import ToolchainFacts, given_in
from multi_lcb.support.errors import InputError


@dataclass(frozen=True, eq=False, kw_only=True)
class _Described(Toolchain):
    """A toolchain that another machine has installed."""

    described: ToolchainFacts

    @cached_property
    def verdict_digest(self) -> str:
        return self.described["sha256"]

    def facts(self) -> ToolchainFacts:
        return self.described


class ServedToolchains(Toolchains):
    """Only those that the server offers. Nothing is ever solved or installed for one."""

    def __init__(
        self,
        settings: JudgeSettings,
        offered: Callable[[], Iterable[OfferedToolchain]],
        installed: Toolchains | None = None,
    ) -> None:
        """The server itself gives `installed`. A client knows only the facts of each toolchain."""
        super().__init__(settings.runtime_folders, settings.libraries)
        self._offered, self._installed = offered, installed

    def get(self, language: str, libraries: Sequence[str] = ()) -> Toolchain:
        runtime = self.runtimes.get(language)
        own = frozenset(task_libraries(libraries, runtime))
        if toolchain := self._by_use.get((runtime.name, own)):
            return toolchain
        if own:
            raise InputError(
                f"the server has no {runtime.name} with the libraries of this task, and installs nothing for "
                "a request: start it with this dataset as its --dataset"
            )
        languages = ", ".join(dict.fromkeys(name for name, _ in self._by_use))
        raise InputError(
            f"the server does not judge {runtime.name}, and installs nothing for a request: start it with "
            f"that language in --languages. It judges {languages}."
        )

    def given(self, language: str) -> list[Library]:
        toolchain = self.get(language)
        return sorted(recorded_libraries(toolchain.runtime.name, given_in(toolchain.facts())))

    @cached_property
    def _by_use(self) -> Mapping[tuple[str, frozenset[Library]], Toolchain]:
        found = {}
        for offered in self._offered():
            if runtime := self.runtimes.find(offered.language):
                own = frozenset(task_libraries(offered.task_libraries, runtime))
                if self._installed:
                    found[runtime.name, own] = self._installed.get(runtime.name, offered.task_libraries)
                else:
                    found[runtime.name, own] = self._described(runtime, offered.facts)
        return found

    def _described(self, runtime: Runtime, facts: ToolchainFacts) -> Toolchain:
        """Make a toolchain of its facts. It must have the libraries that this side's settings name."""
        libraries = recorded_libraries(runtime.name, facts["libraries"])
        for wanted in self._given:
            if wanted.language == runtime.name and not any(_serves(each, wanted) for each in libraries):
                raise InputError(f"the server lacks a library: start it with --library {wanted}")
        for_tasks = recorded_libraries(runtime.name, facts.get("task_libraries", ()))
        return _Described(runtime, (), libraries, for_tasks, described=facts)


def _serves(library: Library, wanted: Library) -> bool:
    return library.name.lower() == wanted.name.lower() and (
        not wanted.version or wanted.version.replace("@", "=") == library.version.replace("@", "=")
    )
