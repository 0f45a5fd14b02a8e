"""Finds out whether this machine can judge."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace

from multi_lcb.judge.fingerprint import Rules
from multi_lcb.judge.sandbox import machine
from multi_lcb.judge.sandbox.probes import Probes
from multi_lcb.judge.sandbox.speed import host_speed
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.threads import local_workers
from multi_lcb.judge.time_factor import VARIABLE, time_factor
from multi_lcb.judge.toolchains.toolchain import Toolchain
from multi_lcb.judge.worker import Worker
from multi_lcb.support.errors import HarnessError

_SLOW = 0.75


@dataclass(frozen=True)
class Diagnosis:
    subject: str
    fact: str
    problem: str | None = None
    """What is wrong, and how to mend it."""
    advice: str | None = None
    """What could be better, on a machine that can judge all the same."""


def examine(settings: JudgeSettings, languages: str | None) -> Iterator[Diagnosis]:
    """Check the machine's speed, the sandbox's limits and each language's toolchain."""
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
    yield _speed()
    with closing(worker), ThreadPoolExecutor(threads) as pool:
        try:
            yield from _limits(worker, toolchains)
        except HarnessError as error:
            yield Diagnosis("limits", f"could not be tried in {settings.sandbox}", str(error))
        yield from pool.map(self_test, toolchains)


def _speed() -> Diagnosis:
    speed, factor = host_speed(), time_factor()
    fact = (
        f"{speed:.2f} times that of the reference machine: default time limits are multiplied by {factor:g}"
    )
    if speed * factor >= _SLOW:
        return Diagnosis("speed", fact)
    return Diagnosis("speed", fact, advice=f"right programs may run out of time here: raise {VARIABLE}")


def _with_the_judges_shell(toolchains: list[Toolchain]) -> Toolchain:
    """Return a toolchain for the probes. They are shell scripts, which a root may not be able to run."""
    if of_packages := [toolchain for toolchain in toolchains if toolchain.root is None]:
        return of_packages[0]
    bare = replace(
        toolchains[0].runtime, name="shell", title="a shell", folders=(), environment={}, setup=None
    )
    return Toolchain(bare, packages=(), libraries=())


def _limits(worker: Worker, toolchains: list[Toolchain]) -> Iterator[Diagnosis]:
    """Try each limit with a program that breaks it."""
    with_shell = _with_the_judges_shell(toolchains)
    worker.backend.install(with_shell)
    probes = Probes(worker.backend, with_shell)
    for name, held in probes.supervisor_limits():
        if held:
            yield Diagnosis("limit", f"{name}: the judge stopped a program that exceeded the limit")
        else:
            problem = f"the limit on {name} does not hold in {worker.settings.sandbox}: try another --sandbox"
            yield Diagnosis("limit", f"{name}: a program exceeded the limit and was not stopped", problem)

    deepest = max(toolchains, key=lambda toolchain: toolchain.runtime.run.stack_mb)
    needed = deepest.runtime.run.stack_mb
    given = probes.stack_mb(needed)
    fact = f"a program got {given} MB of the {needed} MB for deep recursion"
    too_small = worker.stack_problem(deepest) or f"raise the hard stack limit of {worker.settings.sandbox}"
    yield Diagnosis("stack", fact, too_small if given < needed else None)

    for name, held in probes.kernel_limits():
        if held:
            yield Diagnosis("backstop", f"{name}: the kernel stopped a program that exceeded the limit")
        else:
            fact = f"{name}: the kernel does not enforce this limit, so the judge checks it by sampling"
            yield Diagnosis("backstop", fact, advice=worker.backend.backstop_advice())
