"""From upstream's Hub repository to a model's score, with the real tools at every step."""

import json
import os
import re
import shutil
import uuid
import venv

import pytest
from uv import find_uv_bin

from multi_lcb.benchmarks.lcb.upstream import pack_hidden_tests
from multi_lcb.support import resources
from multi_lcb.support.files import sha256_folder
from tests.support import schemas
from tests.support.checkout import commit_all, copy_checkout, maintain, set_params
from tests.support.commands import git, run
from tests.support.model_server import MODEL, ModelServer
from tests.support.shared import ROOT
from tests.support.submissions import serving, write_submissions

REPO = "org/multi-lcb"
SCALES = "class Solution:\n    def scale(self, n):\n        return 2 * n"
NO_LIVE_SERVICES = "import datasets; datasets.config.USE_PARQUET_EXPORT = False\n"
LOAD = f"""
import json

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


def doubles(request):
    if "Ruby" in request["messages"][0]["content"]:
        return "```ruby\nputs 2 * gets.to_i\n```"
    return "```python\nprint(2 * int(input()))\n```"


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


def cache_of_toolchains_alone(folder):
    folder.mkdir()
    (folder / "toolchains").symlink_to(resources.cache_folder() / "toolchains")
    return folder


def cache_without_replies(folder):
    """The replies that an earlier run of this test has saved would leave nothing to estimate."""
    folder.mkdir()
    for path in resources.cache_folder().iterdir():
        if path.name != "replies":
            (folder / path.name).symlink_to(path)
    return folder


def card_snippet(card, language):
    return re.search(f"```{language}\n(.*?)```", card.decode(), re.DOTALL)[1]


def visitors_venv(folder, release):
    """Make an environment that has pip and an earlier release's runner.

    uv installs that runner's dependencies, which would take pip half a minute.
    """
    venv.create(folder, symlinks=True)
    (name,) = (name for name in release if name.endswith(".whl"))
    wheel = folder / name.rpartition("/")[2]
    wheel.write_bytes(release[name])
    run(find_uv_bin(), "pip", "install", "--python", folder, "pip", wheel)


def test_two_maintainers_release_twice_and_a_visitor_scores_a_model(hub, upstream_name, tmp_path):
    first, second, third = copy_checkout(tmp_path / "first"), tmp_path / "second", tmp_path / "third"
    upstream = hub.create(
        upstream_name, {"test.jsonl": release_file("8001", 2), "test2.jsonl": release_file("8002", 2)}
    )
    (first / "hub/pin.yaml").write_text(f'repo: {upstream_name}\nrevision: "{upstream.head}"\n')
    write_submissions(
        tmp_path / "served", first / "hub/submissions.yaml", {"8001": {SCALES: True}, "8002": {SCALES: True}}
    )
    maintain(first, f"dvc remote add --default team {tmp_path / 'remote'}")

    # The default references solve Python alone. The estimate comes before a model translates them.
    unpaid = f"export MULTI_LCB_CACHE={cache_without_replies(tmp_path / 'first-cache')};"
    with serving(tmp_path / "served") as mirror, ModelServer(doubles) as model:
        set_params(first, source="hub", languages=["python", "ruby"], submissions={"mirror": mirror})
        set_params(first, publish={"repo": REPO, "tag": "v2.0", "private": True})
        set_params(first, authoring={"base_url": model.url, "model": MODEL, "max_requests": 1})
        printed = maintain(first, f"{unpaid} dvc repro", works=False)
        assert re.search(r"(?s)The budget would run out.*2 requests", printed)
        assert re.findall(r"Running stage '(.+)'", printed) == [
            "params",
            "pull",
            "convert",
            "screen",
            "validate",
        ]
        assert not re.search("testlib|references from sample|bigcodebench", printed, re.IGNORECASE)
        assert (model.requests, REPO in hub.repos) == ([], False)
        assert "2 requests" in maintain(first, f"{unpaid} multi-lcb translate --dry-run")
        set_params(first, authoring={"max_requests": 2})
        maintain(first, f"{unpaid} dvc repro")
    published = hub.repos[REPO]
    assert list(published.tags) == ["v2.0"]
    commit_all(first)
    maintain(first, "git tag v2.0 && dvc push")

    # The colleague has an empty cache but for the toolchains, and neither the mirror nor the model.
    git(tmp_path, "clone", first, second)
    built = sha256_folder(first / "multi-lcb")
    shutil.rmtree(first)
    own_cache = f"export MULTI_LCB_CACHE={cache_of_toolchains_alone(tmp_path / 'cache')};"
    assert "Running stage" not in maintain(second, f"{own_cache} dvc pull && dvc repro")
    assert sha256_folder(second / "multi-lcb") == built
    assert (second / "build/translations/8002/ruby.rb").exists()

    # An erratum and a new release: only the tasks that they touch are judged again.
    upstream.commit({"test3.jsonl": release_file("8003", 3)})
    (second / "errata.yaml").write_text(
        "tasks: [{question_id: '8002', exclude: [{index: 1, reason: Wrong.}]}]"
    )
    set_params(second, publish={"tag": "v3.0"}, authoring={"base_url": None, "model": None})
    printed = maintain(second, f"{own_cache} multi-lcb follow && dvc repro")
    assert "new: test3.jsonl" in printed
    assert "1 of 1 files cannot be downloaded" in printed
    assert "convert: 2 tasks converted, 1 unchanged" in printed
    assert "screen: 1 program judged, 1 unchanged" in printed
    assert "validate: 2 echo programs run, 0 unchanged" in printed
    figures = json.loads(maintain(second, "dvc metrics diff v2.0 --json"))
    assert figures["build/convert/metrics.json"]["excluded_tests"]["diff"] == 1
    assert figures["build/validate/metrics.json"]["ruby.readable"]["diff"] == 1
    assert schemas.load(second / "build/publish/receipt.json", "receipt")["commit"] == published.tags["v3.0"]
    assert json.loads(published.files("v3.0")["manifest.json"])["upstream"]["revision"] == upstream.head
    card = published.files("v3.0")["README.md"]
    assert b"Since v2.0:\n\n```text\ntasks added (1)\n  8003: v3\n" in card

    commit_all(second)
    maintain(second, "dvc push")

    # A third clone has never fetched the first release, and gets it as the manual says.
    (older,) = re.findall(
        r"git checkout dataset-v6\.0 && dvc \w+", (ROOT / "docs/guides/release-the-benchmark.md").read_text()
    )
    git(tmp_path, "clone", second, third)
    maintain(third, f"dvc pull && {older.replace('dataset-v6.0', 'v2.0')}")
    assert sha256_folder(third / "multi-lcb") == built
    shutil.rmtree(second)

    # The visitor has only the Hub.
    two, three = ["8001", "8002"], ["8001", "8002", "8003"]
    visitors_venv(tmp_path / "venv", published.files("v2.0"))
    with ModelServer(doubles) as model:
        settings = {"PATH": f"{tmp_path}/venv/bin:{os.defpath}", "MODEL": MODEL, "BASE_URL": model.url}
        settings["PIP_COMPILE"] = "0"  # byte-compiling every dependency is most of an install's time
        run("sh", "-c", card_snippet(card, "sh"), cwd=tmp_path, env=os.environ | settings)
    rows = map(json.loads, (tmp_path / "runs" / MODEL / "results.jsonl").read_text().splitlines())
    verdicts = sorted((row["question_id"], row["verdict"]) for row in rows)
    assert verdicts == sorted(2 * [("8001", "accepted"), ("8002", "accepted"), ("8003", "wrong_answer")])
    assert not (tmp_path / "venv/bin/dvc").exists()

    snippet = NO_LIVE_SERVICES + card_snippet(card, "python") + LOAD
    loaded = run(tmp_path / "venv/bin/python", "-c", snippet, cwd=tmp_path)
    assert loaded.startswith("Return n times 2.")
    assert json.loads(loaded.splitlines()[-1]) == {
        "v2.0": [two, two, two, ["8002", "8002"]],
        "v3.0": [three, three, two, ["8002", "8002"]],
    }
