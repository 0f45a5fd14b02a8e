import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from multi_lcb.evaluate.questions import open_questions
from tests.support.hub_server import hub_fixture  # noqa: F401
from tests.support.model_server import ModelServer, in_turn
from tests.support.runner import (
    RIGHT,
    WRONG,
    asking,
    cli,
    fenced,
    read_lines,
    results,
    score,
    verdicts,
    write_lines,
)

DOUBLES = "def test_cases(runner):\n    assert runner('4') == ('8\\n', 0)\n"
REJECTS = "def test_cases(runner):\n    assert runner('four')[1] != 0\n"
DATA_SET = [
    {"task_id": "Own/1", "prompt": "Double the number.", "program": RIGHT, "test_suite": DOUBLES},
    {"task_id": "Own/2", "prompt": "Fail on a word.", "program": RIGHT, "test_suite": REJECTS},
]


def completion(task_id, program, suite):
    return {"task_id": task_id, "program": program, "test_suite": suite}


def test_completions_are_judged_without_a_dataset_reported_and_exported(tmp_path):
    rows = [completion("Own/1", program, DOUBLES) for program in (RIGHT, WRONG, None)]
    mine, run = write_lines(tmp_path / "m.jsonl", [*rows, completion(2, RIGHT, REJECTS)]), tmp_path / "run"
    assert cli("judge", mine, "--language", "python", "--out", run).status == 0
    assert [verdict for *_, verdict in verdicts(run)] == ["accepted", "wrong_answer", "no_code", "accepted"]
    assert (results(run)[0]["platform"], results(run)[0]["contest_date"]) == ("scripted", None)
    assert score(run) == pytest.approx(200 / 3, abs=0.05)

    assert cli("export", "bigcodebench", run, "--out", tmp_path / "out.jsonl").status == 0
    exported = read_lines(tmp_path / "out.jsonl")
    assert [(row["task_id"], row["exit_code"]) for row in exported] == [
        ("Own/1", 0),
        ("Own/1", 1),
        ("Own/1", 1),
        ("2", 0),
    ]
    assert "AssertionError" in exported[1]["stderr"]
    assert cli("export", "leaderboard", run, "--out", tmp_path).status == 2


def test_a_broken_suite_is_not_scored_until_it_is_mended(tmp_path):
    mine, run = tmp_path / "m.jsonl", tmp_path / "run"
    for suite, status, value in (("def test_cases(:", 1, 100), (DOUBLES, 0, 50)):
        write_lines(mine, [completion("a", RIGHT, DOUBLES), completion("b", WRONG, suite)])
        assert cli("judge", mine, "--language", "python", "--out", run).status == status
        assert score(run) == value


@pytest.mark.parametrize("reading", ["eval(out)", "exec(out)", "pickle.loads(out.encode())"])
def test_a_suite_that_runs_the_output_as_code_is_refused(tmp_path, reading):
    suite = f"import pickle\ndef test_cases(runner):\n    out, _ = runner('4')\n    assert {reading} == 8\n"
    data = write_lines(tmp_path / "suites.jsonl", [DATA_SET[0] | {"test_suite": suite}])

    (task,) = open_questions(data).tasks.values()

    assert (task.gradable, task.testable) == (False, False)
    assert f"line 4 uses {reading.partition('(')[0]}." in task.ungradable_reason


def test_a_suite_that_runs_the_output_as_code_is_left_out_of_a_run(tmp_path):
    unsafe = "def test_cases(runner):\n    assert eval(runner('4')[0]) == 8\n"
    data = write_lines(tmp_path / "suites.jsonl", [DATA_SET[0], DATA_SET[1] | {"test_suite": unsafe}])

    judged = cli("judge", data, "--language", "python", "--out", tmp_path / "judged")
    with ModelServer(in_turn(fenced(RIGHT))) as server:
        asked = cli("eval", *asking(server, data, tmp_path / "asked"))

    assert (judged.status, asked.status, len(server.requests)) == (1, 0, 1)
    assert [verdict for *_, verdict in verdicts(tmp_path / "judged")] == ["accepted", "harness_error"]
    assert [row["question_id"] for row in results(tmp_path / "asked")] == ["Own/1"]
    for done in (judged, asked):
        assert "task Own/2 is refused, and gets no score. The suite could run" in done.stderr


@pytest.mark.parametrize("name", ["suites.jsonl", "suites.parquet"])
def test_a_data_set_is_asked_and_its_replies_carry_their_suites(tmp_path, name):
    data, run = tmp_path / name, tmp_path / "run"
    write_lines(data, DATA_SET) if data.suffix == ".jsonl" else pq.write_table(
        pa.Table.from_pylist(DATA_SET), data
    )
    with ModelServer(in_turn(fenced("print(8)\n"))) as server:
        assert cli("generate", *asking(server, data, run), "--concurrency", 1).status == 0
    asked = server.requests[0]["messages"][1]["content"]
    assert "Double the number." in asked
    assert RIGHT.strip() not in asked
    assert "test_cases" not in asked
    data.unlink()
    assert cli("judge", run).status == 0
    assert verdicts(run) == [("Own/1", 0, "accepted"), ("Own/2", 0, "wrong_answer")]


def shards(rows):
    """The Hub's layout, with a file for each row."""
    files = {"README.md": b"Suites"}
    for number, row in enumerate(rows):
        pq.write_table(pa.Table.from_pylist([row]), stream := pa.BufferOutputStream())
        files[f"data/test-{number:05}-of-{len(rows):05}.parquet"] = stream.getvalue().to_pybytes()
    return files


def location(run):
    return json.loads((run / "run.json").read_text())["dataset"]["location"]


@pytest.mark.parametrize("revision", ["", "@v1"])
def test_a_hub_data_set_of_suites_is_pinned_and_resumes_without_the_hub(hub, server, tmp_path, revision):
    repo, run = hub.create("org/suites", shards(DATA_SET)), tmp_path / "run"
    commit = repo.tags["v1"] = repo.head
    if revision:
        repo.commit(shards([DATA_SET[0] | {"task_id": "Later"}]))
    command = ["generate", *asking(server, f"org/suites{revision}", run)]

    assert cli(*command, "--limit", 1).status == 0
    hub.stop()
    assert cli(*command).status == 0
    assert cli("judge", run).status == 0

    assert (len(server.requests), location(run)) == (2, f"org/suites@{commit}")
    assert verdicts(run) == [("Own/1", 0, "accepted"), ("Own/2", 0, "accepted")]


def test_a_folder_in_the_hubs_layout_is_read(server, tmp_path):
    (tmp_path / "suites/data").mkdir(parents=True)
    for name, content in shards(DATA_SET).items():
        (tmp_path / "suites" / name).write_bytes(content)

    assert cli("generate", *asking(server, tmp_path / "suites", tmp_path / "run")).status == 0
    assert (len(server.requests), location(tmp_path / "run")) == (2, str(tmp_path / "suites"))


@pytest.mark.parametrize(
    ("files", "name", "cause"),
    [
        ({}, "org/other", "manifest.json: no such file"),
        (shards([{"text": "words"}]), "org/other", "must hold scripted suites"),
        (shards([DATA_SET[0]] * 2), "org/other", "a second row for the task Own/1"),
        ({"data/test.parquet": b"junk"}, "org/other", "test.parquet"),
        (shards(DATA_SET), "org/other@v9", "no tag or commit v9"),
        (shards(DATA_SET), "org/mistyped", "no dataset org/mistyped"),
    ],
    ids=["empty", "other rows", "twice", "junk", "revision", "name"],
)
def test_a_hub_data_set_without_suites_is_refused(hub, server, tmp_path, files, name, cause):
    hub.create("org/other", files)

    done = cli("generate", *asking(server, name, tmp_path / "run"))

    assert (done.status, cause in done.stderr) == (2, True), done.stderr


def test_a_suites_own_error_is_tried_again_and_never_cached(tmp_path):
    suite = "import uuid\nraise OSError(uuid.uuid4())"
    mine, details = write_lines(tmp_path / "m.jsonl", [completion("a", RIGHT, suite)]), set()
    for run in ("run", "run", "other"):
        assert cli("judge", mine, "--language", "python", "--out", tmp_path / run).status == 1
        details.add(results(tmp_path / run)[0]["detail"])

    assert len(details) == 3


def test_a_built_dataset_keeps_its_suites_out_of_the_replies(server, tmp_path):
    built, run = tmp_path / "built", tmp_path / "run"
    source = ["--source", write_lines(tmp_path / "rows.jsonl", DATA_SET), "--languages", "python"]
    assert cli("build", "--benchmark", "bigcodebench", *source, "--no-validate", "--out", built).status == 0

    assert cli("generate", *asking(server, built, run)).status == 0
    assert "test_cases" not in (run / "completions.jsonl").read_text()
    assert cli("judge", run).status == 0
    assert cli("export", "bigcodebench", run, "--out", tmp_path / "out.jsonl").status == 0


def test_one_task_with_two_suites_is_refused(tmp_path):
    mine = write_lines(tmp_path / "m.jsonl", [completion("a", RIGHT, suite) for suite in (DOUBLES, REJECTS)])
    done = cli("judge", mine, "--language", "python", "--out", tmp_path / "run")
    assert done.status == 2
    assert "line 2: an earlier row gives a another test_suite" in done.stderr
