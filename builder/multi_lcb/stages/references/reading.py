"""Finds solutions in a folder, in a solutions archive and in LCB's *_eval_all.json files."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from multi_lcb.evaluate.formats.lcb import read_lcb_programs
from multi_lcb.judge.toolchains import drivers
from multi_lcb.judge.toolchains.runtime import Runtime, Runtimes
from multi_lcb.model.task import Task
from multi_lcb.stages.references.families import family_of
from multi_lcb.stages.references.matching import Matcher, recorded_verdict
from multi_lcb.stages.references.records import Reference, style_of

_LARGEST_SOLUTION = 1 << 20


def in_lcb_file(name: str, path: Path, runtimes: Sequence[Runtime]) -> Iterator[Reference]:
    """Read one model's results. The name of the file, of its folder or of its collection tells the family."""
    known = Runtimes(runtimes)
    family = family_of(path.name, name.rpartition("/")[2], path.parent.name)
    for program in read_lcb_programs(path):
        if program.code and (runtime := known.find(program.language)):
            source = f"{name}#{program.question_id}/{program.sample}"
            yield Reference(
                program.question_id,
                runtime.name,
                source,
                program.code,
                program.style,
                passed=program.passed,
                independent_source=family or name,
                from_results=True,
            )


def in_folder(
    name: str, folder: Path, tasks: Sequence[Task], runtimes: Sequence[Runtime]
) -> Iterator[Reference]:
    matcher = Matcher(tasks)
    by_extension: dict[str, list[Runtime]] = {}
    for runtime in (each for each in runtimes if not each.implements):  # a .py file is `python`, not `pypy`
        for extension in {extension.lower() for extension in runtime.extensions}:
            by_extension.setdefault(extension, []).append(runtime)
    for path in _walk(folder):
        relative = path.relative_to(folder)
        source = f"{name}/{os.fsencode(relative.as_posix()).decode(errors='replace')}"
        if path.name.endswith("_eval_all.json"):
            yield from in_lcb_file(source, path, runtimes)
        languages = by_extension.get(path.suffix.lower(), ())
        matches = matcher.tasks_for(relative) if languages else []
        if not matches or not path.is_file() or path.stat().st_size > _LARGEST_SOLUTION:
            continue
        code = path.read_text(encoding="utf-8-sig", errors="replace")
        for task in matches:
            passed = recorded_verdict(relative, task)
            for runtime in languages:
                if path.parent.name == task.question_id or _could_solve(code, task, runtime):
                    style = style_of(code, task, runtime)
                    yield Reference(
                        task.question_id,
                        runtime.name,
                        source,
                        code,
                        style,
                        passed=passed,
                        independent_source=name,
                    )


def _could_solve(code: str, task: Task, runtime: Runtime) -> bool:
    """Tell whether the code fits the task. Another LeetCode problem's number may be this task's id."""
    if task.signature is None or runtime.reads_input is None:
        return True
    reads_input = re.search(runtime.reads_input, code) is not None
    return reads_input or drivers.defines_function(runtime, code, task.signature.function)


def _walk(folder: Path) -> Iterator[Path]:
    """Yield the files, short names first: `a.cpp` is likelier to be the solution than `a_gen.cpp`."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
        yield from (Path(parent, name) for name in sorted(files, key=lambda name: (len(name), name)))
