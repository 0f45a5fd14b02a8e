"""Stands before every route: it checks the token and the size, and stops the work of a client that leaves."""

import asyncio
import base64
import hmac
import time
from contextlib import suppress
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from multi_lcb.judge.remote.messages import PING
from multi_lcb.server.metrics import Metrics
from multi_lcb.server.refusals import BusyError, RefusedError, answer_for
from multi_lcb.server.settings import ServerSettings

_STALLED_SECONDS = 60
_CLIENT_LEFT = 499  # as nginx logs it


class Gate:
    """An ASGI middleware."""

    def __init__(self, app: ASGIApp, settings: ServerSettings, metrics: Metrics) -> None:
        self._app, self._settings, self._metrics = app, settings, metrics
        self._held_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, status = time.monotonic(), _CLIENT_LEFT

        async def send_and_note(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        chunks: list[bytes] = []
        size = 0
        try:
            self._check_headers(scope)
            while (message := await _next_part(receive))["type"] == "http.request":
                chunks.append(message.get("body", b""))
                size += len(chunks[-1])
                self._held_bytes += len(chunks[-1])
                self._check_size(size)
                if not message.get("more_body"):
                    await self._answer_while_awaited(scope, chunks, receive, send_and_note)
                    break
        except (RefusedError, BusyError) as error:
            await answer_for(error, scope["path"])(scope, receive, send_and_note)
        finally:
            self._held_bytes -= size
            self._metrics.count_request(scope["path"], status, time.monotonic() - started)

    def _check_headers(self, scope: Scope) -> None:
        headers, token = Headers(scope=scope), self._settings.token
        given = _token_in(headers.get("Authorization", ""))
        if token is not None and scope["path"] != PING and not hmac.compare_digest(given, token.encode()):
            raise RefusedError(
                HTTPStatus.UNAUTHORIZED,
                "give the server's token as `Authorization: Bearer TOKEN`, or as the password in its URL",
                {"WWW-Authenticate": 'Basic realm="multi-lcb"'},  # a browser then asks for it
            )
        length = headers.get("Content-Length", "0")
        if scope["path"] == PING and (length != "0" or "Transfer-Encoding" in headers):
            detail = "the health check takes no body"  # or anyone could fill the room for requests
            raise RefusedError(HTTPStatus.METHOD_NOT_ALLOWED, detail, {"Allow": "GET"})
        self._check_own_size(int(length))

    def _check_size(self, size: int) -> None:
        self._check_own_size(size)
        if size and self._held_bytes > self._settings.max_held_bytes:
            raise BusyError(f"its open requests hold {self._settings.max_held_bytes >> 20:,} MB")

    def _check_own_size(self, size: int) -> None:
        if size > (most_mb := self._settings.max_request_mb) << 20:
            raise RefusedError(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"a request may have {most_mb:,} MB (--max-request-mb)"
            )

    async def _answer_while_awaited(
        self, scope: Scope, chunks: list[bytes], receive: Receive, send: Send
    ) -> None:
        """Run the route, and cancel it if the client closes its connection."""

        async def replay() -> Message:
            if not chunks:
                await asyncio.Event().wait()  # the end of the connection is awaited below
            body = b"".join(chunks)
            chunks.clear()
            return {"type": "http.request", "body": body}

        answering = asyncio.ensure_future(self._app(scope, replay, send))
        leaving = asyncio.ensure_future(receive())
        leaving.add_done_callback(lambda _: answering.cancel())
        try:
            await answering
        except asyncio.CancelledError:
            if leaving.cancelled() or not leaving.done():  # the client still waits, after a second Ctrl-C
                raise BusyError("it is stopping") from None
        finally:
            leaving.cancel()


async def _next_part(receive: Receive) -> Message:
    try:
        async with asyncio.timeout(_STALLED_SECONDS):
            return await receive()
    except TimeoutError:
        detail = f"no more of the body came for {_STALLED_SECONDS} s"
        raise RefusedError(HTTPStatus.REQUEST_TIMEOUT, detail, {"Connection": "close"}) from None


def _token_in(authorization: str) -> bytes:
    scheme, _, credentials = authorization.partition(" ")
    if scheme.lower() == "bearer":
        return credentials.strip().encode()
    if scheme.lower() == "basic":
        with suppress(ValueError):
            return base64.b64decode(credentials).partition(b":")[2]
    return b""
