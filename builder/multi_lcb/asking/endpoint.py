"""Sends one try of one request, under a time limit for the whole reply."""

import asyncio
import re
import threading
import time
import weakref
from functools import cache, cached_property
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, unquote, urlsplit

from multi_lcb.asking.chat import ModelError, Reply, ReportedError, StreamedReply, parse_replies
from multi_lcb.asking.failures import Cause, FailedTry, cause_of, retry_after_in
from multi_lcb.model.task import Messages
from multi_lcb.support.errors import InputError
from multi_lcb.support.json_text import parse_json
from multi_lcb.support.records import JsonObject

if TYPE_CHECKING:
    from httpx2 import Response
    from openai import AsyncOpenAI

_SECONDS_TO_CONNECT = 15
_SECONDS_FOR_THE_LIST = 5
_SECRET_PARAMETER = re.compile(r"key|token|secret|password|sig|code", re.I)
_SHORTEST_SECRET = 8  # anything shorter is a placeholder, such as "x", and is part of many other words


class Endpoint:
    """The HTTP side of a chat endpoint. Threads may use it at once.

    Requests run in an event loop of its own, because only there can a read be ended on time.
    """

    def __init__(self, base_url: str, key: str, timeout: float) -> None:
        self.host = _host_of(base_url)
        self.last_heard = 0.0
        """When a stream last brought something, by `time.monotonic`."""
        self._url, self._key, self._timeout = urlsplit(base_url), key, timeout
        self._path = self._url.path.rstrip("/").removesuffix("/chat/completions")
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=_run_until_stopped, args=(self._loop,), daemon=True).start()
        # Not at exit, where it would complain of the requests that a Ctrl-C left behind.
        weakref.finalize(self, self._loop.call_soon_threadsafe, self._loop.stop).atexit = False

    @property
    def address(self) -> str:
        """The base URL as it may be saved: without the parts that can hold a key."""
        host = self._url.netloc.rpartition("@")[2]
        return f"{self._url.scheme}://{host}{self.without_secrets(self._path)}"

    def without_secrets(self, text: str) -> str:
        """Blank out the API key, and any password or key in the base URL."""
        in_query = [value for name, value in parse_qsl(self._url.query) if _SECRET_PARAMETER.search(name)]
        for secret in (self._key, unquote(self._url.password or self._url.username or ""), *in_query):
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, "[key]")
        return text

    def list_models(self) -> object:
        """Return the JSON of the endpoint's /models, or None if it gives none."""
        return asyncio.run_coroutine_threadsafe(self._list_models(), self._loop).result()

    def post(self, model: str, messages: Messages, fields: JsonObject) -> Reply | FailedTry:
        return asyncio.run_coroutine_threadsafe(self._post(model, messages, fields), self._loop).result()

    @cached_property
    def _client(self) -> "AsyncOpenAI":
        import openai  # slow to import, and a finished run needs none

        # The caller bounds the connections. One that is kept idle is often closed just as it is used again.
        connections = _http().Limits(max_connections=None, max_keepalive_connections=0)
        return openai.AsyncOpenAI(
            base_url=f"{self._url.scheme}://{self._url.netloc}{self._path}",
            default_query=dict(parse_qsl(self._url.query)),
            api_key=self._key or "none",  # local servers want no key, but the library does
            max_retries=0,
            timeout=openai.Timeout(None, connect=_SECONDS_TO_CONNECT),
            http_client=openai.DefaultAsyncHttpxClient(limits=connections),
        )

    async def _list_models(self) -> object:
        import openai

        request = self._client.get("/models", cast_to=_http().Response)
        try:
            response = await asyncio.wait_for(request, _SECONDS_FOR_THE_LIST)
            return parse_json(response.content)
        except (TimeoutError, ValueError, openai.APIError, _http().RequestError):
            return None

    async def _post(self, model: str, messages: Any, fields: JsonObject) -> Reply | FailedTry:
        import openai

        completions = self._client.chat.completions.with_streaming_response
        request = completions.create(model=model, messages=messages, extra_body=fields)
        try:
            async with asyncio.timeout(self._timeout), request as answer:
                return await self._read(answer.http_response)
        except TimeoutError:
            return FailedTry(Cause.TOO_SLOW, f"no whole reply in {self._timeout:g} s (--timeout)")
        except openai.APIStatusError as error:
            status, body = error.status_code, error.response.text
            wait = retry_after_in(error.response.headers)
            return FailedTry(cause_of(status, body, wait), f"HTTP {status}: {body}", wait)
        except (openai.APIError, _http().RequestError) as error:
            unreachable = isinstance(error.__cause__, _http().ConnectError | _http().ConnectTimeout)
            cause = Cause.UNREACHABLE if unreachable else Cause.LOST
            return FailedTry(cause, f"{error} {error.__cause__ or ''}")

    async def _read(self, response: "Response") -> Reply | FailedTry:
        wait = retry_after_in(response.headers)
        try:
            # An endpoint may send the whole reply, whatever it was asked for.
            if "text/event-stream" in response.headers.get("content-type", "").lower():
                return await self._read_stream(response)
            await response.aread()
            return parse_replies(_json(response.text))[0]
        except ReportedError as error:
            cause = cause_of(error.status, str(error), wait)
            return FailedTry(cause, str(error), wait, error.finish_reason)
        except ModelError as error:
            return FailedTry(Cause.BROKEN, str(error), wait)
        except _http().RequestError as error:
            return FailedTry(Cause.LOST, f"the reply broke off: {error}", wait)

    async def _read_stream(self, response: "Response") -> Reply:
        import httpx2

        streamed = StreamedReply()
        try:
            async for event in httpx2.EventSource(response, max_event_size=None):
                self.last_heard = time.monotonic()
                if event.event == "error":
                    raise ReportedError(f"the endpoint reported {event.data}")
                if event.data.strip() == "[DONE]":
                    break
                if event.data.strip() and event.event != "ping":
                    streamed.add(_json(event.data))
        except _http().TransportError:
            if not streamed.finish_reason:  # after it, only the token counts are lost
                raise
        return streamed.reply()


@cache
def _http() -> ModuleType:
    """Return the HTTP library under openai's client: httpx2, or httpx in the versions that SGLang pins."""
    import openai

    return import_module(type(openai.DEFAULT_CONNECTION_LIMITS).__module__.partition(".")[0])


def _json(text: str) -> object:
    try:
        return parse_json(text)
    except ValueError as error:
        raise ModelError(f"the reply is not JSON ({error}): {text}") from None


def _run_until_stopped(loop: asyncio.AbstractEventLoop) -> None:
    loop.run_forever()
    loop.close()


def _host_of(base_url: str) -> str:
    try:
        parts = urlsplit(base_url)
        if parts.scheme in ("http", "https") and parts.hostname and base_url.isprintable():
            return f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname
    except ValueError:
        pass
    raise InputError("the base URL must be of the form http://127.0.0.1:8000/v1")
