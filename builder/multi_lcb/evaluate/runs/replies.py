"""A run's saved replies. They can be gigabytes, so they are read once and only their outlines are kept."""

import threading
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from isal.isal_zlib import crc32

from multi_lcb.asking.endings import Ending, ending_of
from multi_lcb.evaluate.attempts import Attempt, may_end_in_thought, shows_thinking
from multi_lcb.evaluate.runs.served import sum_up
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.runs import CompletionLine, Key, Result, ServedReplies, Tokens
from multi_lcb.model.task import Task
from multi_lcb.model.verdicts import Mark
from multi_lcb.store import runs
from multi_lcb.store.journal import Journal
from multi_lcb.support.code_digests import digest_code
from multi_lcb.support.files import sha256_json, sha256_text


@dataclass(frozen=True, slots=True)
class Outline:
    line: CompletionLine
    """Without its response and reasoning."""
    checksum: tuple[int, int]
    may_end_in_thought: bool


class Replies:
    """A run's completions.jsonl, with an outline of each reply in memory."""

    def __init__(self, path: Path) -> None:
        self.outlines: dict[Key, Outline] = {}
        self.journal = Journal(path, runs.COMPLETION_FORMAT, self._keep_outline)
        self._thinks = False
        self._unsearched = list(self.outlines)
        """The replies of earlier commands that have not been searched for a thought."""
        self._searching = threading.Lock()

    def add(self, reply: CompletionLine) -> None:
        """Save a reply that has just arrived. Thread-safe."""
        if not self._thinks and shows_thinking(reply):
            self._thinks = True
        self.journal.append(reply)

    def thinks(self) -> bool:
        """Whether any reply so far shows that the model thinks. Only a cut reply makes it worth a search."""
        with self._searching:
            while self._unsearched and not self._thinks:
                if shows_thinking(self.whole(self._unsearched.pop())):
                    self._thinks = True
            return self._thinks

    def attempt_of(self, reply: CompletionLine, task: Task, runtime: Runtime) -> Attempt:
        """Take the program from a reply that has been added."""
        thinks, digest = self._how_to_read(reply.key, runtime)
        return replace(Attempt.of(reply, task, runtime, thinks), reply_digest=digest)

    def attempt(self, key: Key, task: Task, runtime: Runtime, saved: Result | None = None) -> Attempt:
        """Take the program from a reply in the file, or from `saved` if that is this reply's result."""
        _, digest = self._how_to_read(key, runtime)
        if saved and saved.reply_digest == digest:
            return Attempt.behind(saved, task, runtime)
        return self.attempt_of(self.whole(key), task, runtime)

    def failure(self, key: Key, task: Task, runtime: Runtime) -> Mark | None:
        """Return the `model_error` of a request that must be sent again, or None if it was answered."""
        line = self.outlines[key].line
        if not line.error and ending_of(line.finish_reason) in (Ending.WHOLE, Ending.TOKEN_LIMIT):
            return None
        attempt = self.attempt(key, task, runtime)
        return attempt.without_code if attempt.unanswered else None

    def tokens(self) -> Tokens:
        lines = [outline.line for outline in self.outlines.values()]
        prompt = sum(line.prompt_tokens or 0 for line in lines)
        return Tokens(prompt, sum(line.completion_tokens or 0 for line in lines))

    def served_by(self) -> list[ServedReplies] | None:
        # A copy, since other threads may be adding failed requests.
        return sum_up(outline.line for outline in list(self.outlines.values())) or None

    def finish_reasons(self) -> dict[str, int]:
        return count_finish_reasons(outline.line for outline in self.outlines.values())

    def drop(self, keys: Collection[Key]) -> None:
        """Take these replies out of the file."""
        self.journal.drop(keys)
        self.outlines = {key: outline for key, outline in self.outlines.items() if key not in keys}
        self._unsearched, self._thinks = list(self.outlines), False

    def clear(self) -> None:
        self.journal.clear()
        self.outlines, self._unsearched, self._thinks = {}, [], False

    def _keep_outline(self, row: CompletionLine, line: bytes) -> None:
        self.outlines[row.key] = Outline(
            _without_text(row), (len(line), crc32(line)), may_end_in_thought(row)
        )

    def _how_to_read(self, key: Key, runtime: Runtime) -> tuple[bool, str]:
        """Return whether to read a reply as a thinking model's, and a digest of reply and reading."""
        outline = self.outlines[key]
        thinks = outline.may_end_in_thought and self.thinks()
        return thinks, sha256_text(f"{outline.checksum} {thinks} {_reading_digest(runtime)}")[:16]

    def whole(self, key: Key) -> CompletionLine:
        line = self.journal.get(key)
        assert line is not None
        return line


class ReplacedReplies(Journal[CompletionLine]):
    """A run's replaced.jsonl: the replies to prompts that its dataset does not send, one for each prompt."""

    def __init__(self, path: Path) -> None:
        self.outlines: dict[Key, CompletionLine] = {}
        super().__init__(path, runs.COMPLETION_FORMAT, self._keep_outline)

    def key_of(self, row: CompletionLine) -> Key:
        return row.key._replace(question_id=f"{row.prompt_digest} {row.question_id}")

    def whole(self, outline: CompletionLine) -> CompletionLine:
        line = self.get(self.key_of(outline))
        assert line is not None
        return line

    def _keep_outline(self, row: CompletionLine, _: bytes) -> None:
        self.outlines[self.key_of(row)] = _without_text(row)


def count_finish_reasons(lines: Iterable[CompletionLine]) -> dict[str, int]:
    return dict(sorted(Counter(line.finish_reason for line in lines if line.finish_reason).items()))


def _without_text(line: CompletionLine) -> CompletionLine:
    return replace(line, response=None, reasoning=None)


@cache
def _reading_digest(runtime: Runtime) -> str:
    """Digest all that decides which program is taken from a reply."""
    return sha256_json([digest_code(Attempt), repr(replace(runtime, folders=()))])
