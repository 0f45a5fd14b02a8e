"""The default judge against --cold, in one run: two workers, no verdict cache, warm-up counted.

python benchmarks/judge_speed.py languages [--languages a,b] [--programs 20]
python benchmarks/judge_speed.py file FILE --dataset FOLDER --ids FILE
"""

import random
import subprocess
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path
from unittest.mock import patch

import typer

from multi_lcb.benchmarks.lcb.harness import lcb_source
from multi_lcb.benchmarks.scores import model_job
from multi_lcb.evaluate.formats.lcb import read_lcb_programs
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.jobs import Program
from multi_lcb.judge.sandbox.runner import Runner
from multi_lcb.judge.scores import fold
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model.graders import TestsGrader
from multi_lcb.model.task import Task
from multi_lcb.model.tests import Test, digest_tests
from multi_lcb.store.dataset import open_dataset

ROUTES = Path(__file__).parent / "routes"
MODULUS = 1000000007
WORKERS = 2
# As in a contest: mostly small tests, and a few larger ones.
TOWNS = [5] * 5 + [50] * 5 + [500] * 3 + [2000] * 2
HEADER = (
    "| | Seconds with `--cold` | Seconds by default | Ratio | Of those: running | Compiling | Overhead |\n"
    + "|---" * 7
    + "|"
)

app = typer.Typer()


@dataclass
class Timing:
    """Seconds, of each worker."""

    wall: float = 0
    running: float = 0
    compiling: float = 0

    def __add__(self, other):
        return Timing(self.wall + other.wall, self.running + other.running, self.compiling + other.compiling)


@dataclass(frozen=True)
class Routes:
    cases: tuple

    def tests(self, task):
        return list(self.cases)


def measure(jobs, *, cold):
    timing, run, build = Timing(), Runner.run, Runner.compile

    def counted_run(*arguments):
        execution = run(*arguments)
        timing.running += execution.cpu_seconds / WORKERS
        return execution

    def timed_compile(*arguments):
        start = time.perf_counter()
        program = build(*arguments)
        timing.compiling += (time.perf_counter() - start) / WORKERS
        return program

    settings = JudgeSettings(cold=cold, cache=False, workers=WORKERS)
    start = time.perf_counter()
    with (
        patch.multiple(Runner, run=counted_run, compile=timed_compile),
        Engine(settings) as engine,
    ):
        judgements = [
            fold(task, grading) for task, grading in engine.run_all((job.task, job) for job in jobs)
        ]
    if failed := [judgement for judgement in judgements if not judgement.passed_paper]:
        sys.exit(f"{jobs[0].program.language}: {len(failed)} programs failed: {failed[0]}")
    return replace(timing, wall=time.perf_counter() - start)


def compare(jobs):
    with Engine(JudgeSettings()) as engine:
        engine.prepare([jobs[0].program.language])  # installing is not measured
    return measure(jobs, cold=True), measure(jobs, cold=False)


def print_row(name, cold, default):
    rest = default.wall - default.running - default.compiling
    figures = (cold.wall, default.wall, cold.wall / default.wall, default.running, default.compiling, rest)
    print(f"| {name} | " + " | ".join(f"{figure:.1f}" for figure in figures) + " |", flush=True)


def routes_problem(number, runtimes):
    """Shortest routes. Each problem has its own tests and its own modulus, so no two programs are alike."""
    rng = random.Random(number)
    sources = {
        runtime.name: (ROUTES / f"routes{runtime.extensions[0]}")
        .read_text()
        .replace(str(MODULUS), str(MODULUS + number))
        for runtime in runtimes
    }
    cases = []
    for index, towns in enumerate(TOWNS):
        roads = [
            f"{rng.randrange(towns)} {rng.randrange(towns)} {rng.randint(1, 1000)}\n"
            for _ in range(2 * towns)
        ]
        text = f"{towns} {len(roads)}\n" + "".join(roads)
        answer = subprocess.check_output(
            [sys.executable, "-S", "-c", sources["python"]], input=text, text=True
        )
        cases.append(Test(index, text, answer))
    task = Task(
        question_id=str(number), grader=TestsGrader(), test_count=len(cases), tests_sha256=digest_tests(cases)
    )
    return {
        language: model_job(task, Program(language, source), Routes(tuple(cases)))
        for language, source in sources.items()
    }


@app.command()
def languages(languages: str = "default", programs: int = 20):
    runtimes = load_runtimes()
    problems = [routes_problem(number, runtimes.select("default")) for number in range(programs)]
    cold_total = default_total = Timing()
    print(HEADER)
    for runtime in runtimes.select(languages):
        cold, default = compare([jobs[runtime.name] for jobs in problems])
        print_row(runtime.title, cold, default)
        cold_total, default_total = cold_total + cold, default_total + default
    print_row("Together", cold_total, default_total)


@app.command()
def file(path: Path, dataset: Path = typer.Option(), ids: Path = typer.Option()):  # noqa: B008
    """The programs that an LCB *_eval_all.json records as passing, on the tasks that `ids` lists."""
    opened, chosen, runtimes = open_dataset(dataset), ids.read_text().split(), load_runtimes()
    jobs = []
    for program in read_lcb_programs(path):
        if program.passed and program.question_id in chosen:
            task, runtime = opened.task(program.question_id), runtimes.get(program.language)
            jobs.append(
                model_job(task, Program(runtime.name, lcb_source(program.code, task, runtime)), opened)
            )
    print(HEADER)
    print_row(f"{len(jobs)} programs", *compare(jobs))


if __name__ == "__main__":
    app()
