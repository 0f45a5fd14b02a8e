"""Toolchains that are a root file system or an image."""

import json
import os
import re
import shlex
import shutil
import uuid
from pathlib import Path

import pytest

from multi_lcb.judge.fingerprint import fingerprint
from multi_lcb.judge.sandbox.bubblewrap import Bubblewrap
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.judge.toolchains.roots import snapshot
from multi_lcb.judge.toolchains.runtime import _warn_once, load_runtimes
from multi_lcb.judge.toolchains.toolchain import Toolchains
from multi_lcb.model.limits import Limits
from multi_lcb.support.errors import HarnessError, InputError
from tests.support.commands import run
from tests.support.guides import read_guide
from tests.support.judging import Judging, open_judging, problem
from tests.support.model_server import MODEL, ModelServer
from tests.support.roots import awk_root, pack
from tests.support.runner import cli
from tests.support.small_build import entry, write_build
from tests.support.upstreams import write_files

GUIDE = read_guide("add-a-language.md").partition("\n## From a root")[2].replace("sample/own", "$DATASET")
FILES = dict(re.findall(r"`awk/(\w+\.\w+)`:\s+```\w+\n(.*?)```", GUIDE, re.DOTALL))
DOCTOR, EVAL = re.findall(r"^multi-lcb (.*)", GUIDE, re.MULTILINE)
needs_podman = pytest.mark.skipif(not shutil.which("podman"), reason="podman is not installed")


def write_awk(folder, source="root: rootfs", more=""):
    described = re.sub("(?m)^root: .*", source, FILES["runtime.yaml"]) + more
    return write_files(folder, FILES | {"runtime.yaml": described})


@pytest.fixture
def awk(tmp_path):
    awk_root(tmp_path / "awk/rootfs")
    return write_awk(tmp_path / "awk")


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MULTI_LCB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def imported(awk, tmp_path):
    """Give a function that imports the root into podman. Only the image's PATH leads to its awk."""
    names = []
    (awk / "rootfs/usr/bin/awk").unlink()

    def imported(*options):
        names.append(f"localhost/multi-lcb-test-{uuid.uuid4().hex[:8]}:1")
        archive = pack(awk / "rootfs", tmp_path / "root.tar")
        run("podman", "import", "--change", "ENV PATH=/opt/awk", *options, archive, names[-1])
        return names[-1]

    yield imported
    for name in names:
        run("podman", "rmi", name)


def toolchain_of(folder, **options):
    return Toolchains([folder], **options).get(folder.name)


def follow(command, **variables):
    done = cli(*(variables.get(word[1:], word) for word in shlex.split(command)))
    assert done.status == 0, done.stderr
    return done.stdout


def scored(folder, *options):
    """Run the guide's `eval` with a model that doubles a number, and return the result."""
    dataset = write_build(folder / "set", [entry("a")])
    with ModelServer(lambda body: "```awk\n{ print 2 * $1 }\n```") as server:
        follow(" ".join([EVAL, "--no-cache", *options]), DATASET=dataset, MODEL=MODEL, BASE_URL=server.url)
    assert "AWK" in server.requests[0]["messages"][0]["content"]
    result = json.loads((folder / "runs/awk/results.jsonl").read_text())
    return result["language"], result["verdict"]


@pytest.mark.slow
def test_the_guide_leads_from_a_folder_to_a_score(awk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    assert re.search(r"ok +awk +root [0-9a-f]{12}\n", follow(DOCTOR))
    assert scored(tmp_path) == ("awk", "accepted")
    assert "rootfs" not in (tmp_path / "runs/awk/run.json").read_text()


@pytest.mark.slow
@needs_podman
@pytest.mark.parametrize("sandbox", ["bubblewrap", "podman"])
def test_the_guide_leads_from_an_image_to_a_score(awk, imported, tmp_path, monkeypatch, sandbox):
    monkeypatch.chdir(tmp_path)
    write_awk(awk, f"image: {imported()}")

    assert scored(tmp_path, "--sandbox", sandbox) == ("awk", "accepted")


@pytest.mark.slow
@pytest.mark.parametrize("sandbox", ["bubblewrap", pytest.param("podman", marks=needs_podman)])
def test_an_archive_is_set_up_and_then_read_only_under_the_usual_limits(awk, sandbox):
    pack(awk / "rootfs", awk / "root.tar")
    setup = """setup: [awk, 'BEGIN { print ENVIRON["WORD"] > "/opt/prepared/word" }']\n"""
    write_awk(awk, "root: root.tar", f"{setup}environment: {{WORD: prepared}}")
    programs = {
        '{ getline word < "/opt/prepared/word"; print word }': "accepted",
        '{ print "" > "/tmp/a"; print "" > "/box/a"; print "prepared" }': "accepted",
        '{ print "" > "/usr/bin/a"; print "prepared" }': "runtime_error",
        '{ print "" > "/a"; print "prepared" }': "runtime_error",
        "{ while (1); }": "time_limit",
        '{ text = "x"; while (1) text = text text }': "memory_limit",
    }
    settings = JudgeSettings(sandbox=sandbox, cache=False, workers=1, runtime_folders=(awk,))

    with open_judging(settings, ["awk"]) as opened:
        judging, task = Judging(opened.engine, Limits(0.3, 32)), problem(("1\n", "prepared\n"))
        verdicts = {each: judging.submit(task.job("awk", each)).result().verdict for each in programs}

    assert verdicts == programs


def rewrite_keeping_size_and_time(root):
    before = (root / "data").stat()
    (root / "data").write_text("two")
    os.utime(root / "data", ns=(before.st_atime_ns, before.st_mtime_ns))


def repoint(root):
    (root / "link").unlink()
    (root / "link").symlink_to("elsewhere")


@pytest.mark.parametrize(
    ("change", "moves"),
    [
        (rewrite_keeping_size_and_time, True),
        (repoint, True),
        (lambda root: (root / "data").chmod(0o755), True),
        (lambda root: (root / "data").rename(root / "other"), True),
        (lambda root: (root / "new").mkdir(), True),
        (lambda root: os.utime(root / "data", (0, 0)), False),
        (lambda root: write_files(root, {"tmp/scratch": "", "proc/1": ""}), False),
        (lambda root: os.mkfifo(root / "pipe"), False),
    ],
)
def test_the_fingerprint_moves_with_what_a_program_can_find(tmp_path, own_cache, change, moves):
    folder = write_awk(tmp_path / "awk")
    root = write_files(folder / "rootfs", {"data": "one"})
    (root / "link").symlink_to("data")
    before = fingerprint([toolchain_of(folder)])

    change(root)

    assert (fingerprint([toolchain_of(folder)]) != before) == moves


def test_a_folder_is_read_and_unpacked_once_and_its_copy_has_its_digest(
    awk, tmp_path, own_cache, monkeypatch
):
    monkeypatch.setattr(snapshot, "_SETTLED_SECONDS", 0)
    first = toolchain_of(awk)
    first.install_root()
    copy = shutil.copytree(awk, tmp_path / "copy/awk", symlinks=True, copy_function=shutil.copy)
    assert toolchain_of(copy).verdict_digest == first.verdict_digest

    with monkeypatch.context() as patch:
        patch.delattr(snapshot, "sha256_file")
        patch.delattr(snapshot, "Tree")
        assert toolchain_of(awk).install_root()[0].damage() is None

    (awk / "rootfs/usr/bin/env").write_text("changed")
    assert toolchain_of(awk).verdict_digest != first.verdict_digest


def test_a_folder_that_changes_before_it_is_copied_is_not_kept_under_its_old_digest(awk, own_cache):
    toolchain = toolchain_of(awk)
    digest = toolchain.root.digest
    (awk / "rootfs/new").touch()

    with pytest.raises(InputError, match="changed while it was in use"):
        toolchain.install_root()
    assert not (own_cache / "roots" / digest[:16]).exists()


def for_arm(awk):
    with (awk / "rootfs/opt/awk/awk").open("r+b") as program:
        program.seek(18)
        program.write(b"\xb7\x00")


def link_to_the_hosts(awk):
    (awk / "rootfs/usr/bin/awk").unlink()
    (awk / "rootfs/usr/bin/awk").symlink_to(Path(shutil.which("awk")).resolve())


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda awk: write_awk(awk, "root: absent"), "awk's root .*/awk/absent: there is no such folder"),
        (lambda awk: write_awk(awk, "root: selftest.awk"), "selftest.awk: it is not a tar archive"),
        (lambda awk: write_awk(awk, "root: /"), "holds the judge's cache"),
        (lambda awk: write_awk(awk, "root: ."), "no command `awk` in /usr/.* holds: etc, rootfs, runtime"),
        (lambda awk: write_awk(awk, more="compile: {command: [/bin/cc]}"), "no command `/bin/cc`"),
        (
            lambda awk: write_awk(awk, more="packages: [gawk]"),
            "exactly one of the keys packages, root, image",
        ),
        (lambda awk: write_awk(awk, ""), "exactly one of the keys packages, root, image"),
        (lambda awk: write_awk(awk, "image: --help"), "image: .*--help"),
        (for_arm, "its `awk` is for another processor"),
        (link_to_the_hosts, "no command `awk`|loop of links"),
    ],
)
def test_a_mistake_is_named(awk, own_cache, mistake, message):
    mistake(awk)

    with pytest.raises(InputError, match=message):
        toolchain_of(awk).install_root()


def test_a_root_takes_no_library_from_conda_forge(awk):
    with pytest.raises(InputError, match="cannot be added to it: install gmp into its root"):
        toolchain_of(awk, libraries=["awk:gmp"])


@pytest.mark.slow
@needs_podman
def test_an_image_is_known_by_its_content_and_must_be_there_for_this_machine(awk, imported, own_cache):
    def of_image(name):
        return toolchain_of(write_awk(awk, f"image: {name}"))

    first, changed = of_image(imported()), of_image(imported("--change", "ENV HOME=/root"))
    assert first.verdict_digest == of_image(imported()).verdict_digest != changed.verdict_digest
    assert changed.environment(1) == {"PATH": "/opt/awk"}
    with pytest.raises(
        HarnessError, match=r"podman does not have it .* `podman pull docker://localhost/none`"
    ):
        of_image("localhost/none").facts()
    (awk / "rootfs/arm").touch()
    with pytest.raises(InputError, match="it is an image for 'linux/arm64'"):
        of_image(imported("--arch", "arm64")).install_root()


@pytest.fixture
def no_swift(tmp_path, own_cache, monkeypatch):
    monkeypatch.delenv("MULTI_LCB_ROOT_SWIFT", raising=False)
    monkeypatch.delenv("MULTI_LCB_IMAGE_SWIFT", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "no engine"))
    _warn_once.cache_clear()


def test_all_leaves_out_swift_where_its_image_cannot_be_had_and_says_so(no_swift, caplog):
    runtimes = load_runtimes()

    assert {each.name for each in runtimes} - {each.name for each in runtimes.select("all")} == {"swift"}
    assert re.search(
        "`all` leaves out swift's image .* podman or docker .* MULTI_LCB_ROOT_SWIFT", caplog.text
    )
    [named] = Toolchains().select("swift")
    assert named.facts()["version"].startswith("image swift:6.0.3 ")  # a pin needs no engine
    assert not Bubblewrap().has_installed(named)
    with pytest.raises(HarnessError, match="needs podman or docker on PATH"):
        named.install_root()


def test_a_missing_image_stops_eval_before_a_request_and_build_before_a_stage(no_swift, tmp_path):
    dataset = write_build(tmp_path / "set", [entry("a")])
    with ModelServer(lambda body: "") as server:
        model = ["--model", MODEL, "--base-url", server.url]
        asked = cli("eval", "--dataset", dataset, "--languages", "swift", *model, "--out", tmp_path / "run")
    built = cli("build", "--source", "sample", "--languages", "swift", "--out", tmp_path / "out")

    assert (asked.status, built.status, server.requests) == (1, 1, [])
    assert "swift's image" in asked.stderr
    assert built.stderr.startswith("error: swift's image")


def test_a_variable_gives_swift_another_source_and_another_fingerprint(no_swift, tmp_path, monkeypatch):
    pinned = Toolchains().get("swift").verdict_digest
    monkeypatch.setenv("MULTI_LCB_ROOT_SWIFT", str(write_files(tmp_path / "mine", {"a": ""})))

    assert "swift" in [runtime.name for runtime in load_runtimes().select("all")]
    assert Toolchains().get("swift").verdict_digest != pinned
    monkeypatch.setenv("MULTI_LCB_IMAGE_SWIFT", "mine")
    with pytest.raises(InputError, match="not both"):
        Toolchains().get("swift")


def test_a_folder_that_extends_another_replaces_its_source_or_finds_it_from_there(tmp_path):
    files = {
        "base/runtime.yaml": "{extends: lua, root: rootfs}",
        "deep/mine/runtime.yaml": "{extends: ../../base, title: Mine}",
    }

    mine = load_runtimes([write_files(tmp_path, files) / "deep/mine"]).get("mine")

    assert (mine.root, mine.packages) == (str(tmp_path / "base/rootfs"), [])
