"""What a stage would ask of a model. Tokenisers differ, so the tokens are only an estimate."""

from dataclasses import dataclass, field

from multi_lcb.model.task import Messages
from multi_lcb.stages.translate.model import Replies

_BYTES_A_TOKEN = 3.5


@dataclass
class Estimate:
    """For the first request of each conversation. Each repair is another."""

    missing: dict[str, int] = field(default_factory=dict)
    """The cells that no reference solves, by language."""
    generators: int = 0
    """The tasks that lack a validator or a generator of inputs."""
    requests: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0

    def add(self, messages: Messages, reply_bytes: int, replies: Replies) -> bool:
        """False, and nothing is added, if the reply is saved."""
        if replies.has(messages):
            return False
        prompt = sum(len(message["content"].encode()) for message in messages)
        self.requests += 1
        self.prompt_tokens += round(prompt / _BYTES_A_TOKEN)
        self.reply_tokens += round(reply_bytes / _BYTES_A_TOKEN)
        return True
