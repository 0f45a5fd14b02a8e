"""A generated test's origin: the kind of its input, and the sources that agreed on its answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from multi_lcb.model.task import Task
from multi_lcb.store import tables

_BEFORE_SOURCES, _BETWEEN_SOURCES = "; agreed by ", ", "


@dataclass(frozen=True)
class Summary:
    """Of one task's generated tests, for the card."""

    question_id: str
    count: int
    why_none: str | None
    kinds: list[str]
    sources: list[str]


def origin_of(kind: str, sources: Sequence[str]) -> str:
    return kind + _BEFORE_SOURCES + _BETWEEN_SOURCES.join(sources)


def summaries(tasks: Sequence[Task], dataset: Path) -> list[Summary]:
    files = {task.generated.file for task in tasks if task.generated and task.generated.count}
    origins = {task: own for name in files for task, own in tables.read_origins(dataset / name).items()}
    found = []
    for task in tasks:
        if task.generated:
            parts = [origin.partition(_BEFORE_SOURCES) for origin in origins.get(task.question_id, [])]
            kinds = sorted({kind for kind, _, _ in parts})
            sources = sorted({source for _, _, agreed in parts for source in agreed.split(_BETWEEN_SOURCES)})
            found.append(Summary(task.question_id, len(parts), task.generated.why_none, kinds, sources))
    return found
