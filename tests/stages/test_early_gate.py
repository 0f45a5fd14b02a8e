"""A release with or without a model, and the gate's verdict before the stages that it would waste."""

import json
import logging

import pytest

from multi_lcb.stages.build import run_stage
from multi_lcb.stages.graph import STAGES
from multi_lcb.stages.release.publish import publish
from multi_lcb.support.errors import InputError
from tests.support.checkout import set_params
from tests.support.model_server import MODEL, ModelServer
from tests.support.shared import ROOT
from tests.support.small_build import entry, write_build
from tests.support.upstreams import REFERENCES, sample_row, write_files

REPO = "org/multi-lcb"
TWO_ANSWERS = sample_row("sample1_a", hidden=[("2\n1 2\n", "1\n"), ("2\n1 2\n", "2\n")])


@pytest.fixture
def project(hub, tmp_path, monkeypatch):
    """A folder with params.yaml that asks for a release of one task, which has a reference in Python."""
    files = {
        "params.yaml": (ROOT / "params.yaml").read_text(),
        "errata.yaml": "tasks: []",
        "mirror/test.jsonl": json.dumps(sample_row("sample1_a")),
        "mine/sample1_a/a.py": (REFERENCES / "sample1_a/solution.py").read_text(),
    }
    monkeypatch.chdir(write_files(tmp_path, files))
    monkeypatch.setattr("multi_lcb.authoring.replies.cache_folder", lambda: tmp_path / "cache")
    set_params(tmp_path, source="mirror", languages=["python"], references={"mine": "mine"})
    set_params(tmp_path, generated_tests=0, publish={"repo": REPO, "tag": "v1.0"})
    return tmp_path


def refusal(first="pull"):
    """Run the stages as DVC would, and return the message of the one that stops."""
    stages = [*STAGES, "publish"]
    with pytest.raises(InputError) as stopped:  # noqa: PT012
        for stage in stages[stages.index(first) :]:
            run_stage(stage)
    return str(stopped.value)


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"publish": {"repo": "no-organisation"}}, "not of the form org/name"),
        ({"source": "sample"}, "is built from the sample problems"),
        ({"validate": False}, "validation would be incomplete"),
    ],
)
def test_what_params_alone_settle_stops_the_first_stage(project, params, message):
    set_params(project, **params)

    with pytest.raises(InputError, match=f"(?s)^params: not run, because .* would be refused:.*{message}"):
        run_stage("params")


def test_a_tag_of_another_release_stops_the_conversion(project):
    set_params(project, publish={"tag": "v6.0"})

    assert refusal().startswith(f"convert: not run, because {REPO}@v6.0 would be refused:\n- tag 'v6.0'")


def test_unsettled_and_dropped_tasks_stop_the_judging(project):
    publish(write_build(project / "last", [entry("gone")]), REPO, "v1.0")
    write_files(project, {"mirror/test.jsonl": json.dumps(TWO_ANSWERS)})
    set_params(project, publish={"tag": "v1.1"})

    message = refusal()

    assert message.startswith("screen: not run")
    assert "cannot tell how to grade 1 task" in message
    assert "The build drops 1 task of v1.0: gone" in message


def test_no_passing_reference_stops_the_validation_unless_that_is_waived(project):
    set_params(project, references={})
    assert refusal().startswith(
        f"validate: not run, because {REPO}@v1.0 would be refused:\n- No task is solved"
    )

    set_params(project, publish={"refuse": ["failed"]})
    run_stage("validate")


@pytest.mark.slow
def test_references_in_one_language_reach_a_tag_whose_card_says_so(hub, project):
    set_params(project, languages=["python", "ruby"])

    for stage in [*STAGES, "publish"]:
        run_stage(stage)

    files = hub.repos[REPO].files("v1.0")
    card, manifest = files["README.md"].decode(), json.loads(files["manifest.json"])
    assert "- **Solved**, by reference solutions that pass the tests: Python (1), of 1 gradable" in card
    assert "- **Only readable**, with no task solved: Ruby." in card
    assert "\n| mine | none | mine | 1 |\n" in card
    assert "\n| v1 | 1 | 1 | 0 |\n" in card
    for section in ("References", "Open reviews", "Limits", "What is model-written"):
        assert f"\n\n## {section}\n\n" in card
    assert f"`{manifest['canary']}`" in card
    assert "(runner/README.md)" in card
    assert b"multi-lcb eval --dataset" in files["runner/README.md"]


@pytest.mark.slow
def test_a_budget_that_is_too_small_is_not_spent_and_one_that_runs_out_is_refused(hub, project, caplog):
    caplog.set_level(logging.INFO, "multi_lcb")
    with ModelServer(lambda _: "No program.") as model:
        authoring = {"base_url": model.url, "model": MODEL, "max_requests": 0}
        set_params(project, languages=["python", "ruby"], generated_tests=2, authoring=authoring)
        message = refusal()
        assert message.startswith("validate: not run")
        assert "would run out in the stage validate" in message
        assert "brute forces     1 missing" in message
        assert model.requests == []

        set_params(project, authoring={"max_requests": 1})  # it does not cover the repairs
        message = refusal("validate")
        assert message.startswith("strengthen: not run")
        assert "In the stage validate, the authoring model's budget ran out" in message
        assert len(model.requests) == 1
        assert caplog.text.index("strengthen will ask") < caplog.text.index("translate will ask")

        set_params(project, generated_tests=0, publish={"repo": None, "tag": None})
        run_stage("strengthen")
        run_stage("package")
        assert "missing programs did not finish" in (project / "multi-lcb/README.md").read_text()
        with pytest.raises(InputError, match="budget ran out"):
            publish(project / "multi-lcb", REPO, "v1.0")

        set_params(project, authoring={"max_requests": 5})
        for stage in ("validate", "strengthen", "package"):
            run_stage(stage)
    publish(project / "multi-lcb", REPO, "v1.0")
    assert list(hub.repos[REPO].tags) == ["v1.0"]
