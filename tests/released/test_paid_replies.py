"""The replies that version 0.1 paid for must be found by every later one. Never write `replies` again.

That version wrote its folders, which are parts of two work folders, with a loopback model. Every
conversation has repairs. Some of their faults held a temporary path, or a function's values.
The programs that the replies gave are left out, so each conversation is gone through again.
"""

import shutil
from pathlib import Path

import pytest

from multi_lcb.authoring.settings import Authoring
from multi_lcb.store.dataset import open_dataset
from tests.support.bigcodebench import original, write_upstream
from tests.support.model_server import MODEL, ModelServer
from tests.support.runner import cli
from tests.support.upstreams import REFERENCES, build_rows, sample_row, write_files

pytestmark = pytest.mark.slow

STORED = Path(__file__).with_name("replies")
READ = "input()\nposts = list(map(int, input().split()))\n"


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr("multi_lcb.authoring.replies.cache_folder", lambda: tmp_path / "empty-cache")
    with ModelServer(lambda _: "A reply that costs money") as server:
        yield server


def test_translations_and_generators_are_not_paid_for_again(tmp_path, server):
    work = shutil.copytree(STORED / "lcb", tmp_path / ".multi-lcb.work")
    statement = "Print the largest distance between two of the posts."
    rows = [sample_row("sample1_a", question_content=statement), sample_row("9001")]
    one = {
        "sample1_a/a.py": READ + "print(max(posts) - min(posts))\n",
        "9001/a.py": (REFERENCES / "9001/solution.py").read_text(),
    }
    two = {"sample1_a/a.py": READ + "posts.sort()\nprint(posts[-1] - posts[0])\n"}
    references = {"one": write_files(tmp_path / "one", one), "two": write_files(tmp_path / "two", two)}
    authoring = Authoring(server.url, MODEL, repairs=3)

    build_rows(tmp_path, rows, languages=["python", "ruby"], references=references, authoring=authoring)

    # Task 9001 has one source, and that version wrote no brute force.
    assert all("Write a brute-force" in body["messages"][0]["content"] for body in server.requests)
    assert "posts.max - posts.min" in (work / "translations/sample1_a/ruby.rb").read_text()
    assert "assert 2 <= count" in (work / "strengthen/written/sample1_a/validator.py").read_text()


def test_rewrites_are_not_paid_for_again(tmp_path, server):
    shutil.copytree(STORED / "bigcodebench", tmp_path / ".out.work")
    source = write_upstream(tmp_path / "upstream", [original("a")])
    chosen = ["--benchmark", "bigcodebench", "--source", source, "--languages", "python"]

    done = cli("build", *chosen, "--out", tmp_path / "out", "--base-url", server.url, "--model", MODEL)

    assert (done.status, server.requests) == (0, [])
    assert "Read an integer, and print twice it." in open_dataset(tmp_path / "out").task("a").statement
