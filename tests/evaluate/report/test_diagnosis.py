"""Causes of gaps, flipped tasks and token counts."""

import pytest

from tests.support.reports import (
    markdown_tables,
    notes_of,
    outcomes,
    pick,
    report_rows,
    result,
    varied_results,
    write_run,
)
from tests.support.runner import write_lines


def test_a_gap_is_split_by_cause(tmp_path):
    go = ["compile_error", "compile_error", "time_limit", "accepted", "truncated"]
    rows = [result(f"t{task}", "go", verdict=verdict) for task, verdict in enumerate(go)]
    run = write_run(tmp_path / "m", outcomes("+++-+-") + rows)
    found = [
        row for row in report_rows(run, "--by", "cause") if row.get("by") and row["score"] == "corrected"
    ]
    assert {row["group"]: row["value"] for row in found} == {
        "compile_error": -40,
        "runtime_error": 0,
        "time_limit": -20,
        "wrong_answer": 20,
        "no_program": -20,
        "other": 0,
    }
    assert {row["tasks"] for row in found} == {5}
    assert "Go 5 -60.0 -40.0 0.0 -20.0 +20.0 -20.0 0.0" in notes_of(run, "--by", "cause")


@pytest.mark.parametrize("seed", range(3))
def test_the_causes_add_up_to_the_gap(tmp_path, seed):
    rows = report_rows(write_run(tmp_path, varied_results(seed)), "--by", "gap,cause")
    gaps = [row for row in rows if row.get("by") == "gap"]
    assert len(gaps) == 6
    for gap in gaps:
        causes = [
            row
            for row in rows
            if (row.get("by"), row["language"], row["score"]) == ("cause", gap["language"], gap["score"])
        ]
        assert sum(row["value"] for row in causes) == pytest.approx(gap["value"], abs=1e-6)


def test_flipped_tasks_are_listed_both_ways(tmp_path):
    runs = write_run(tmp_path / "a", outcomes("++--+")), write_run(tmp_path / "b", outcomes("+-++ -"))
    flips = [
        row for row in report_rows(*runs, "--by", "flip") if row.get("by") and row["score"] == "corrected"
    ]
    assert [(row["model"], row["group"], row["question_id"], row["value"]) for row in flips] == [
        ("b", "a", "t1", -100),
        ("b", "a", "t2", 100),
        ("b", "a", "t3", 100),
    ]
    assert "- Python, 2 gained: t2, t3 - Python, 1 lost: t1" in notes_of(*runs, "--by", "flip")


def test_with_many_samples_a_flip_is_a_move_of_more_than_half(tmp_path):
    def run(name, *passes):
        verdicts = [
            (task, sample, "accepted" if sample < count else "no_code")
            for task, count in enumerate(passes)
            for sample in range(10)
        ]
        return write_run(
            tmp_path / name,
            [result(f"t{task}", "python", sample, verdict) for task, sample, verdict in verdicts],
        )

    assert "Python, 1 gained: t1 (20.0 to 80.0) From" in notes_of(
        run("a", 3, 2), run("b", 8, 8), "--by", "flip"
    )
    assert "From a to c: no common task flipped" in notes_of(tmp_path / "a", run("c", 4, 2), "--by", "flip")


@pytest.mark.parametrize("older", [False, True])
def test_tokens_are_counted_by_language_and_verdict(tmp_path, older):
    """An older run has them only with its replies."""
    rows = [result("a"), result("b"), result("c", verdict="truncated"), result("a", "go"), result("d")]
    counted = [
        row | {"completion_tokens": count} for row, count in zip(rows, [100, 300, 8000, 7, None], strict=True)
    ]
    run = write_run(tmp_path / "m", rows if older else counted, generated=older)
    if older:
        write_lines(run / "completions.jsonl", counted)
    found = [row for row in report_rows(run, "--by", "tokens") if "by" in row]
    assert [
        (row["language"], row["group"], row["samples"], row["tokens"], row["value"]) for row in found
    ] == [
        ("python", "all", 3, 8400, 2800),
        ("python", "accepted", 2, 400, 200),
        ("python", "truncated", 1, 8000, 8000),
        ("go", "all", 1, 7, 7),
        ("go", "accepted", 1, 7, 7),
    ]
    table = markdown_tables(run, "--by", "tokens")["m: completion tokens, and their mean by verdict"]
    assert list(table["Python"].values()) == ["Python", "3", "8,400", "2,800", "200", "8,000"]


def test_a_breakdown_that_cannot_be_made_says_why(tmp_path):
    run = write_run(tmp_path / "m", outcomes("+-"))
    said = notes_of(run, "--by", "tokens,cause,flip")
    assert "No token counts were recorded for m." in said
    assert "There are no causes of gaps for m" in said
    assert "Flipped tasks need a second run." in said
    assert pick(report_rows(run, "--by", "tokens,cause,flip"))["value"] == 50
