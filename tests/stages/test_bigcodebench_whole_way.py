"""BigCodeBench's sample, from its source to a tag on the Hub and to a score."""

import json
import shutil
import sys
import uuid

import pyarrow.parquet as pq

from multi_lcb import Reward
from multi_lcb.benchmarks.bigcodebench.benchmark import BigCodeBench
from multi_lcb.store.dataset import open_dataset
from multi_lcb.support import resources
from tests.support.bigcodebench import original, parquet
from tests.support.checkout import copy_checkout, finish_without_dvc, maintain, set_params
from tests.support.commands import run
from tests.support.model_server import MODEL, ModelServer
from tests.support.runner import cli, fenced, read_lines, results
from tests.support.upstreams import REFERENCES

REPO = "org/bigcodebench-multipl"
ROWS = {row["task_id"]: row for row in read_lines(BigCodeBench.sample)}
LOAD = f"""
import datasets
datasets.config.USE_PARQUET_EXPORT = False
print(*datasets.load_dataset("{REPO}", "javascript", revision="v1.1", split="test")["question_id"])
"""


def right_but_for_one(request):
    asked = request["messages"][-1]["content"]
    task = next(task for task, row in ROWS.items() if row["prompt"][:25] in asked)
    if "JavaScript" not in asked:
        return fenced(ROWS[task]["program"])
    right = (REFERENCES / task / "solution.js").read_text()
    return fenced(right.replace("index + 1", "index"), "javascript")


def test_the_sample_is_built_reviewed_released_and_scored(hub, tmp_path):
    checkout = copy_checkout(tmp_path / "checkout")
    set_params(checkout, benchmark="bigcodebench", languages=["python", "javascript"])
    set_params(checkout, publish={"repo": REPO, "tag": "v1.0", "allow_sample": True})
    maintain(checkout, "dvc repro convert")
    finish_without_dvc(checkout)
    review = checkout / "build/statements.yaml"
    before, _, after = review.read_text().rpartition("Number the lines of a file.")
    review.write_text(f"{before}Number the lines of a file, all of them.{after}")
    set_params(checkout, publish={"tag": "v1.1"})
    maintain(checkout, "dvc repro")

    assert "statements changed (1)\n  Suite/3" in cli("diff", f"{REPO}@v1.0", f"{REPO}@v1.1").stdout
    card = hub.repos[REPO].files("v1.1")["README.md"].decode()
    assert "| 4 | 3 | 1 | 3 |" in card
    assert "| The suite passes a wrong program | 1 |" in card
    assert run(sys.executable, "-c", LOAD, cwd=tmp_path).split() == ["Suite/1", "Suite/2", "Suite/3"]

    dataset, out = ["--dataset", f"{REPO}@v1.1"], tmp_path / "run"
    with ModelServer(right_but_for_one) as model:
        asking = ["--model", MODEL, "--base-url", model.url, "--languages", "python,javascript"]
        assert cli("eval", *dataset, *asking, "--out", out).status == 0
    assert [(row["question_id"], row["language"]) for row in results(out) if not row["passed"]] == [
        ("Suite/3", "javascript")
    ]
    report = json.loads(cli("report", out, "--format", "json").stdout)
    scores = {row["language"]: round(row["value"]) for row in report if row["score"] == "corrected"}
    assert (scores["python"], scores["javascript"]) == (100, 67)
    assert cli("export", "bigcodebench", out, "--out", tmp_path / "executions.jsonl").status == 0

    reward = Reward(f"{REPO}@v1.1")
    with reward.judge:
        replies = [fenced(ROWS["Suite/2"]["program"]), fenced("print()\n")]
        assert reward(replies, question_id=["Suite/2"] * 2, language=["python"] * 2) == [1.0, 0.0]

    cli("export", "upstream", *dataset, "--out", tmp_path / "rows")
    exported = pq.read_table(tmp_path / "rows/data/test-00000-of-00001.parquet").to_pylist()
    assert exported[:2] == [ROWS["Suite/1"], ROWS["Suite/2"]]
    assert "all of them" in exported[2]["prompt"]


def test_the_hub_source_is_the_pinned_commit(hub, tmp_path):
    name, checkout = f"test/{uuid.uuid4().hex}", copy_checkout(tmp_path / "checkout")
    upstream = hub.create(name, {"data/v0.1.4-00000-of-00001.parquet": parquet([original("pinned")])})
    (checkout / "hub/bigcodebench.yaml").write_text(f'repo: {name}\nrevision: "{upstream.head}"\n')
    upstream.commit({"data/v0.1.5-00000-of-00001.parquet": parquet([original("newer")])})
    build = "multi-lcb build --benchmark bigcodebench --source hub --languages python --no-validate"
    try:
        maintain(checkout, build)
        assert list(open_dataset(checkout / "multi-lcb").tasks) == ["pinned"]
        assert "new: data/v0.1.5" in maintain(
            checkout, f"multi-lcb follow --benchmark bigcodebench && {build}"
        )
    finally:
        shutil.rmtree(resources.cache_folder() / "upstream" / name.replace("/", "--"), ignore_errors=True)

    dataset = open_dataset(checkout / "multi-lcb")
    assert (list(dataset.tasks), dataset.manifest.upstream["revision"]) == (["newer"], upstream.head)
