"""References that are fetched: LiveCodeBench's published results, and archives in git."""

import json
import shutil

import pytest

from multi_lcb.stages.build import name_references
from multi_lcb.stages.references import repositories, submissions
from multi_lcb.stages.settings import SUBMISSIONS, Repository, Submissions
from multi_lcb.support import resources
from multi_lcb.support.errors import InputError, MultiLcbError
from tests.support.commands import git
from tests.support.submissions import FILE, serving, write_submissions
from tests.support.upstreams import REFERENCES, build_rows, sample_row, write_files

RIGHT, WRONG = ((REFERENCES / "9001" / name).read_text() for name in ("solution.py", "wrong.py"))
NOBODY_LISTENS = "http://127.0.0.1:9"


@pytest.fixture(autouse=True)
def _own_downloads(tmp_path, monkeypatch):
    for module in (repositories, submissions):
        monkeypatch.setattr(module, "cache_folder", lambda: tmp_path / "cache")


@pytest.fixture
def results(tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "SUBMISSIONS_PIN", tmp_path / "pin.yaml")
    return write_submissions(
        tmp_path / "served", tmp_path / "pin.yaml", {"9001": {WRONG: False, RIGHT: True}}
    )


@pytest.fixture
def archive(tmp_path):
    """Its first commit solves the task, and its second does not."""
    folder = tmp_path / "archive"
    for code in (RIGHT, WRONG):
        write_files(folder, {"9001/a.py": code})
        git(folder, "init")
        git(folder, "add", ".")
        git(folder, "commit", "--message", "Solve")
    return folder, git(folder, "rev-parse", "HEAD~").strip()


def validated(tmp_path, **settings):
    (row,) = build_rows(tmp_path, [sample_row("9001")], **settings).validation()
    return row


def test_published_results_solve_a_task_keep_their_failures_and_are_fetched_once(tmp_path, results):
    with serving(tmp_path / "served") as address:
        row = validated(tmp_path, submissions=Submissions(True, address))

    assert (row.status, row.reference_source) == ("solved", f"{SUBMISSIONS}/Some Model#9001/1")
    kept = (tmp_path / ".multi-lcb.work/screen/collected.jsonl").read_text().splitlines()
    assert [json.loads(line)["passed"] for line in kept] == [False, True]
    assert validated(tmp_path, submissions=Submissions(True, NOBODY_LISTENS)) == row


def test_a_clone_serves_as_the_mirror(tmp_path, results):
    assert validated(tmp_path, submissions=Submissions(True, str(results))).status == "solved"


def test_a_file_that_differs_from_its_pin_is_refused(tmp_path, results):
    write_files(results, {FILE: "[]"})

    with pytest.raises(InputError, match="does not match its hash"):
        validated(tmp_path, submissions=Submissions(True, str(results)))
    assert not list((tmp_path / "cache/submissions").iterdir())


def test_results_that_cannot_be_had_stop_a_build_only_if_it_asked_for_them(tmp_path, results, caplog):
    with serving(tmp_path / "elsewhere") as address, pytest.raises(MultiLcbError, match=r"404\. Name a"):
        validated(tmp_path, submissions=Submissions(True, address))

    assert list(submissions.fetch_submissions(Submissions(None, NOBODY_LISTENS))) == [(FILE, None)]
    assert "1 of 1 files cannot be downloaded" in caplog.text


def test_an_archive_is_read_at_its_commit_and_fetched_once(tmp_path, archive):
    folder, commit = archive
    _, named = name_references([f"{folder.as_uri()}@{commit}"])

    row = validated(tmp_path, repositories=named)

    assert (row.status, row.reference_source) == ("solved", "archive/9001/a.py")
    shutil.rmtree(folder)
    assert validated(tmp_path, repositories=named) == row


def test_a_server_that_gives_out_no_single_commit_serves_too(tmp_path, archive):
    folder, commit = archive
    git(folder, "update-server-info")

    with serving(folder) as address:
        row = validated(tmp_path, repositories={"a": Repository(f"{address}/.git", commit)})

    assert row.status == "solved"


def test_a_link_in_an_archive_is_not_followed(tmp_path, archive):
    folder, _ = archive
    (folder / "9001/b.py").symlink_to(REFERENCES / "9001/solution.py")
    git(folder, "add", ".")
    git(folder, "commit", "--message", "Link")

    head = Repository(str(folder), git(folder, "rev-parse", "HEAD").strip())
    assert validated(tmp_path, repositories={"a": head}).status == "readable"


def test_a_wrong_address_or_commit_is_named(tmp_path, archive):
    folder, commit = archive

    with pytest.raises(InputError, match=f"a has no commit {'0' * 40}"):
        validated(tmp_path, repositories={"a": Repository(str(folder), "0" * 40)})
    with pytest.raises(MultiLcbError, match="a cannot be fetched: fatal"):
        validated(tmp_path, repositories={"a": Repository(str(tmp_path / "none"), commit)})
    with pytest.raises(InputError, match="needs its commit in full"):
        name_references([f"{folder.as_uri()}@main"])
