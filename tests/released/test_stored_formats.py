"""What a release stored must open whole in every later one. Never write the format_N folders again.

Each was written by its release, from two of the sample's tasks. Only the runner's wheel is left out, and
the runs' dataset locations are made relative.
"""

import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from datasets import load_dataset

import multi_lcb
from multi_lcb.model import manifest
from multi_lcb.stages.build import build
from multi_lcb.stages.settings import BuildSettings
from tests.support.model_server import ModelServer, chat
from tests.support.runner import asking, cli, read_lines, score, verdicts, write_lines
from tests.support.small_build import entry, write_build

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(HERE.glob("format_*")), ids=lambda folder: folder.name)
def stored(request, tmp_path, monkeypatch):
    shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("version", range(1, manifest.FORMAT_VERSION + 1))
def test_the_current_format_has_its_folder(version):
    assert (HERE / f"format_{version}").is_dir()


def test_a_dataset_opens_whole(stored):
    dataset = multi_lcb.open_dataset("dataset")
    tests = [test for task in dataset.tasks.values() for test in dataset.tests(task)]

    assert (
        list(dataset.tasks) == load_dataset("dataset", split="test")["question_id"] == ["9001", "sample1_a"]
    )
    assert len(tests) == dataset.manifest.counts["tests"]
    assert dataset.task(9001).statement.strip() in multi_lcb.messages(dataset, 9001, "python")[-1]["content"]
    assert [row.status for row in dataset.validation()] == ["solved", "solved"]
    assert cli("diff", "dataset", "dataset").status == 0


def test_a_run_is_reported_exported_and_judged_again(stored):
    assert (score("run"), score("run", "paper", k=2)) == (25, 50)
    assert cli("report", "run", "--out", "report.html").status == 0
    assert cli("export", "eval-all", "run", "--out", "all.json").status == 0
    assert cli("judge", "run", "--out", "again").status == 0
    assert verdicts(stored / "again") == verdicts(stored / "run")


def test_a_run_of_scripted_suites_is_reported_and_exported(stored):
    assert score("suite_run") == 50
    assert cli("export", "bigcodebench", "suite_run", "--out", "results.jsonl").status == 0
    assert [row["exit_code"] for row in read_lines(stored / "results.jsonl")] == [0, 1]


def leaves(fields, above=()):
    """Each plain value's path and type, however deep in lists and structs it lies."""
    found = set()
    for field in fields:
        inner = [field.type.field(index) for index in range(field.type.num_fields)]
        path = (*above, field.name, field.nullable)
        found |= leaves(inner, path) if inner else {(*path, field.type)}
    return found


def test_every_column_config_and_split_is_still_built(stored):
    build(BuildSettings("sample", stored / "new", ["python"], validate=False))
    old, new = (multi_lcb.open_dataset(name).manifest.configs for name in ("dataset", "new"))

    for config, splits in old.items():
        assert splits.keys() <= new[config].keys()
        was = pq.read_schema(stored / "dataset" / splits["test"][0])
        now = pq.read_schema(stored / "new" / new[config]["test"][0])
        assert now.names[: len(was)] == was.names
        assert leaves(was) <= leaves(now)


def test_its_tasks_and_tests_are_read_as_they_are_built_today(stored):
    build(BuildSettings("sample", stored / "new", ["python"], validate=False))
    old, new = multi_lcb.open_dataset("dataset"), multi_lcb.open_dataset("new")

    for task in old.tasks.values():
        today = new.task(task.question_id)
        assert (task.grader, task.limits, task.validators) == (today.grader, today.limits, today.validators)
        assert old.tests(task) == new.tests(today)


def test_a_run_that_was_left_half_done_asks_only_for_what_it_lacks(stored):
    replies, earlier = read_lines(stored / "run/completions.jsonl"), verdicts(stored / "run")
    write_lines(stored / "run/completions.jsonl", replies[:3])
    write_lines(stored / "run/results.jsonl", read_lines(stored / "run/results.jsonl")[:2])

    with ModelServer(lambda _: chat(replies[3]["response"], replies[3]["finish_reason"])) as server:
        done = cli("eval", *asking(server, "dataset", "run"), "--samples", 2)

    assert (done.status, len(server.requests), verdicts(stored / "run")) == (0, 1, earlier)


def test_a_run_moves_to_another_build_and_back(stored):
    old, earlier = multi_lcb.open_dataset("dataset"), verdicts(stored / "run")
    kept = old.task("sample1_a")
    *rest, _ = entry("sample1_a", old.tests(kept), statement=kept.statement)
    entries = [(*rest, old.prompts("python")["sample1_a"]), entry("9001"), entry("added")]

    with ModelServer(lambda _: "no program") as server:
        for dataset in (write_build(stored / "new", entries), "dataset"):
            done = cli("eval", *asking(server, dataset, "run"), "--samples", 2)
            assert (done.status, len(server.requests)) == (0, 4)

    assert verdicts(stored / "run") == earlier


def test_a_file_of_suites_is_asked_as_before_so_that_its_runs_go_on(tmp_path):
    suites = write_lines(tmp_path / "suites.jsonl", [{"task_id": "t", "prompt": "Add.", "test_suite": ""}])
    options = ["--model", "m", "--languages", "python,javascript", "--dataset", suites]

    cli("export", "openai-batch", *options, "--out", tmp_path / "requests.jsonl")

    released = Path(__file__).parent / "format_1/suite_requests.jsonl"
    assert read_lines(tmp_path / "requests.jsonl") == read_lines(released)
