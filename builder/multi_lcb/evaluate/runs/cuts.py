"""Says which limit cut a run's replies. The finish reason is `length` for ours and for the server's alike."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from multi_lcb.asking.endings import Ending, ending_of
from multi_lcb.model.runs import CompletionLine, Sampling

_LIMIT_FIELDS = ("max_tokens", "max_completion_tokens")
# Servers count a few tokens fewer than they made, such as the markers of a thought.
_NEAR_THE_LIMIT = 0.98
_CONTEXT = (
    "the server's context length (Ollama's OLLAMA_CONTEXT_LENGTH, vLLM's --max-model-len, "
    "llama.cpp's --ctx-size)"
)


def advice_on_cut_replies(lines: Sequence[CompletionLine], sampling: Sampling) -> Iterator[str]:
    """Yield a warning for each limit that has cut replies."""
    sent = sampling.body()
    limit = min((value for name in _LIMIT_FIELDS if isinstance(value := sent.get(name), int)), default=None)
    by_advice: dict[str, list[CompletionLine]] = defaultdict(list)
    for line in lines:
        if ending_of(line.finish_reason) is Ending.TOKEN_LIMIT:
            by_advice[_advice(line, limit)].append(line)
    for advice, cut in by_advice.items():
        longest = max((line.prompt_tokens or 0) + (line.completion_tokens or 0) for line in cut)
        where = f", at up to {longest:,} tokens of prompt and reply" if longest else ""
        yield (
            f"{len(cut)} of {len(lines)} replies were cut{where}. {advice} "
            "Then start a new run with another --out."
        )


def _advice(line: CompletionLine, limit: int | None) -> str:
    if limit is None:
        return (
            f"The requests set no token limit, so the server cut them: raise {_CONTEXT}. A hosted API may "
            "have a low default for a reply's length instead, which --max-tokens replaces."
        )
    if line.completion_tokens is None:
        return f"The server counted no tokens, so the cause is not known: raise --max-tokens, or {_CONTEXT}."
    if line.completion_tokens < _NEAR_THE_LIMIT * limit:
        return f"The server cut them before the token limit of {limit:,}: raise {_CONTEXT}."
    return f"They reached the token limit of {limit:,}: raise --max-tokens."
