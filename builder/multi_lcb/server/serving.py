"""Starts the server, and stops it without losing what it has accepted."""

import ipaddress
import logging
import resource
import signal
import socket
from collections.abc import Callable
from dataclasses import replace

import uvicorn

from multi_lcb.judge.engine import Engine
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.server.app import make_app
from multi_lcb.server.service import Service
from multi_lcb.server.settings import ServerSettings
from multi_lcb.support.errors import InputError

log = logging.getLogger(__name__)

# Longer than clients and load balancers keep an idle connection, so that none is closed as it is used.
_KEEP_ALIVE_SECONDS = 75
_BACKLOG = 4096
_OPEN_FILES = 65536


def serve(judging: JudgeSettings, settings: ServerSettings, on_listening: Callable[[str], None]) -> None:
    """Serve until SIGTERM or Ctrl-C, and then answer the requests that are open.

    `on_listening` gets the server's address once it takes requests.
    """
    _allow_many_connections()
    with _bound(settings) as listener, Engine(replace(judging, keep_compiled=True)) as engine:
        host, port = listener.getsockname()[:2]
        if settings.token is None and not ipaddress.ip_address(host).is_loopback:
            log.warning("there is no token, so whoever can reach port %d can run programs here", port)
        config = uvicorn.Config(
            make_app(Service(engine, settings)),
            interface="asgi3",
            http="h11",  # it bounds the size of headers, which come before the token is checked
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            backlog=_BACKLOG,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        )
        server = uvicorn.Server(config)
        # uvicorn passes the signal on when it has stopped, which would end this process before its engine.
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, server.handle_exit)
        listener.listen(_BACKLOG)
        on_listening(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
        server.run([listener])


def _bound(settings: ServerSettings) -> socket.socket:
    """Take the port now, so that a mistake in it shows before minutes of installing."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(
            settings.host, settings.port, type=socket.SOCK_STREAM
        )[0]
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot listen on {settings.host!r}, port {settings.port}: {error}") from None
    return listener


def _allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))
