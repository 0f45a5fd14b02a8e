"""Sends requests to the server, and tries again while it is busy or restarting."""

import asyncio
import logging
import math
import os
import random
import time
from contextlib import aclosing
from urllib.parse import unquote, urlsplit

import httpx2

from multi_lcb.judge.remote.messages import BUSY_HEADER, PING
from multi_lcb.judge.settings import TOKEN_VARIABLE
from multi_lcb.support.errors import HarnessError, InputError

log = logging.getLogger(__name__)

WAIT_VARIABLE = "MULTI_LCB_SERVER_WAIT"
_DEFAULT_WAIT_SECONDS = 120
_CONNECT_SECONDS = 10
_SECONDS_BETWEEN_PINGS = 30
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.1, 3.0
_SECONDS_BETWEEN_WARNINGS = 60
_PASSING_STATUSES = (408, 429, 502, 503, 504)
_FIRST_WINDOW = 8


class Connection:
    """Use it from one event loop."""

    def __init__(self, url: str) -> None:
        self.address, password = _split(url)
        """The server's URL without its password."""
        token = password or os.environ.get(TOKEN_VARIABLE, "").strip()
        if not (token.isascii() and token.isprintable()):
            raise InputError("the server's token must consist of printable ASCII characters")
        self._wait_seconds = _wait_seconds()
        authorization = {"Authorization": f"Bearer {token}"} if token else {}
        self._headers = {"Content-Type": "application/json", **authorization}
        # A whole client would log each request, and would send the token to the proxy in HTTP_PROXY.
        self._transport = httpx2.AsyncHTTPTransport(
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=None)
        )
        self._window, self._window_size = asyncio.Semaphore(_FIRST_WINDOW), _FIRST_WINDOW
        self._warned_at = -math.inf

    def widen(self, requests: int) -> None:
        """Allow this many requests at once."""
        while self._window_size < requests:
            self._window_size += 1
            self._window.release()

    async def request(self, method: str, path: str, body: bytes | None = None) -> httpx2.Response:
        """Return the server's answer. An outage that lasts too long is a HarnessError."""
        pause, down_since = _FIRST_PAUSE_SECONDS, None
        while True:
            answer = await self._try(method, path, body)
            if isinstance(answer, httpx2.Response) and answer.status_code not in _PASSING_STATUSES:
                return answer
            if isinstance(answer, httpx2.Response) and BUSY_HEADER in answer.headers:
                down_since = None
                self._warn("is busy: waiting for room in its queue")
            else:
                cause = (
                    answer if isinstance(answer, str) else f"HTTP {answer.status_code} {answer.text[:500]!r}"
                )
                down_since = down_since or time.monotonic()
                if time.monotonic() - down_since >= self._wait_seconds:
                    raise HarnessError(
                        f"the server at {self.address} has not answered for {self._wait_seconds:g} s: {cause}"
                    )
                self._warn(f"does not answer ({cause}): trying for {self._wait_seconds:g} s")
            await asyncio.sleep(pause * random.uniform(0.5, 1))
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    async def close(self) -> None:
        await self._transport.aclose()

    async def _try(self, method: str, path: str, body: bytes | None) -> httpx2.Response | str:
        """Send a request once, and return its answer or why there is none.

        A job may take any time, so a server that hangs is told by its health check.
        """
        async with self._window:
            sending = asyncio.create_task(self._send(method, path, body, seconds=None))
            try:
                while not (await asyncio.wait([sending], timeout=_SECONDS_BETWEEN_PINGS))[0]:
                    if await self._hangs() and not sending.done():
                        return "its health check timed out"
                return sending.result()
            except httpx2.RequestError as error:
                return str(error) or type(error).__name__
            finally:
                sending.cancel()

    async def _send(
        self, method: str, path: str, body: bytes | None, seconds: float | None
    ) -> httpx2.Response:
        timeout = httpx2.Timeout(seconds, connect=_CONNECT_SECONDS).as_dict()
        request = httpx2.Request(
            method, self.address + path, headers=self._headers, content=body, extensions={"timeout": timeout}
        )
        async with aclosing(await self._transport.handle_async_request(request)) as answer:
            await answer.aread()
        return answer

    async def _hangs(self) -> bool:
        try:
            await self._send("GET", PING, None, _SECONDS_BETWEEN_PINGS)
        except httpx2.RequestError as error:
            # A server that is stopping refuses new connections, and still answers what it has accepted.
            return isinstance(error, httpx2.TimeoutException)
        return False

    def _warn(self, news: str) -> None:
        if time.monotonic() - self._warned_at > _SECONDS_BETWEEN_WARNINGS:
            self._warned_at = time.monotonic()
            log.warning("the server at %s %s", self.address, news)


def _split(url: str) -> tuple[str, str]:
    """Return a server's address and the password in it. No error repeats the URL."""
    try:
        parts = urlsplit(url.strip())
        has_host = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        has_host = False
    # A password with a raw slash, question mark or hash would end up in the rest of the URL.
    if not has_host or "@" in parts.path or parts.query or parts.fragment or not url.strip().isprintable():
        raise InputError(
            "the server's address must be of the form http://HOST:PORT or http://user:TOKEN@HOST:PORT"
        )
    path = parts.path.rstrip("/").removesuffix("/judge").removesuffix("/run_code")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}", unquote(parts.password or "")


def _wait_seconds() -> float:
    text = os.environ.get(WAIT_VARIABLE) or str(_DEFAULT_WAIT_SECONDS)
    if not text.isdecimal():
        raise InputError(f"{WAIT_VARIABLE} must be a whole number of seconds, not {text!r}")
    return float(text)
