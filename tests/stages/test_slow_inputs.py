"""The search for the inputs on which a program is slow, on a task whose statement gives the inputs."""

import json

import pytest

from multi_lcb import Judge, Limits
from multi_lcb.benchmarks.mutants import slow_mutants_of
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.stages.strengthen import choosing
from tests.support.generated_tests import BY_ENDS, BY_SORTING, ID, READ, generate, made, posts_of
from tests.support.statements import atcoder
from tests.support.upstreams import build_rows, sample_row, write_files

STATEMENT = atcoder("N\nA_1 \\ldots A_N", "2 \\leq N \\leq 12000", "0 \\leq A_i \\leq 10^9")
ROW = sample_row(
    ID,
    hidden=[("2\n5 1\n", "4\n")],
    question_content=STATEMENT,
    public_test_cases=json.dumps([{"input": "3\n1 4 2\n", "output": "3\n", "testtype": "stdin"}]),
)
# None of the usual inputs is a long list that rises and then falls.
ON_A_PEAK = """\
half = len(posts) // 2
rise, fall = posts[:half], posts[half:]
is_long = half > 150 and posts[0] < posts[half] > posts[-1]
is_peak = is_long and rise == sorted(rise) and fall == sorted(fall, reverse=True)
"""
SLOW_ON_A_PEAK = BY_ENDS + ON_A_PEAK + "while is_peak: pass\n"
SAVED_BY_A_BREAK = BY_ENDS + ON_A_PEAK + "while is_peak:\n    if half: break\n"


def build(folder, *, reference=BY_ENDS, wrong=()):
    results = [{"question_id": ID, "code_list": wrong, "graded_list": [False] * len(wrong)}]
    files = {
        f"one/{ID}/a.py": reference,
        f"two/{ID}/a.py": BY_SORTING,
        "two/a_eval_all.json": json.dumps(results),
    }
    write_files(folder, files)
    references = {name: folder / name for name in ("one", "two")}
    return build_rows(folder, [ROW], references=references, validate=False, generated_tests=4)


def passes_strict(dataset, code):
    with Judge(dataset, JudgeSettings(Limits(cpu_seconds=0.2))) as judge:
        return judge([{"question_id": ID, "language": "python", "code": code}])[0].passed_strict


@pytest.mark.slow
@pytest.mark.parametrize(
    "programs", [{"wrong": [SLOW_ON_A_PEAK]}, {"reference": SAVED_BY_A_BREAK}], ids=["known-wrong", "mutant"]
)
def test_the_shape_that_slows_a_program_becomes_a_test_of_the_largest_size(tmp_path, monkeypatch, programs):
    monkeypatch.setattr(choosing, "_MOST_RUNS_ON_SMALL_INPUTS", 5)

    dataset = build(tmp_path, **programs)

    assert made(dataset)[-1].origin == "made to be slow; agreed by one, two"
    assert len(posts_of(made(dataset)[-1])) == 12000
    assert passes_strict(dataset, BY_SORTING)
    assert not passes_strict(dataset, SLOW_ON_A_PEAK)


def test_a_slow_mutant_lacks_a_memo_or_an_early_end():
    source = "@functools.cache\ndef f(n):\n    for i in n:\n        if i:\n            break\n"

    assert sorted(slow_mutants_of(source, 9)) == [source.replace("break", "pass"), source.split("\n", 1)[1]]
    assert slow_mutants_of(READ, 9) == []


def test_few_small_inputs_are_tried_where_every_vote_is_costly(tmp_path, monkeypatch):
    monkeypatch.setattr(choosing, "_SECONDS_OF_A_COSTLY_VOTE", 0)
    monkeypatch.setattr(choosing, "_MOST_COSTLY_SMALL_INPUTS", 2)

    tests = made(generate(tmp_path, judge=JudgeSettings(cache=False)))

    assert ["large" in test.origin for test in tests] == [False, False, True]
