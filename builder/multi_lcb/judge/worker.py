"""All that one process needs for judging: installed toolchains, warm containers and caches."""

import logging
import threading
from collections import defaultdict
from collections.abc import Mapping
from concurrent.futures import CancelledError
from functools import lru_cache, partial
from hashlib import sha256
from typing import TypeVar

from multi_lcb.judge.cache import verdict_cache
from multi_lcb.judge.compiled import CompiledPrograms
from multi_lcb.judge.fingerprint import Rules
from multi_lcb.judge.jobs import Finding, Job
from multi_lcb.judge.sandbox.bubblewrap import Bubblewrap
from multi_lcb.judge.sandbox.container import Backend
from multi_lcb.judge.sandbox.oci import Oci
from multi_lcb.judge.sandbox.pool import ContainerPool
from multi_lcb.judge.sandbox.runner import CompileError, Executable, Runner
from multi_lcb.judge.sandbox.shared import Sharing
from multi_lcb.judge.sandbox.stack import StackCap
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.installation import Installation
from multi_lcb.judge.toolchains.toolchain import Toolchain
from multi_lcb.model.limits import TaskLimits
from multi_lcb.model.task import Task, TestSource
from multi_lcb.model.tests import Test
from multi_lcb.model.verdicts import Verdict
from multi_lcb.support.errors import HarnessError, InputError

Found = TypeVar("Found", bound=Finding)

log = logging.getLogger(__name__)

_ATTEMPTS = 3
_SELF_TEST_INPUT, _SELF_TEST_ANSWER = b"20 22\n", b"42"


class Worker:
    """Safe to use from `threads` threads at once."""

    def __init__(self, settings: JudgeSettings, rules: Rules, threads: int) -> None:
        self.settings, self.rules, self.toolchains = settings, rules, rules.toolchains
        self.backend: Backend = Bubblewrap() if settings.sandbox == "bubblewrap" else Oci(settings.sandbox)
        # Each thread may hold a container for a language's compiler, its resident process and cold runs.
        self.pool = ContainerPool(self.backend, most_idle=0 if settings.cold else 3 * threads)
        self._stack = StackCap.of_host(settings.sandbox)
        self.runner = Runner(self.pool, self._stack, cold=settings.cold, time_factor=rules.time_factor)
        self._cache = verdict_cache() if settings.cache else None
        self._compiled = CompiledPrograms() if settings.keep_compiled else None
        self._ready: dict[Toolchain, list[Installation]] = {}
        self._preparing: defaultdict[Toolchain, threading.Lock] = defaultdict(threading.Lock)
        self._runs_anywhere: set[Toolchain] = set()
        self._warned_of_stack = False
        self._tests_lock = threading.Lock()
        self._read_tests = lru_cache(threads + 1)(lambda source, task: source.tests(task))

    def close(self) -> None:
        self.pool.close()

    def is_ready(self, toolchain: Toolchain) -> bool:
        return toolchain in self._ready

    def prepare(self, toolchain: Toolchain) -> list[Installation]:
        """Install and self-test a toolchain once, so that a broken one is an error and never a score."""
        with self._preparing[toolchain]:
            if (installed := self._ready.get(toolchain)) is None:
                if not self._warned_of_stack and (problem := self.stack_problem(toolchain)):
                    self._warned_of_stack = True
                    log.warning("%s", problem)
                installed = self.backend.install(toolchain)
                self._self_test(toolchain)
                self._ready[toolchain] = installed
            return installed

    def require_intact(self, toolchain: Toolchain, installed: list[Installation]) -> None:
        """Raise a HarnessError if files have been lost or replaced since `prepare` gave `installed`."""
        if damage := next(filter(None, (installation.damage() for installation in installed)), None):
            self._ready.pop(toolchain, None)
            self.pool.retire(toolchain)
            if self._compiled:
                self._compiled.clear()
            raise HarnessError(damage)

    def require_runs_anywhere(self, toolchain: Toolchain) -> None:
        """Raise a HarnessError unless programs can start outside /box, as a script's program does."""
        with self._preparing[toolchain]:
            if toolchain not in self._runs_anywhere and (
                problem := self._self_test_problem(toolchain, Sharing())
            ):
                raise HarnessError(
                    f"the self-test of {toolchain.runtime.name} failed outside /box: {problem}\n"
                    "For scripted suites, its `run` must name the program's files as /box/NAME."
                )
            self._runs_anywhere.add(toolchain)

    def stack_problem(self, toolchain: Toolchain) -> str | None:
        return self._stack.problem(toolchain.runtime.run.stack_mb)

    def compile(
        self,
        toolchain: Toolchain,
        source: str,
        limits: TaskLimits,
        beside: Mapping[str, bytes] | None = None,
        *,
        interactive: bool = False,
    ) -> Executable:
        """Compile as the runner does, but only once if the settings keep compiled programs."""
        compile_it = partial(self.runner.compile, toolchain, source, limits, beside, interactive=interactive)
        if self._compiled is None:
            return compile_it()
        # Digests, since a key is kept as long as its program, and counts for none of its room.
        files = frozenset((name, sha256(content).digest()) for name, content in (beside or {}).items())
        key = (
            toolchain,
            sha256(source.encode(errors="replace")).digest(),
            limits.compile_seconds,
            files,
            interactive,
        )
        return self._compiled.get(key, compile_it)

    def perform(self, job: Job[Found], *, reuse: bool = True) -> Found:
        """Return the job's result from the cache, or else run it. An error of ours is never cached."""
        if self._cache is None or not reuse:
            return self._run(job)
        # Whoever asks for --cold or another back end wants to see it run that way.
        way = [self.settings.sandbox, self.settings.cold]
        # Hosts of different speeds may share the cache's folder.
        seconds = [self.rules.limits_of(job).cpu_seconds, self.rules.time_factor]
        key = [self.rules.digest_of(job), job.program.source, repr(job.program.call), *way, *seconds]
        cached = self._cache.get(key, job.result_type)
        if cached is not None and cached.verdicts:
            return cached
        found = self._run(job)
        if Verdict.HARNESS_ERROR not in found.verdicts:
            self._cache.put(key, found)
        return found

    def tests(self, source: TestSource, task: Task) -> list[Test]:
        """Read a task's tests, once for all of its programs that are judged together."""
        with self._tests_lock:
            return list(self._read_tests(source, task))

    def _run(self, job: Job[Found]) -> Found:
        """Run a job, and try again if a container or a toolchain breaks under it."""
        for _ in range(_ATTEMPTS):
            try:
                installed = {each: self.prepare(each) for each in self.rules.toolchains_of(job)}
                found = job.run(self)
                if found.verdicts - {Verdict.ACCEPTED}:
                    for toolchain in installed:
                        self.require_intact(toolchain, installed[toolchain])
            except HarnessError as error:
                if self.pool.closed:
                    raise CancelledError from None
                cause = str(error)
            else:
                return found
        return job.failed(cause)

    def _self_test(self, toolchain: Toolchain) -> None:
        runtime = toolchain.runtime
        if problem := self._self_test_problem(toolchain):
            self.pool.retire(toolchain)
            raise HarnessError(f"the self-test of {runtime.name} failed: {problem}\n{toolchain.advice}")

    def _self_test_problem(self, toolchain: Toolchain, sharing: Sharing | None = None) -> str | None:
        runtime = toolchain.runtime
        if (source := runtime.program("selftest")) is None:
            raise InputError(f"{runtime.folder}: selftest{runtime.extensions[0]} is missing")
        try:
            executable = self.runner.compile(toolchain, source, TaskLimits())
        except CompileError as error:
            return str(error) or "it does not compile"
        execution = self.runner.run(executable, _SELF_TEST_INPUT, TaskLimits(), sharing)
        if execution.error:
            return execution.error.detail
        printed = execution.stdout.strip()
        return (
            None
            if printed == _SELF_TEST_ANSWER
            else f"it printed {printed[:80]!r}, not {_SELF_TEST_ANSWER!r}"
        )
