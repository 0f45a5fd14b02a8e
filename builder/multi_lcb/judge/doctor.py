"""Finds out whether this machine can judge."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

from multi_lcb.errors import HarnessError
from multi_lcb.judge.engine import local_workers
from multi_lcb.judge.sandbox import machine
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.judge.worker import Session


@dataclass(frozen=True)
class Finding:
    subject: str
    fact: str
    problem: str | None = None
    """What is wrong, and how to mend it."""


def examine(settings: JudgeSettings, languages: str | None) -> Iterator[Finding]:
    workers = local_workers(settings)
    names = [runtime.name for runtime in load_runtimes(settings.runtime_folders).select(languages)]
    session = Session(settings, names, workers)
    session.open()

    def self_test(language: str) -> Finding:
        version = session.descriptions[language]["version"]
        try:
            session.check(language)
        except HarnessError as error:
            return Finding(language, version, str(error))
        return Finding(language, version)

    yield Finding(
        "machine", f"{machine.cores()} cores, {machine.memory_mb()} MB available: {workers} workers"
    )
    yield Finding(
        "limits", f"CPU time, sleep, memory, output and processes, by the supervisor in {settings.sandbox}"
    )
    yield Finding("stack", "for deep recursion", session.stack_problem())
    yield Finding("backstops", session.backend.backstops())
    with closing(session), ThreadPoolExecutor(workers) as threads:
        yield from threads.map(self_test, names)
