"""Keeps containers for the next command that needs the same toolchain, memory and resident process."""

import threading
from collections import defaultdict
from collections.abc import Hashable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager

from multi_lcb.judge.sandbox.container import Backend, Command, Container, Outcome
from multi_lcb.judge.toolchains.toolchain import Toolchain


class ContainerPool:
    def __init__(self, backend: Backend, *, reuse: bool) -> None:
        self._backend = backend
        self._reuse = reuse
        self._lock = threading.Lock()
        self._idle: defaultdict[Hashable, list[Container]] = defaultdict(list)
        self._busy: set[Container] = set()
        self.closed = False

    def run(self, toolchain: Toolchain, command: Command) -> Outcome:
        # A resident process keeps the limits that it started with.
        resident = command.resident_line and (tuple(command.arguments), command.output_bytes)
        key = (toolchain, command.memory_mb, resident) if self._reuse else None
        with self.lease(toolchain, command.memory_mb, key) as container:
            return container.run(command)

    @contextmanager
    def lease(self, toolchain: Toolchain, memory_mb: int, key: Hashable = None) -> Iterator[Container]:
        """A container that was last used under this key; without a key, a new one that is not kept."""
        with self._lock:
            kept = self._idle[key].pop() if self._idle[key] else None
        container = kept or self._backend.start(toolchain, memory_mb)
        try:
            with self._lock:
                if self.closed:
                    raise CancelledError
                self._busy.add(container)
            yield container
        finally:
            with self._lock:
                self._busy.discard(container)
                if keep := key is not None and container.reusable and not self.closed:
                    self._idle[key].append(container)
            if not keep:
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
