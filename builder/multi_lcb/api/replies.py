"""Reads a trainer's completions, and tells which of them were cut off in the middle of a thought."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from multi_lcb.asking.chat import text_of
from multi_lcb.asking.endings import Ending, ending_of
from multi_lcb.asking.thoughts import answers, opens_thought

log = logging.getLogger(__name__)

_THOUGHT_KEYS = ("reasoning_content", "reasoning", "thinking")

Reply = str | Sequence[Mapping[str, Any]]


class ReplyReader:
    """A chat template may open the thought in the prompt. A cut reply then looks like a plain answer."""

    def __init__(self, thinks: bool | None) -> None:
        self._thinks = thinks
        """Whether the model thinks. With None, it is told from the prompts and the replies."""
        self._has_seen_thought = False

    def read(
        self, replies: Sequence[Reply], prompts: Sequence[Any] | None, finish_reasons: Sequence[Any] | None
    ) -> list[dict[str, str | None]]:
        """Return each reply's `response` and `finish_reason`. A reply that is all thought has no response."""
        messages = list(map(_last_message, replies))
        if self._thinks is None and not self._has_seen_thought and any(map(_ends_a_thought, messages)):
            self._has_seen_thought = True
            log.warning(
                "this model thinks, so from now on a reply that never ends its thinking earns nothing"
            )
        unknown = [None] * len(replies)
        return list(map(self._read, messages, prompts or unknown, finish_reasons or unknown))

    def _read(self, message: Mapping[str, Any], prompt: Any, finish_reason: Any) -> dict[str, str | None]:
        text, reason = _text(message), finish_reason if isinstance(finish_reason, str) else None
        if self._starts_in_thought(prompt, reason) and not _has_thought_apart(message):
            answer = answers(text, truncated=True, thinks=True) or ()
            if not "".join(answer).strip():
                return {"response": None, "finish_reason": "length"}
        return {"response": text, "finish_reason": reason}

    def _starts_in_thought(self, prompt: Any, finish_reason: str | None) -> bool:
        if self._thinks is not None:
            return self._thinks
        last = prompt if isinstance(prompt, str) or prompt is None or not len(prompt) else prompt[-1]
        if opens_thought(_text(last) if isinstance(last, Mapping) else str(last)):
            return True
        return ending_of(finish_reason) is not Ending.WHOLE if finish_reason else self._has_seen_thought


def _last_message(reply: Reply) -> Mapping[str, Any]:
    if isinstance(reply, str):
        return {"content": reply}
    said = [message for message in reply if message.get("role", "assistant") == "assistant"]
    return said[-1] if said else {}


def _text(message: Mapping[str, Any]) -> str:
    return text_of(message.get("content")) or ""


def _has_thought_apart(message: Mapping[str, Any]) -> bool:
    return any(message.get(key) for key in _THOUGHT_KEYS)


def _ends_a_thought(message: Mapping[str, Any]) -> bool:
    return _has_thought_apart(message) or answers(_text(message), truncated=True, thinks=True) is not None
