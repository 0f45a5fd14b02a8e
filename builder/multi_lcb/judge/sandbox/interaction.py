"""Runs a program and its interactor in two containers. See "Interaction" in docs/internals/judge.md."""

import socket
import threading
from dataclasses import replace

from multi_lcb.judge.sandbox.container import Command, Container, Execution, Side
from multi_lcb.judge.sandbox.streams import ALL_PIPES


def interact(container: Container, command: Command, interactors_container: Container) -> Execution:
    """Run a command and its partner, each with the other's output as its input."""
    assert command.partner is not None
    own = replace(command, side=Side("program"), pipes=ALL_PIPES)
    theirs = replace(
        command.partner.command, side=Side("interactor", command.partner.accepting_status), pipes=ALL_PIPES
    )
    container.send(own)
    interactors_container.send(theirs)
    _join(container, interactors_container)
    execution = container.receive(own)
    return replace(execution, partner=interactors_container.receive(theirs))


def _join(first: Container, second: Container) -> None:
    """Let two supervisors talk, by a socket of their own or else through this process."""
    one, other = socket.socketpair()
    try:
        with one, other:
            direct = [first.take_link(one), second.take_link(other)]
    except (OSError, EOFError):
        # `receive` then says which of them broke.
        first.interrupt()
        second.interrupt()
        return
    if all(direct):
        return
    back = threading.Thread(target=second.relay_to, args=(first,), daemon=True)
    back.start()
    first.relay_to(second)
    back.join()
