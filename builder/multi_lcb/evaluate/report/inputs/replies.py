"""Takes from a run's saved replies what its older results do not hold."""

from dataclasses import replace
from pathlib import Path

from multi_lcb.evaluate.attempts import reply_end
from multi_lcb.evaluate.report.results import Sample
from multi_lcb.model.runs import CompletionLine, Key
from multi_lcb.store.journal import Journal
from multi_lcb.store.runs import COMPLETION_FORMAT, COMPLETIONS


def with_replies(samples: list[Sample], folder: Path) -> list[Sample]:
    """Replies can be gigabytes, so they are read only if a result lacks its token count."""
    found = {Key(sample.question_id, sample.language, sample.number): sample for sample in samples}

    def note(line: CompletionLine, _: bytes) -> None:
        if sample := found.get(line.key):
            shortfall = sample.shortfall
            if shortfall and not shortfall.code:
                shortfall = replace(shortfall, reply_end=reply_end(line))
            found[line.key] = replace(sample, tokens=line.completion_tokens, shortfall=shortfall)

    if any(sample.tokens is None and sample.verdict.scored for sample in samples):
        Journal(folder / COMPLETIONS, COMPLETION_FORMAT, note)
    return list(found.values())
