"""The task of `inspect eval multi_lcb/multi_lcb`. See docs/reference/python-api.md."""

import asyncio
import math
import os
from collections.abc import Sequence
from datetime import date

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, GenerateConfig
from inspect_ai.scorer import Score, Scorer, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import TaskState

from multi_lcb import Dataset, Judge, MultiLcbError, Task, messages, open_dataset
from multi_lcb.asking.endings import Ending, ending_of
from multi_lcb.integrations.inspect_replies import ask, finish_reason
from multi_lcb.model.runs import CompletionLine
from multi_lcb.model.scores import counts_task
from multi_lcb.support import records

_ROLES = {"system": ChatMessageSystem, "user": ChatMessageUser}


@inspect_ai.task
def multi_lcb(
    dataset: str | None = None,
    languages: str | Sequence[str] | None = None,
    start: str | date | None = None,
    end: str | date | None = None,
    thinks: bool | None = None,
) -> inspect_ai.Task:
    """Make a sample for each task and language, with the messages and the sampling of `multi-lcb eval`."""
    opened = open_dataset(dataset or os.environ.get("MULTI_LCB_DATASET") or "multi-lcb")
    names = languages.split(",") if isinstance(languages, str) else languages or opened.manifest.languages
    tasks = [task for task in opened.tasks.values() if task.testable and _is_between(task, start, end)]
    if not tasks:
        raise MultiLcbError(
            f"{opened.location} has no task from {start or 'its start'} to {end or 'its end'}"
        )
    # A broken toolchain must show before the model is paid for.
    with Judge(opened) as judge:
        judge.prepare(names, [{"question_id": task.question_id} for task in tasks])
    return inspect_ai.Task(
        dataset=[
            _sample(opened, task, name) for task in tasks for name in dict.fromkeys(map(str.strip, names))
        ],
        solver=ask(),
        scorer=judged(opened.location, thinks),
        config=GenerateConfig(temperature=0.2, top_p=0.95),
        metadata={"dataset": opened.location, "content_sha256": opened.manifest.content_sha256},
    )


@scorer(metrics={"*": [grouped(mean(), "language", all="groups"), stderr(cluster="question_id")]})
def judged(dataset: str, thinks: bool | None = None) -> Scorer:
    """Make a scorer with a value for each of the dataset's scores. NaN leaves the sample out of one.

    `truncated` is 1 for a reply that a token limit cut.
    """
    judge = Judge(dataset, thinks=thinks)
    assert judge.dataset is not None
    tasks = judge.dataset.tasks

    async def score(state: TaskState, target: Target) -> Score:
        reply = _reply_in(state)
        judgement = await asyncio.wrap_future(judge.submit(records.dump(reply)))
        task = tasks[reply.question_id]
        values: dict[str, float] = dict.fromkeys(task.scores, math.nan)
        for name, passed in judgement.scores.items():
            if judgement.verdict.scored and counts_task(name, gradable=task.gradable):
                values[name] = float(passed)
        return Score(
            value=values | {"truncated": float(ending_of(reply.finish_reason) is Ending.TOKEN_LIMIT)},
            answer=str(judgement.verdict),
            explanation=judgement.detail,
            metadata=judgement.to_row(),
        )

    return score


def _reply_in(state: TaskState) -> CompletionLine:
    parts = state.output.message.content_list if state.output.choices else []
    return CompletionLine(
        state.metadata["question_id"],
        state.metadata["language"],
        response=state.output.completion,
        reasoning="".join(part.reasoning for part in parts if part.type == "reasoning"),
        finish_reason=finish_reason(state),
    )


def _is_between(task: Task, start: str | date | None, end: str | date | None) -> bool:
    if not (start or end):
        return True
    first, last = _day(start or date.min), _day(end or date.max)
    return task.contest_date is not None and first <= _day(task.contest_date[:10]) <= last


def _day(given: str | date) -> date:
    try:
        return date.fromisoformat(str(given))
    except ValueError:
        raise MultiLcbError(f"{given!r} is not a day: write it as 2025-02-01") from None


def _sample(dataset: Dataset, task: Task, language: str) -> Sample:
    asked = messages(dataset, task.question_id, language)
    facts = {name: getattr(task, name) for name in ("question_id", "contest_date", "platform", "difficulty")}
    return Sample(
        id=f"{task.question_id}/{language}",
        input=[_ROLES[message["role"]](content=message["content"]) for message in asked],
        metadata=facts | {"language": language},
    )
