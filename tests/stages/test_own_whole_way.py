"""The sample's packages, from their folder to a score, a tag on the Hub, and rows."""

import json
import shutil
from dataclasses import replace

import pytest

from multi_lcb import Judge
from multi_lcb.benchmarks.opening import open_any_dataset
from multi_lcb.support.resources import SAMPLE
from tests.support.model_server import MODEL, ModelServer
from tests.support.runner import cli, fenced, read_lines, results, write_lines

ROUND = SAMPLE / "own/practice-round"
REPLIES = {
    "Cars wait": ROUND / "ferry/submissions/wrong_answer/splits_cars.py",
    "A parcel": ROUND / "parcel/submissions/accepted/halving.py",
    "two shelves": ROUND / "shelves/submissions/accepted/one_book.py",
}


def right_but_for_the_ferry(request):
    asked = request["messages"][-1]["content"]
    return fenced(next(path for words, path in REPLIES.items() if words in asked).read_text())


@pytest.mark.slow
def test_the_sample_is_scored_built_released_and_exported(hub, tmp_path, monkeypatch):
    monkeypatch.setattr("multi_lcb.benchmarks.own.unbuilt.cache_folder", lambda: tmp_path / "cache")
    source, built, run = tmp_path / "problems", tmp_path / "built", tmp_path / "run"
    shutil.copytree(SAMPLE / "own", source)
    for path in source.glob("*/parcel/submissions/accepted/*"):
        if path.suffix != ".py":  # the judge's tests have the other languages
            path.unlink()
    (source / "benchmark.yaml").write_text("title: 'Practice: 1'\ndates: {practice-round: 2026-03-14}\n")

    with ModelServer(right_but_for_the_ferry) as model:
        asking = ["--model", MODEL, "--base-url", model.url, "--languages", "python", "--out", run]
        assert cli("eval", "--dataset", source, *asking, "--limit", 2).status == 0
        assert cli("eval", "--dataset", source, *asking).status == 0
        assert len(model.requests) == 3
    passed = {row["question_id"]: row["passed"] for row in results(run)}
    assert passed == {"ferry": False, "parcel": True, "shelves": True}
    report = json.loads(cli("report", run, "--from", "2026-03", "--format", "json").stdout)
    assert {round(row["value"]) for row in report} == {67}

    old = tmp_path / "old.jsonl"
    write_lines(old, [{"id": 7, "statement": (ROUND / "ferry/statement/problem.en.md").read_text()}])
    build = ["build", "--benchmark", "own", "--source", source, "--out", built, "--languages", "python"]
    done = cli(*build, "--overlap", old)
    assert "screen: 0 programs judged" in done.stderr
    review = json.loads((tmp_path / ".built.work/convert/review.json").read_text())
    assert (review["missed_verdicts"], list(review["overlaps"])) == ({}, ["ferry"])
    card = (built / "README.md").read_text()
    assert "pretty_name: 'Practice: 1'\nlicense: unknown\n" in card
    assert "| Model-written for multi-lcb | Practice Round |" in card
    assert "It overlaps task 7 of old.jsonl." in card

    publish = ["publish", built, "--repo", "org/practice", "--tag", "v1.0"]
    assert "has no licence" in cli(*publish).stderr
    with (source / "benchmark.yaml").open("a") as about:
        about.write("license: cc by\n")
    assert " read, " not in cli(*build).stderr
    assert cli(*publish).status == 0

    assert cli("export", "upstream", "--dataset", "org/practice@v1.0", "--out", tmp_path / "rows").status == 0
    rows = tmp_path / "rows/problems.jsonl"
    first, again = (
        [replace(task, tests_file="", validators=()) for task in open_any_dataset(each).tasks.values()]
        for each in (built, rows)
    )
    assert first == again
    with Judge() as judge:
        replies = [{"code": path.read_text(), "language": "python"} for path in REPLIES.values()]
        judged = judge([row | reply for row, reply in zip(read_lines(rows), replies, strict=True)])
    assert [judgement.passed for judgement in judged] == [False, True, True]
