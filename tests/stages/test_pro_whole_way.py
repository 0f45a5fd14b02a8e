"""LiveCodeBench-Pro's sample, from its source to a tag on the Hub and to a score."""

import json
import shutil
import sys
import uuid

import pyarrow.parquet as pq
import pytest

from multi_lcb import Reward
from multi_lcb.benchmarks import sources
from multi_lcb.benchmarks.hub_upstream import Pin
from multi_lcb.benchmarks.lcb_pro.benchmark import LiveCodeBenchPro
from multi_lcb.store.dataset import open_dataset
from multi_lcb.support import resources
from multi_lcb.support.files import source_files
from tests.support.checkout import copy_checkout, finish_without_dvc, maintain, set_params
from tests.support.commands import run
from tests.support.hub_server import READ_TOKEN, TOKEN
from tests.support.model_server import MODEL, ModelServer
from tests.support.runner import cli, fenced, results
from tests.support.upstreams import REFERENCES

REPO = "org/multi-lcb-pro"
OPENINGS = {"A gauge": "9101A", "A ferry": "9101B", "A kite": "9102C"}
LOAD = f"""
import datasets
datasets.config.USE_PARQUET_EXPORT = False
for config, split in [("default", "test"), ("default", "biannual_2024_7_12"), ("cpp", "quater_2025_1_3")]:
    print(*datasets.load_dataset("{REPO}", config, revision="v1.0", split=split)["question_id"])
print(len(datasets.load_dataset("{REPO}", "tests_v1", revision="v1.0", split="test")))
"""


def right_but_for_one(request):
    """In C++, the kite's string is rounded too much."""
    asked = request["messages"][-1]["content"]
    task = next(task for opening, task in OPENINGS.items() if opening in asked)
    if "C++" not in asked:
        return fenced((REFERENCES / task / "solution.py").read_text())
    return fenced(
        (REFERENCES / task / "solution.cpp").read_text().replace("precision(7)", "precision(3)"), "cpp"
    )


def test_the_sample_is_built_released_and_scored(hub, tmp_path):
    checkout = copy_checkout(tmp_path / "checkout")
    set_params(checkout, benchmark="lcb-pro", languages=["python", "cpp"])
    set_params(checkout, publish={"repo": REPO, "tag": "v1.0", "allow_sample": True})
    (checkout / "testlib.h").write_text("// one\n")
    set_params(checkout, testlib="testlib.h")
    maintain(checkout, "dvc repro convert")
    finish_without_dvc(checkout)
    (checkout / "testlib.h").write_text("// another\n")
    assert "build/convert/checkers" in maintain(checkout, "dvc status convert")

    name = f"{REPO}@v1.0"
    assert open_dataset(name).manifest.counts["validation"]["cpp"]["solved"] == 3
    assert run(sys.executable, "-c", LOAD, cwd=tmp_path).splitlines() == [
        "9101A 9101B 9102D 9102C",
        "9101A",
        "9101B 9102D",
        "13",
    ]
    shown = cli("show", "9102C", "--dataset", name).stdout
    assert "Checker: a program, of checker.cpp\nLimits: 1.5 s of CPU time and 512 MB" in shown
    assert "Gradable: no. It is interactive" in cli("show", "9102D", "--dataset", name).stdout

    out = tmp_path / "run"
    with ModelServer(right_but_for_one) as model:
        asking = ["--model", MODEL, "--base-url", model.url, "--languages", "python,cpp"]
        assert cli("eval", "--dataset", name, *asking, "--out", out).status == 0
    assert [
        (row["question_id"], row["language"], row["detail"]) for row in results(out) if not row["passed"]
    ] == [("9102C", "cpp", "6.414000000 is too far from 6.414213562")]
    for window, in_cpp in [([], 67), (["--from", "2025-01"], 50)]:
        report = json.loads(cli("report", out, "--format", "json", *window).stdout)
        scores = {(row["score"], row["language"]): round(row["value"]) for row in report}
        assert [scores[score, "python"] for score in ("corrected", "paper")] == [100, 100]
        assert [scores[score, "cpp"] for score in ("corrected", "paper")] == [in_cpp, in_cpp]

    assert cli("export", "leaderboard", out, "--out", tmp_path / "board").status == 0
    refused = cli("export", "upstream", "--dataset", name, "--out", tmp_path / "rows")
    assert "has nothing to export" in refused.stderr

    reward = Reward(name, "python")
    with reward.judge:
        replies = [fenced((REFERENCES / "9101B/solution.py").read_text()), *[fenced("print(1, 4)\n")] * 2]
        assert reward(replies, question_id=["9101B", "9101B", "9102D"]) == [1.0, 0.0, None]


@pytest.fixture
def upstream(hub, monkeypatch):
    """The sample in two repositories, of which the first is gated."""
    pins = {}
    for repo, (folder, prefix) in zip(
        LiveCodeBenchPro.repos, [("data", "data/"), ("testcases", "")], strict=True
    ):
        name = f"test/{uuid.uuid4().hex}"
        files = {
            prefix + path.name: path.read_bytes() for path in (LiveCodeBenchPro.sample / folder).iterdir()
        }
        pins[repo.pin] = Pin(name, hub.create(name, files).head)
        hub.repos[name].gated = folder == "data"
    monkeypatch.setattr(sources, "read_pin", pins.get)
    yield {pin.repo: pin.revision for pin in pins.values()}
    for pin in pins.values():
        shutil.rmtree(resources.cache_folder() / "upstream" / pin.repo.replace("/", "--"), ignore_errors=True)


def test_the_hubs_two_repositories_give_the_same_dataset_once_access_is_granted(
    upstream, tmp_path, monkeypatch
):
    def built(source):
        options = ["--benchmark", "lcb-pro", "--languages", "python", "--no-validate"]
        return cli("build", "--source", source, "--out", tmp_path / source, *options, *testlib)

    testlib = []
    assert "testlib.h is included by the checkers of LiveCodeBench-Pro" in built("hub").stderr
    assert not any(
        (resources.cache_folder() / "upstream" / repo.replace("/", "--")).exists() for repo in upstream
    )

    (tmp_path / "testlib.h").write_text("// The sample's checkers do not include it.\n")
    testlib = ["--testlib", tmp_path / "testlib.h"]
    monkeypatch.setenv("HF_TOKEN", READ_TOKEN)
    assert f"{next(iter(upstream))} is gated: ask for access" in built("hub").stderr
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    assert built("hub").status == built("sample").status == 0

    from_hub, sample = (open_dataset(tmp_path / name).manifest for name in ("hub", "sample"))
    assert from_hub.content_sha256 == sample.content_sha256
    assert (from_hub.upstream["commits"], from_hub.sample) == (upstream, False)


def test_the_samples_packages_are_those_of_its_problems(tmp_path):
    def contents(folder):
        return {
            path.name: pq.read_table(path).to_pylist() if path.suffix == ".parquet" else path.read_bytes()
            for path in source_files(folder)
        }

    run(sys.executable, LiveCodeBenchPro.sample.parent / "write_upstream.py", tmp_path)

    assert contents(tmp_path) == contents(LiveCodeBenchPro.sample)
