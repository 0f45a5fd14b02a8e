"""Each file of solutions/<function>/ solves that function in LeetCode's style, with types of its own."""

from pathlib import Path

import pytest

from multi_lcb.benchmarks.lcb.starter_code import parse_signature
from multi_lcb.judge.toolchains.drivers import is_function_solution, with_driver
from multi_lcb.model.graders import Checker
from tests.support.judging import RUNTIMES, function_problem, in_language

SOLUTIONS = Path(__file__).parent / "solutions"


def task(definition, *calls, **columns):
    signature = parse_signature(f"def {definition}:")
    return signature.function, function_problem(signature, *calls, **columns)


PROBLEMS = dict(
    [
        task("addAll(nums: list[int], start: int) -> int", ([], 5, 5), ([2**31 - 1] * 2, -1, 2**32 - 3)),
        task("wideProduct(a: int, b: int) -> int", (2**40, -3, -3 * 2**40), (0, 0, 0)),
        task(
            "countLetter(grid: list[list[str]], letter: str) -> list[int]",
            ([["a", "b"], ["b", "b"]], "b", [1, 2]),
            ([["x"]], "b", [0]),
        ),
        task("firstLetters(words: list[str]) -> list[str]", (["red", "fox"], ["r", "f"]), ([], [])),
        task("lastLetter(word: str) -> str", ("fox", "x")),
        task("evenFlags(rows: list[list[int]]) -> list[bool]", ([[1, 1], [], [3]], [True, True, False])),
        task(
            "halve(nums: list[int]) -> list[float]", ([1, 10**9], [0.5, 5e8]), checker=Checker(tolerance=1e-9)
        ),
    ]
)


@pytest.mark.parametrize(
    ("runtime", "path"),
    [
        in_language(runtime, path, name=f"{path.parent.name}-{path.stem}")
        for runtime in RUNTIMES
        for path in sorted(SOLUTIONS.glob(f"*/*{runtime.extensions[0]}"))
    ],
)
def test_solution_passes_through_its_driver(judging_in, runtime, path):
    problem, code = PROBLEMS[path.parent.name], path.read_text()
    assert is_function_solution(runtime, code, problem.task.signature)

    source = with_driver(runtime, code, problem.task.signature)
    judgement = judging_in(runtime.name).submit(problem.job(runtime.name, source)).result()

    assert judgement.passed, judgement


def test_a_program_that_reads_its_input_needs_no_driver():
    code = "class Solution:\n    def lastLetter(self, w): return w[-1]\nprint(Solution().lastLetter(input()))"

    assert not is_function_solution(RUNTIMES.get("python"), code, PROBLEMS["lastLetter"].task.signature)
