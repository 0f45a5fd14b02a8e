"""What `dvc metrics` and `dvc plots` read. The files are small, and are kept in git."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from multi_lcb.model.manifest import TaskCounts, count_tasks
from multi_lcb.model.task import Task
from multi_lcb.model.validation import StatusCounts, Validation
from multi_lcb.support.documents import Format
from multi_lcb.support.files import write_text

TASK_METRICS, VALIDATION_METRICS = "convert/metrics.json", "validate/metrics.json"
TASKS_PLOT, COVERAGE_PLOT = "convert/by_month.csv", "validate/coverage.csv"

TASK_METRICS_FORMAT = Format("task-metrics", TaskCounts, "The convert stage's DVC metrics", closed=True)
VALIDATION_METRICS_FORMAT = Format(
    "validation-metrics", StatusCounts, "The validate stage's DVC metrics: tasks by language and status"
)


def write_task_figures(work: Path, tasks: Sequence[Task]) -> None:
    TASK_METRICS_FORMAT.write(work / TASK_METRICS, count_tasks(tasks))
    bars = [((task.contest_date or "undated")[:7], task.difficulty or "unknown") for task in tasks]
    _write_bars(work / TASKS_PLOT, "month", sorted(bars))


def write_validation_figures(work: Path, counts: StatusCounts, rows: Sequence[Validation]) -> None:
    VALIDATION_METRICS_FORMAT.write(work / VALIDATION_METRICS, counts)
    kinds = [f"{row.status}, on samples alone" if row.rests_on == "samples" else row.status for row in rows]
    _write_bars(work / COVERAGE_PLOT, "language", zip((row.language for row in rows), kinds, strict=True))


def _write_bars(path: Path, axis: str, tasks: Iterable[tuple[str, str]]) -> None:
    """Write the counts for a chart of stacked bars. Each task is given as its bar and its kind."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([axis, "kind", "tasks"])
    writer.writerows([bar, kind, count] for (bar, kind), count in Counter(tasks).items())
    write_text(path, text.getvalue())
