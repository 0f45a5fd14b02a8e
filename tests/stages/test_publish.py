import json
from pathlib import Path

import pytest
from huggingface_hub import constants
from typer.testing import CliRunner

from multi_lcb.cli.release import app
from multi_lcb.stages.release.publish import publish
from multi_lcb.stages.release.wheel import runner_command
from multi_lcb.store.dataset import open_dataset
from multi_lcb.store.hub import HubUnreachableError
from multi_lcb.store.manifest import read_manifest, verify_file
from multi_lcb.support.errors import InputError, MultiLcbError
from multi_lcb.support.files import sha256_folder, source_files
from tests.support import schemas
from tests.support.hub_server import READ_TOKEN, TOKEN, fail
from tests.support.small_build import TESTS, WHEEL, entry, write_build

REPO = "org/multi-lcb"
WRITES = ("create", "upload", "commit", "tag")


@pytest.fixture
def first(tmp_path):
    return write_build(tmp_path / "first", [entry("a"), entry("b")])


@pytest.fixture
def second(tmp_path):
    moved = entry("b", tests_file="tests/b2.parquet")
    return write_build(tmp_path / "second", [entry("a"), moved, entry("c")])


def test_a_release_is_one_tagged_commit_that_agrees_with_its_own_manifest(hub, first, tmp_path):
    untouched = sha256_folder(first)
    publish(first, REPO, "v1.0", receipt=tmp_path / "receipt.json")
    remote, receipt = hub.repos[REPO], schemas.load(tmp_path / "receipt.json", "receipt")
    assert hub.count("commit") == 1
    assert remote.tags == {"v1.0": remote.head} == {receipt["tag"]: receipt["commit"]}
    assert runner_command(WHEEL, REPO, "v1.0") in remote.files()["README.md"].decode()
    assert sha256_folder(first) == untouched

    clone = tmp_path / "clone"
    for name, data in remote.files().items():
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        (clone / name).write_bytes(data)
    manifest = read_manifest(clone / "manifest.json")
    assert manifest.files.keys() == remote.files().keys() - {"manifest.json", ".gitattributes"}
    for name in manifest.files:
        verify_file(manifest, name, clone / name)


def test_a_second_release_sends_what_differs_and_the_old_tag_still_loads(hub, first, second):
    old = publish(first, REPO, "v1.0")
    done = publish(second, REPO, "v1.1")
    assert done.deleted == ["tests/b.parquet"]
    assert "tests/c.parquet" in done.uploaded
    assert not {"tests/a.parquet", f"runner/{WHEEL}"} & set(done.uploaded)
    assert "tests/b.parquet" not in hub.repos[REPO].files()
    assert list(open_dataset(f"{REPO}@v1.1").tasks) == ["a", "b", "c"]
    dataset = open_dataset(f"{REPO}@v1.0")
    assert dataset.location == f"{REPO}@{old.commit}"
    assert dataset.tests(dataset.task("b")) == list(TESTS)


def test_publishing_again_changes_nothing_even_after_a_later_release(hub, first, second, tmp_path):
    publish(first, REPO, "v1.0", receipt=tmp_path / "one.json")
    publish(second, REPO, "v1.1")
    writes = hub.count(*WRITES)
    assert publish(first, REPO, "v1.0", receipt=tmp_path / "two.json").already_tagged
    assert hub.count(*WRITES) == writes
    assert (tmp_path / "one.json").read_bytes() == (tmp_path / "two.json").read_bytes()


@pytest.mark.parametrize("dry_run", [False, True])
def test_other_content_under_an_existing_tag_is_refused(hub, first, second, dry_run):
    commit = publish(first, REPO, "v1.0").commit
    with pytest.raises(InputError, match=r"v1\.0 exists and holds other content"):
        publish(second, REPO, "v1.0", dry_run=dry_run)
    assert hub.repos[REPO].head == commit


@pytest.mark.parametrize("moment", ["before", "after"])
@pytest.mark.parametrize("step", ["create", "refs", "tree", "commit", "tag"])
@pytest.mark.slow
def test_running_again_mends_a_failure_at_any_step(hub, first, tmp_path, moment, step):
    getattr(hub, moment)[step] = fail(501)
    with pytest.raises(MultiLcbError, match="Publish again"):
        publish(first, REPO, "v1.0", receipt=tmp_path / "receipt.json")
    assert not (tmp_path / "receipt.json").exists()
    done = publish(first, REPO, "v1.0", receipt=tmp_path / "receipt.json")
    assert hub.repos[REPO].tags == {"v1.0": done.commit}
    assert len(hub.repos[REPO].commits) == 2  # the Hub's first commit, and ours
    assert json.loads((tmp_path / "receipt.json").read_text())["commit"] == done.commit


@pytest.mark.parametrize("step", ["validate", "batch", "upload"])
def test_a_rejected_card_or_file_publishes_nothing(hub, first, step):
    hub.before[step] = fail(400)
    with pytest.raises(MultiLcbError, match=r"refused|400"):
        publish(first, REPO, "v1.0")
    assert hub.count("commit", "tag") == 0
    assert publish(first, REPO, "v1.0").commit == hub.repos[REPO].tags["v1.0"]


def test_a_commit_by_someone_else_before_ours_stops_the_release_and_outlives_the_next(hub, first, second):
    publish(first, REPO, "v1.0")
    remote = hub.repos[REPO]
    hub.before["commit"] = lambda: remote.commit({"theirs.txt": b"hello"})
    with pytest.raises(MultiLcbError, match="someone else committed"):
        publish(second, REPO, "v1.1")
    assert list(remote.tags) == ["v1.0"]
    assert publish(second, REPO, "v1.1").commit == remote.head
    assert remote.files()["theirs.txt"] == b"hello"


def test_only_what_a_release_put_there_is_deleted(hub, tmp_path, second):
    publish(write_build(tmp_path / "first", [entry("a"), entry("b"), entry("z")]), REPO, "v1.0")
    remote = hub.repos[REPO]
    theirs = {"LICENSE": b"MIT", "scores.csv": b"1", "tests/ours.parquet": b"2", "tests/z.parquet": b"edit"}
    remote.tags["demo-2031"] = remote.commit(theirs)
    assert publish(second, REPO, "v1.1", refuse=()).deleted == ["tests/b.parquet"]
    assert theirs.items() <= remote.files().items()
    assert publish(second, REPO, "v1.1").already_tagged


def test_the_files_of_a_release_that_never_got_its_tag_are_ours(hub, first, second, tmp_path):
    publish(first, REPO, "v1.0")
    hub.before["tag"] = fail(501)
    with pytest.raises(MultiLcbError, match="Publish again"):
        publish(second, REPO, "v1.1")
    assert publish(first, REPO, "v1.2").deleted == ["tests/b2.parquet", "tests/c.parquet"]


@pytest.mark.parametrize("version", ["format_1", "format_2"])
def test_the_files_that_an_earlier_version_released_are_ours(hub, first, version):
    folder = Path(__file__).parents[1] / "released" / version / "dataset"
    old = {path.relative_to(folder).as_posix(): path.read_bytes() for path in source_files(folder)}
    remote = hub.create(REPO, old)
    remote.tags["first"] = remote.head
    remote.commit({"LICENSE": b"MIT"})
    with pytest.raises(InputError, match=r"The build drops \d tasks of first"):
        publish(first, REPO, "v1.0")
    publish(first, REPO, "v1.0", refuse=())
    ours = {path.relative_to(first).as_posix() for path in source_files(first)}
    assert remote.files().keys() == ours | {"LICENSE", ".gitattributes"}


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("README.md", lambda old: old + b"How to cite"),
        ("manifest.json", lambda old: old + b"\n"),
        ("manifest.json", lambda old: b"damaged"),
        ("tests/a.parquet", lambda old: old[::-1]),
        ("tests/c.parquet", lambda old: b"theirs"),
    ],
    ids=range(5),
)
@pytest.mark.slow
def test_an_edit_is_replaced_only_at_the_commit_that_the_user_names(hub, first, second, name, edit):
    older = publish(first, REPO, "v1.0").commit
    remote = hub.repos[REPO]
    head = remote.commit({name: edit(remote.files().get(name))})
    for options in ({}, {"dry_run": True}, {"overwrite": older}):
        with pytest.raises(InputError, match=f"on main: {name}. .*--overwrite {head}"):
            publish(second, REPO, "v1.1", **options)
    assert remote.head == head
    arguments = ["publish", str(second), "--repo", REPO, "--tag", "v1.1", "--overwrite", head]
    assert "delete tests/b.parquet" in CliRunner().invoke(app, arguments, catch_exceptions=False).stdout
    assert remote.tags["v1.1"] == remote.head


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"train.parquet": b"rows", "README.md": b"# Ours"}, "not a multi-lcb repository.*train.parquet"),
        ({"manifest.json": b'{"files": {}}'}, "not a multi-lcb repository"),
        ({"manifest.json": b'{"format_version": 3}'}, "Upgrade multi-lcb"),
    ],
    ids=range(3),
)
def test_a_repository_that_is_not_ours_is_refused(hub, first, files, message):
    remote = hub.create(REPO, files)
    remote.tags["v1.3"] = remote.head
    with pytest.raises(InputError, match=message):
        publish(first, REPO, "v1.0", overwrite=remote.head)
    assert hub.count(*WRITES) == 0


def test_a_new_repository_may_have_a_licence_but_not_another_benchmark(hub, first, tmp_path):
    remote = hub.create(REPO, {"LICENSE": b"MIT"})
    head = publish(first, REPO, "v1.0").commit
    other = write_build(tmp_path / "other", [entry("a"), entry("b")], benchmark="bigcodebench")
    with pytest.raises(InputError, match="holds the benchmark lcb, and this build is of bigcodebench"):
        publish(other, REPO, "v1.1")
    assert (remote.head, remote.files()["LICENSE"]) == (head, b"MIT")


@pytest.mark.parametrize("tag", ["banana", "v1.0", "v9.0", "v11.0", "v10", "10.0", "v010.0", "v10.00"])
def test_a_tag_must_name_the_builds_release(hub, tmp_path, tag):
    built = write_build(tmp_path / "built", [entry("a", release="v9"), entry("b", release="v10")])
    with pytest.raises(InputError, match=r"a build of release v10, so its tag is v10\.0"):
        publish(built, REPO, tag)
    assert hub.requests == []


def test_the_bare_command_has_the_whole_gate(hub, tmp_path):
    built = write_build(tmp_path / "built", [entry("a"), entry("b", status="failed")])
    arguments = ["publish", str(built), "--repo", REPO, "--tag", "v1.0"]
    assert "1 row of the validation failed" in str(CliRunner().invoke(app, arguments).exception)
    assert not hub.repos
    assert CliRunner().invoke(app, [*arguments, "--refuse", ""]).exit_code == 0


def test_a_last_release_that_cannot_be_compared_does_not_open_the_gate(hub, first, second):
    publish(first, REPO, "v1.0")
    remote = hub.repos[REPO]
    remote.tags["v1.0"] = remote.commit({"default.parquet": None})
    with pytest.raises(InputError, match=r"cannot be compared with v1\.0, so it may drop tasks"):
        publish(second, REPO, "v1.1")
    assert publish(second, REPO, "v1.1", refuse=["failed"]).commit == remote.head


def test_a_commit_by_someone_else_after_ours_stays_out_of_the_tag(hub, first, caplog):
    remote = hub.create(REPO)
    hub.before["tag"] = lambda: remote.commit({"theirs.txt": b"hello"})
    publish(first, REPO, "v1.0")
    assert "theirs.txt" not in remote.files("v1.0")
    assert f"someone else has since committed {remote.head}" in caplog.text


def test_a_tag_that_someone_else_makes_meanwhile_is_not_taken_for_ours(hub, first):
    remote = hub.create(REPO)
    theirs = remote.head
    hub.before["tag"] = lambda: remote.tags.update({"v1.0": theirs})
    with pytest.raises(InputError, match="holds other content"):
        publish(first, REPO, "v1.0")


def test_a_commit_that_lost_a_file_is_not_tagged(hub, first):
    hub.dropped = {"tests/b.parquet"}
    with pytest.raises(MultiLcbError, match=r"not tagged.*tests/b\.parquet"):
        publish(first, REPO, "v1.0")
    assert hub.repos[REPO].tags == {}


def test_a_dry_run_lists_the_work_and_writes_nothing(hub, first, second, tmp_path):
    def dry_run(folder, tag):
        writes, receipt = hub.count(*WRITES), tmp_path / "receipt.json"
        arguments = ["publish", str(folder), "--repo", REPO, "--tag", tag, "--receipt", str(receipt)]
        result = CliRunner().invoke(app, [*arguments, "--dry-run"], catch_exceptions=False)
        assert hub.count(*WRITES) == writes
        assert not receipt.exists()
        return result.stdout

    assert "upload tests/a.parquet\n" in dry_run(first, "v1.0")
    publish(first, REPO, "v1.0")
    assert "already holds this build" in dry_run(first, "v1.0")
    assert "delete tests/b.parquet\n" in dry_run(second, "v1.1")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: (folder / "runner" / WHEEL).write_bytes(b"Runner"), "whl: does not match"),
        (
            lambda folder: (folder / "tests/a.parquet").unlink(),
            "a.parquet: listed in manifest.json, but missing",
        ),
        (lambda folder: (folder / "notes.txt").touch(), "notes.txt: not listed"),
        (lambda folder: (folder / "manifest.json").unlink(), "no manifest.json"),
        (lambda folder: (folder / "manifest.json").write_text('{"format_version": 3}'), "Upgrade multi-lcb"),
    ],
)
def test_a_folder_that_disagrees_with_its_manifest_is_refused(hub, first, spoil, message):
    spoil(first)
    with pytest.raises(InputError, match=message):
        publish(first, REPO, "v1.0")
    assert hub.requests == []


def test_a_sample_needs_leave_and_an_unvalidated_build_never_goes(hub, tmp_path):
    sample = write_build(tmp_path / "sample", [entry("a")], sample=True)
    unvalidated = write_build(tmp_path / "unvalidated", [entry("a")], validation_complete=False)
    with pytest.raises(InputError, match="--allow-sample"):
        publish(sample, REPO, "v1.0")
    with pytest.raises(InputError, match="validation is incomplete"):
        publish(unvalidated, REPO, "v1.0", allow_sample=True)
    assert hub.requests == []
    assert publish(sample, REPO, "v1.0", allow_sample=True).commit


@pytest.mark.parametrize(
    ("repo", "tag"),
    [
        ("multi-lcb", "v1"),
        ("org/a--b", "v1.0"),
        *((REPO, tag) for tag in ["", "main", "v 1", "v1..2", "a" * 40]),
    ],
)
def test_a_bad_name_is_refused(hub, first, repo, tag):
    with pytest.raises(InputError, match=r"org/name|cannot be used|not the name"):
        publish(first, repo, tag)
    assert hub.requests == []


def test_the_receipt_stays_out_of_the_build(hub, first):
    with pytest.raises(InputError, match="outside the build"):
        publish(first, REPO, "v1.0", receipt=first / "receipt.json")


def test_a_private_release_needs_a_login_to_read_and_no_file_holds_the_token(
    hub, first, tmp_path, monkeypatch
):
    publish(first, REPO, "v1.0", private=True, receipt=tmp_path / "receipt.json")
    assert list(open_dataset(f"{REPO}@v1.0").tasks) == ["a", "b"]
    written = [*(path.read_bytes() for path in source_files(tmp_path)), *hub.repos[REPO].files().values()]
    assert not any(TOKEN.encode() in data for data in written)
    monkeypatch.delenv("HF_TOKEN")
    with pytest.raises(InputError, match="if it is private, log in"):
        open_dataset(f"{REPO}@v1.0")


def test_a_private_release_never_goes_to_a_public_repository(hub, first):
    hub.create(REPO)
    with pytest.raises(InputError, match="is public"):
        publish(first, REPO, "v1.0", private=True)
    assert hub.count(*WRITES) == 0


@pytest.mark.parametrize("token", ["", READ_TOKEN])
@pytest.mark.parametrize("exists", [False, True])
def test_without_a_write_token_the_error_says_how_to_log_in(hub, first, monkeypatch, token, exists):
    if exists:
        hub.create(REPO)
    monkeypatch.setenv("HF_TOKEN", token)
    with pytest.raises(InputError, match="hf auth login"):
        publish(first, REPO, "v1.0")


@pytest.mark.parametrize("outage", ["no network", "offline mode"])
def test_a_tag_read_once_opens_offline_with_a_warning(hub, first, monkeypatch, caplog, outage):
    publish(first, REPO, "v1.0")
    online = open_dataset(f"{REPO}@v1.0")
    tasks = online.tasks
    if outage == "no network":
        hub.stop()
    else:
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    offline = open_dataset(f"{REPO}@v1.0")
    assert (offline.location, offline.tasks) == (online.location, tasks)
    assert "as cached" in caplog.text
    with pytest.raises(HubUnreachableError, match=r"tests/a\.parquet: the Hub at .* cannot be reached"):
        offline.tests(tasks["a"])
    with pytest.raises(HubUnreachableError, match=r"v9\.0: the Hub at .* cannot be reached"):
        open_dataset(f"{REPO}@v9.0")


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("org/typo@v1.0", "no dataset org/typo"),
        (f"{REPO}@v9.0", "no tag or commit v9.0"),
        (REPO, "manifest.json: no such file"),
    ],
)
def test_a_wrong_location_says_which_part_is_wrong(hub, location, message):
    hub.create(REPO)
    with pytest.raises(InputError, match=message):
        open_dataset(location)
