import base64
import csv
import hashlib
import json
import os
import sys
import sysconfig
import venv
import zipfile
from email import message_from_bytes
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from multi_lcb.stages.release.wheel import write_runner_wheel
from tests.support.checkout import copy_checkout
from tests.support.commands import run
from tests.support.shared import ROOT
from tests.support.upstreams import write_files

OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation")


@pytest.fixture(scope="module")
def bundled(tmp_path_factory):
    return write_runner_wheel(tmp_path_factory.mktemp("bundled"))


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return copy_checkout(tmp_path_factory.mktemp("repository"))


@pytest.fixture(scope="module")
def backend_wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("backend")
    run(
        sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=repository
    )
    return next(folder.glob("*.whl"))


def install(requirement, folder):
    """A new environment that borrows this one's dependencies, but not its editable multi-lcb."""
    venv.create(folder, symlinks=True)
    Path(next(folder.glob("lib/*/site-packages")), "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python = folder / "bin/python"
    run(python, "-m", "pip", "install", *OFFLINE, "--no-compile", "--ignore-installed", requirement)
    data = run(python, "-c", "from multi_lcb.support import resources; print(resources.DATA)", cwd=folder)
    assert Path(data.strip()).is_relative_to(folder)
    return folder / "bin"


def test_an_installed_package_builds_and_bundles_the_same_runner(backend_wheel, bundled, tmp_path):
    programs = install(backend_wheel, tmp_path / "venv")
    build = ["build", "--source", "sample", "--languages", "python", "--out", "built"]
    run(programs / "multi-lcb", *build, cwd=tmp_path)
    listed = json.loads((tmp_path / "built/manifest.json").read_text())["files"][f"runner/{bundled.name}"]
    assert listed["sha256"] == hashlib.sha256(bundled.read_bytes()).hexdigest()
    assert (tmp_path / "built/runner" / bundled.name).read_bytes() == bundled.read_bytes()


@pytest.mark.parametrize("source", ["bundled", "git"])
def test_the_bundled_runner_and_an_install_from_git_bundle_it_too(source, bundled, repository, tmp_path):
    """A runner holds every file of the package, so these two can build whatever the wheel can."""
    requirement = bundled if source == "bundled" else f"git+{repository.as_uri()}"
    script = (
        "import pathlib, multi_lcb.stages.release.wheel as w; w.write_runner_wheel(pathlib.Path('again'))"
    )
    run(install(requirement, tmp_path / "venv") / "python", "-c", script, cwd=tmp_path)
    assert (tmp_path / "again" / bundled.name).read_bytes() == bundled.read_bytes()


def test_it_holds_the_files_and_requirements_that_the_backend_ships(bundled, backend_wheel):
    def described(path):
        with zipfile.ZipFile(path) as wheel:
            name = next(name for name in wheel.namelist() if name.endswith(".dist-info/METADATA"))
            required = message_from_bytes(wheel.read(name)).get_all("Requires-Dist")
            points = wheel.read(name.replace("METADATA", "entry_points.txt"))
            return path.name, set(wheel.namelist()), set(map(Requirement, required)), points

    assert described(bundled) == described(backend_wheel)


def test_a_stray_file_in_the_checkout_is_not_bundled(bundled, tmp_path):
    checkout = copy_checkout(tmp_path / "checkout")
    strays = [
        "sample/.env",
        "sample/references/9001/.env",
        "runtimes/go/notes.txt",
        "builder/multi_lcb/key.pem",
    ]
    write_files(checkout, dict.fromkeys(strays, "SECRET=1"))
    script = "import pathlib, multi_lcb.stages.release.wheel as w; w.write_runner_wheel(pathlib.Path('..'))"

    run(sys.executable, "-c", script, cwd=checkout, env=os.environ | {"PYTHONPATH": "builder"})

    assert (tmp_path / bundled.name).read_bytes() == bundled.read_bytes()


def test_every_tracked_file_of_the_package_is_bundled(bundled):
    tracked = run("git", "ls-files", "builder", "hf_card", "hub", "runtimes", "sample", "schemas", cwd=ROOT)
    with zipfile.ZipFile(bundled) as wheel:
        contents = {wheel.read(name) for name in wheel.namelist()}

    assert [name for name in tracked.splitlines() if (ROOT / name).read_bytes() not in contents] == []


def test_its_record_is_right_and_nothing_in_it_depends_on_the_machine(bundled):
    with zipfile.ZipFile(bundled) as wheel:
        *rows, own = csv.reader(wheel.read(wheel.namelist()[-1]).decode().splitlines())
        assert [row[0] for row in (*rows, own)] == wheel.namelist()
        for name, digest, size in rows:
            data = wheel.read(name)
            assert (
                base64.urlsafe_b64decode(digest.removeprefix("sha256=") + "=")
                == hashlib.sha256(data).digest()
            )
            assert int(size) == len(data)
        stamps = {(item.date_time, item.external_attr >> 16, item.compress_type) for item in wheel.infolist()}
    assert stamps == {((1980, 1, 1, 0, 0, 0), 0o100644, zipfile.ZIP_STORED)}
