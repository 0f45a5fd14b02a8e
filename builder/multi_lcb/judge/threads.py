"""Runs jobs on this machine's threads."""

import math
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import nullcontext
from functools import partial
from typing import Any

from multi_lcb.judge.fingerprint import Rules
from multi_lcb.judge.jobs import Job
from multi_lcb.judge.sandbox.machine import default_workers
from multi_lcb.judge.sandbox.speed import host_speed
from multi_lcb.judge.settings import Host, JudgeSettings
from multi_lcb.judge.slots import Slots, local_ranks
from multi_lcb.judge.toolchains.toolchain import Toolchain
from multi_lcb.judge.worker import Worker
from multi_lcb.model.limits import STANDARD_LIMITS
from multi_lcb.support.daemons import DaemonPool
from multi_lcb.support.futures import chained

# Resident compilers and decoded tests, on top of a program at its limit.
_OVERHEAD_MB = 1024


def local_workers(settings: JudgeSettings) -> int:
    """Return how many programs this machine judges at once."""
    memory_mb = settings.limits.memory_mb or STANDARD_LIMITS.memory_mb
    return settings.workers or default_workers(memory_mb + _OVERHEAD_MB)


class Threads:
    def __init__(self, settings: JudgeSettings, rules: Rules, *, shares_machine: bool) -> None:
        self.size = local_workers(settings)
        self._slots = None
        if shares_machine:
            self._slots = Slots(self.size)
            # Each thread keeps warm containers, whose memory no slot accounts for.
            self.size = math.ceil(self.size / local_ranks())
        self._worker = Worker(settings, rules, self.size)
        self._judging = DaemonPool(self.size, "judge")
        # Installing takes minutes, in which the languages that are ready keep all of their threads.
        self._installing = DaemonPool(self.size, "install")

    @property
    def host(self) -> Host:
        return Host(self._worker.settings.sandbox, self._worker.settings.cold, host_speed())

    def has_installed(self, toolchain: Toolchain) -> bool:
        return self._worker.backend.has_installed(toolchain)

    def prepare(self, languages: Sequence[str]) -> None:
        toolchains = map(self._worker.toolchains.get, languages)
        missing = [toolchain for toolchain in toolchains if not self._worker.is_ready(toolchain)]
        preparing = [self._installing.submit(partial(self._worker.prepare, each)) for each in missing]
        try:
            for future in preparing:
                future.result()
        finally:
            for future in preparing:
                future.cancel()

    def submit(self, job: Job[Any], *, reuse: bool) -> Future[Any]:
        perform = partial(self._perform, job, reuse)
        toolchains = self._worker.rules.toolchains_of(job)
        if all(map(self._worker.is_ready, toolchains)):
            return self._judging.submit(perform)
        prepared = self._installing.submit(partial(self._prepare_all, toolchains))
        return chained(prepared, lambda _: self._judging.submit(perform))

    def close(self) -> None:
        self._installing.close()
        self._judging.close()
        self._worker.close()
        self._judging.join()

    def _perform(self, job: Job[Any], reuse: bool) -> Any:
        with self._slots.held() if self._slots else nullcontext():
            return self._worker.perform(job, reuse=reuse)

    def _prepare_all(self, toolchains: Sequence[Toolchain]) -> None:
        for toolchain in toolchains:
            self._worker.prepare(toolchain)
