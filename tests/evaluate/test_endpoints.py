"""What real endpoints do, played by the loopback server. None of their failures may become a score."""

import json

import pytest

from tests.support.model_server import DONE, Http, ModelServer, Stream, chat, chunk, in_turn
from tests.support.runner import RIGHT, WRONG, asking, cli, fenced, read_lines, score, verdicts, write_lines

DRAFT = fenced(WRONG)


def with_choice(completion, **fields):
    return completion | {"choices": [completion["choices"][0] | fields]}


FAILED_BODIES = {
    "deepseek is short of resources": chat(DRAFT, "insufficient_system_resource"),
    "openrouter's error in the choice": with_choice(chat(DRAFT), error={"code": 502, "message": "gone"}),
    "openrouter's native reason": with_choice(chat(DRAFT), native_finish_reason="network_error"),
    "gemini's filter": chat(None, "content_filter"),
    "a filter inside the program": chat(DRAFT[:-8], "content_filter"),
    "an unknown reason": chat("Let me", "recitation"),
    "no reason": chat("Let me", None),
    "vllm aborts": chat(DRAFT, "abort"),
}
FAILURES = FAILED_BODIES | {
    "gemini's filter, with no message": Http(200, {"choices": [{"finish_reason": "content_filter"}]}),
    "openrouter's error in a 200": Http(200, {"error": {"code": 429, "message": "slow down"}}),
    "openrouter's error in a stream": Stream([chunk(DRAFT), {"error": {"code": 502}}, DONE]),
    "openrouter's passing 402": Http(402, "in-flight budget", headers={"Retry-After": "0"}),
    "cloudflare's cut": Http(524, "<html>A timeout occurred</html>"),
    "a stream that breaks": Stream([chunk(DRAFT)], cut=True),
    "a deeply nested reply": Http(200, "[" * 100_000),
}


@pytest.fixture
def evaluate(doubling, tmp_path):
    def run(answer, *options, **server_options):
        with ModelServer(answer, **server_options) as server:
            return cli("eval", *asking(server, doubling, tmp_path), "--ids", "a", *options)

    return run


@pytest.mark.parametrize("stream", [[], ["--no-stream"]], ids=["streamed", "whole"])
@pytest.mark.parametrize("failure", FAILURES.values(), ids=FAILURES)
@pytest.mark.slow
def test_a_failure_is_no_score_and_is_asked_again(evaluate, tmp_path, failure, stream):
    done = evaluate(in_turn(failure), "--retries", 1, *stream)
    assert (done.status, verdicts(tmp_path)) == (1, [("a", 0, "model_error")])
    assert json.loads(cli("report", tmp_path, "--format", "json").stdout) == []

    assert (evaluate(in_turn(fenced(RIGHT)), *stream).status, score(tmp_path)) == (0, 100)


@pytest.mark.parametrize("body", FAILED_BODIES.values(), ids=FAILED_BODIES)
def test_a_failure_in_a_batch_is_no_score(doubling, tmp_path, body):
    row = {"custom_id": "a__python__0", "response": {"status_code": 200, "body": body}}
    done = cli(
        "judge", write_lines(tmp_path / "out.jsonl", [row]), "--dataset", doubling, "--out", tmp_path / "run"
    )
    assert (done.status, verdicts(tmp_path / "run")) == (1, [("a", 0, "model_error")])


def test_finish_reasons_in_a_file(doubling, tmp_path):
    cases = [
        ("No.", None, "no_code"),
        ("No.", "STOP", "no_code"),
        ("Let me", "model_length", "truncated"),
        ("Let me", "content_filter", "model_error"),
        (None, "tool_calls", "model_error"),
        (fenced(RIGHT), "something new", "accepted"),
        (fenced(RIGHT), "insufficient_system_resource", "model_error"),
    ]
    rows = [
        {"question_id": "a", "language": "python", "response": text, "finish_reason": reason}
        for text, reason, _ in cases
    ]
    cli("judge", write_lines(tmp_path / "mine.jsonl", rows), "--dataset", doubling, "--out", tmp_path / "run")
    assert [row[2] for row in verdicts(tmp_path / "run")] == [case[2] for case in cases]


def test_a_run_counts_its_finish_reasons(evaluate, tmp_path):
    answers = in_turn(
        "No.", "No.", chat("Let", "model_length"), chat(None, "content_filter"), chat("", "abort")
    )
    done = evaluate(answers, "-n", 5, "--retries", 0, "--concurrency", 1)
    counts = json.loads((tmp_path / "run.json").read_text())["finish_reasons"]
    assert counts == {"stop": 2, "model_length": 1, "content_filter": 1, "abort": 1}
    assert "1 of 5 replies were cut" in done.stderr


@pytest.mark.parametrize("refusal", [Http(400, "max_tokens > 4096 must have stream=true"), Http(524)])
def test_long_replies_get_past_endpoints_and_gateways_that_need_a_stream(evaluate, tmp_path, refusal):
    assert evaluate(lambda body: fenced(RIGHT) if body.get("stream") else refusal).status == 0
    assert score(tmp_path) == 100


def test_azures_query_stays_at_the_end_of_the_address(evaluate):
    assert evaluate(in_turn(fenced(RIGHT)), query="?api-version=2024-10-21").status == 0


def test_openais_reasoning_tokens_are_saved(evaluate, tmp_path):
    usage = {"completion_tokens": 9, "completion_tokens_details": {"reasoning_tokens": 9}}
    evaluate(in_turn(chat(None, "length") | {"usage": usage}))
    assert verdicts(tmp_path) == [("a", 0, "truncated")]
    assert read_lines(tmp_path / "completions.jsonl")[0]["reasoning_tokens"] == 9


@pytest.mark.parametrize(
    ("answer", "status", "cause"),
    [
        (Http(404, "This is not a chat model"), 2, "has no chat model"),
        (
            Http(
                400, "'max_tokens' or 'max_completion_tokens' is too large: 9000. The context length is 8192"
            ),
            2,
            "refused the token limit",
        ),
        (Http(402, "Insufficient credits", headers={}), 1, "no credit left"),
        (Http(200, {"error": {"code": 402}}, headers={}), 1, "no credit left"),
        (Http(429, {"error": {"code": "insufficient_quota"}}), 1, "no credit left"),
    ],
)
def test_what_would_fail_every_request_ends_the_run(evaluate, tmp_path, answer, status, cause):
    done = evaluate(in_turn(answer))
    assert (done.status, cause in done.stderr) == (status, True)
    assert not (tmp_path / "results.jsonl").exists()
