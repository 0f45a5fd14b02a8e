"""LiveCodeBench's files of programs, and what its harness adds to a program."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from multi_lcb import schemas
from multi_lcb.errors import InputError
from multi_lcb.judge.toolchains.drivers import is_function_solution, with_driver, with_preamble
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.task import Task
from multi_lcb.store.jsonrows import Row, id_text, read_rows

LCB_LANGUAGE = "python"
"""Of a row that names none."""


@dataclass(frozen=True)
class LcbProgram:
    question_id: str
    sample: int
    code: str
    """Empty where LCB found no program in the reply."""
    passed: bool | None
    """The recorded verdict, if the file has one."""
    language: str
    plain: bool
    """Exported from a run of this runner, where it ran with nothing added."""


def read_lcb_programs(path: Path) -> Iterator[LcbProgram]:
    """The programs of an `*_eval_all.json`, a generations file or a `custom_evaluator` file."""
    for where, row in read_rows(path):
        yield from programs_of(row, where)


def programs_of(row: Row, where: str) -> Iterator[LcbProgram]:
    schemas.check(row, "lcb-row", where)
    codes = row["code_list"]
    for name in ("output_list", "graded_list", "samples"):
        if row.get(name) and len(row[name]) != len(codes):
            raise InputError(f"{where}: {name} has {len(row[name])} items, but code_list has {len(codes)}")
    for position, code in enumerate(codes):
        ours = row["samples"][position] if row.get("samples") else {}
        yield LcbProgram(
            id_text(row["question_id"]),
            ours.get("sample", position),
            code or "",
            bool(row["graded_list"][position]) if row.get("graded_list") else None,
            row.get("language") or LCB_LANGUAGE,
            ours.get("style") == "plain",
        )


def lcb_source(code: str, task: Task, runtime: Runtime, *, plain: bool = False) -> str:
    """The STDIN/STDOUT program that does what LCB's harness does with `code`."""
    if plain:
        return code
    if task.signature and is_function_solution(runtime, code, task.signature):
        return with_driver(runtime, code, task.signature, for_lcb=True)
    return with_preamble(runtime, code)
