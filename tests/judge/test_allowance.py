"""A task's own limits, what each runtime gets on top of them, and what a run puts in their place."""

import pickle
from dataclasses import replace

import pytest

from multi_lcb.judge.fingerprint import Rules
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.limits import Limits, TaskLimits
from tests.support.judging import problem

CONTEST = Limits(cpu_seconds=1, memory_mb=256)

# Each recurses deeply, and then fills one array of as many megabytes as it reads.
FILLING = {
    "java": """public class Main {
        static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
        public static void main(String[] a) {
            int deep = depth(100000), all[] = new int[new java.util.Scanner(System.in).nextInt() << 18];
            java.util.Arrays.fill(all, deep);
            System.out.println(all[7]);
        }}""",
    "kotlin": """fun depth(n: Int): Int = if (n == 0) 0 else 1 + depth(n - 1)
        fun main() { val deep = depth(100000); println(IntArray(readln().toInt() shl 18) { deep }[7]) }""",
    "csharp": """int Depth(int n) => n == 0 ? 0 : 1 + Depth(n - 1);
        var all = new int[int.Parse(Console.ReadLine()) << 18];
        Array.Fill(all, Depth(100000));
        Console.WriteLine(all[7]);""",
    "javascript": """const depth = (n) => (n ? 1 + depth(n - 1) : 0);
        console.log(new Int32Array(require("fs").readFileSync(0, "utf8") << 18).fill(depth(100000))[7]);""",
    "python": "import sys, numpy\nsys.setrecursionlimit(10**6)\ndepth = lambda n: n and 1 + depth(n - 1)\n"
    "print(([depth(100000)] * (int(input()) << 17))[7])",
}


@pytest.mark.parametrize("language", FILLING)
def test_a_program_can_use_nearly_all_of_a_contests_memory_and_not_thrice_that(judging_in, language):
    def verdict(megabytes, seconds):
        task = problem((str(megabytes), "100000"), limits=Limits(seconds, 256), own_limits=True)
        return judging_in(language).submit(task.job(language, FILLING[language])).result().verdict

    assert [verdict(1, seconds=1), verdict(235, seconds=9), verdict(768, seconds=9)] == [
        "accepted",
        "accepted",
        "memory_limit",
    ]


def limits(language, chosen=None, **columns):
    job = problem(("", ""), **columns).job(language, "")
    found = Rules(JudgeSettings(chosen or Limits())).limits_of(job)
    return found.cpu_seconds, found.memory_mb


def test_the_allowance_is_for_tasks_with_limits_of_their_own():
    assert limits("java", limits=CONTEST, own_limits=True) == (2, 512)
    assert limits("cpp", limits=CONTEST, own_limits=True) == (1, 256)
    assert limits("java", limits=CONTEST) == (1, 256)
    assert limits("java") == (6, 4096)


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        (Limits(cpu_seconds=6), (6, 512)),
        (Limits(memory_mb=4096), (2, 4096)),
        (Limits(3, 100), (3, 100)),
        (replace(Limits(), cpu_seconds=6.0), (6, 512)),
        (pickle.loads(pickle.dumps(Limits(6.0))), (6, 512)),
        (TaskLimits(6, 4096, 64, 60).as_overrides(["memory_mb"]), (2, 4096)),
        (TaskLimits().as_overrides(["cpu_seconds"]), (6, 512)),
        (TaskLimits(9, 4096, 64, 60).as_overrides([]), (9, 512)),
    ],
)
def test_a_limit_that_is_given_is_exact_even_where_it_is_the_standard_one(chosen, expected):
    assert limits("java", chosen, limits=CONTEST, own_limits=True) == expected


@pytest.mark.extra_languages
def test_pypy_collects_its_garbage_before_a_contests_memory_limit(judging_in):
    source = "rows = [[0] * 1000] * 28000\nfor i in range(8 * 28000): rows[i % 28000] = [i] * 1000\nprint(1)"
    task = problem(("", "1"), limits=Limits(9, 256), own_limits=True)

    assert judging_in("pypy").submit(task.job("pypy", source)).result().verdict == "accepted"
