import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from multi_lcb.errors import InputError
from multi_lcb.stages.build import run_stage
from multi_lcb.store.dataset import open_dataset
from tests.support.checkout import copy_checkout
from tests.support.shared import ROOT
from tests.support.upstreams import sample_row, write_files

PARAMS = (ROOT / "params.yaml").read_text()


def repro(folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": folder, "env": os.environ | {"PATH": path}, "capture_output": True, "text": True}
    return subprocess.run([sys.executable, "-m", "dvc", "repro"], **options)


def test_dvc_builds_skips_follows_its_source_and_keeps_the_last_good_dataset(tmp_path):
    def change_source(text):
        write_files(checkout, {"mirror/test.jsonl": text})
        return repro(checkout)

    checkout = copy_checkout(tmp_path)
    params = PARAMS.replace("source: sample", "source: mirror").replace("[default]", "[python]")
    (checkout / "params.yaml").write_text(params)

    first = change_source(json.dumps(sample_row("9001")))
    assert first.returncode == 0, first.stderr
    assert json.loads((checkout / "build/validate/metrics.json").read_text())["python"]["solved"] == 1
    assert "Running stage" not in repro(checkout).stdout

    assert change_source(json.dumps(sample_row("9003"))).returncode == 0
    broken = change_source("{")
    assert broken.returncode != 0
    assert "test.jsonl: line 1: not JSON" in broken.stderr
    assert list(open_dataset(checkout / "multi-lcb").tasks) == ["9003"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("validate:", "validat:", "params.yaml: unknown key 'validat'; did you mean 'validate'"),
        ("workers: null", "workers: two", "params.yaml: judge.workers: 'two' is not of type"),
        ("[default]", "[pyhton]", "params.yaml: languages: unknown language 'pyhton'"),
        ("repo: null", "repo: org/name", "params.yaml: publish: set both repo and tag"),
        ("source: sample", "source: smaple", "source: smaple is not `sample`, `hub` or a folder"),
    ],
)
def test_a_mistyped_param_is_named(tmp_path, monkeypatch, old, new, message):
    monkeypatch.chdir(write_files(tmp_path, {"params.yaml": PARAMS.replace(old, new)}))

    with pytest.raises(InputError, match=message):
        run_stage("pull", "")
