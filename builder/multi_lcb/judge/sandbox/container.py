"""The host's end of a container: it sends commands to the supervisor inside, and reads what they did."""

import contextlib
import os
import socket
import subprocess
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol, cast

from multi_lcb.judge import policy
from multi_lcb.judge.sandbox.cgroups import Cgroup
from multi_lcb.judge.sandbox.shared import Sharing, Tree, TreeEntry
from multi_lcb.judge.sandbox.streams import FILES, Pipes
from multi_lcb.judge.toolchains import layout
from multi_lcb.judge.toolchains.installation import Installation
from multi_lcb.judge.toolchains.toolchain import Toolchain
from multi_lcb.model.verdicts import Mark
from multi_lcb.support.errors import HarnessError

Stop = Literal[
    "exit", "cpu", "idle", "wall", "memory", "output", "threads", "resident_lost", "deadlock", "partner"
]
"""`partner`: the other side of an interaction failed or rejected first."""
Way = Literal["resident", "fast", "cold"]


class Owner:
    """Stands for one program, for as long as that may run again."""


@dataclass(frozen=True)
class Side:
    """A command's part in an interaction."""

    role: Literal["program", "interactor"]
    success_status: int = 0
    """After any other ending, the other side is stopped."""


@dataclass(frozen=True)
class Partner:
    """The interactor that a command talks to, in a container of its own."""

    toolchain: Toolchain
    command: "Command"
    accepting_status: int


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str]
    environment: Mapping[str, str]
    cpu_seconds: float
    idle_seconds: float
    """How long it may sleep or block. Waiting for a free core does not count."""
    memory_mb: int
    output_bytes: int
    stack_mb: int
    files: Mapping[str, bytes] = field(default_factory=dict)
    stdin: bytes = b""
    pipes: Pipes = FILES
    """Not for a resident process that opens the files of /io."""
    threads: int = policy.MOST_THREADS
    resident_line: str | None = None
    """When set, `arguments` start a process that stays for later commands and is sent this line."""
    owner: Owner | None = None
    """The resident process is this program's alone: it is frozen between tests, and ended for another."""
    collect: bool = False
    """Bring back the files of /box."""
    sharing: Sharing | None = None
    partner: Partner | None = None
    side: Side | None = None
    """`interact` sets it, for the command and for its partner."""


@dataclass(frozen=True)
class Execution:
    """What one command did."""

    stop: Stop
    status: int = 0
    """The exit status, or minus the signal."""
    cpu_seconds: float = 0.0
    idle_seconds: float = 0.0
    memory_mb: float = 0.0
    written_bytes: int = 0
    """To stdout or to stderr, whichever got more."""
    stdout: bytes = b""
    """Of a program that has a partner: the end of what both said."""
    stderr: str = ""
    files: Mapping[str, bytes] = field(default_factory=dict)
    shared: Tree | None = None
    """What a sharing command left in /tmp, unless that is past the limit."""
    read_input: bool = True
    """Whether it took any of its input."""
    error: Mark | None = None
    """Of a program's run, unless it exited with status 0 within every limit."""
    way: Way = "cold"
    partner: "Execution | None" = None
    """What its interactor did."""
    saw_end_of_input: bool = False
    """Of an interactor: it asked for more than the program wrote."""

    @property
    def succeeded(self) -> bool:
        return self.stop == "exit" and self.status == 0

    @property
    def messages(self) -> str:
        """What a compiler or a set-up script said, on either stream."""
        return (self.stdout[:8192].decode(errors="replace") + self.stderr).strip()


class Container:
    """Runs commands one after another. Nothing that one command does is left for the next."""

    def __init__(
        self,
        launch: Sequence[str],
        *,
        cgroup: Cgroup | None = None,
        user_threads: int = 0,
        cwd: Path | None = None,
    ) -> None:
        self._cgroup = cgroup
        self._user_threads = user_threads
        self._owner: weakref.ref[Owner] | None = None
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (lives as long as the container)
        self._socket, theirs = socket.socketpair()
        _sockets.add(self._socket)
        with theirs:
            # A session of its own: Ctrl-C must not look like a program's crash. The supervisor ends
            # the container when this socket closes, however this process ends.
            self._process = subprocess.Popen(
                cgroup.entering(launch) if cgroup else launch,
                stdin=theirs.fileno(),
                stdout=theirs.fileno(),
                stderr=self._log,
                start_new_session=True,
                cwd=cwd,
            )
        self._replies = self._socket.makefile("rb")
        self._requests = self._socket.makefile("wb", buffering=1 << 16)
        try:
            self.filtered = self._read_frame()[1] == b"filtered"
        except (OSError, EOFError):
            error = self._broken("did not start")
            self.close()
            raise error from None
        # Without the system call filter, a program can leave state that the supervisor does not clear.
        self.reusable = self.filtered

    @property
    def owner(self) -> Owner | None:
        """The program that has the resident process to itself, unless that program is done."""
        return self._owner() if self._owner else None

    def run(self, command: Command) -> Execution:
        self.send(command)
        return self.receive(command)

    def send(self, command: Command) -> None:
        """Start a command. If the container has died, `receive` says so."""
        self.reusable = False
        with contextlib.suppress(OSError):
            self._write_frames(self._frames(command))
        self._owner = weakref.ref(command.owner) if command.owner else None

    def take_link(self, link: socket.socket) -> bool:
        """Offer the supervisor a socket to its partner. Returns whether the socket has reached it."""
        self._read_frame()
        socket.send_fds(self._socket, [b"\n"], [link.fileno()])
        return self._read_frame()[1] == b"direct"

    def relay_to(self, other: "Container") -> None:
        """Copy what the supervisor tells its partner, up to its last frame."""
        tag = b""
        while tag != b"end":
            try:
                tag, content = self._read_frame()
            except (OSError, EOFError):
                tag, content = b"end", b""
            with contextlib.suppress(OSError):
                other._write_frames([(tag, content)])

    def receive(self, command: Command) -> Execution:
        """Wait for the end of the command that was sent."""
        try:
            execution = self._read_execution()
        except (OSError, EOFError):
            if not self._out_of_memory():
                raise self._broken("died") from None
        else:
            if execution.succeeded or not self._out_of_memory():
                return execution
        self.reusable = False
        return Execution("memory", memory_mb=command.memory_mb)

    def interrupt(self) -> None:
        """End the container, from any thread."""
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.interrupt()
        self._process.wait()
        for resource in (self._requests, self._replies, self._socket, self._log):
            with contextlib.suppress(OSError):
                resource.close()
        if self._cgroup:
            self._cgroup.remove()

    def _out_of_memory(self) -> bool:
        return self._cgroup is not None and self._cgroup.killed_for_memory()

    def _broken(self, what: str) -> HarnessError:
        self.interrupt()
        status = self._process.wait()
        self._log.seek(0)
        said = self._log.read(2000).decode(errors="replace").strip()
        return HarnessError(f"the container {what}: {said or f'exit status {status}'}")

    def _write_frames(self, frames: Iterable[tuple[bytes, bytes]]) -> None:
        for tag, content in frames:
            self._requests.write(b"%b %d\n" % (tag, len(content)))
            self._requests.write(content)
        self._requests.flush()

    def _frames(self, command: Command) -> Iterator[tuple[bytes, bytes]]:
        for argument in command.arguments:
            yield b"argument", argument.encode()
        for name, value in {**layout.ENVIRONMENT, **command.environment}.items():
            yield b"variable", f"{name}={value}".encode(errors="surrogateescape")
        for name, content in command.files.items():
            yield b"file", name.encode(errors="surrogateescape")
            yield b"content", content
        if command.sharing:
            yield from command.sharing.frames()
        yield b"stdin", command.stdin
        if command.pipes.input:
            yield b"pipe_input", b""
        if command.pipes.output:
            yield b"pipe_output", b""
        if command.side:
            yield command.side.role.encode(), b"%d" % command.side.success_status
        if command.resident_line is not None:
            yield b"resident", f"{command.resident_line}\n".encode()
        if command.owner:
            yield b"same_program" if command.owner is self.owner else b"new_program", b""
        if command.collect:
            yield b"collect", b""
        limits = (
            command.cpu_seconds * 1e6,
            command.idle_seconds * 1e6,
            (command.cpu_seconds * policy.WALL_TIMES_CPU + command.idle_seconds) * 1e6,
            command.memory_mb << 20,
            command.output_bytes,
            command.stack_mb << 20,
            command.threads,
            self._user_threads,
        )
        yield b"limits", b" ".join(b"%d" % limit for limit in limits)
        yield b"run", b""

    def _read_frame(self) -> tuple[bytes, bytes]:
        tag, _, length = self._replies.readline().strip().partition(b" ")
        if not length.isdigit() or len(content := self._replies.read(int(length))) < int(length):
            raise EOFError
        return tag, content

    def _read_execution(self) -> Execution:
        streams = {b"stdout": b"", b"stderr": b""}
        files = {}
        entries: list[tuple[bytes, TreeEntry]] = []
        shared, saw_end_of_input = None, False
        while (frame := self._read_frame())[0] != b"outcome":
            tag, content = frame
            if tag == b"file":
                files[content.decode(errors="surrogateescape")] = self._read_frame()[1]
            elif tag == b"entry":
                entries.append(TreeEntry.from_frames(content, self._read_frame()[1]))
            elif tag == b"shared":
                shared = dict(entries)
            elif tag == b"end_of_input":
                saw_end_of_input = True
            else:
                streams[tag] += content
        stop, status, cpu_us, idle_us, memory_bytes, written, read_input, clean = frame[1].decode().split()
        self.reusable = self.filtered and clean == "1"
        return Execution(
            stop=cast(Stop, stop),
            status=int(status),
            cpu_seconds=int(cpu_us) / 1e6,
            idle_seconds=int(idle_us) / 1e6,
            memory_mb=int(memory_bytes) / (1 << 20),
            written_bytes=int(written),
            stdout=streams[b"stdout"],
            stderr=streams[b"stderr"].decode(errors="replace"),
            files=files,
            shared=shared,
            read_input=read_input == "1",
            saw_end_of_input=saw_end_of_input,
        )


class Backend(Protocol):
    def install(self, toolchain: Toolchain) -> list[Installation]:
        """Make the toolchain ready to start, unless it is already. Returns the folders that it needs."""

    def has_installed(self, toolchain: Toolchain) -> bool:
        """Whether `install` would have nothing to fetch or build for the toolchain."""

    def start(self, toolchain: Toolchain, ceiling_mb: int) -> Container:
        """Start a container that the kernel holds to this much memory, where the host allows that."""

    def backstop_advice(self) -> str:
        """Say how to have the kernel enforce its limits here, behind the supervisor's own."""


_sockets: weakref.WeakSet[socket.socket] = weakref.WeakSet()


def _leave_containers_to_the_parent() -> None:
    """Let go of the parent's containers after a fork.

    A forked child must neither write to its parent's containers nor keep them alive.
    """
    with open(os.devnull, "rb+") as nothing:  # noqa: PTH123
        for inherited in _sockets:
            if inherited.fileno() >= 0:
                os.dup2(nothing.fileno(), inherited.fileno(), inheritable=False)


os.register_at_fork(after_in_child=_leave_containers_to_the_parent)
