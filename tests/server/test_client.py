"""`JudgeSettings(server=...)`, `--server` and `compute_score`."""

import hashlib
import json
import os
import pickle
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from multi_lcb import Judge, JudgeSettings, Limits, MultiLcbError, Reward
from multi_lcb.integrations.verl import compute_score
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.remote import client
from multi_lcb.model.fingerprint import Fingerprint
from multi_lcb.model.graders import Asset, Checker, Header, ScriptGrader
from multi_lcb.model.tests import Test
from tests.support.commands import wait_until
from tests.support.judging import ADDITION, SLEEPING_COMMAND, problem, sleepers
from tests.support.runner import RIGHT, WRONG, cli, fenced, write_lines
from tests.support.serving import TOKEN, serving
from tests.support.small_build import entry, write_build

TESTS = [{"input": "1", "output": "2"}, {"input": "3", "output": "6"}]
ROW = {"language": "python", "code": RIGHT, "tests": TESTS}
SLEEPING_ROW = ROW | {"code": SLEEPING_COMMAND.program.source + "\n" + RIGHT, "limits": {"cpu_seconds": 30}}


@pytest.fixture
def settings(server):
    return JudgeSettings(server=server.url)


def test_a_dataset_that_the_server_lacks_gets_the_local_judgements(settings, tmp_path):
    suite = Asset("suite.py", "python", "def test_cases(runner): assert runner('2')[0] == '4\\n'")
    tests = (Test(0, "5\n", "10\n", group="public"), Test(1, "-1\n", "0\n", "n must be positive"))
    entries = [entry("a", tests), entry("s", (), grader=ScriptGrader(suite.name), assets=(suite,))]
    dataset = write_build(tmp_path, entries)
    checker = {"language": "python", "code": "import sys; sys.exit(int(open(sys.argv[2]).read()) != 2)"}
    rows = [
        *(
            {"language": "python", "question_id": name, "code": code}
            for name in "as"
            for code in (RIGHT, WRONG)
        ),
        ROW | {"code": "print(2.001 * int(input()))", "tolerance": 0.01},
        ROW | {"code": WRONG, "checker": checker},
        ROW | {"code": "def f(n): return 2 * n", "function": "f"},
        ROW | {"code": "import time; time.sleep(9)", "tests": TESTS[:1], "limits": {"cpu_seconds": 0.1}},
    ]

    def judged(settings):
        with Judge(dataset, settings) as judge:
            return [replace(each, cpu_seconds=0, peak_memory_mb=0) for each in judge(rows, all_tests=True)]

    served = judged(settings)

    assert served == judged(None)
    assert [each.passed for each in served] == [True, False, True, False, True, True, True, False]


def test_an_interactor_and_a_checkers_header_reach_the_server(settings):
    interactor = "import sys; print(2, flush=True); sys.exit(42 if input() == '4' else 43)"
    row = ROW | {"interactor": {"language": "python", "code": interactor, "convention": "kattis"}}
    content = b"// \xff\nint main() { return 0; }\n"
    header = Header("accept.h", hashlib.sha256(content).hexdigest())
    source = Asset("checker.cpp", "cpp", '#include "accept.h"\n')
    checked = problem(("1", "2"), checker=Checker(program=source.name, headers=(header,)), assets=(source,))
    files = SimpleNamespace(tests=checked.tests, header=lambda _: content)

    with Judge(settings=settings) as judge, Engine(settings) as engine:
        assert [each.passed for each in judge([row, row | {"code": WRONG}])] == [True, False]
        job = replace(checked.job("python", "print(5)"), tests=files)
        assert engine.submit(job).result().verdicts == {"accepted"}


def test_tests_are_sent_once_and_never_where_the_server_has_them(server, settings, doubling):
    tests = [{"input": os.urandom(8).hex(), "output": "2"}]
    before = server.metric("multi_lcb_requests_total", route="/v1/tests")

    with Judge(doubling, settings) as judge:
        for _ in range(2):
            assert judge([ROW | {"code": WRONG, "tests": tests}])[0].passed
        assert judge([{"language": "python", "question_id": "3291", "code": RIGHT}])[0].passed

    assert server.metric("multi_lcb_requests_total", route="/v1/tests") == before + 1


def test_a_job_cannot_pass_off_other_tests_under_a_digest_or_install_a_library(server, settings):
    forged = replace(problem(("1", "1")), task=replace(ADDITION.task, tests_sha256="0" * 64))
    with Engine(settings) as engine:
        with pytest.raises(MultiLcbError, match="HTTP 424"):
            engine.submit(forged.job("python", "print(1)")).result()
        # As if the client did not check this itself.
        engine.rules.fingerprint_of = lambda job: Fingerprint(client.fingerprint(()).judge)
        with pytest.raises(MultiLcbError, match=r"HTTP 422.*installs nothing"):
            engine.submit(problem(("", ""), libraries=("python:sympy",)).job("python", "")).result()
        engine.rules.fingerprint_of = lambda job: Fingerprint(client.fingerprint(()).judge, {"python": "old"})
        with pytest.raises(MultiLcbError, match=r"HTTP 409.*the python toolchain"):
            engine.submit(ADDITION.job("python", "")).result()


def test_a_row_past_the_servers_limits_gets_no_reward_and_the_rest_go_on(settings, caplog):
    tests = [TESTS, TESTS, [{"input": "1" + " " * (3 << 20), "output": "2"}]]
    limits = [None, {"memory_mb": 9000}, None]

    with pickle.loads(pickle.dumps(Reward(language="python", settings=settings))) as reward:
        assert reward([fenced(RIGHT)] * 3, tests=tests, limits=limits) == [1.0, None, None]

    assert "memory_mb of at most 4096" in caplog.text
    assert "--max-request-mb" in caplog.text


def test_the_clients_own_limit_and_no_cache_are_obeyed(settings):
    coin = ROW | {"code": "import os; print(os.urandom(8))"}
    with Judge(settings=replace(settings, limits=Limits(cpu_seconds=0.1))) as judge:
        assert judge([SLEEPING_ROW])[0].detail == "the program slept or waited for more than 0.1 s"
    for cache, different in ((True, 1), (False, 2)):
        with Judge(settings=replace(settings, cache=cache)) as judge:
            assert len({judge([coin])[0].failure.actual for _ in range(2)}) == different


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"cold": True}, "start it with --cold"),
        ({"sandbox": "podman"}, "start it with --sandbox podman"),
        ({"libraries": ("python:pip:six",)}, "start it with --library python:pip:six"),
        ({"limits": Limits(cpu_seconds=601)}, "at most 600"),
        ({"server": "http://user:wrong@{host}"}, "got a wrong token"),
        ({"server": "{host}"}, "must be of the form"),
        ({"server": "http://user:se/cret@{host}"}, "must be of the form"),
    ],
)
def test_a_setting_that_the_server_cannot_obey_is_refused(server, changes, cause):
    address = changes.get("server", server.url).format(host=f"127.0.0.1:{server.port}")
    settings = JudgeSettings(**changes | {"server": address})

    with Judge(settings=settings) as judge, pytest.raises(MultiLcbError, match=cause) as refusal:
        judge([ROW])

    assert "@127" not in f"{refusal.value} {settings}"


def test_a_server_of_another_version_is_refused(settings, monkeypatch):
    monkeypatch.setattr(client, "fingerprint", lambda _: Fingerprint("other"))

    with Judge(settings=settings) as judge, pytest.raises(MultiLcbError, match="install the same multi-lcb"):
        judge.prepare("python")


def test_cancelling_stops_the_program_on_the_server(settings):
    with Judge(settings=replace(settings, limits=Limits(cpu_seconds=600))) as judge:
        running = judge.submit(SLEEPING_ROW)
        wait_until(sleepers)
        assert running.cancel()
        assert judge.submit(ROW).result(60).passed


def test_a_run_needs_no_sandbox_and_records_the_server_without_its_token(server, doubling, tmp_path):
    rows = [{"question_id": "a", "language": "python", "code": code} for code in (RIGHT, WRONG)]
    command = [
        "judge",
        write_lines(tmp_path / "rows.jsonl", rows),
        "--dataset",
        doubling,
        "--out",
        tmp_path / "run",
    ]
    bare = os.environ | {"MULTI_LCB_CACHE": str(tmp_path / "cache"), "MULTI_LCB_BWRAP": "/nowhere"}

    done = subprocess.run(
        [sys.executable, "-m", "multi_lcb", *command, "--server", server.url],
        env=bare,
        capture_output=True,
        text=True,
    )

    assert (done.returncode, "1 accepted" in done.stderr) == (0, True), done.stderr
    assert [path.name for path in (tmp_path / "cache").iterdir()] == ["digests"]
    record = json.loads((tmp_path / "run/run.json").read_text())
    assert (record["server"], record["sandbox"]) == (server.address, "bubblewrap")
    assert TOKEN not in done.stderr + "".join(path.read_text() for path in (tmp_path / "run").glob("*.json*"))
    # The rules that it recorded are this machine's too.
    assert "2 verdicts already in" in cli(*command).stderr


def test_the_client_survives_a_restart_and_an_outage_is_an_error(monkeypatch, caplog):
    options, sample = ["--languages", "python", "--no-cache"], ("taco", fenced(RIGHT), TESTS)
    monkeypatch.setenv("MULTI_LCB_TOKEN", TOKEN)
    with serving(*options) as first, Judge(settings=JudgeSettings(server=first.address)) as judge:
        interrupted = judge.submit(SLEEPING_ROW | {"tests": TESTS[:1]})
        wait_until(sleepers)
        first.process.kill()
        wait_until(lambda: not sleepers())
        with serving(*options, port=first.port) as second:
            wait_until(sleepers)
            sleepers()[0].kill()
            assert interrupted.result(60).passed
            assert compute_score(*sample, server=second.address)["score"] == 1

    assert "does not answer" in caplog.text
    monkeypatch.setenv("MULTI_LCB_SERVER_WAIT", "0")
    with pytest.raises(MultiLcbError, match="has not answered"):
        compute_score(*sample, server=first.url)


def test_the_client_waits_out_a_full_queue(server, settings, caplog):
    with (
        Judge(settings=replace(settings, limits=Limits(cpu_seconds=600))) as other,
        Judge(settings=settings) as judge,
    ):
        blocking = [other.submit(SLEEPING_ROW) for _ in range(8)]
        wait_until(lambda: server.metric("multi_lcb_queue_length") == 7)
        waiting = judge.submit(ROW)
        wait_until(lambda: "is busy" in caplog.text)
        for future in blocking:
            future.cancel()
        assert waiting.result(60).passed
