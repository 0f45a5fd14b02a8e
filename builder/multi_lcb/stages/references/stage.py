"""Collects candidate solutions from folders, solutions archives and LCB's *_eval_all.json files."""

import logging
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from multi_lcb.benchmarks.lcb.harness import lcb_source
from multi_lcb.documents import Format
from multi_lcb.errors import InputError
from multi_lcb.evaluate.formats.lcb import read_lcb_programs
from multi_lcb.files import sha256_text
from multi_lcb.judge.toolchains import drivers
from multi_lcb.judge.toolchains.runtime import Runtime, load_runtimes
from multi_lcb.model.task import Task
from multi_lcb.stages.convert import converted
from multi_lcb.stages.references.matching import Matcher
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.store.jsonrows import read_rows, write_rows

log = logging.getLogger(__name__)

INPUTS = "inputs"
_LARGEST_SOLUTION = 1 << 20


@dataclass(frozen=True)
class Reference:
    question_id: str
    language: str
    source: str
    """Where it came from: the collection's name, and its place there."""
    code: str
    style: Literal["plain", "function", "lcb"] = "plain"
    model: str | None = None

    @property
    def sha256(self) -> str:
        return sha256_text(self.code)

    def program(self, task: Task, runtime: Runtime) -> str:
        if self.style == "lcb":
            return lcb_source(self.code, task, runtime)
        if self.style == "function" and task.signature:
            return drivers.with_driver(runtime, self.code, task.signature)
        return self.code


REFERENCE_FORMAT = Format("reference", Reference, "One line of the references stage's output", closed=True)


def style_of(code: str, task: Task, runtime: Runtime) -> Literal["plain", "function"]:
    is_function = task.signature and drivers.is_function_solution(runtime, code, task.signature)
    return "function" if is_function else "plain"


def collect_references(settings: BuildSettings, name: str) -> None:
    path, tasks = settings.references[name], converted(settings).tasks()
    if not path.exists():
        raise InputError(f"references: {path} does not exist")
    found = _in_folder(name, path, tasks, settings) if path.is_dir() else _in_lcb_file(name, path, settings)
    ids, languages = {task.question_id for task in tasks}, {runtime.name for runtime in settings.runtimes}
    matched = [each for each in found if each.question_id in ids and each.language in languages]
    write_rows(_file(settings, name), matched, REFERENCE_FORMAT)
    covered = len({reference.question_id for reference in matched})
    level = logging.INFO if matched else logging.WARNING
    log.log(level, "references: %s has %d candidates for %d tasks", name, len(matched), covered)


def read_references(settings: BuildSettings) -> dict[str, list[Reference]]:
    """By task, in the order of their collections, without repeats."""
    by_task: dict[str, dict[tuple[str, str], Reference]] = {}
    for name in settings.references:
        for where, row in read_rows(_file(settings, name)):
            each = REFERENCE_FORMAT.parse_own(row, where)
            by_task.setdefault(each.question_id, {}).setdefault((each.language, each.code), each)
    return {task: list(references.values()) for task, references in by_task.items()}


def _file(settings: BuildSettings, name: str) -> Path:
    return settings.work_folder / INPUTS / f"references-{name}.jsonl"


def _in_lcb_file(name: str, path: Path, settings: BuildSettings) -> Iterator[Reference]:
    """A program that LCB recorded as failing is no candidate."""
    runtimes = load_runtimes(settings.judge.runtime_folders)
    for program in read_lcb_programs(path):
        if program.code and program.passed is not False and (runtime := runtimes.find(program.language)):
            source = f"{name}#{program.question_id}/{program.sample}"
            yield Reference(program.question_id, runtime.name, source, program.code, program.style)


def _in_folder(
    name: str, folder: Path, tasks: Sequence[Task], settings: BuildSettings
) -> Iterator[Reference]:
    matcher = Matcher(tasks)
    by_extension: dict[str, list[Runtime]] = {}
    for runtime in settings.runtimes:
        for extension in {extension.lower() for extension in runtime.extensions}:
            by_extension.setdefault(extension, []).append(runtime)
    for path in _walk(folder):
        relative = path.relative_to(folder)
        source = f"{name}/{os.fsencode(relative.as_posix()).decode(errors='replace')}"
        if path.name.endswith("_eval_all.json"):
            yield from _in_lcb_file(source, path, settings)
        runtimes = by_extension.get(path.suffix.lower(), ())
        matches = matcher.tasks_for(relative) if runtimes else []
        if not matches or not path.is_file() or path.stat().st_size > _LARGEST_SOLUTION:
            continue
        code = path.read_text(encoding="utf-8-sig", errors="replace")
        for task in matches:
            for runtime in runtimes:
                if path.parent.name == task.question_id or _could_solve(code, task, runtime):
                    yield Reference(
                        task.question_id, runtime.name, source, code, style_of(code, task, runtime)
                    )


def _could_solve(code: str, task: Task, runtime: Runtime) -> bool:
    """False for a solution to another LeetCode problem whose number is this task's id."""
    if task.signature is None or runtime.reads_input is None:
        return True
    return drivers.defines_function(runtime, code, task.signature) or bool(
        re.search(runtime.reads_input, code)
    )


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
        yield from (Path(parent, name) for name in sorted(files))
