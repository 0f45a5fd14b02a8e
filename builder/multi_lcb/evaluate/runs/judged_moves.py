"""What `judge` does when its dataset is another release than the one that a run was asked or judged on.

`judge` sends no prompt, so a program counts for as long as its task's statement is the one that it answered.
"""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from multi_lcb.evaluate.attempts import digest_statement
from multi_lcb.evaluate.questions import Questions
from multi_lcb.evaluate.runs.changes import asks_the_same
from multi_lcb.evaluate.runs.earlier import earlier_statements
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.evaluate.runs.growth import keys_of
from multi_lcb.evaluate.runs.moving import Move, refuse_another_benchmark, statements_in, task_ids
from multi_lcb.model.runs import CompletionLine, Key
from multi_lcb.support.errors import InputError
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)


def is_on_another_release(run: Run, questions: Questions) -> bool:
    return bool(questions.dataset) and run.record.dataset.content_sha256 != questions.origin.content_sha256


def answers_the_statement(line: CompletionLine, questions: Questions) -> bool:
    """Whether a reply is for its task's present statement. One that does not say so is taken to be."""
    if not (line.statement_digest and questions.dataset):
        return True
    return line.statement_digest == digest_statement(questions.tasks[line.question_id])


def replies_for(origin: Run, questions: Questions, *, in_place: bool) -> Move:
    """Sort a run's replies by whether they answer this dataset's tasks."""
    lines = [outline.line for outline in origin.replies.outlines.values()]
    if questions.dataset is None:  # the replies bring their scripts, so they are the dataset
        return Move({line.key for line in lines}, {line.key: line for line in lines}, {}, {})
    unrecorded = any(not (line.statement_digest or line.error) for line in lines)
    if is_on_another_release(origin, questions):
        if unrecorded and (earlier := _statements_of(origin, questions)):
            lines = [
                replace(line, statement_digest=line.statement_digest or earlier.get(line.question_id))
                for line in lines
            ]
        refuse_another_benchmark(
            origin, questions, statements_in([*lines, *origin.replaced.outlines.values()])
        )
    wanted = keys_of(origin.record.history, questions)
    move = Move.of(origin, wanted, lambda line: answers_the_statement(line, questions), lines)
    if in_place and any(not (line.prompt_digest or line.error) for line in move.leaving.values()):
        raise InputError(
            f"{origin.folder} was saved by an earlier version, and only `eval` or `generate` can move it to "
            f"{questions.origin.location}. Run one of them with this dataset, or give another --out."
        )
    return move


@dataclass(frozen=True)
class OutdatedResults:
    """The results in a folder without replies that are for tasks which the dataset has changed or lost."""

    moving: bool
    programs: Mapping[Key, str]

    @classmethod
    def of(cls, run: Run, questions: Questions) -> Self:
        if not (run.saved and run.has_verdicts and is_on_another_release(run, questions)):
            return cls(False, {})
        results = list(run.results.rows())
        unrecorded = any(not result.statement_digest for result in results)
        earlier = _statements_of(run, questions) if unrecorded else {}
        digests = {each.key: each.statement_digest or earlier.get(each.question_id) for each in results}
        refuse_another_benchmark(run, questions, {(key.question_id, each) for key, each in digests.items()})
        present = {name: digest_statement(task) for name, task in questions.tasks.items()}
        outdated = {
            result.key: result.code
            for result in results
            if result.question_id not in present
            or digests[result.key] not in (None, present[result.question_id])
        }
        return cls(True, outdated)

    def refuse_the_earlier_file(self, run: Run, path: Path, programs: Mapping[Key, str]) -> None:
        """Refuse the file that the run was judged on, if some of its programs are for old statements."""
        repeated = [key for key, code in self.programs.items() if code and programs.get(key) == code]
        others = programs.keys() & (run.results.keys - self.programs.keys())
        if repeated and (others or len(repeated) == len(run.results)):
            raise InputError(
                f"{path} has programs that were written for the earlier statements of {task_ids(repeated)}. "
                f"Ask for those tasks again: `multi-lcb export openai-batch --run {run.folder}` writes only "
                "the requests that are needed. To judge the file as it is, give another --out."
            )

    def drop_from(self, run: Run) -> None:
        if self.programs:
            log.warning(
                "%s taken out of the run, for tasks that are gone or have another statement: %s",
                counted(len(self.programs), "result"),
                task_ids(self.programs),
            )
            run.results.drop(self.programs)


def answered_in(run: Run, questions: Questions) -> set[Key]:
    """Return the keys for which a folder of judged completions has a program that counts in this dataset."""
    scored = {result.key for result in run.results.outlines() if result.verdict.scored}
    return scored - OutdatedResults.of(run, questions).programs.keys()


def _statements_of(run: Run, questions: Questions) -> dict[str, str]:
    """Find the statements that a run of an earlier version was given. Empty means the present ones."""
    recorded = run.record.dataset
    if recorded.questions_sha256 and asks_the_same(recorded, questions.origin):
        return {}
    earlier = earlier_statements(run.record, questions)
    if earlier is None and not asks_the_same(recorded, questions.origin):
        raise InputError(
            f"{run.folder} was saved by an earlier version, which did not record each task's statement, and "
            f"{recorded.location} no longer has the tasks that it was given. Run its command once with "
            "--dataset naming the dataset as it was then, and repeat this one."
        )
    return earlier or {}
