"""How often each rule of the vote decides a disagreement, and how often it could decide one wrongly.

    python perf/votes.py DATASET [--work FOLDER] [--errata FILE] [--ids A,B] [--workers N]

It reads a build's work folder. On each task, every program that may vote answers every small input.
A rule *decides* a task if it outvotes a voter there. Each line of the output is a disagreement to read.

A rule is *at risk* on a task if the programs that share a losing answer would outvote one program with the
winning answer, had that been the only other reference. Known-wrong programs that pass the public tests
count among them: where the hidden tests are weak, such programs vote. The winning answer can be the wrong
one, so read each line.
"""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from multi_lcb.benchmarks.candidates import Candidate
from multi_lcb.benchmarks.catalog import benchmark_named
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.worker import Worker
from multi_lcb.model.task import Task
from multi_lcb.stages.converted import converted
from multi_lcb.stages.references.records import Reference
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.strengthen.inputs import SEED
from multi_lcb.stages.strengthen.rule import outvotes, sources_of
from multi_lcb.stages.strengthen.runner import TaskRunner
from multi_lcb.stages.strengthen.voters import read_references
from multi_lcb.stages.strengthen.voting import Voting, disagreement
from multi_lcb.stages.validate.ledger import open_ledger
from multi_lcb.store.dataset import open_dataset
from multi_lcb.support import records

Side = Collection[Reference]
Rule = Callable[[Side, Side], bool]

SECONDS_ON_A_SAMPLE = 0.15
MOST_INPUTS = 150


def at_least(sources: int, programs: int) -> Rule:
    def rule(majority: Side, minority: Side) -> bool:
        is_enough = len(sources_of(majority)) >= sources and len(majority) >= programs
        return is_enough and len(sources_of(minority)) == 1

    return rule


RULES: dict[str, Rule] = {
    "two sources": at_least(2, 2),
    "two sources and three programs": at_least(2, 3),
    "the build's rule": outvotes,
    "three sources": at_least(3, 3),
    "four sources": at_least(4, 4),
}


def findings(
    runner: TaskRunner, voters: list[Reference], wrong: list[Reference], inputs: list[Candidate]
) -> Iterator[tuple[str, str]]:
    """Yield each rule's name with `decides` or `at risk`, and print each new kind of split."""
    voting, printed = Voting(runner, [*voters, *wrong]), set()
    for candidate in inputs:
        everyones = voting.collect_votes(candidate, everyone=True)
        votes = {each: vote for each, vote in everyones.items() if each in voters}
        winners = voting.largest_camp(candidate, votes)
        if winners is None:
            continue
        majority = winners.references
        minority = [each for each in votes if each not in majority]
        failing = {each: vote for each, vote in everyones.items() if not runner.is_right(winners.test, vote)}
        losers = voting.largest_camp(candidate, failing)
        deciding = [name for name, rule in RULES.items() if minority and rule(majority, minority)]
        at_risk = [name for name, rule in RULES.items() if losers and rule(losers.references, majority[:1])]
        yield from ((name, "decides") for name in deciding)
        yield from ((name, "at risk") for name in at_risk)
        if minority:
            yield "", "disagree"
        split = frozenset(minority), tuple(at_risk)
        if (minority or at_risk) and split not in printed:
            printed.add(split)
            shown = records.dump(disagreement(candidate, everyones if at_risk else votes))
            task = runner.task.question_id
            print(json.dumps({"task": task, "decided_by": deciding, "at_risk": at_risk} | shown), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--work", type=Path, help="the work folder, such as DVC's build/")
    parser.add_argument("--errata", type=Path)
    parser.add_argument("--ids", type=lambda text: text.split(","))
    parser.add_argument("--workers", type=int, default=1)
    given = parser.parse_args()
    manifest = open_dataset(given.dataset).manifest
    benchmark, judge = benchmark_named(manifest.benchmark), JudgeSettings(workers=given.workers)
    settings = BuildSettings("-", given.dataset, manifest.languages, benchmark=benchmark, work=given.work)
    source, references, errata = (
        converted(settings),
        read_references(settings),
        benchmark.load_errata(given.errata),
    )
    tasks = [
        task for task in source.tasks() if task.gradable and (not given.ids or task.question_id in given.ids)
    ]

    with Engine(judge) as engine, TemporaryDirectory() as scratch:
        ledger = open_ledger(engine, Path(scratch, "trials.jsonl"))
        worker = Worker(judge, engine.rules, given.workers)

        def measure(task: Task) -> set[tuple[str, str]]:
            candidates = benchmark.candidate_inputs(task, errata.get(task.question_id), SEED)
            if candidates.why_none:
                return set()
            voters, wrong = references[task.question_id].choose_voters(ledger)
            if len(sources_of(voters)) < 2:
                return set()
            voters += references[task.question_id].more_voters(voters, ledger)
            runner = TaskRunner(worker, task, source)
            plausible = [
                each
                for each in wrong
                if (program := runner.compile(each))
                and runner.seems_to_pass(program, runner.public_tests, SECONDS_ON_A_SAMPLE)
            ]
            small = list(islice(takewhile(lambda each: not each.large, candidates), MOST_INPUTS))
            return {("", "measured"), *findings(runner, voters, plausible, small)}

        tasks_with: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        with closing(worker), ThreadPoolExecutor(given.workers) as threads:
            for task, found in zip(tasks, threads.map(measure, tasks), strict=True):
                for finding in found:
                    tasks_with[finding].append(task.question_id)

    measured, split = len(tasks_with["", "measured"]), len(tasks_with["", "disagree"])
    print(f"The voters disagree on {split} of {measured} tasks.", file=sys.stderr)
    for name in RULES:
        decided, at_risk = tasks_with[name, "decides"], tasks_with[name, "at risk"]
        print(
            f"{name:<32} decides {len(decided):>3}, at risk on {len(at_risk):>3} {at_risk}", file=sys.stderr
        )


if __name__ == "__main__":
    main()
