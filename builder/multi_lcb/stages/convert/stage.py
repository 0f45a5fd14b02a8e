"""Writes the tasks that later stages read, whichever benchmark they are of."""

from multi_lcb.benchmarks.catalog import BigCodeBench, Lcb, LcbPro
from multi_lcb.files import replacing, source_files
from multi_lcb.model.task import Task
from multi_lcb.stages import figures
from multi_lcb.stages.convert import bigcodebench, lcb, lcb_pro
from multi_lcb.stages.convert.review import REVIEW, REVIEW_FORMAT, Conversion
from multi_lcb.stages.converted import TASKS, converted
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.store import tables


def convert(settings: BuildSettings) -> None:
    work, folder = settings.work_folder, converted(settings).folder
    done = _conversion(settings)
    with replacing(folder / TASKS) as scratch:
        tables.write_table(scratch, Task, done.tasks)
    REVIEW_FORMAT.write(work / REVIEW, done.review)
    figures.write_task_figures(work, done.tasks)
    kept = {folder / TASKS, *(folder / task.tests_file for task in done.tasks), *done.records}
    for path in set(source_files(folder)) - kept:
        path.unlink()


def _conversion(settings: BuildSettings) -> Conversion:
    match settings.benchmark:
        case Lcb():
            return lcb.convert(settings)
        case BigCodeBench():
            return bigcodebench.convert(settings)
        case LcbPro():
            return lcb_pro.convert(settings)
