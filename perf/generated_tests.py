"""What a dataset's generated tests catch, among programs that were left out of its build.

    python perf/generated_tests.py DATASET PROGRAMS... [--wrong-only] [--first-sample] [--ids A,B]

PROGRAMS are *_eval_all.json files or archives. Each line of the output is a program to read: one that passes
upstream's tests and fails `strict`, or a known-wrong one that passes the public and the generated tests.
Known-wrong programs on tasks without generated tests are counted too, since they all escape.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from multi_lcb.benchmarks.scores import model_job
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.jobs import GradingJob
from multi_lcb.judge.scores import fold
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model.task import Task
from multi_lcb.stages.references.reading import in_folder, in_lcb_file
from multi_lcb.stages.references.records import Reference
from multi_lcb.store.dataset import Dataset, open_dataset
from multi_lcb.support import records

RUNTIMES = load_runtimes()


def has_generated_tests(task: Task) -> bool:
    return bool(task.generated and task.generated.count)


def read_programs(path: Path, dataset: Dataset) -> Iterable[Reference]:
    runtimes = RUNTIMES.select(["default"])
    if path.is_dir():
        return in_folder(path.name, path, list(dataset.tasks.values()), runtimes)
    return in_lcb_file(path.name, path, runtimes)


def is_wanted(reference: Reference, dataset: Dataset, given: argparse.Namespace) -> bool:
    task = dataset.tasks.get(reference.question_id)
    if task is None or (given.ids and task.question_id not in given.ids):
        return False
    if given.first_sample and not reference.source.endswith("/0"):
        return False
    return reference.passed is False or (has_generated_tests(task) and not given.wrong_only)


def job_for(dataset: Dataset, reference: Reference) -> GradingJob:
    """A known-wrong program goes on to the generated tests if the public ones pass under both comparisons."""
    task = dataset.task(reference.question_id)
    program = reference.program(task, RUNTIMES.get(reference.language))
    job = model_job(task, program, dataset)
    corrected, paper = job.scores
    if reference.passed is not False:
        return replace(job, scores=(corrected,))
    return replace(job, scores=tuple(replace(score, groups=("public",)) for score in (corrected, paper)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=open_dataset)
    parser.add_argument("programs", type=Path, nargs="+")
    parser.add_argument("--wrong-only", action="store_true")
    parser.add_argument("--first-sample", action="store_true", help="of each task, in a file of results")
    parser.add_argument("--ids", type=lambda text: text.split(","))
    given = parser.parse_args()
    dataset = given.dataset
    found = (each for path in given.programs for each in read_programs(path, dataset))
    chosen = [each for each in found if is_wanted(each, dataset, given)]

    counts: Counter[str] = Counter()
    with Engine(JudgeSettings()) as engine:
        for reference, grading in engine.run_all((each, job_for(dataset, each)) for each in chosen):
            task = dataset.task(reference.question_id)
            judgement = fold(task, grading)
            wrong = reference.passed is False
            if not judgement.passed or (wrong and not judgement.passed_paper):
                continue
            group = "known-wrong, and pass the public tests" if wrong else "pass upstream's tests"
            counts[group] += 1
            counts[f"{group}; are on a task with generated tests"] += has_generated_tests(task)
            counts[f"{group}; fail a generated test"] += not judgement.passed_strict
            if wrong == judgement.passed_strict:
                print(
                    json.dumps(records.dump(reference) | {"judgement": records.dump(judgement)}), flush=True
                )
    for group, count in sorted(counts.items()):
        print(f"{count:>6} {group}", file=sys.stderr)


if __name__ == "__main__":
    main()
