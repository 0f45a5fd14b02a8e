"""Has the benchmark convert its source, and writes the tasks and the review that later stages read."""

import logging
import os
import shutil
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from multi_lcb.authoring.estimate import RequestEstimate
from multi_lcb.benchmarks.catalog import all_benchmarks
from multi_lcb.benchmarks.errata import Erratum, warn_of_unknown_ids, withdrawn_by
from multi_lcb.benchmarks.overlap import marking as overlap
from multi_lcb.benchmarks.review import REVIEW_FORMAT, ConversionReview, review_of
from multi_lcb.benchmarks.sources import Pulled
from multi_lcb.stages import figures
from multi_lcb.stages.converted import conversion_settings, converted
from multi_lcb.stages.pull import read_index
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.support.errors import InputError
from multi_lcb.support.files import write_text
from multi_lcb.support.wording import named

log = logging.getLogger(__name__)

_MOST_NAMED = 5
_REVIEW = "convert/review.json"
_LINKS = "convert/checkers"
_LINKS_NOTE = "Links to the checker programs that the errata name, so that DVC sees an edit of one.\n"
_CACHE_NOTE = "A cache that makes the next conversion faster. It is safe to delete.\n"


def convert(settings: BuildSettings) -> None:
    benchmark, work = settings.benchmark, settings.work_folder
    errata = benchmark.load_errata(settings.errata)
    _create_outputs(settings)
    given = conversion_settings(settings)
    done = benchmark.convert(_pulled(settings), given)
    if settings.overlap:
        done = overlap.without_copies(done, settings.overlap, errata, given)
    tasks = [each.task for each in done]
    ids = Counter(task.question_id for task in tasks)
    if twice := [question_id for question_id, count in ids.items() if count > 1]:
        raise InputError(f"{settings.source}: more than one task has the id {named(twice)}")
    warn_of_unknown_ids(settings.errata, ids)
    review = review_of(done, withdrawn_by(errata, {task.question_id for task in tasks if task.gradable}))
    for question_id, reason in review.unsettled.items():
        log.warning(
            "task %s is left out of `corrected`. %s To settle it, give it an erratum with a `reason`, "
            "and a `checker`, a `tolerance` or `gradable`, or `exclude` a test that is wrong.",
            question_id,
            reason,
        )
    for question_id, (first, *_) in review.overlaps.items():
        log.warning("task %r overlaps task %r of %s", question_id, first.question_id, first.dataset)
    for question_id, missed in review.missed_verdicts.items():
        verdicts = [f"{each.solution} gets {each.verdict}" for each in missed]
        log.warning(
            "task %s: a solution does not get its expected verdict: %r",
            question_id,
            named(verdicts, _MOST_NAMED),
        )
    if review.set_aside or review.unsettled or review.missed_verdicts or review.overlaps:
        log.info("convert: read the findings in %s", work / _REVIEW)
    given.store.write_tasks(tasks)
    given.store.write_description(benchmark.describe(tasks, given))
    given.store.write_passed_solutions(solution for each in done for solution in each.passed)
    REVIEW_FORMAT.write(work / _REVIEW, review)
    read = [*_checker_files(errata.values(), settings.testlib), *benchmark.files_beside_source(given)]
    _link_files(work, [*read, *chain.from_iterable(map(overlap.files_of, settings.overlap))])
    figures.write_task_figures(work, tasks)


def estimate_conversion(settings: BuildSettings) -> RequestEstimate:
    """Count what `convert` would ask of a model. The pull stage must have run."""
    return settings.benchmark.estimate(_pulled(settings), conversion_settings(settings))


def read_review(settings: BuildSettings) -> ConversionReview:
    return REVIEW_FORMAT.load_own(settings.work_folder / _REVIEW)


def _pulled(settings: BuildSettings) -> Pulled:
    index, given = read_index(settings.work_folder), conversion_settings(settings)

    def find_files() -> dict[str, Path]:
        settings.benchmark.check_settings(given)  # after `dvc pull`, this is the first download
        files = settings.benchmark.locate(given, index.commits).files
        if files.keys() != {file.name for file in index.files}:
            raise InputError(f"{settings.source}: changed since the pull stage read it: build again")
        return files

    return Pulled(index, find_files)


def _create_outputs(settings: BuildSettings) -> None:
    """Create the outputs that this benchmark may not write: DVC requires those of every benchmark."""
    texts = {converted(settings).cache_folder / "README.txt": _CACHE_NOTE}
    for benchmark in all_benchmarks():
        for name, text in benchmark.paid_folders.items():
            texts[settings.work_folder / name / "README.txt"] = text
        for name, text in benchmark.edited_files.items():
            texts[settings.work_folder / name] = text
    for path, text in texts.items():
        if not path.exists():
            write_text(path, text)


def _checker_files(errata: Iterable[Erratum], testlib: Path | None) -> list[Path]:
    files = [path for erratum in errata for program in erratum.programs for path in program.files]
    if testlib and testlib.expanduser().is_file():
        files.append(testlib.expanduser())
    return files


def _link_files(work: Path, files: Iterable[Path]) -> None:
    """Let DVC see an edit of a file that the stage has read, such as a checker that an erratum names.

    dvc.yaml cannot list those files. So one output of the stage is a folder of links to them.
    DVC follows the links, and runs a stage again when one of its outputs has changed.
    """
    folder = (work / _LINKS).resolve()
    if folder.exists():
        shutil.rmtree(folder)
    write_text(folder / "README.txt", _LINKS_NOTE)  # git keeps no empty folder
    for number, path in enumerate(dict.fromkeys(files)):
        target = os.path.relpath(path.parent.resolve() / path.name, folder)
        (folder / f"{number}-{path.name}").symlink_to(target)
