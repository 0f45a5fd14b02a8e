"""Completions from any known file. A row's keys tell its format: see docs/reference/file-formats.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from multi_lcb.benchmarks.bigcodebench import suites
from multi_lcb.benchmarks.own import keys as own_keys
from multi_lcb.benchmarks.own.problem import Problem, read_problem
from multi_lcb.evaluate.formats.batch import batch_completions
from multi_lcb.evaluate.formats.lcb import parse_lcb_row, programs_of
from multi_lcb.model.fields import TaskId
from multi_lcb.model.runs import Completion
from multi_lcb.model.verdicts import Verdict
from multi_lcb.store.runs import COMPLETION_FORMAT
from multi_lcb.support.documents import Format
from multi_lcb.support.errors import InputError
from multi_lcb.support.records import JsonObject


@dataclass(frozen=True)
class _AgnosticsLine:
    question_id: TaskId
    solution: str | None
    language: str | None = None


AGNOSTICS_FORMAT = Format("ag-completion", _AgnosticsLine, "One line of Ag-LiveCodeBench-X's completions")


def completions_of(document: JsonObject, where: str) -> list[Completion]:
    for keys, read in _READERS:
        if keys <= document.keys():
            return list(read(document, where))
    found = ", ".join(list(document)[:12]) or "no keys"
    raise InputError(
        f"{where}: not a completion in any known format: it has {found}, "
        "but needs question_id and either code or response, or task_id, program and test_suite"
    )


def own_completions_of(document: JsonObject, where: str) -> tuple[list[Completion], Problem]:
    """Read the completions and the problem of a row that brings its tests. It needs no question_id."""
    problem = read_problem(document, where)
    rest = {key: value for key, value in document.items() if not own_keys.is_read(key)}
    if "response" in rest:
        rest.pop("solution", None)  # in a training set, that is the reference
    if rest.get("question_id") in (None, ""):
        rest["question_id"] = problem.task.question_id
    if not any(keys <= rest.keys() for keys, _ in _READERS):
        raise InputError(f"{where}: it has tests, but neither code nor response")
    completions = completions_of(rest, where)
    return completions, problem.named(completions[0].question_id) if completions else problem


def _ours(document: JsonObject, where: str) -> Iterator[Completion]:
    yield COMPLETION_FORMAT.parse(document, where)


def _lcb(document: JsonObject, where: str) -> Iterator[Completion]:
    row = parse_lcb_row(document, where)
    for position, program in enumerate(programs_of(row)):
        # LCB's own extraction stands, so that its verdicts can be compared: the reply is not read.
        completion = Completion(program.question_id, row.language, program.code, style=program.style)
        if row.samples:
            cut = row.samples[position].verdict == Verdict.TRUNCATED
            completion = replace(completion, sample=program.sample, finish_reason="length" if cut else None)
        yield completion


def _agnostics(document: JsonObject, where: str) -> Iterator[Completion]:
    row = AGNOSTICS_FORMAT.parse(document, where)
    yield Completion(row.question_id, row.language, row.solution)


def _bigcodebench(document: JsonObject, where: str) -> Iterator[Completion]:
    row = suites.COMPLETION_FORMAT.parse(document, where)
    yield Completion(row.task_id, row.language, row.program, test_suite=row.test_suite)


_READERS: tuple[tuple[set[str], Callable[[JsonObject, str], Iterator[Completion]]], ...] = (
    ({"question_id", "code_list"}, _lcb),
    ({"question_id", "code"}, _ours),
    ({"question_id", "solution"}, _agnostics),
    ({"question_id", "response"}, _ours),
    ({"question_id", "error"}, _ours),
    ({"task_id", "program"}, _bigcodebench),
    ({"custom_id"}, batch_completions),
)
