"""Solutions to a task that someone else wrote, and the file in which the stages pass them on."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from multi_lcb.benchmarks.lcb.harness import is_function_solution, lcb_program
from multi_lcb.judge.jobs import Program
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.calls import Function
from multi_lcb.model.task import Task
from multi_lcb.store.jsonrows import read_rows, write_rows
from multi_lcb.support.documents import Format
from multi_lcb.support.files import sha256_text

COLLECTED = "screen/collected.jsonl"


@dataclass(frozen=True)
class Reference:
    question_id: str
    language: str
    source: str
    """Where it came from: the collection's name, and its place there."""
    code: str
    style: Literal["plain", "function", "lcb"] = "plain"
    model: str | None = None
    passed: bool | None = None
    """What the judge that it was submitted to said, if known. A known-wrong program is never evidence."""
    independent_source: str = field(kw_only=True)
    """Whom it speaks for in a vote: an archive, or a family of models. A translation has its original's."""
    collection: str = field(default="", kw_only=True)
    """The name of the archive, folder or file that it was found in."""
    libraries: tuple[str, ...] = field(default=(), kw_only=True)
    """The build's reference libraries, in the second try of a program that failed without them."""
    from_results: bool = field(default=False, kw_only=True)
    """It is a benchmarked model's program, from a file of results."""
    rejected: bool = field(default=False, kw_only=True)
    """An erratum says that it is wrong."""

    @property
    def is_known_wrong(self) -> bool:
        return self.rejected or self.passed is False

    @property
    def sha256(self) -> str:
        return sha256_text(self.code)

    @property
    def digest_without_spacing(self) -> str:
        """What it shares with its copies."""
        return sha256_text("".join(self.code.split()))

    def libraries_on(self, task: Task) -> tuple[str, ...]:
        return (*task.libraries, *self.libraries)

    def program(self, task: Task, runtime: Runtime) -> Program:
        if self.style == "lcb":
            return lcb_program(self.code, task, runtime)
        if self.style == "function" and task.signature:
            return Program.calling(runtime, self.code, Function.of(task.signature))
        return Program(runtime.name, self.code)


REFERENCE_FORMAT = Format("reference", Reference, "A collected reference", closed=True, private=True)


def style_of(code: str, task: Task, runtime: Runtime) -> Literal["plain", "function"]:
    is_function = task.signature and is_function_solution(runtime, code, task.signature)
    return "function" if is_function else "plain"


def write_collected(work: Path, references: Iterable[Reference]) -> None:
    write_rows(work / COLLECTED, references, REFERENCE_FORMAT)


def read_collected(work: Path) -> list[Reference]:
    return [REFERENCE_FORMAT.parse_own(row, where) for where, row in read_rows(work / COLLECTED)]


def candidates_among(references: Sequence[Reference]) -> list[Reference]:
    """Choose those of one task and language that may pass, without repeats and the likeliest first."""
    references = [each for each in references if not each.rejected]
    known_wrong = {each.code for each in references if each.passed is False}
    by_code: dict[str, Reference] = {}
    for each in references:
        if each.passed or (each.passed is None and each.code not in by_code):
            by_code[each.code] = each
    # A copy of a known-wrong program is one too, unless some judge has passed it.
    candidates = [each for each in by_code.values() if each.passed or each.code not in known_wrong]
    return sorted(take_turns(candidates, lambda each: each.collection), key=lambda each: not each.passed)


def take_turns(references: Iterable[Reference], group_of: Callable[[Reference], Hashable]) -> list[Reference]:
    """Put the first reference of each group before the second of any group, and so on."""
    counts: Counter[Hashable] = Counter()
    turns = {}
    for reference in references:
        counts[group_of(reference)] += 1
        turns[reference] = counts[group_of(reference)]
    return sorted(turns, key=turns.__getitem__)
