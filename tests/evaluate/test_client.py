import pytest

from multi_lcb.errors import InputError, MultiLcbError
from multi_lcb.evaluate.asking.client import ChatClient, ModelError, Reply
from multi_lcb.model.runs import Sampling
from multi_lcb.store.runs import SAMPLING_FORMAT
from tests.support.model_server import DROP, MODEL, Http, ModelServer, chat, in_turn

HELLO = [{"role": "user", "content": "hello"}]


def ask(server, sampling=None, **options):
    return ChatClient(server.url, MODEL, sampling, **options).complete(HELLO)


def test_the_request_has_the_papers_sampling_and_no_stop_string():
    with ModelServer(in_turn("### Solution")) as server:
        assert ask(server) == Reply("### Solution", "stop", 7, 3)
    assert server.requests == [{"model": MODEL, "messages": HELLO, "temperature": 0.2, "top_p": 0.95}]


def test_sampling_can_be_left_out_and_added_to():
    with ModelServer(in_turn("hi")) as server:
        ask(server, Sampling(None, None, 9, {"top_k": 20}))
        ask(server, Sampling(0, None))
    assert server.requests[0] == {"model": MODEL, "messages": HELLO, "max_tokens": 9, "top_k": 20}
    assert server.requests[1]["temperature"] == 0


@pytest.mark.parametrize(
    "trouble",
    [
        Http(429),
        Http(503),
        DROP,
        Http(200, chat("half"), cut=True),
        Http(200, "<html>gateway</html>"),
        Http(200, {"error": {"message": "overloaded"}}),
        Http(200, {"choices": []}),
        chat("half", "error"),
    ],
)
def test_passing_trouble_is_retried_and_lasting_trouble_fails_one_request(trouble):
    with ModelServer(in_turn(trouble, "hi")) as server:
        assert ask(server).text == "hi"
    with ModelServer(in_turn(trouble)) as server, pytest.raises(ModelError):
        ask(server, retries=0)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("answer", "text", "reasoning"),
    [
        (chat(None, reasoning_content="hmm"), None, "hmm"),
        (chat("hi", reasoning="hmm"), "hi", "hmm"),
        (chat([{"type": "thinking", "thinking": []}, {"type": "text", "text": "hi"}]), "hi", None),
        (chat("hi") | {"usage": None}, "hi", None),
    ],
)
def test_the_shapes_that_servers_give_a_reply(answer, text, reasoning):
    with ModelServer(in_turn(answer)) as server:
        reply = ask(server)
    assert (reply.text, reply.reasoning) == (text, reasoning)


def test_a_wrong_key_is_not_retried_or_repeated():
    with (
        ModelServer(in_turn("hi"), key="right") as server,
        pytest.raises(InputError, match="API key") as raised,
    ):
        ask(server, api_key="sk-wrong")
    assert "sk-wrong" not in str(raised.value)
    assert len(server.requests) == 1


def test_a_refused_setting_ends_the_run_but_a_refused_prompt_does_not():
    with ModelServer(in_turn(Http(400, "temperature is not supported"))) as server:
        with pytest.raises(InputError, match="temperature is not supported"):
            ask(server)
        server.answer = in_turn(Http(400, "over the maximum context length"))
        with pytest.raises(ModelError, match="context length"):
            ask(server)


def test_a_server_that_is_gone_ends_the_run():
    with ModelServer(in_turn("hi")) as server:
        pass
    with pytest.raises(MultiLcbError, match=r"cannot reach 127\.0\.0\.1") as raised:
        ask(server, retries=0)
    assert not isinstance(raised.value, ModelError)


@pytest.mark.parametrize("url", ["", "localhost:8000", "http://", "http://127.0.0.1:port/v1"])
def test_there_is_no_default_host(url):
    with pytest.raises(InputError, match="base URL"):
        ChatClient(url, MODEL)


@pytest.mark.parametrize(
    "fields",
    [
        {"temperature": -1},
        {"temperature": float("nan")},
        {"top_p": 95},
        {"extra_body": []},
        {"extra_body": {"n": 2}},
    ],
)
def test_impossible_sampling_is_refused(fields):
    with pytest.raises(InputError):
        SAMPLING_FORMAT.parse(fields, "sampling")
