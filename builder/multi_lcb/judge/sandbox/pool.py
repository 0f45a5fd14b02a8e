"""Keeps containers for the next command that needs the same toolchain, memory and resident process."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import NamedTuple

from multi_lcb.judge import policy
from multi_lcb.judge.sandbox.container import Backend, Command, Container, Execution, Owner
from multi_lcb.judge.sandbox.interaction import interact
from multi_lcb.judge.toolchains.toolchain import Toolchain
from multi_lcb.support.cancelling import interruptible


class _Use(NamedTuple):
    toolchain: Toolchain
    memory_mb: int
    resident: tuple[tuple[str, ...], int] | None = None
    """Its command and its output limit: a resident process keeps the limits that it started with."""
    sharing: bool = False
    """A container's first command decides whether chmod works in it."""


class ContainerPool:
    """Of each language it keeps `most_idle` containers, and closes the one that was used longest ago."""

    def __init__(self, backend: Backend, *, most_idle: int) -> None:
        self._backend = backend
        self._most_idle = most_idle
        self._lock = threading.Lock()
        self._idle: defaultdict[str, dict[Container, _Use]] = defaultdict(dict)
        self._busy: dict[Container, _Use] = {}
        self._retired: set[Container] = set()
        self.closed = False

    def run(self, toolchain: Toolchain, command: Command) -> Execution:
        resident = (tuple(command.arguments), command.output_bytes) if command.resident_line else None
        use = _Use(toolchain, command.memory_mb, resident, sharing=command.sharing is not None)
        with self._holding(use, shared=True, owner=command.owner) as container:
            if command.partner is None:
                return container.run(command)
            partners_use = _Use(command.partner.toolchain, command.partner.command.memory_mb)
            with self._holding(partners_use, shared=True) as partners_container:
                return interact(container, command, partners_container)

    @contextmanager
    def lease(self, toolchain: Toolchain, memory_mb: int) -> Iterator[Container]:
        """Lend a new container that nobody else gets."""
        with self._holding(_Use(toolchain, memory_mb), shared=False) as container:
            yield container

    def retire(self, toolchain: Toolchain) -> None:
        """Use none of its present containers again."""
        with self._lock:
            self._retired.update(each for each, use in self._busy.items() if use.toolchain is toolchain)
            idle = self._idle.pop(toolchain.runtime.name, {})
        for container in idle:
            container.close()

    def close(self) -> None:
        with self._lock:
            self.closed = True
            idle = [container for containers in self._idle.values() for container in containers]
            self._idle.clear()
            for container in (*self._busy, *idle):
                container.interrupt()
        for container in idle:
            container.close()

    @contextmanager
    def _holding(self, use: _Use, *, shared: bool, owner: Owner | None = None) -> Iterator[Container]:
        kept = self._take_idle(use, owner) if shared else None
        container = kept or self._backend.start(use.toolchain, use.memory_mb + policy.SCRATCH_MB)
        try:
            with self._lock:
                if self.closed:
                    raise CancelledError
                self._busy[container] = use
            with interruptible(container.interrupt):
                yield container
        except CancelledError:
            shared = False  # it may have been interrupted after its command had ended
            raise
        finally:
            if unwanted := self._put_back(container, use, shared=shared):
                unwanted.close()

    def _take_idle(self, use: _Use, owner: Owner | None) -> Container | None:
        """Take an idle container: the program's own, or one that no other program will come back to."""
        with self._lock:
            idle = self._idle[use.toolchain.runtime.name]
            fitting = [each for each in reversed(idle) if idle[each] == use and each.owner in (owner, None)]
            found = max(fitting, key=lambda container: container.owner is owner, default=None)
            if found:
                del idle[found]
            return found

    def _put_back(self, container: Container, use: _Use, *, shared: bool) -> Container | None:
        """Returns a container to close: this one, or the one whose place it takes."""
        with self._lock:
            self._busy.pop(container, None)
            if not (shared and container.reusable) or self.closed or container in self._retired:
                self._retired.discard(container)
                return container
            idle = self._idle[use.toolchain.runtime.name]
            idle[container] = use
            if len(idle) <= self._most_idle:
                return None
            oldest = next(iter(idle))
            del idle[oldest]
            return oldest
