"""Keeps `judge` from adding one model's results to another's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from multi_lcb.benchmarks.own.problem import is_digest_id
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.evaluate.runs.served import SAME_MODEL_ADVICE, other_model
from multi_lcb.model.runs import Key, ServedReplies
from multi_lcb.support.errors import InputError
from multi_lcb.support.wording import counted

_ADVICE = f"Give another --out. {SAME_MODEL_ADVICE}"


@dataclass(frozen=True)
class Incoming:
    """The completions that a command brings to a run."""

    path: Path
    served_by: Sequence[ServedReplies]
    programs: dict[Key, str]
    """All that the file has in `language`."""
    chosen: set[Key]
    """Those that the command judges."""
    language: str | None
    """The only language that was read from the file."""
    named_by_file: bool
    """Nothing but the file's name says which model they are of."""
    is_a_run: bool

    def has_language_of(self, key: Key) -> bool:
        return self.language in (None, key.language)

    def refuse_two_models(self) -> None:
        for position, each in enumerate(self.served_by):
            if other := other_model(self.served_by[:position], [each]):
                raise InputError(
                    f"{self.path} holds the replies of two models: some are of {other}. "
                    f"Split the file, and judge each part into a folder of its own. {SAME_MODEL_ADVICE}"
                )

    def renamed_in(self, run: Run) -> set[Key]:
        """Find the saved results whose programs all come again under other ids.

        A row without an id is named by a digest of its tests and rules, which moves when those do.
        """
        gone = {key for key in run.results.keys - self.programs.keys() if is_digest_id(key.question_id)}
        if not gone:
            return gone
        saved = Counter((row.language, row.code) for row in run.results.rows() if row.key in gone)
        new = Counter((key.language, self.programs[key]) for key in self.chosen - run.results.keys)
        return gone if saved <= new else set()

    def refuse_blend_with(self, run: Run, without: set[Key]) -> None:
        """Refuse if the results that `run` holds, `without` those it is to lose, may be of another model."""
        saved = {result.key: result.code for result in run.results.rows() if result.verdict.scored}
        for key in self.renamed_in(run) | without:
            saved.pop(key, None)
        if saved and (other := other_model(run.record.served_by or [], self.served_by)):
            raise InputError(
                f"{self.path} is of another model than the results in {run.folder}: {other}. {_ADVICE}"
            )
        absent = saved.keys() - self.programs.keys()
        differing = {key for key, code in self.programs.items() if saved.get(key, code) != code}
        if differing and (kept := absent | (differing - self.chosen)):
            raise InputError(
                f"{self.path} has other programs than {run.folder} was judged on, and this command would "
                f"keep {counted(len(kept), 'earlier result')}, so the score would blend the two. {_ADVICE}"
            )
        lacking = [key for key in absent if self.has_language_of(key)]
        # Programs that both have, and that are the same, show that it is the earlier file.
        if lacking and self.named_by_file and absent == saved.keys():
            raise InputError(
                f"{run.folder} holds {counted(len(lacking), 'result')} that {self.path} has no completion "
                f"for, and only the file's name says that they are of one model. {_ADVICE}"
            )
