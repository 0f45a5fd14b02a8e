"""How a run was made, as fields for JSON and CSV. `Setup` says the same in words."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Annotated

from multi_lcb.model.fields import ABSENT_IF_NONE
from multi_lcb.support.records import JsonObject

_Text = Annotated[str | None, ABSENT_IF_NONE]
_Whole = Annotated[int | None, ABSENT_IF_NONE]
_Number = Annotated[float | None, ABSENT_IF_NONE]


@dataclass(frozen=True, kw_only=True)
class RunFacts:
    label: _Text = None
    model_id: _Text = None
    """The name that the endpoint was asked for. `model` is the run's name in the report."""
    endpoint: _Text = None
    """The base URL that gave the last reply, without its user, password and query."""
    served_model: _Text = None
    """What that reply called the model."""
    first_reply_at: _Text = None
    """ISO 8601, in UTC, like the next two."""
    last_reply_at: _Text = None
    judged_at: _Text = None
    dataset_name: _Text = None
    """The Hub's repository, or the name of the folder or file."""
    dataset_tag: _Text = None
    dataset_sha256: _Text = None
    template: _Text = None
    samples_per_task: _Whole = None
    temperature: _Number = None
    top_p: _Number = None
    max_tokens: _Whole = None
    extra_body: Annotated[JsonObject | None, ABSENT_IF_NONE] = None
    """The other fields of each request."""
    time_limit: _Number = None
    """CPU seconds, if the run gave a limit in place of each task's own."""
    memory_limit: _Whole = None
    """Megabytes, likewise."""
    time_factor: _Number = None
    max_tests: _Whole = None
    runner_version: _Text = None


_OF_SEVERAL_RUNS = {"first_reply_at": min, "last_reply_at": max, "judged_at": max}


def common_facts(runs: Sequence[RunFacts]) -> RunFacts:
    """Keep the facts on which the runs behind one row agree, and the times that span them all."""
    found = {}
    for name in (field.name for field in fields(RunFacts)):
        values = [getattr(run, name) for run in runs]
        if name in _OF_SEVERAL_RUNS:
            found[name] = _OF_SEVERAL_RUNS[name](filter(None, values), default=None)
        elif all(value == values[0] for value in values):
            found[name] = values[0]
    return RunFacts(**found)
