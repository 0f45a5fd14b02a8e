"""Finds out whether this machine can judge."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

from multi_lcb.errors import HarnessError
from multi_lcb.judge.fingerprint import Rules
from multi_lcb.judge.sandbox import machine
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.threads import local_workers
from multi_lcb.judge.toolchains.toolchain import Toolchain
from multi_lcb.judge.worker import Worker


@dataclass(frozen=True)
class Diagnosis:
    subject: str
    fact: str
    problem: str | None = None
    """What is wrong, and how to mend it."""


def examine(settings: JudgeSettings, languages: str | None) -> Iterator[Diagnosis]:
    threads = local_workers(settings)
    worker = Worker(settings, Rules(settings), threads)
    toolchains = worker.toolchains.select(languages)

    def self_test(toolchain: Toolchain) -> Diagnosis:
        name, version = toolchain.runtime.name, toolchain.facts()["version"]
        try:
            worker.require_intact(toolchain, worker.prepare(toolchain))
        except HarnessError as error:
            return Diagnosis(name, version, str(error))
        return Diagnosis(name, version)

    yield Diagnosis(
        "machine", f"{machine.cores()} cores, {machine.memory_mb()} MB available: {threads} workers"
    )
    yield Diagnosis(
        "limits", f"CPU time, sleep, memory, output and processes, by the supervisor in {settings.sandbox}"
    )
    deepest = max(toolchains, key=lambda toolchain: toolchain.runtime.run.stack_mb)
    yield Diagnosis("stack", "for deep recursion", worker.stack_problem(deepest))
    yield Diagnosis("backstops", worker.backend.backstops())
    with closing(worker), ThreadPoolExecutor(threads) as pool:
        yield from pool.map(self_test, toolchains)
