"""A run's files and replies through stops, resumes, other commands and a tight host."""

import json
import resource
import signal
import subprocess
import sys
import threading

import pytest

from multi_lcb.evaluate import attempts
from multi_lcb.evaluate.runs import replies
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.model.runs import Key
from tests.support.model_server import Http, Stream, chunk, in_turn
from tests.support.runner import (
    RIGHT,
    WRONG,
    asked_id,
    asking,
    cli,
    fenced,
    read_lines,
    verdicts,
    write_lines,
)

ESCAPE = "\x1b]0;title\x07"


def started(*arguments, **options):
    command = [sys.executable, "-m", "multi_lcb", *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


def read_until(process, words):
    assert any(words in line for line in process.stderr)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["generate", "eval"])
@pytest.mark.parametrize("stop", ["no credit", "ctrl-c"])
def test_a_stop_keeps_the_replies_in_flight_and_sends_no_more(server, doubling, tmp_path, command, stop):
    all_sent, released = threading.Barrier(4), threading.Event()

    def slowly():
        while not released.wait(0.05):
            yield chunk(" ")
        yield chunk(fenced(RIGHT), "stop")

    def answer(body):
        all_sent.wait(60)
        if asked_id(body) != "3291":
            return Stream(slowly())
        return Http(402, headers={}) if stop == "no credit" else Http(500, headers={"Retry-After": "600"})

    server.answer = answer
    with started(command, *asking(server, doubling, tmp_path), "--concurrency", 3) as process:
        all_sent.wait(60)
        if stop == "ctrl-c":
            process.send_signal(signal.SIGINT)
        read_until(process, "stopping: waiting for")
        released.set()
        process.communicate()
    assert (process.returncode, len(server.requests)) == (1, 3)
    assert sorted(line["question_id"] for line in read_lines(tmp_path / "completions.jsonl")) == ["a", "b"]
    assert json.loads((tmp_path / "run.json").read_text())["finish_reasons"] == {"stop": 2}


@pytest.mark.slow
def test_a_second_ctrl_c_does_not_wait(server, doubling, tmp_path):
    sent, over = threading.Event(), threading.Event()

    def endless():
        while not over.wait(0.05):
            yield chunk(" ")
            sent.set()

    server.answer = lambda _: Stream(endless())
    with started("generate", *asking(server, doubling, tmp_path)) as process:
        sent.wait(60)
        process.send_signal(signal.SIGINT)
        read_until(process, "stopping: waiting for")
        process.send_signal(signal.SIGINT)
        said = process.communicate()[1]
    over.set()
    assert (process.returncode, "Traceback" in said) == (1, False)


@pytest.mark.slow
@pytest.mark.parametrize(("hard", "status", "sent"), [(None, 0, 512), (256, 2, 0)])
def test_a_low_limit_on_open_files_is_raised_or_refused(server, doubling, tmp_path, hard, status, sent):
    together = threading.Barrier(512)
    server.answer = lambda _: str(together.wait(120))
    limits = (256, hard or resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    options = [*asking(server, doubling, tmp_path), "-n", 128, "--concurrency", 512]
    with started(
        "generate", *options, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    ) as process:
        said = process.communicate()[1]
    assert (process.returncode, len(server.requests), len(Run(tmp_path).completions)) == (status, sent, sent)
    assert ("ulimit" in said) == bool(status)


def test_replies_are_never_copied_and_what_a_kill_left_is_removed(server, doubling, tmp_path):
    command, saved = ["eval", *asking(server, doubling, tmp_path)], tmp_path / "completions.jsonl"
    cli(*command, "--ids", "d")
    first = saved.stat().st_ino
    (tmp_path / ".completions.jsonl.0123abcd.partial").write_text("half")
    cli(*command)
    files = {path.name: path.stat().st_ino for path in tmp_path.glob("*.jsonl")}
    assert cli(*command).status == 0
    assert files == {path.name: path.stat().st_ino for path in tmp_path.glob("*.jsonl")}
    assert (saved.stat().st_ino, list(tmp_path.glob(".*.partial"))) == (first, [])


def test_a_resume_reads_a_reply_again_only_if_it_or_the_rules_of_reading_changed(
    server, doubling, tmp_path, monkeypatch
):
    command, saved = ["eval", *asking(server, doubling, tmp_path)], tmp_path / "completions.jsonl"
    cli(*command)
    read, extract = [], attempts.extract_code
    monkeypatch.setattr(attempts, "extract_code", lambda *given: read.append(given[0]) or extract(*given))
    assert (cli(*command).status, cli("judge", tmp_path).status, read) == (0, 0, [])

    write_lines(
        saved,
        [
            line | {"response": fenced(WRONG)} if line["question_id"] == "b" else line
            for line in read_lines(saved)
        ],
    )
    cli(*command)
    assert (read, verdicts(tmp_path)[1]) == ([fenced(WRONG)], ("b", 0, "wrong_answer"))

    monkeypatch.setattr(replies, "_reading_digest", lambda _: "another")
    assert (cli(*command).status, cli(*command).status, len(read)) == (0, 0, 5)


def test_a_reply_with_half_a_surrogate_pair_is_saved_and_resumed(server, doubling, tmp_path):
    server.answer = in_turn("\ud83d" + fenced(RIGHT))
    command = ["eval", *asking(server, doubling, tmp_path), "--limit", 1]
    assert (cli(*command).status, cli(*command).status, len(server.requests)) == (0, 0, 1)


@pytest.mark.slow
def test_a_run_can_be_judged_into_another_folder_while_it_is_generated(server, doubling, tmp_path):
    run, other, meanwhile = tmp_path / "run", tmp_path / "other", []

    def answer(body):
        if asked_id(body) == "d":
            with started("judge", run, "--out", other) as process:
                meanwhile.extend([process.communicate()[1], process.returncode])
        return fenced(RIGHT)

    server.answer = answer
    cli("generate", *asking(server, doubling, run), "--concurrency", 1)
    assert ("is unfinished" in meanwhile[0], meanwhile[1], cli("report", other).status) == (True, 1, 1)
    assert (cli("judge", run, "--out", other).status, cli("report", other).status) == (0, 0)


def test_a_reader_is_not_upset_by_a_command_that_reorders_the_files(server, doubling, tmp_path):
    cli("eval", *asking(server, doubling, tmp_path), "--ids", "d")
    reader, key = Run(tmp_path), Key("d", "python", 0)
    before = reader.results.get(key), reader.completions.get(key)
    cli("eval", *asking(server, doubling, tmp_path))
    assert (reader.results.get(key), reader.completions.get(key)) == before


@pytest.mark.slow
def test_a_run_records_the_hosts_speed_and_the_verdicts_near_the_limit(doubling, tmp_path, monkeypatch):
    monkeypatch.setattr("multi_lcb.judge.threads.host_speed", lambda: 1.25)
    codes = [RIGHT, "while True: pass", "import time\nwhile time.process_time() < 0.8: pass\n"]
    file = write_lines(
        tmp_path / "mine.jsonl", [{"question_id": "a", "language": "py", "code": c} for c in codes]
    )
    cli("judge", file, "--dataset", doubling, "--time-limit", 1, "--out", tmp_path / "run")
    record = json.loads((tmp_path / "run/run.json").read_text())
    assert (record["host_speed"], record["near_time_limit"]) == (1.25, 1)
    said = " ".join(cli("report", tmp_path / "run").stdout.split())
    assert "1 verdict came within a quarter of the time limit on a host of speed 1.25" in said


@pytest.mark.parametrize("depth", [150, 990, 30_000])
def test_a_deeply_nested_extra_body_is_refused(server, doubling, tmp_path, depth):
    nested = '{"a": ' + "[" * depth + "]" * depth + "}"
    done = cli("generate", *asking(server, doubling, tmp_path), "--extra-body", nested)
    assert (done.status, "nested" in done.stderr, server.requests) == (2, True, [])


def test_escape_sequences_are_spelled_out_in_warnings_notes_and_errors(doubling, tmp_path):
    rows = [{"question_id": name, "language": "python", "code": ""} for name in ("a", f"x{ESCAPE}")]
    judge = [
        "judge",
        write_lines(tmp_path / "mine.jsonl", rows),
        "--dataset",
        doubling,
        "--out",
        tmp_path / "run",
    ]
    for done in (
        cli(*judge, "--model", f"m{ESCAPE}"),
        cli("report", tmp_path / "run", "--format", "json"),
        cli(*judge, "--ids", f"y{ESCAPE}"),
    ):
        assert r"\x1b]0;title\x07" in done.stderr
        assert done.stderr.replace("\n", "").isprintable()


@pytest.mark.parametrize("damage", [b'{"question_id": "a", "resp', b"\0\xff", b'{"response": 7}'])
def test_a_damaged_reply_says_how_to_go_on(server, doubling, tmp_path, damage):
    command = ["generate", *asking(server, doubling, tmp_path), "--limit", 2]
    cli(*command)
    saved = tmp_path / "completions.jsonl"
    _, second = saved.read_bytes().splitlines(keepends=True)
    saved.write_bytes(damage + b"\n" + second)
    done = cli(*command)
    assert done.status == 2
    assert "line 1: damaged" in done.stderr
    assert "delete the line" in done.stderr
    saved.write_bytes(second)
    assert (cli(*command).status, len(server.requests)) == (0, 3)
