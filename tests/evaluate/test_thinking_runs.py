"""A draft in a thought that was cut is never judged, whenever the run learns that the model thinks."""

import pytest

from tests.support.model_server import Http, ModelServer, chat, in_turn
from tests.support.runner import RIGHT, asked_id, asking, cli, fenced, verdicts, write_lines

THOUGHT = f"A draft:\n{fenced(RIGHT)}But wait"
CUT = chat(THOUGHT, "length")
ANSWER = fenced(RIGHT)
SIGNS = {
    "marker": {"response": f"Hmm.\n</think>\n{ANSWER}"},
    "field": {"response": ANSWER, "reasoning": "Hmm."},
    "tokens": {"response": ANSWER, "reasoning_tokens": 2},
}


def showing(sign):
    completion = chat(sign["response"], reasoning_content=sign.get("reasoning"))
    completion["usage"]["completion_tokens_details"] = {"reasoning_tokens": sign.get("reasoning_tokens")}
    return completion


def by_task(run):
    return {name: verdict for name, _, verdict in verdicts(run)}


@pytest.fixture
def ask(doubling, tmp_path):
    def run(answers, *options, command="eval"):
        with ModelServer(lambda body: answers[asked_id(body)]) as server:
            chosen = ["--ids", ",".join(answers), "--concurrency", 1]
            return cli(command, *asking(server, doubling, tmp_path), *chosen, *options)

    return run


@pytest.mark.parametrize("sign", SIGNS.values(), ids=SIGNS)
@pytest.mark.parametrize(("cut", "whole"), ["ab", "ba"])
def test_in_either_order(ask, doubling, tmp_path, sign, cut, whole):
    expected = {cut: "truncated", whole: "accepted"}
    ask({cut: CUT, whole: showing(sign)})
    assert by_task(tmp_path) == expected

    cli("judge", tmp_path, "--out", tmp_path / "again")
    assert by_task(tmp_path / "again") == expected

    rows = {cut: {"response": THOUGHT, "finish_reason": "length"}, whole: sign}
    lines = [{"question_id": name, "language": "python"} | rows[name] for name in "ab"]
    cli(
        "judge",
        write_lines(tmp_path / "mine.jsonl", lines),
        "--dataset",
        doubling,
        "--out",
        tmp_path / "file",
    )
    assert by_task(tmp_path / "file") == expected


@pytest.mark.parametrize("command", ["eval", "generate"])
def test_a_verdict_is_taken_back_when_a_later_command_shows_it(ask, tmp_path, command):
    ask({"a": CUT})
    assert by_task(tmp_path) == {"a": "accepted"}
    ask({"b": showing(SIGNS["marker"])}, command=command)
    assert by_task(tmp_path)["a"] == "truncated"


def test_a_run_that_stops_leaves_no_draft_accepted(ask, tmp_path):
    ask({"a": CUT})
    assert ask({"b": showing(SIGNS["field"]), "d": Http(402, headers={})}).status == 1
    assert by_task(tmp_path)["a"] == "truncated"


def test_a_sign_in_a_task_that_is_not_chosen_counts(ask, tmp_path):
    ask({"a": CUT, "b": showing(SIGNS["marker"])}, command="generate")
    cli("judge", tmp_path, "--ids", "a")
    assert by_task(tmp_path) == {"a": "truncated"}


def test_a_model_that_does_not_think_keeps_a_program_before_the_cut(ask, tmp_path):
    ask({"a": CUT, "b": chat(ANSWER, reasoning_content="\n")})
    assert by_task(tmp_path) == {"a": "accepted", "b": "accepted"}


@pytest.mark.parametrize("parser", ["field", "hidden", "none"])
def test_the_same_text_gets_the_same_verdict_with_or_without_a_parser(doubling, tmp_path, parser):
    def served(thought, answer, reason):
        if parser == "field":
            return chat(answer, reason, reasoning_content=thought)
        if parser == "none":
            return chat(thought if answer is None else f"{thought}\n</think>\n{answer}", reason)
        usage = {
            "completion_tokens": 9,
            "completion_tokens_details": {"reasoning_tokens": 5 if answer else 9},
        }
        return chat(answer, reason) | {"usage": usage}

    replies = [(None, "length"), (ANSWER + "It works as", "length"), (ANSWER[:-8], "length"), ("No.", "stop")]
    with ModelServer(in_turn(*(served(THOUGHT, *reply) for reply in replies))) as server:
        cli("eval", *asking(server, doubling, tmp_path), "--concurrency", 1)
    assert list(by_task(tmp_path).values()) == ["truncated", "accepted", "truncated", "no_code"]
