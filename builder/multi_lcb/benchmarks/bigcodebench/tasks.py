"""A rewritten row as a task of a dataset, and back."""

from dataclasses import replace

from multi_lcb.benchmarks.bigcodebench.faults import Fault
from multi_lcb.benchmarks.bigcodebench.suites import scripted_task
from multi_lcb.benchmarks.bigcodebench.upstream import Original, Rewritten
from multi_lcb.benchmarks.review import ConvertedTask, Notes
from multi_lcb.model.graders import Asset, TestsGrader
from multi_lcb.model.task import ONLY_RELEASE, REFERENCE, Rewrite, Task


def kept_task(source: Original | Rewritten, row: Rewritten, facts: Rewrite) -> ConvertedTask:
    """Make the task of a valid row, and note what a maintainer should look at."""
    # Each run's start is free, because Julia compiles a program anew for each.
    task = scripted_task(row.task_id, row.prompt, row.test_suite, free_start=True)
    task = replace(
        task,
        question_content=_problem(source),
        release=ONLY_RELEASE,
        assets=(*task.assets, Asset(f"{REFERENCE}.py", "python", row.program)),
        rewrite=facts,
    )
    doubts = []
    if facts.python_words:
        doubts.append(f"its statement names Python: {', '.join(facts.python_words)}")
    if facts.mutants_caught < facts.mutants / 2:
        doubts.append(f"its suite catches {facts.mutants_caught} of {facts.mutants} mutants")
    return ConvertedTask(task, Notes(review=doubts))


def dropped_task(source: Original | Rewritten, fault: Fault) -> ConvertedTask:
    """Make the row of a task that is dropped. It has no suite."""
    lines = fault.error.strip().splitlines() or [""]
    # A traceback ends in its cause.
    said = " ".join(dict.fromkeys([lines[0], lines[-1].strip()]))
    reason = str(Fault(fault.kind, said[:300]))
    task = Task(
        question_id=source.task_id,
        question_content=_problem(source),
        release=ONLY_RELEASE,
        gradable=False,
        ungradable_reason=reason,
        grader=TestsGrader(),
    )
    return ConvertedTask(task, Notes(set_aside=reason, set_aside_kind=fault.kind))


def withdrawn_task(source: Original | Rewritten, reason: str) -> ConvertedTask:
    """Drop a task that an erratum or the file of statements rejects."""
    return dropped_task(source, Fault("A maintainer rejected it", reason))


def row_of(task: Task) -> Rewritten | None:
    """Return a task's row, or None if the task was dropped."""
    if not (task.script and task.reference):
        return None
    return Rewritten(task.question_id, task.statement, task.reference.source, task.script.source)


def _problem(source: Original | Rewritten) -> str:
    return source.problem if isinstance(source, Original) else source.prompt
