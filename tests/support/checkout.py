"""A copy of the project that a test may change."""

import os
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import yaml

from multi_lcb.stages.build import run_stage
from tests.support.commands import git
from tests.support.shared import ROOT

_FOLDERS = (".dvc/plots", "builder", "hf_card", "hub", "runtimes", "sample", "schemas")
_FILES = (
    "pyproject.toml",
    "LICENSE",
    ".gitignore",
    ".dvcignore",
    ".dvc/config",
    "dvc.yaml",
    "params.yaml",
    "errata.yaml",
)


def copy_checkout(folder):
    """A git repository of its own, with another README and no docs."""
    for name in _FOLDERS:
        # Byte code is copied too, and stays valid as the files keep their times. Another worker may be
        # writing some, under a name that ends in a number.
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("*.pyc.*"))
    for name in _FILES:
        shutil.copy(ROOT / name, folder / name)
    (folder / "README.md").write_text("Another README.\n")
    git(folder, "init")
    git(folder, "config", "user.name", "Test")  # `dvc exp` commits too
    git(folder, "config", "user.email", "test@example.invalid")
    commit_all(folder)
    return folder


def commit_all(folder):
    git(folder, "add", ".")
    git(folder, "commit", "--message", "Save")


def set_params(checkout, **changes):
    """A map is merged with the one that is there, unless it is empty."""
    params = yaml.safe_load((checkout / "params.yaml").read_text())
    for key, value in changes.items():
        params[key] = params[key] | value if value and isinstance(value, dict) else value
    (checkout / "params.yaml").write_text(yaml.safe_dump(params))


def maintain(checkout, command, *, works=True):
    """Run a shell command on the copy's own code and pins. Gives all that it printed."""
    settings = {
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "PYTHONPATH": "builder",
        "DVC_SITE_CACHE_DIR": f"{checkout}.dvc-state",
        "COLUMNS": "500",
    }
    output = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(["sh", "-c", command], cwd=checkout, env=os.environ | settings, text=True, **output)
    assert (done.returncode == 0) == works, f"{command} gave {done.returncode}:\n{done.stdout}"
    return done.stdout


def finish_without_dvc(checkout):
    """Run the stages after `convert` in this process, which saves the start of a process for each."""
    with chdir(checkout):
        for stage in ("screen", "validate", "strengthen", "package", "publish"):
            run_stage(stage)
