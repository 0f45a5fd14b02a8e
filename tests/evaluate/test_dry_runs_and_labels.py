"""`--dry-run`, `--label`, and what a run says of itself."""

import csv
import json
from datetime import datetime

import pytest

import multi_lcb
from multi_lcb.evaluate.runs.cuts import advice_on_cut_replies
from multi_lcb.judge.engine import Engine
from multi_lcb.model.runs import CompletionLine, Sampling
from tests.support import schemas
from tests.support.model_server import MODEL, chat, in_turn
from tests.support.runner import RIGHT, asking, cli, write_lines
from tests.support.upstreams import write_files


def rows_of(*arguments):
    rows = json.loads(cli("report", *arguments, "--format", "json").stdout)
    schemas.check(rows, "report-rows")
    return rows


@pytest.fixture
def no_judge(monkeypatch):
    monkeypatch.setattr(Engine, "_start", lambda _: pytest.fail("it needs a sandbox"))
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)


@pytest.mark.parametrize("command", ["eval", "generate"])
def test_a_dry_run_needs_no_endpoint_and_writes_nothing(doubling, tmp_path, monkeypatch, no_judge, command):
    monkeypatch.chdir(tmp_path)
    options = [command, "--model", MODEL, "--dataset", doubling, "--ids", "a,b", "-n", 3]
    done = cli(*options, "--dry-run")
    # "Use Python." has 3 tokens and "Double it (a)." has 5, and each message adds 5.
    assert (done.status, done.stdout.splitlines()[0]) == (
        0,
        "6 requests to send, with about 108 prompt tokens.",
    )
    assert "--base-url is missing" in cli(*options).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_dry_run_counts_what_is_left_and_refuses_what_the_run_would(server, doubling, tmp_path, no_judge):
    cli("generate", *asking(server, doubling, tmp_path), "--limit", 3)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    left = multi_lcb.run_eval(MODEL, None, doubling, tmp_path, label="new", dry_run=True)
    assert (left.requests, left.prompt_tokens, left.scores) == (1, 18, [])
    done = cli("eval", *asking(server, doubling, tmp_path), "--top-p", 1, "--dry-run")
    assert (done.status, "sampling.top_p" in done.stderr) == (2, True)
    assert (before, len(server.requests)) == ({path: path.read_bytes() for path in tmp_path.iterdir()}, 3)


def test_a_dry_run_of_own_problems_runs_none_of_their_programs(tmp_path, no_judge):
    row = {"question_id": "a", "statement": "Double it.", "tests": [{"input": "1", "output": "2"}]}
    file = write_lines(
        tmp_path / "rows.jsonl", [row | {"solutions": [{"language": "python", "code": RIGHT}]}]
    )
    package = {
        "problem.yaml": "name: Twice\nvalidation: custom",
        "problem_statement/problem.md": "Double it.",
        "data/secret/1.in": "1\n",
        "data/secret/1.ans": "2\n",
        "input_validators/any.py": "exit(42)",
        "output_validators/any/any.py": "exit(42)",
        "submissions/accepted/twice.py": RIGHT,
    }
    for source in (file, write_files(tmp_path / "twice", package)):
        left = multi_lcb.run_eval(MODEL, None, source, tmp_path / "run", languages="python,go", dry_run=True)
        assert left.requests == 2


def test_labels_keep_checkpoints_apart_and_can_be_changed(server, doubling, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = ["eval", "--model", MODEL, "--base-url", server.url, "--dataset", doubling, "--limit", 1]

    def names():
        return {(row["model"], row.get("label")) for row in rows_of("runs")}

    cli(*command, "--label", "step 1")
    cli(*command, "--label", "step 2")
    assert (names(), len(server.requests)) == ({("step 1", "step 1"), ("step 2", "step 2")}, 2)
    assert "holds the run labelled 'step 1'" in cli(*command, "--label", "step/1").stderr

    cli(*command, "--out", "runs/step_1", "--label", "best")
    cli(*command, "--out", "runs/step_1")
    cli("judge", "runs/step_2", "--label", "")
    assert (names(), len(server.requests)) == ({("best", "best"), (MODEL, None)}, 2)
    assert "200 characters" in cli(*command, "--label", "x" * 201).stderr


def test_a_label_is_text_everywhere(server, doubling, tmp_path):
    run, label = tmp_path / "run", "=1+1 <b>[red]../\x1b[2J"
    done = cli("eval", *asking(server, doubling, run), "--limit", 1, "--label", label)
    assert ("[red]" in done.stdout, "\x1b" in done.stdout + done.stderr) == (True, False)
    row = next(csv.DictReader(cli("report", run, "--format", "csv").stdout.splitlines()))
    assert row["model"] == row["label"] == r"'=1+1 <b>[red]../\x1b[2J"
    assert "<b>[red]" not in cli("report", run, "--format", "html").stdout
    cli("export", "leaderboard", run, "--out", tmp_path / "board")
    assert [path.name for path in (tmp_path / "board").iterdir()] == ["1+1_b_red_.._2J"]


def test_rows_have_the_runs_facts_as_fields_and_no_secret(server, doubling, tmp_path):
    url = server.url.replace("//", "//me:SECRET-word@")
    extra = json.dumps({"top_k": 20, "user": "team", "api_key": "SECRET"})
    options = ["--base-url", url, "--extra-body", extra, "--max-tokens", 99, "--time-limit", 2, "--limit", 1]
    cli("eval", *asking(server, doubling, tmp_path), *options, "--label", "mine")

    row, public = rows_of(tmp_path)[0], rows_of(tmp_path, "--public")[0]
    expected = {"label": "mine", "model_id": MODEL, "endpoint": server.url, "dataset_name": doubling.name}
    expected |= {"temperature": 0.2, "top_p": 0.95, "max_tokens": 99, "samples_per_task": 1, "time_limit": 2}
    assert {name: row[name] for name in expected} == expected
    assert all(datetime.fromisoformat(row[name]).tzinfo for name in ("last_reply_at", "judged_at"))
    assert ("endpoint" in public, public["extra_body"]) == (False, {"top_k": 20})
    cells = next(csv.DictReader(cli("report", tmp_path, "--format", "csv").stdout.splitlines()))
    assert json.loads(cells["extra_body"]) == {"top_k": 20, "user": "team", "api_key": "[hidden]"}

    record = json.loads((tmp_path / "run.json").read_text())
    record["served_by"][0]["endpoint"] = f"{url}?key=SECRET"
    (tmp_path / "run.json").write_text(json.dumps(record))
    assert rows_of(tmp_path)[0]["endpoint"] == server.url


def test_report_finds_runs_at_any_depth_and_names_those_without_results(server, doubling, tmp_path):
    cli("eval", *asking(server, doubling, tmp_path / "org/name"), "--limit", 1)
    cli("judge", tmp_path / "org/name", "--out", tmp_path / "data/models/x", "--label", "deep")
    cli("generate", *asking(server, doubling, tmp_path / "org/unjudged"), "--limit", 1)
    write_lines(tmp_path / "data/another-tool/results.jsonl", [{"loss": 1}])
    (tmp_path / "org/loop").symlink_to(tmp_path)
    assert {row["model"] for row in rows_of(tmp_path)} == {MODEL, "deep"}
    assert "org/unjudged is left out" in cli("report", tmp_path).stderr


@pytest.mark.parametrize(
    ("sampling", "tokens", "blames_the_context", "blames_our_limit"),
    [
        (Sampling(), 3000, True, False),
        (Sampling(max_tokens=8000), 3000, True, False),
        (Sampling(max_tokens=8000), 8000, False, True),
        (Sampling(extra_body={"max_completion_tokens": 8000}), 7999, False, True),
        (Sampling(max_tokens=8000), None, True, True),
    ],
)
def test_the_advice_names_the_limit_that_cut_the_replies(
    sampling, tokens, blames_the_context, blames_our_limit
):
    lines = [
        CompletionLine("a", finish_reason=reason, completion_tokens=tokens) for reason in ("length", "stop")
    ]
    (advice,) = advice_on_cut_replies(lines, sampling)
    assert advice.startswith("1 of 2 replies")
    assert ("context length" in advice, "raise --max-tokens" in advice) == (
        blames_the_context,
        blames_our_limit,
    )


def test_a_command_gives_that_advice(server, doubling, tmp_path):
    server.answer = in_turn(chat("Let me", "length"))
    done = cli("generate", *asking(server, doubling, tmp_path), "--limit", 1, "--max-tokens", 100)
    assert "the server's context length" in done.stderr
