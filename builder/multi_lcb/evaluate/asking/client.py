"""Asks an OpenAI-compatible chat endpoint."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import Field
from typing_extensions import TypedDict

from multi_lcb.documents import Format
from multi_lcb.errors import InputError, MultiLcbError
from multi_lcb.model.fields import Count
from multi_lcb.model.runs import Sampling
from multi_lcb.model.task import Messages

_LONGEST_ERROR = 600
_TRIES_AFTER_A_BROKEN_BODY = 3
# A refusal of one prompt, as opposed to a refusal of the settings.
_ABOUT_THE_PROMPT = re.compile(r"context|too long|max_model_len|content.?(filter|polic|manag)|flagged", re.I)


class ModelError(MultiLcbError):
    """One request failed, retries included. Others may still succeed."""


class ContentPart(TypedDict, total=False):
    type: object
    text: str


@dataclass(frozen=True)
class _ChatMessage:
    content: str | list[ContentPart] | None = None
    reasoning_content: object = None
    reasoning: object = None


@dataclass(frozen=True)
class _Choice:
    message: _ChatMessage
    finish_reason: str | None = None


@dataclass(frozen=True)
class _Usage:
    prompt_tokens: Count | None = None
    completion_tokens: Count | None = None


@dataclass(frozen=True)
class _ChatCompletion:
    choices: Annotated[list[_Choice], Field(min_length=1)]
    usage: _Usage | None = None


CHAT_FORMAT = Format("chat-completion", _ChatCompletion, "What the runner reads of a chat endpoint's answer")


@dataclass(frozen=True)
class Reply:
    text: str | None
    finish_reason: str | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    reasoning: str | None = None

    @property
    def truncated(self) -> bool:
        return self.finish_reason == "length"


class ChatClient:
    """Thread-safe. The openai library backs off on 429, 5xx and lost connections, and obeys Retry-After."""

    def __init__(
        self,
        base_url: str,
        model: str,
        sampling: Sampling | None = None,
        *,
        api_key: str | None = None,
        retries: int = 6,
        timeout: float = 1800,
    ) -> None:
        import openai

        self.model = model
        self.sampling = sampling or Sampling()
        self._host = _host_of(base_url)
        self._key = (api_key or os.environ.get("OPENAI_API_KEY", "")).strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError("the API key holds characters that an HTTP header cannot")
        self._answered = False
        self._client = openai.OpenAI(
            base_url=base_url.rstrip("/").removesuffix("/chat/completions"),
            api_key=self._key or "none",  # local servers want no key, but the library does
            max_retries=retries,
            timeout=openai.Timeout(timeout, connect=min(timeout, 15)),
        )

    def complete(self, messages: Messages) -> Reply:
        """Raises ModelError if this request failed, and another MultiLcbError if every request would."""
        problem = ""
        for _ in range(min(_TRIES_AFTER_A_BROKEN_BODY, self._client.max_retries + 1)):
            body = self._post(messages)
            try:
                reply = parse_replies(json.loads(body))[0]
            except (ValueError, ModelError) as error:  # gateways report failures under status 200
                problem = str(error) if isinstance(error, ModelError) else f"the reply is not JSON: {body}"
            else:
                self._answered = True
                return reply
        raise ModelError(self._safe(problem))

    def _post(self, messages: Any) -> str:
        import httpx2
        import openai

        try:
            return self._client.chat.completions.with_raw_response.create(
                model=self.model, messages=messages, extra_body=self.sampling.body()
            ).text
        except openai.APIStatusError as error:
            raise self._refusal(error.status_code, error.response.text) from None
        except openai.APIError as error:
            cause = self._safe(f"{error} {error.__cause__ or ''}")
            if isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout):
                raise MultiLcbError(f"cannot reach {self._host}: {cause}") from None
            raise ModelError(cause) from None

    def _refusal(self, status: int, body: str) -> MultiLcbError:
        said = f"HTTP {status}: {self._safe(body)}"
        if status == 402 or (status == 429 and "insufficient_quota" in body):
            return MultiLcbError(f"{self._host} says that the account has no credit left: {said}")
        if _ABOUT_THE_PROMPT.search(body) and status in (400, 403, 422):
            return ModelError(said)
        if status in (401, 403):
            return InputError(f"{self._host} refused the API key (OPENAI_API_KEY): {said}")
        if status in (404, 405):
            return InputError(f"{self._host} has no model {self.model!r}, or the base URL is wrong: {said}")
        if status in (400, 422) and not self._answered:
            return InputError(f"{self._host} refused the model {self.model!r} or its settings: {said}")
        return ModelError(said)

    def _safe(self, text: str) -> str:
        """Servers quote the key in their errors, and errors are saved."""
        hidden = text.replace(self._key, "[key]") if self._key else text
        return "".join(filter(str.isprintable, " ".join(hidden.split())[:_LONGEST_ERROR]))


def parse_replies(body: object) -> list[Reply]:
    """A reply for each choice of a chat completion. Raises ModelError for any other body."""
    if isinstance(body, dict) and body.get("error"):
        raise ModelError(f"the endpoint reported {json.dumps(body['error'])}")
    try:
        completion = CHAT_FORMAT.parse(body, "not a chat completion")
    except InputError as error:
        raise ModelError(str(error)) from None
    usage = completion.usage or _Usage()
    replies = []
    for choice in completion.choices:
        message, reason = choice.message, choice.finish_reason
        if reason in ("error", "abort"):
            raise ModelError(f"the endpoint gave up on the reply: finish_reason is {reason!r}")
        reasoning = message.reasoning_content or message.reasoning
        replies.append(
            Reply(
                text_of(message.content),
                reason,
                usage.prompt_tokens,
                usage.completion_tokens,
                reasoning if isinstance(reasoning, str) else None,
            )
        )
    return replies


def text_of(content: str | Sequence[ContentPart] | None) -> str | None:
    """A message's content, which is text or a list of typed parts."""
    if content is None or isinstance(content, str):
        return content
    return "".join(part.get("text", "") for part in content if part.get("type") == "text")


def _host_of(base_url: str) -> str:
    try:
        parts = urlsplit(base_url)
        if parts.scheme in ("http", "https") and parts.hostname:
            return f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname
    except ValueError:
        pass
    raise InputError("the base URL must be of the form http://127.0.0.1:8000/v1")
