"""The loop, its budget and its saved replies, with a loopback model."""

import hashlib
import json
import logging
import re
import tempfile

import pytest
from typer.testing import CliRunner

from multi_lcb.asking.pacing import StoppedError
from multi_lcb.authoring.author import Author, Draft
from multi_lcb.authoring.budget import Spent
from multi_lcb.authoring.estimate import RequestEstimate
from multi_lcb.authoring.settings import Authoring
from multi_lcb.cli.build import app
from tests.support.model_server import MODEL, Http, ModelServer, chat, in_turn
from tests.support.upstreams import write_files


@pytest.fixture(autouse=True)
def _own_reply_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("multi_lcb.authoring.replies.cache_folder", lambda: tmp_path / "cache")


HELLO = [{"role": "user", "content": "Hello"}]


def budgeted(folder, server, **settings):
    """What translate, rewrite and strengthen all ask through."""
    authoring, spent = Authoring(server.url, MODEL, **settings), Spent()
    return Author(authoring, folder, spent), spent


def ask(author, messages):
    draft = author.write(messages, lambda reply: Draft(reply.text), "")
    return draft and draft.result


def like_a_reasoning_model(body):
    if "max_tokens" in body:
        return Http(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    return Http(400, "Unsupported value") if body.keys() & {"temperature", "top_p"} else "Hi"


def test_by_default_a_model_that_refuses_sampling_fields_and_max_tokens_answers(tmp_path):
    with ModelServer(like_a_reasoning_model) as server:
        asked, spent = budgeted(tmp_path, server)
        assert ask(asked, HELLO) == "Hi"

    assert (server.requests[-1]["max_completion_tokens"], spent.requests) == (8192, 1)


def test_the_command_line_chooses_the_fields(tmp_path, monkeypatch):
    def first_request(settings):
        authoring = settings.authoring
        ask(Author(authoring, tmp_path, settings.spent), HELLO)
        return RequestEstimate()

    monkeypatch.setattr("multi_lcb.stages.build.estimate_requests", first_request)
    with ModelServer(lambda _: "Hi") as server:
        words = f"build --source sample --dry-run --base-url {server.url} --model {MODEL} --temperature 0.5"
        words += " --token-limit-field max_completion_tokens --max-reply-tokens 99 --top-p"
        assert CliRunner().invoke(app, [*words.split(), "none"]).exit_code == 0
        assert "top_p" in str(CliRunner().invoke(app, [*words.split(), "2"]).exception)

    (sent,) = server.requests
    assert (sent["temperature"], sent["max_completion_tokens"]) == (0.5, 99)
    assert not sent.keys() & {"top_p", "max_tokens"}


def test_a_reply_that_version_0_1_paid_for_is_found(tmp_path):
    key = [MODEL, {"temperature": 0.2, "top_p": 0.95, "max_tokens": 8192}, HELLO]
    name = hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()[:32]
    write_files(tmp_path, {f"{name}.json": '{"text": "Paid for"}'})
    with ModelServer(lambda _: "New") as server:
        for settings in ({}, {"token_limit_field": "max_completion_tokens"}):
            assert ask(budgeted(tmp_path, server, **settings)[0], HELLO) == "Paid for"
        assert ask(budgeted(tmp_path, server, temperature=1.0)[0], HELLO) == "New"


def test_the_budget_counts_thinking_that_only_the_total_shows(tmp_path):
    usage = {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 3000}
    with ModelServer(lambda _: chat("Hi") | {"usage": usage}) as server:
        asked, spent = budgeted(tmp_path, server, max_tokens=10_000, max_reply_tokens=100)
        replies = [ask(asked, [{"role": "user", "content": str(number)}]) for number in range(5)]

    assert (sum(map(bool, replies)), spent.tokens) == (3, 9000)


def test_a_repair_whose_fault_holds_a_temporary_path_is_paid_for_once(tmp_path):
    def check(reply):
        if reply.text == "Right":
            return Draft(reply.text)
        return Draft(fault=f"No such file: {tempfile.mkdtemp(dir=tmp_path)}")

    with ModelServer(in_turn("Wrong", "Wrong again", "Right")) as server:
        drafts = [budgeted(tmp_path, server)[0].write(HELLO, check, "Repair it.") for _ in range(2)]

    assert (drafts, len(server.requests)) == ([Draft("Right")] * 2, 3)
    assert re.fullmatch(r"No such file: /.+\n\nRepair it.", server.requests[-1]["messages"][-1]["content"])


def test_a_reply_that_is_all_thinking_is_not_sent_back_empty_and_the_limit_is_named(tmp_path, caplog):
    def thinks_too_long(body):
        if not all(message["content"].strip() for message in body["messages"]):
            return Http(400, "all messages must have non-empty content")
        return chat(None, "length", reasoning_content="Let me see")

    with ModelServer(thinks_too_long) as server:
        author, spent = budgeted(tmp_path, server)
        author.write(HELLO, lambda _: Draft(fault="No code"), "Repair it.")
    author.report("translate", "nothing written")

    assert (spent.requests, spent.unanswered) == (3, 0)
    assert "1 attempt failed because the reply was cut off at 8192 tokens" in caplog.text


def test_the_last_usable_draft_is_returned_when_the_repairs_run_out(tmp_path):
    drafts = {"a": Draft("first", "flawed"), "b": Draft("second", "flawed"), "c": Draft(None, "unusable")}
    with ModelServer(in_turn(*drafts)) as server:
        written = budgeted(tmp_path, server)[0].write(HELLO, lambda reply: drafts[reply.text], "")

    assert written == drafts["b"]


def test_the_estimate_is_logged_and_nothing_is_sent_after_an_error(tmp_path, caplog):
    caplog.set_level(logging.INFO, "multi_lcb")
    with ModelServer(lambda _: "Hi") as server:
        author, _ = budgeted(tmp_path, server)
        with pytest.raises(ZeroDivisionError):
            author.map(lambda number: 1 / number, [0], "dividing", str, RequestEstimate(requests=5))
        with pytest.raises(StoppedError):
            ask(author, HELLO)

    assert "5 requests, and up to 15 with repairs" in caplog.text
    assert server.requests == []
