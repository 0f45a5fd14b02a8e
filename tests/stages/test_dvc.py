import csv
import json
import re

import pytest
import yaml

from multi_lcb.stages.build import run_stage
from multi_lcb.stages.release.tags import RECEIPT_FORMAT, Receipt
from multi_lcb.stages.settings import read_params
from multi_lcb.store.dataset import open_dataset
from multi_lcb.support.errors import InputError
from tests.support.checkout import commit_all, copy_checkout, maintain, set_params
from tests.support.model_server import MODEL, ModelServer
from tests.support.shared import ROOT
from tests.support.upstreams import sample_row, write_files

PARAMS = (ROOT / "params.yaml").read_text()


def stages_run(printed):
    return re.findall(r"Running stage '(.+)'", printed)


@pytest.mark.slow
def test_dvc_reruns_only_what_an_edit_bears_on_and_an_experiment_never_publishes(hub, tmp_path):
    checkout = copy_checkout(tmp_path / "checkout")
    write_files(checkout, {"mirror/test.jsonl": json.dumps(sample_row("9001"))})
    set_params(checkout, source="mirror", languages=["python"], references={"mine": "sample/references"})
    maintain(checkout, "dvc repro package")
    assert json.loads((checkout / "build/validate/metrics.json").read_text())["python"]["solved"] == 1

    for name, line in {"base.css": "p { margin: 0; }\n", "doctor.py": "_SLOW = 0.5\n"}.items():
        (path,) = (checkout / "builder").rglob(name)
        path.write_text(path.read_text() + line)
    assert stages_run(maintain(checkout, "dvc repro")) == ["params", "package", "publish"]

    set_params(checkout, publish={"repo": "org/multi-lcb", "tag": "v1.0"})
    commit_all(checkout)
    printed = maintain(checkout, "dvc exp run -n two -S 'languages=[python,ruby]'")
    assert "an experiment is never published" in printed
    assert hub.requests == []
    rows = {
        row["Experiment"]: row
        for row in csv.DictReader(maintain(checkout, "dvc exp show --csv").splitlines())
    }
    assert rows["two"]["ruby.solved"] == "1"
    maintain(checkout, "dvc plots show --out plots")
    page = (checkout / "plots/index.html").read_text()
    for shown in (
        "Coverage by language",
        '"language": "ruby"',
        "Tasks by month and difficulty",
        '"month": "20',
    ):
        assert shown in page

    write_files(checkout, {"mirror/test.jsonl": "{"})
    assert "test.jsonl: line 1: not JSON" in maintain(checkout, "dvc repro", works=False)
    assert list(open_dataset(checkout / "multi-lcb").tasks) == ["9001"]


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A folder with params.yaml, whose stages a test runs in this process. It has one task, in Python."""
    files = {
        "params.yaml": PARAMS,
        "errata.yaml": "tasks: []",
        "mirror/test.jsonl": json.dumps(sample_row("9001")),
    }
    monkeypatch.chdir(write_files(tmp_path, files))
    set_params(tmp_path, source="mirror", languages=["python"])
    return tmp_path


def test_the_default_params_name_no_other_benchmarks_settings_and_no_folder_with_a_stage_of_its_own():
    params = yaml.safe_load(PARAMS)

    assert "testlib" not in PARAMS
    assert params["references"] == params["runtimes"] == {}


@pytest.mark.parametrize(
    ("change", "stale"),
    [
        ({"testlib": "testlib.h"}, {"convert"}),
        ({"overlap": ["mirror"]}, {"convert"}),
        ({"reference_libraries": ["python:scipy"]}, {"convert", "screen", "strengthen"}),
        ({"retry_slow_references": False}, {"screen", "strengthen"}),
    ],
)
def test_an_optional_setting_makes_only_the_stages_that_use_it_stale(project, change, stale):
    def stamps():
        run_stage("params")
        return {path.stem: path.read_text() for path in (project / "build/params").iterdir()}

    before = stamps()
    set_params(project, **change)

    assert {stage for stage, stamp in stamps().items() if stamp != before[stage]} == stale


def test_a_language_of_ones_own_has_a_stamp_that_follows_its_folder(project):
    folder = write_files(
        project / "own/snake", {"runtime.yaml": "extends: python\ntitle: Snake\naliases: []\n"}
    )
    set_params(project, runtimes={"mine": "own/snake"})
    stamp = project / "build/runtimes/mine.sha256"
    run_stage("runtime", "mine")
    before = stamp.read_text()

    write_files(folder, {"notes.txt": "A new file."})
    run_stage("runtime", "mine")
    assert stamp.read_text() != before

    set_params(project, runtimes={})
    run_stage("params")
    assert not stamp.exists()


def test_an_earlier_versions_params_still_serve(project):
    references = {"sample": "sample/references", "sample-second": "sample/second-source"}
    set_params(project, testlib="sample/lcb-pro/no-testlib.h", references=references)
    set_params(project, source="sample", publish={"allow_unlicensed": False})

    assert list(read_params().reference_paths) == ["sample", "sample-second"]


@pytest.mark.parametrize("known_from", ["the Hub", "the receipt"])
def test_nothing_is_spent_on_a_tag_that_is_released(hub, project, monkeypatch, caplog, known_from):
    monkeypatch.setattr("multi_lcb.authoring.replies.cache_folder", lambda: project / "cache")
    if known_from == "the Hub":
        repo = hub.create("org/multi-lcb")
        repo.tags["v1.0"] = repo.head
    else:
        receipt = Receipt("org/multi-lcb", "v1.0", "0" * 40, "0" * 64, "0" * 64)
        RECEIPT_FORMAT.write(project / "build/publish/receipt.json", receipt)
    with ModelServer(lambda _: "No program.") as model:
        set_params(project, authoring={"base_url": model.url, "model": MODEL, "repairs": 0})
        set_params(project, publish={"repo": "org/multi-lcb", "tag": "v1.0"})
        run_stage("pull")
        run_stage("convert")
        assert "org/multi-lcb@v1.0 is already released" in caplog.text
        run_stage("screen")

        with pytest.raises(InputError, match=r"(?s)asked nothing.*1 request,"):
            run_stage("validate")
        assert model.requests == []

        set_params(project, publish={"tag": "v1.1"})
        run_stage("validate")
        assert len(model.requests) == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("validate:", "validat:", "params.yaml: unknown key 'validat'; did you mean 'validate'"),
        ("workers: null", "workers: two", "params.yaml: judge.workers: 'two' is not of type"),
        ("[default]", "[pyhton]", "params.yaml: languages: unknown language 'pyhton'"),
        ("benchmark: lcb", "benchmark: lbc", "params.yaml: benchmark: unknown benchmark 'lbc'"),
        ("workers: null", "cold: true", "params.yaml: judge: unknown key 'cold'"),
        ("validate: true", "out: elsewhere", "params.yaml: unknown key 'out'"),
        ("repo: null", "repo: org/name", "params.yaml: publish: set both repo and tag"),
        ("source: sample", "source: smaple", "source: smaple is not `sample`, `hub` or a folder"),
    ],
)
def test_a_mistyped_param_is_named(project, old, new, message):
    write_files(project, {"params.yaml": PARAMS.replace(old, new)})

    with pytest.raises(InputError, match=message):
        run_stage("pull")
