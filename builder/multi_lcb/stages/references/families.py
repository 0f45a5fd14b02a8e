"""Sorts models into families. The models of one family share mistakes, so they count as one source."""

import re

_FAMILIES = {
    "OpenAI models": r"gpt|chatgpt|codex|o[1-9](?![a-z\d])",
    "Google models": r"gemini|gemma|codegemma",
    "Anthropic models": r"claude",
    "DeepSeek models": r"deepseek|dscoder",
    "Qwen models": r"qwen|qwq|codeqwen",
    "xAI models": r"grok",
    "Kimi models": r"kimi",
    "Llama models": r"llama|codellama",
    "Mistral models": r"mistral|mixtral|codestral|devstral|magistral",
    "GLM models": r"glm|chatglm",
}


def family_of(*names: str) -> str | None:
    """Return the family that the first telling name mentions first, as `O1-Mini-2024-09-12` does OpenAI's."""
    for name in names:
        mentions = [
            (found.start(), family)
            for family, pattern in _FAMILIES.items()
            if (found := re.search(rf"(?<![a-z\d])(?:{pattern})", name.casefold()))
        ]
        if mentions:
            return min(mentions)[1]
    return None
