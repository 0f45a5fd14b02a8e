"""The sample's interactive problem, in each of the paper's languages."""

import os

import pytest

from multi_lcb.benchmarks.own.problem import read_problem
from multi_lcb.benchmarks.scores import model_job
from multi_lcb.judge.jobs import Program
from multi_lcb.support.resources import SAMPLE
from tests.support.judging import RUNTIMES, in_language

PACKAGE = SAMPLE / "own" / "practice-round" / "parcel"
INTERACTOR = (PACKAGE / "output_validator" / "scales.py").read_text()
EVERY_COLD_RUN = os.environ.get("MULTI_LCB_TEST_COLD") == "all"


def verdict(judging, language, source, given):
    interactor = {"language": "python", "code": INTERACTOR, "convention": "kattis"}
    problem = read_problem({"tests": [{"input": given}], "interactor": interactor}, "row")
    return judging.submit(model_job(problem.task, Program(language, source), problem)).result().verdict


@pytest.mark.slow
@pytest.mark.parametrize("runtime", [in_language(runtime) for runtime in RUNTIMES if runtime.default])
def test_it_is_solved(judging_in, runtime, mode):
    if mode == "cold" and runtime.name not in ("python", "javascript") and not EVERY_COLD_RUN:
        pytest.skip("set MULTI_LCB_TEST_COLD=all to solve it cold in every language")
    (solution,) = PACKAGE.glob(f"submissions/accepted/*{runtime.extensions[0]}")
    given = (PACKAGE / "data" / "secret" / "3.in").read_text()

    assert verdict(judging_in(runtime.name, mode), runtime.name, solution.read_text(), given) == "accepted"


@pytest.mark.parametrize("runtime", list(RUNTIMES), ids=lambda each: each.name)
def test_each_language_says_how_it_flushes(runtime):
    assert "flush" in runtime.flush_note.lower()


def test_denos_prompt_reads_one_line_at_a_time(judging_in):
    source = 'prompt(); console.log("? 1"); console.log(prompt() === "no" ? "! 1" : "! 2");'

    assert verdict(judging_in("typescript"), "typescript", source, "2 2") == "accepted"
