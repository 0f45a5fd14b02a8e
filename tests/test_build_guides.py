"""The files that the two guides on building show can be used as they stand."""

import re

import pytest
import yaml

from multi_lcb.benchmarks.errata import read_errata
from multi_lcb.benchmarks.opening import open_any_dataset
from multi_lcb.stages.release.gate import CONCERNS, USUAL_CONCERNS
from multi_lcb.stages.settings import read_params
from tests.support.checkout import set_params
from tests.support.shared import ROOT

RELEASING = (ROOT / "docs/guides/release-the-benchmark.md").read_text()
OWN = (ROOT / "docs/guides/build-your-own-benchmark.md").read_text()
PARAMS = (ROOT / "params.yaml").read_text()


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page, re.DOTALL)


def test_the_release_guides_settings_fit_into_params_yaml(tmp_path, monkeypatch):
    (tmp_path / "params.yaml").write_text(PARAMS)
    for block in blocks(RELEASING, "yaml"):
        if not block.startswith("tasks:"):
            set_params(tmp_path, **yaml.safe_load(block))
    monkeypatch.chdir(tmp_path)

    settings = read_params()

    assert (settings.source, settings.publish.tag, settings.authoring.model) == ("hub", "v6.0", "MODEL")


@pytest.mark.parametrize(("page", "tasks"), [(RELEASING, 6), (OWN, 3)], ids=["releasing", "own"])
def test_a_guides_errata_can_be_read(tmp_path, page, tasks):
    (errata,) = [block for block in blocks(page, "yaml") if block.startswith("tasks:")]
    (tmp_path / "errata.yaml").write_text(errata)
    (tmp_path / "checkers").mkdir()
    (tmp_path / "checkers/abc999_c.py").write_text(blocks(RELEASING, "python")[0])

    assert len(read_errata(tmp_path / "errata.yaml")) == tasks


def test_the_guide_and_params_yaml_name_every_check_of_the_gate():
    table = RELEASING.partition("| Check | Cause |")[2].partition("\n\n")[0]
    (usual,) = re.findall(r"refuse: null .*\[(.*)\]", PARAMS)

    assert set(re.findall(r"^\| `(\w+)`", table, re.MULTILINE)) == set(CONCERNS)
    assert set(usual.split(", ")) == set(USUAL_CONCERNS)


def test_the_own_guides_row_and_benchmark_yaml_are_usable(tmp_path, monkeypatch):
    monkeypatch.setattr("multi_lcb.benchmarks.own.unbuilt.cache_folder", lambda: tmp_path / "cache")
    (tmp_path / "rows.jsonl").write_text(blocks(OWN, "json")[0])

    assert open_any_dataset(tmp_path / "rows.jsonl").task("sum").gradable
    assert blocks(OWN, "yaml")[0] == (ROOT / "sample/own/benchmark.yaml").read_text()
