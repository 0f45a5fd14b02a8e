import json
from itertools import combinations
from statistics import fmean

import pytest

from multi_lcb.support.errors import InputError
from tests.support import schemas
from tests.support.reports import (
    TWELVE,
    board_line,
    notes_of,
    outcomes,
    pick,
    report,
    report_rows,
    result,
    varied_results,
    write_run,
)
from tests.support.runner import write_lines
from tests.support.shared import LCB, needs_real_data


def figures(row):
    return row["tasks"], pytest.approx(row["value"])


def test_plain_json_is_the_rows_of_the_contract(tmp_path):
    rows = report_rows(write_run(tmp_path / "m", outcomes("++--")))
    figure = ["model", "language", "score", "k", "tasks", "value", "low", "high"]
    of_run = ["dataset", "model_id", "dataset_name", "dataset_sha256"]
    assert [list(row) for row in rows] == [figure + of_run] * 2
    assert [list(row.values())[:6] for row in rows] == [
        ["m", "python", "corrected", 1, 4, 50.0],
        ["m", "python", "paper", 1, 4, 50.0],
    ]


def test_every_kind_of_row_fits_the_schema(tmp_path):
    runs = [write_run(tmp_path / str(seed), varied_results(seed, range(6), TWELVE[:2])) for seed in (1, 2)]
    runs.append(write_run(tmp_path / "3", outcomes("+-+-+-", completion_tokens=5)))
    rows = report_rows(*runs, "--by", "all", "--cutoff", "2025-03")
    schemas.check(rows, "report-rows")
    kinds = {None, "difficulty", "platform", "month", "release", "verdict", "gap", "run", "cutoff"}
    assert {row.get("by") for row in rows} == kinds | {"cause", "flip", "tokens"}


def test_each_score_has_its_own_tasks_and_rules(tmp_path):
    rows = [result("a"), result("b", passed_paper=False), result("c", verdict="no_code", gradable=False)]
    run = write_run(tmp_path, rows)
    assert figures(pick(report_rows(run))) == (2, 100)
    assert figures(pick(report_rows(run), score="paper")) == (3, 100 / 3)
    assert "corrected leaves out 1 ungradable task (c)" in notes_of(run)


def test_tasks_weigh_the_same_whatever_their_samples(tmp_path):
    rows = [result("a", sample=sample) for sample in range(9)] + [result("b", verdict="truncated")]
    assert figures(pick(report_rows(write_run(tmp_path, rows)))) == (2, 50)


@pytest.mark.parametrize("verdict", ["model_error", "harness_error"])
def test_errors_are_left_out_named_and_fail_the_command(tmp_path, verdict):
    run = write_run(tmp_path, [*outcomes("+-"), result("x", verdict=verdict, contest_date="2025-03-01")])
    assert figures(pick(report_rows(run))) == (2, 50)
    assert f"1 {verdict} row left out of the scores (x/python/0)" in notes_of(run)
    assert report(run).exit_code == 1
    assert report(run, "--to", "2025-02").exit_code == 0


def test_a_run_of_errors_has_no_score_rather_than_zero(tmp_path):
    run = write_run(tmp_path, [result(verdict="model_error")])
    assert report_rows(run) == []
    assert report(run).exit_code == 1


def test_two_passes_a_stop_and_two_failures_are_half(tmp_path):
    stopped = [*outcomes("++"), result("t2", verdict="harness_error")]
    run = write_run(tmp_path, stopped + outcomes("  --"))
    assert figures(pick(report_rows(run))) == (4, 50)
    assert report(run).exit_code == 0


def test_pass_at_5_is_not_made_from_one_sample(tmp_path):
    five = [result("b", language, sample) for language in ("python", "go") for sample in range(5)]
    run = write_run(tmp_path, [result("a"), *five])
    assert {(row["language"], row["k"]) for row in report_rows(run, "--k", "5")} == {("go", 5)}
    assert "pass@5 is not computed for Python: it needs 5 samples" in notes_of(run, "--k", "1,5")


def test_an_error_costs_pass_at_k_only_its_own_task(tmp_path):
    rows = [result("a"), result("a", sample=1), result("b"), result("b", sample=1, verdict="model_error")]
    run = write_run(tmp_path, rows)
    assert figures(pick(report_rows(run, "--k", "2"), k=2)) == (1, 100)
    assert "pass@2 leaves out 1 task that errors left short of samples (b)" in notes_of(run, "--k", "2")


def test_an_average_names_its_languages(tmp_path):
    run = write_run(tmp_path, outcomes("+---", "rust") + outcomes("++"))
    average = pick(report_rows(run), "average")
    assert (average["languages"], average["value"]) == (["python", "rust"], 62.5)
    assert "The average covers 2 languages: Python, Rust." in notes_of(run)
    assert "some of its 4 tasks have no result in Python" in notes_of(run)


def test_averages_over_different_languages_are_flagged(tmp_path):
    first = write_run(tmp_path / "a", outcomes("+") + outcomes("+", "go"))
    second = write_run(tmp_path / "b", outcomes("+") + outcomes("+", "php"))
    assert "Averages over different languages are not comparable." in notes_of(first, second)


def test_the_gap_is_paired_by_task(tmp_path):
    rows = report_rows(write_run(tmp_path, outcomes("++--") + outcomes("+-", "go")), "--by", "gap")
    assert figures(pick(rows, "go", by="gap", group="python")) == (2, -50)


def test_breakdowns(tmp_path):
    hard = {"difficulty": "hard", "platform": "leetcode", "contest_date": "2025-02-28T23:00:00"}
    run = write_run(tmp_path, outcomes("++-") + outcomes("   +---", **hard))
    rows = report_rows(run, "--by", "difficulty,platform", "--by", "month,verdict")
    for by, first, second in [
        ("difficulty", "easy", "hard"),
        ("platform", "atcoder", "leetcode"),
        ("month", "2025-01", "2025-02"),
    ]:
        assert figures(pick(rows, by=by, group=first)) == (3, 200 / 3)
        assert figures(pick(rows, by=by, group=second)) == (4, 25)
    assert {row["group"]: row["samples"] for row in rows if "samples" in row} == {
        "accepted": 3,
        "wrong_answer": 4,
    }


def test_the_cutoff_day_counts_as_seen(tmp_path):
    seen = outcomes("+++-", contest_date="2025-01-15T22:00:00")
    run = write_run(tmp_path, seen + outcomes("    +-", contest_date="2025-01-16T00:00:00"))
    rows = report_rows(run, "--cutoff", "2025-01-15")
    found = [figures(pick(rows, by="cutoff", group=group)) for group in ("before", "after", "change")]
    assert found == [(4, 75), (2, 50), (6, -25)]
    assert "no scored task is dated after 2025-06-01" in notes_of(run, "--cutoff", "2025-06-01")


def test_two_runs_are_compared_on_their_common_tasks(tmp_path):
    runs = write_run(tmp_path / "a", outcomes("+++-")), write_run(tmp_path / "b", outcomes("  ++----"))
    rows = report_rows(*runs, "--by", "run")
    assert [figures(pick(rows, model=model)) for model in "ab"] == [(2, 50), (2, 100)]
    assert figures(pick(rows, model="b", by="run", group="a")) == (2, 50)
    assert "are compared on the 2 common tasks" in notes_of(*runs)

    own = report_rows(*runs, "--by", "run", "--own-tasks")
    assert [figures(pick(own, model=model)) for model in "ab"] == [(4, 75), (6, 100 / 3)]
    assert pick(own, by="run") == pick(rows, by="run")
    assert "scored on its own tasks, which differ" in notes_of(*runs, "--own-tasks")


def test_beside_a_leaderboard_both_scores_of_a_run_keep_to_the_common_tasks(tmp_path):
    board = write_lines(tmp_path / "board" / "python.jsonl", [board_line("t0"), board_line("t1")])
    rows = report_rows(write_run(tmp_path / "m", outcomes("+---")), board)
    assert [figures(pick(rows, score=score, model="m")) for score in ("corrected", "paper")] == [(2, 50)] * 2


def test_runs_with_nothing_in_common_are_not_compared(tmp_path):
    runs = write_run(tmp_path / "a", outcomes("+")), write_run(tmp_path / "b", outcomes(" -"), build="2" * 64)
    assert [row.get("by") for row in report_rows(*runs, "--by", "run")] == [None] * 4
    assert "no task in common in Python" in notes_of(*runs)
    assert "different builds of the dataset" in notes_of(*runs)


def test_a_window_names_the_tasks_that_have_no_date(tmp_path):
    run = write_run(
        tmp_path, [result("a"), result("suite", contest_date=None, difficulty=None, release=None)]
    )
    assert pick(report_rows(run))["tasks"] == 2
    assert pick(report_rows(run, "--from", "2025-01"))["tasks"] == 1
    assert "leaves out 1 task without a date (suite)" in notes_of(run, "--from", "2025-01")


def test_an_empty_window_says_where_the_tasks_are(tmp_path):
    with pytest.raises(InputError, match=r"from 2026-01-01\): the tasks run from 2025-01-15 to 2025-01-15"):
        report(write_run(tmp_path, outcomes("+")), "--from", "2026-01")


@needs_real_data
def test_the_papers_table_1():
    folder = LCB / "leaderboard" / "DeepSeek-R1-0528"
    published = [66.3, 68.0, 61.6, 67.8, 63.1, 55.0, 58.9, 64.6, 62.4, 61.6, 66.0, 62.3]
    rows = report_rows(folder, "--from", "2025-02-01")
    assert [round(pick(rows, language, "paper")["value"], 1) for language in TWELVE] == published
    lines = [line.split() for line in report(folder, "--from", "2025-02-01").stdout.splitlines()]
    assert [float(line[2]) for line in lines if line[1:2] == ["131"]][:12] == published


@needs_real_data
def test_the_last_day_includes_its_evening():
    path = LCB / "leaderboard" / "DeepSeek-R1-0528" / "python.jsonl"
    lines = map(json.loads, path.read_text().splitlines())
    that_day = {line["task_id"] for line in lines if line["date"].startswith("2025-04-05")}
    assert {"3773", "3777"} <= that_day
    assert report_rows(path, "--from", "2025-04-05", "--to", "2025-04-05")[0]["tasks"] == len(that_day)


@needs_real_data
def test_pass_at_k_on_real_samples_agrees_with_counting_subsets(tmp_path):
    tasks = json.loads((LCB / "completions" / "qwen2.5-coder-7b_n10_eval_all.json").read_bytes())
    results = [
        result(task["question_id"], "python", sample, "accepted" if passed else "wrong_answer")
        for task in tasks
        for sample, passed in enumerate(task["graded_list"])
    ]
    rows = report_rows(write_run(tmp_path, results), "--k", "1,5,10")
    for k in (1, 5, 10):
        counted = fmean(fmean(map(any, combinations(task["graded_list"], k))) for task in tasks)
        assert figures(pick(rows, score="paper", k=k)) == (175, 100 * counted)
