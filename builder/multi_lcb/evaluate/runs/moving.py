"""Moves a run to another release of its dataset. A reply belongs to its prompt, so most of them stay."""

import logging
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from multi_lcb.benchmarks.catalog import catalog_entry
from multi_lcb.evaluate.attempts import digest_statement
from multi_lcb.evaluate.questions import Questions
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.model.runs import CompletionLine, DatasetUsed, Key
from multi_lcb.store import runs
from multi_lcb.support.errors import InputError
from multi_lcb.support.wording import counted, named

log = logging.getLogger(__name__)

Statements = Collection[tuple[str, str | None]]
"""The id of each task that a run has work on, with the digest of the statement that it was done for."""


@dataclass(frozen=True)
class Move:
    """Which of a run's replies answer the prompts of a dataset. Most commands find that all of them do."""

    wanted: Collection[Key]
    staying: dict[Key, CompletionLine]
    """The outlines of the lines in completions.jsonl that stay there."""
    leaving: dict[Key, CompletionLine]
    """The outlines of the others."""
    returning: dict[Key, CompletionLine]
    """The outlines of the replies in replaced.jsonl that come into use again."""

    @classmethod
    def of(
        cls,
        run: Run,
        wanted: Collection[Key],
        fits: Callable[[CompletionLine], bool],
        lines: Iterable[CompletionLine],
    ) -> Self:
        """Sort the run's `lines`. `fits` says whether the reply for a wanted key answers today's prompt."""
        staying, leaving = {}, {}
        for line in lines:
            if line.key in wanted and (line.error or fits(line)):
                staying[line.key] = line
            else:
                leaving[line.key] = line
        answered = {key for key, line in staying.items() if not line.error}
        replaced = run.replaced.outlines.values() if run.generated else ()
        returning = {
            line.key: line
            for line in replaced
            if line.key in wanted and line.key not in answered and fits(line)
        }
        return cls(wanted, staying, leaving, returning)

    @property
    def lines(self) -> dict[Key, CompletionLine]:
        """Return the outlines of completions.jsonl as it is after the move."""
        return self.staying | self.returning

    def make(self, run: Run) -> None:
        """Change the run's files. A kill at any point loses no reply, and the next command goes on."""
        for key, line in self.leaving.items():
            if not line.error:
                run.replaced.append(run.replies.whole(key))
        outdated = self.leaving.keys() | self.returning.keys()
        run.results.drop({key for key in run.results.keys if key in outdated or key not in self.wanted})
        run.replies.drop(self.leaving)
        for line in self.returning.values():
            run.replies.add(run.replaced.whole(line))

    def tell(self, dataset: DatasetUsed, *, moved: bool = True) -> None:
        """Say what the dataset means for the replies. Unless the run is `moved`, they stay where they are."""
        kept = sum(not line.error for line in self.staying.values())
        log.info(
            "%s is another release of the run's dataset: %s still valid",
            dataset.location,
            counted(kept, "completion"),
        )
        paid = [key for key, line in self.leaving.items() if not line.error]
        known = self.staying.keys() | self.leaving.keys() | self.returning.keys()
        fate = f"kept in {runs.REPLACED}" if moved else "left out"
        groups = {
            f"for changed prompts, {fate}": [key for key in paid if key in self.wanted],
            f"for tasks that are gone or no longer chosen, {fate}": [
                key for key in paid if key not in self.wanted
            ],
            f"taken back from {runs.REPLACED}": list(self.returning),
            "not asked for yet": [key for key in self.wanted if key not in known],
        }
        for words, keys in groups.items():
            if keys:
                log.info("%s %s: %s", counted(len(keys), "completion"), words, task_ids(keys))


def task_ids(keys: Iterable[Key]) -> str:
    return named(sorted({key.question_id for key in keys}))


def statements_in(lines: Sequence[CompletionLine]) -> Statements:
    return {(line.question_id, line.statement_digest) for line in lines}


def refuse_another_benchmark(run: Run, questions: Questions, statements: Statements) -> None:
    """Raise an InputError unless the dataset is another release or build of the run's own."""
    old, new = run.record.dataset, questions.origin
    if reason := _why_unrelated(old, questions, statements):
        raise InputError(
            f"{run.folder} was started with the dataset {old.location}, and {new.location} is not another "
            f"release of it: {reason}. Give another --out."
        )


def _why_unrelated(old: DatasetUsed, questions: Questions, statements: Statements) -> str | None:
    new, tasks = questions.origin, questions.tasks
    if old.benchmark and new.benchmark and old.benchmark != new.benchmark:
        return f"its benchmark is {new.benchmark}, not {old.benchmark}"
    if old.scripted != new.scripted:
        return "only one of the two has scripted suites"
    shared = [(tasks[name], digest) for name, digest in statements if name in tasks]
    if not shared:
        return "it has none of the run's tasks"
    if new.benchmark and catalog_entry(new.benchmark).has_fixed_ids:
        return None
    same_place = old.location.partition("@")[0] == new.location.partition("@")[0]
    if same_place or any(digest in (None, digest_statement(task)) for task, digest in shared):
        return None
    return "every id that both have stands for another statement"
