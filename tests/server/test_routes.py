"""`/judge`, and what holds for every route: the token, the limits, overload and stopping."""

import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import httpx2
import pytest

from multi_lcb import Judge
from tests.support.commands import wait_until
from tests.support.judging import SLEEPING_COMMAND, sleepers
from tests.support.runner import RIGHT, WRONG, cli, fenced
from tests.support.serving import TOKEN, serving

TESTS = [{"input": "1", "output": "2", "public": True}, {"input": "3", "output": "6"}]
ROW = {"language": "python", "code": RIGHT, "tests": TESTS}
SLEEPING = {"language": "python", "code": SLEEPING_COMMAND.program.source}
SLEEPING_ROW = SLEEPING | {"tests": TESTS, "limits": {"cpu_seconds": 600}}


@contextmanager
def unanswered(server, path, body):
    """Send a request, and close its connection at the end of the block."""
    content = json.dumps(body)
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(
            f"POST {path} HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer {TOKEN}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n{content}".encode()
        )
        yield


def post_as_ascii(server, body):
    return server.http.post("/judge", content=json.dumps(body), headers={"Content-Type": "application/json"})


def test_rows_get_the_judgements_that_judge_gives(server, doubling):
    rows = [
        ROW,
        ROW | {"code": "print(3)"},
        {"language": "py", "question_id": 3291, "response": fenced(WRONG)},
        {"language": "python", "question_id": "a", "response": "I cannot."},
        {"language": "python", "question_id": "a", "response": "", "error": "lost \ud800"},
        {"language": "python", "code": "def f(a): return a", "function": "f"}
        | {"tests": [{"input": [[1, None]], "output": [1, None]}]},
    ]
    before = server.metric("multi_lcb_verdicts_total", route="/judge", verdict="wrong_answer")

    served = post_as_ascii(server, {"rows": rows, "all_tests": True}).json()["judgements"]

    with Judge(doubling) as judge:
        local = [replace(each, cpu_seconds=0, peak_memory_mb=0) for each in judge(rows, all_tests=True)]
    expected = json.loads(json.dumps([each.to_row() | {"feedback": each.feedback} for each in local]))
    assert [each | {"cpu_seconds": 0, "peak_memory_mb": 0} for each in served] == expected
    assert server.metric("multi_lcb_verdicts_total", route="/judge", verdict="wrong_answer") == before + 2
    assert server.metric("multi_lcb_request_seconds_count", route="/judge") >= 1


def test_one_callers_thinking_model_does_not_change_anothers_verdict(server):
    cut = {"language": "python", "response": f"{fenced(RIGHT)}But wait", "finish_reason": "length"}

    def first_verdict(*rows):
        return server.http.post("/judge", json={"rows": rows, "tests": TESTS}).json()["judgements"][0][
            "verdict"
        ]

    assert [first_verdict(cut, cut | {"response": "Hm.</think>"}), first_verdict(cut)] == [
        "truncated",
        "accepted",
    ]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"rows": [ROW, ROW | {"tolerance": "small"}]}, 422, "completion 1: tolerance"),
        ({"rows": [ROW | {"limits": {"cpu_seconds": 601}}]}, 422, "cpu_seconds of at most 600"),
        ({"rows": [ROW | {"memory_limit": "8 GB"}]}, 422, "memory_mb of at most 4096"),
        ({"rows": [ROW | {"limits": {"output_mb": 65}}]}, 422, "output_mb of at most 64"),
        ({"rows": [SLEEPING | {"private_tests": {"test_cases": ["a"]}}]}, 422, "each test needs an input"),
        ({"rows": [ROW | {"language": "lua"}]}, 422, "installs nothing"),
        ({"rows": [ROW | {"language": "\ud800"}]}, 422, "completion 0"),
        ({"rows": [ROW], "dataset": "/etc"}, 422, "dataset: Extra inputs"),
        ({"rows": [ROW], "all_tests": float("nan")}, 422, "all_tests"),
        ({"rows": [ROW] * 9}, 413, "may have 8 rows"),
        ({"rows": [ROW | {"code": "#" * (2 << 20)}]}, 413, "may have 2 MB"),
    ],
)
def test_a_request_that_cannot_be_obeyed_is_refused(server, body, status, cause):
    answer = post_as_ascii(server, body)

    assert (answer.status_code, cause in answer.json()["detail"]) == (status, True), answer.text


def test_a_body_of_unstated_length_is_cut_off_at_the_limit(server):
    assert server.http.post("/judge", content=(b" " * (1 << 20) for _ in range(3))).status_code == 413


def test_only_the_health_check_answers_without_the_token(server):
    described = server.http.get("/openapi.json").json()["paths"]
    page = server.http.get("/docs").text
    assets = [part.partition('"')[0] for part in page.replace('href="', 'src="').split('src="')[1:]]
    routes = [(method, path) for path in described for method in described[path]]
    routes += [("get", path) for path in ("/docs", "/openapi.json", "/nowhere", "/v1/ping/", *assets)]

    for authorization in ("", "Bearer x", f"Basic {TOKEN}", f"Bearer {TOKEN}x", TOKEN):
        headers = {"Authorization": authorization}
        statuses = {
            path: server.http.request(method, path, headers=headers).status_code for method, path in routes
        }
        assert statuses == dict.fromkeys(statuses, 401) | {"/v1/ping": 200}
    # The page loads nothing from the internet, and a password in the URL opens it.
    assert [httpx2.get(server.url + asset, trust_env=False).status_code for asset in assets] == [200] * 3
    assert server.http.get("/v1/ping").json() == "pong"
    seen = server.run_code("import os; os.system('cat /proc/*/environ')")["run_result"]["stdout"]
    assert "PYTHONUTF8" in seen
    assert TOKEN not in seen + server.logged() + server.printed + server.http.get("/metrics").text


@pytest.mark.parametrize(
    ("path", "body"),
    [("/run_code", SLEEPING | {"run_timeout": 600}), ("/judge", {"rows": [SLEEPING_ROW] * 3})],
)
def test_the_work_of_a_client_that_has_gone_is_stopped(server, path, body):
    with unanswered(server, path, body):
        wait_until(sleepers)

    wait_until(lambda: not sleepers())
    assert server.run_code(RIGHT, stdin="1")["status"] == "Success"
    assert server.metric("multi_lcb_queue_length") == server.metric("multi_lcb_running") == 0


def test_a_full_queue_gives_the_status_that_each_client_retries(server):
    with unanswered(server, "/judge", {"rows": [SLEEPING_ROW] * 8}):
        wait_until(lambda: server.metric("multi_lcb_queue_length") == 7)
        answers = [
            server.http.post("/run_code", json=SLEEPING),
            server.http.post("/judge", json={"rows": [ROW]}),
        ]

    assert [(each.status_code, each.headers["Retry-After"]) for each in answers] == [(504, "1"), (503, "1")]
    wait_until(lambda: not server.metric("multi_lcb_running"))


def test_sigterm_finishes_what_was_accepted_and_a_made_token_is_printed():
    with ExitStack() as stack:
        server = stack.enter_context(serving("--languages", "python", "--workers", 1, token=""))
        name, token = server.printed.strip().split("=")
        server.http.headers["Authorization"] = f"Bearer {token}"
        threads = stack.enter_context(ThreadPoolExecutor(2))
        running = threads.submit(server.run_code, SLEEPING["code"], run_timeout=30)
        wait_until(sleepers)
        waiting = threads.submit(server.run_code, RIGHT, stdin="1", compile_timeout=60)
        wait_until(lambda: server.metric("multi_lcb_queue_length") == 1)

        server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: socket.socket().connect_ex(("127.0.0.1", server.port)) != 0)
        sleepers()[0].kill()

        assert [running.result()["status"], waiting.result()["status"]] == ["Success"] * 2
        assert server.process.wait(60) == 0
    assert (name, len(token), server.address.rpartition(":")[0]) == (
        "MULTI_LCB_TOKEN",
        48,
        "http://127.0.0.1",
    )


def test_a_mistake_in_the_options_is_named(server):
    taken, low = cli("serve", "--port", server.port), cli("serve", "--max-memory-limit", 100)

    assert (taken.status, low.status) == (2, 2)
    assert f"port {server.port}: [Errno 98] Address already in use" in taken.stderr
    assert "at least 4096" in low.stderr
