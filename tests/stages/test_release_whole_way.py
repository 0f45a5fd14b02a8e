"""From upstream's Hub repository to a model's score, with the real tools at every step."""

import json
import os
import re
import shutil
import sys
import uuid
import venv
from pathlib import Path

import pytest
import yaml

from multi_lcb import resources
from multi_lcb.benchmarks.lcb.upstream import pack_hidden_tests
from tests.support import schemas
from tests.support.checkout import copy_checkout
from tests.support.commands import run
from tests.support.model_server import MODEL, ModelServer

REPO = "org/multi-lcb"
DOUBLES = "```python\nprint(2 * int(input()))\n```"
LOAD = f"""
import json, datasets
datasets.config.USE_PARQUET_EXPORT = False  # a service of the live Hub

def ids(*config, **options):
    return [row["question_id"] for row in datasets.load_dataset("{REPO}", *config, **options)]

print(json.dumps({{
    tag: [
        ids(revision=tag, split="test"),
        ids(revision=tag, split="test", streaming=True),
        ids("python", revision=tag, split="release_v2"),
        ids("tests_v2", revision=tag, split="test", streaming=True),
    ]
    for tag in ("v2.0", "v3.0")
}}))
"""


def release_file(question_id, factor):
    public, hidden = (
        [{"input": str(n), "output": str(n * factor), "testtype": "functional"}] for n in (1, 7)
    )
    row = {
        "question_title": "scale",
        "question_content": f"Return n times {factor}.",
        "platform": "leetcode",
        "question_id": question_id,
        "contest_id": "contest",
        "contest_date": "2025-01-01T00:00:00",
        "starter_code": "class Solution:\n    def scale(self, n: int) -> int:\n        ",
        "difficulty": "easy",
        "public_test_cases": json.dumps(public),
        "private_test_cases": pack_hidden_tests(json.dumps(hidden)),
        "metadata": '{"func_name": "scale"}',
    }
    return json.dumps(row).encode() + b"\n"


@pytest.fixture
def upstream_name():
    """The cache is the user's own, for its toolchains, so this test's downloads are taken out again."""
    name = f"test/{uuid.uuid4().hex}"
    yield name
    shutil.rmtree(resources.cache_folder() / "upstream" / name.replace("/", "--"), ignore_errors=True)


def maintain(checkout, command):
    """Run a shell command on the copy's code and pin. Gives all that it printed."""
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    settings = {"PATH": path, "PYTHONPATH": "builder", "DVC_SITE_CACHE_DIR": str(checkout.parent / "dvc")}
    return run("sh", "-c", f"{command} 2>&1", cwd=checkout, env=os.environ | settings)


def release(checkout, tag):
    params = yaml.safe_load((checkout / "params.yaml").read_text())
    params |= {"source": "hub", "languages": ["python"], "references": {}}
    params["publish"] |= {"repo": REPO, "tag": tag, "private": True}
    (checkout / "params.yaml").write_text(yaml.safe_dump(params))
    return maintain(checkout, "dvc repro")


def test_two_releases_load_by_tag_and_the_cards_command_scores_a_model(hub, upstream_name, tmp_path):
    checkout = copy_checkout(tmp_path / "checkout")
    files = {"test.jsonl": release_file("8001", 2), "test2.jsonl": release_file("8002", 2)}
    upstream = hub.create(upstream_name, files)
    (checkout / "hub/pin.yaml").write_text(f'repo: {upstream_name}\nrevision: "{upstream.head}"\n')
    assert "validate: 2 tasks validated, 0 unchanged" in release(checkout, "v2.0")

    upstream.commit({"test3.jsonl": release_file("8003", 3)})
    hub.sent.clear()
    assert "new: test3.jsonl" in maintain(checkout, "multi-lcb follow")
    printed = release(checkout, "v3.0")
    assert hub.sent == [("test3.jsonl", 0)]
    assert "convert: 1 tasks converted, 2 unchanged" in printed
    assert "validate: 1 tasks validated, 2 unchanged" in printed
    published = hub.repos[REPO]
    assert (
        schemas.load(checkout / "build/publish/receipt.json", "receipt")["commit"] == published.tags["v3.0"]
    )
    assert json.loads(published.files("v3.0")["manifest.json"])["upstream"]["revision"] == upstream.head
    assert "tasks added (1)\n  8003: v3\n" in maintain(checkout, f"multi-lcb diff {REPO}@v2.0 multi-lcb")
    shutil.rmtree(checkout)

    two, three = ["8001", "8002"], ["8001", "8002", "8003"]
    assert json.loads(run(sys.executable, "-c", LOAD, cwd=tmp_path)) == {
        "v2.0": [two, two, two, ["8002", "8002"]],
        "v3.0": [three, three, two, ["8002", "8002"]],
    }

    command = re.search(r"```sh\n(.*?)```", published.files("v3.0")["README.md"].decode(), re.DOTALL)[1]
    venv.create(tmp_path / "venv", with_pip=True, symlinks=True)
    with ModelServer(lambda _: DOUBLES) as model:
        settings = {"PATH": f"{tmp_path}/venv/bin:{os.defpath}", "MODEL": MODEL, "BASE_URL": model.url}
        settings["PIP_COMPILE"] = "0"  # byte-compiling every dependency is most of an install's time
        run("sh", "-c", command, cwd=tmp_path, env=os.environ | settings)
    rows = map(json.loads, (tmp_path / "runs" / MODEL / "results.jsonl").read_text().splitlines())
    verdicts = {row["question_id"]: row["verdict"] for row in rows}
    assert verdicts == {"8001": "accepted", "8002": "accepted", "8003": "wrong_answer"}
    assert not (tmp_path / "venv/bin/dvc").exists()
