"""All that one process needs for judging: installed toolchains, warm containers and caches."""

import logging
import resource
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import asdict
from functools import cache, lru_cache
from typing import Any, Protocol, TypeVar

from multi_lcb.errors import HarnessError, InputError
from multi_lcb.files import sha256_file, sha256_folder, sha256_json
from multi_lcb.judge.cache import ResultCache
from multi_lcb.judge.sandbox.bubblewrap import Bubblewrap
from multi_lcb.judge.sandbox.container import Backend
from multi_lcb.judge.sandbox.oci import Oci
from multi_lcb.judge.sandbox.pool import ContainerPool
from multi_lcb.judge.sandbox.runner import Fault, ProgramRunner
from multi_lcb.judge.settings import JudgeSettings, Limits
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.judge.toolchains.toolchain import resolve_toolchains
from multi_lcb.model.task import Task, TestCase
from multi_lcb.resources import PACKAGE, cache_folder

Result = TypeVar("Result", covariant=True)

log = logging.getLogger(__name__)

_ATTEMPTS = 3
_SELF_TEST = (b"20 22\n", b"42")


class TestSource(Protocol):
    def tests(self, task: Task) -> list[TestCase]: ...

    def __hash__(self) -> int: ...


class Job(Protocol[Result]):
    """A unit of work that can be pickled and sent to another machine."""

    def run(self, session: "Session") -> Result: ...

    def failed(self, cause: str) -> Result:
        """The result when the harness could not run it."""


class Session:
    """Safe to use from many threads."""

    def __init__(self, settings: JudgeSettings, languages: Sequence[str], workers: int) -> None:
        self.settings = settings
        self.runtimes = load_runtimes(settings.runtime_folders)
        self.toolchains = resolve_toolchains(settings, languages) if languages else {}
        self.descriptions = {name: tool.describe() for name, tool in self.toolchains.items()}
        self._workers = workers
        self._verdicts = ResultCache(cache_folder() / "verdicts")
        self._tests_lock = threading.Lock()
        self._read_tests = lru_cache(workers + 1)(lambda source, task: source.tests(task))

    def open(self) -> None:
        """Needed only where jobs run: a cluster's client may have no sandbox."""
        name = self.settings.sandbox
        self.backend: Backend = Bubblewrap() if name == "bubblewrap" else Oci(name)
        self.pool = ContainerPool(self.backend, reuse=not self.settings.cold)
        self.programs = ProgramRunner(self.pool, cold=self.settings.cold)

    def close(self) -> None:
        self.pool.close()

    def prepare(self) -> None:
        """Install and self-test every toolchain, so that a broken one is an error and never a score."""
        if problem := self.stack_problem():
            log.warning("%s", problem)
        threads = ThreadPoolExecutor(self._workers)
        try:
            list(threads.map(self.check, self.toolchains))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def stack_problem(self) -> str | None:
        """bubblewrap cannot raise the host's hard limit."""
        needed = max((toolchain.runtime.run.stack_mb for toolchain in self.toolchains.values()), default=0)
        hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
        if self.settings.sandbox != "bubblewrap" or hard == resource.RLIM_INFINITY or hard >> 20 >= needed:
            return None
        return (
            f"deep recursion needs a stack of {needed} MB, and will fail with this host's {hard >> 20} MB. "
            "Raise `ulimit -Hs` to unlimited, in /etc/security/limits.conf or in your batch system."
        )

    def check(self, language: str) -> None:
        toolchain, limits = self.toolchains[language], Limits()
        runtime = toolchain.runtime
        if (source := runtime.program("selftest")) is None:
            raise InputError(f"{runtime.folder}: selftest{runtime.extensions[0]} is missing")
        self.backend.install(toolchain)
        program = self.programs.compile(toolchain, source, limits)
        if isinstance(program, Fault):
            problem = program.detail
        else:
            question, answer = _SELF_TEST
            execution = self.programs.run(program, question, limits)
            printed = execution.outcome.stdout.strip()
            if execution.fault is None and printed == answer:
                return
            problem = (
                execution.fault.detail if execution.fault else f"it printed {printed[:80]!r}, not {answer!r}"
            )
        raise HarnessError(
            f"the self-test of {language} failed: {problem}\n"
            f"If the toolchain is damaged, delete {cache_folder() / 'toolchains'}/{language}-* and "
            f"{cache_folder() / 'packages'}: it is installed again."
        )

    def perform(self, job: Job[Result]) -> Result:
        """Run a job, again if a container breaks under it."""
        for _ in range(_ATTEMPTS):
            try:
                return job.run(self)
            except HarnessError as error:
                if self.pool.closed:
                    raise CancelledError from None
                cause = str(error)
        return job.failed(cause)

    def tests(self, source: TestSource, task: Task) -> list[TestCase]:
        """Decoded once for all the programs of a task that are judged together."""
        with self._tests_lock:
            return list(self._read_tests(source, task))

    def cached(self, language: str, key: object, compute: Callable[[], Any]) -> Any:
        """The JSON result of `compute`, kept under the key and under all else that can change a verdict."""
        if not self.settings.cache:
            return compute()
        settings = self.settings
        circumstances = [rules_digest(), asdict(settings.limits), settings.sandbox, settings.cold]
        whole_key = [key, self.descriptions[language]["sha256"], circumstances]
        if (result := self._verdicts.get(whole_key)) is None:
            result = compute()
            self._verdicts.put(whole_key, result)
        return result


@cache
def rules_digest() -> str:
    modules = ("echo", "grading", "jobs", "programs", "suite_host", "suites", "verdicts")
    judging = [sha256_file(PACKAGE / "judge" / f"{name}.py") for name in modules]
    return sha256_json([judging, sha256_folder(PACKAGE / "tasks" / "checkers")])
