"""The real inspect_ai runs the task against the loopback model."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from multi_lcb.model.tests import Test
from tests.support.model_server import MODEL, ModelServer, chat
from tests.support.runner import RIGHT, WRONG, asked_id, asking, cli, fenced, score, verdicts
from tests.support.small_build import TESTS, entry, write_build

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not find_spec("inspect_ai"), reason="the extra [inspect] is not installed"),
]

REPLIES = {
    "right": fenced(RIGHT),
    "wrong": fenced(WRONG),
    "thought": f"<think>\n{fenced(WRONG)}</think>\n{fenced(RIGHT)}",
    "cut": chat(f"Perhaps.\n{fenced(RIGHT)}But wait", "length"),
    "reasoned": chat(f"{fenced(RIGHT)}It works by", "length", reasoning_content="Easy."),
    "silent": "I cannot.",
    "invalid": fenced(RIGHT),
    "ungradable": fenced(WRONG),
    "old": fenced(RIGHT),
}
FIELDS = {
    "invalid": {"tests": (*TESTS, Test(2, "-1\n", "0\n", "n must be positive"))},
    "ungradable": {"gradable": False},
    "old": {"contest_date": "2023-12-31T23:00:00"},
}


def test_inspect_sends_the_same_requests_and_gets_the_same_scores(tmp_path):
    entries = [entry(name, statement=f"Double it ({name}).", **FIELDS.get(name, {})) for name in REPLIES]
    dataset, run = write_build(tmp_path / "dataset", entries), tmp_path / "run"
    with ModelServer(lambda body: REPLIES[asked_id(body)]) as server:
        assert cli("eval", *asking(server, dataset, run), "--from", "2024-01-01").status == 0
        ours = server.requests[:]
        options = [f"dataset={dataset}", "languages=python", "start=2024-01-01", "thinks=true"]
        command = ["eval", "multi_lcb/multi_lcb", "--model", f"openai-api/local/{MODEL}", "--log-format=json"]
        environment = {"LOCAL_BASE_URL": server.url, "LOCAL_API_KEY": "none", "XDG_DATA_HOME": str(tmp_path)}
        ran = subprocess.run(
            [Path(sys.executable).with_name("inspect"), *command, *(f"-T{option}" for option in options)],
            cwd=tmp_path,
            env=os.environ | environment,
            capture_output=True,
            text=True,
        )
        theirs = server.requests[len(ours) :]

    assert ran.returncode == 0, ran.stdout + ran.stderr
    (log,) = (json.loads(path.read_text()) for path in (tmp_path / "logs").glob("2*.json"))
    assert log["status"] == "success", log.get("error")
    assert asked(theirs) == asked(ours)
    assert {each["id"]: each["scores"]["judged"]["answer"] for each in log["samples"]} == {
        f"{task}/python": verdict for task, _, verdict in verdicts(run)
    }
    found = {
        (each["name"], metric["name"]): 100 * metric["value"]
        for each in log["results"]["scores"]
        for metric in each["metrics"].values()
    }
    for name, expected in [("corrected", 400 / 7), ("paper", 300 / 8)]:
        both = [found[name, "python"], found[name, "all"], score(run, name)]
        assert both == pytest.approx([expected] * 3, abs=0.01)


def asked(requests):
    return {asked_id(body): (body["messages"], body["temperature"], body["top_p"]) for body in requests}
