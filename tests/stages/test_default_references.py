"""The pin of the default references, the families of models, and what the references cover."""

import json
import logging

import pytest
from typer.testing import CliRunner

from multi_lcb.cli.release import app
from multi_lcb.stages.references import submissions
from multi_lcb.stages.references.families import family_of
from multi_lcb.stages.references.following import follow_submissions
from multi_lcb.stages.references.repositories import public_address
from multi_lcb.stages.references.submissions import PIN_FORMAT, read_submissions_pin
from multi_lcb.stages.settings import SUBMISSIONS, Repository, Submissions
from multi_lcb.store.hub import git_blob_id
from multi_lcb.support import resources
from multi_lcb.support.errors import MultiLcbError
from tests.support.commands import git
from tests.support.submissions import REVISION, write_submissions
from tests.support.upstreams import build_rows, sample_row, write_files

RESULTS = "Scenario.codegeneration_1_0.2_eval_all.json"


def commit(clone, models):
    """Make a commit that holds just these models, each with the text of its results."""
    for path in clone.glob("*/*.json"):
        path.unlink()
    write_files(clone, {f"{model}/{RESULTS}": text for model, text in models.items()})
    git(clone, "init")
    git(clone, "add", "--all")
    git(clone, "commit", "--message", "Results")
    return git(clone, "rev-parse", "HEAD").strip()


@pytest.fixture
def clone(tmp_path):
    return tmp_path / "mirror/test/submissions.git"


@pytest.fixture
def pin(tmp_path, clone):
    first = commit(clone, {"O1 (N=1)": "a", "Gemini": "b", "Kimi": "c", "Claude-3": "weak"})
    files = {
        name: git_blob_id(clone / name) for name in (f"{m}/{RESULTS}" for m in ("O1 (N=1)", "Gemini", "Kimi"))
    }
    text = f'# A comment.\nrepo: test/submissions\nrevision: "{first}"\nfiles: {json.dumps(files)}\n'
    return write_files(tmp_path, {"hub/submissions.yaml": text}) / "hub/submissions.yaml"


@pytest.mark.parametrize(
    ("name", "family"),
    [
        ("O4-Mini (High)", "OpenAI models"),
        ("o1-preview_eval_all.json", "OpenAI models"),
        ("GPT-4O-2024-08-06", "OpenAI models"),
        ("QwQ-32B-Preview", "Qwen models"),
        ("DeepSeek-R1-Distill-Qwen-32B", "DeepSeek models"),
        ("AzeroGPT-64b", None),
        ("solo1_eval_all.json", None),
        (RESULTS, None),
    ],
)
def test_a_name_tells_its_family(name, family):
    assert family_of(name) == family


def test_the_pinned_models_are_of_six_known_families():
    families = {family_of(name) for name in read_submissions_pin().files}

    assert None not in families
    assert len(families) == 6


@pytest.mark.parametrize("by_address", [False, True], ids=["a clone", "an address"])
def test_follow_keeps_the_pinned_models_and_adds_new_ones_of_known_families(tmp_path, clone, pin, by_address):
    mirror = (tmp_path / "mirror").as_uri() if by_address else str(clone)
    assert follow_submissions(pin, mirror).changes == {}
    models = {"O1": "a", "Gemini": "more", "Claude-3": "weak", 'Grok "9": new': "d", "Apex-7": "e"}
    head, before = commit(clone, models), pin.read_text()

    planned = follow_submissions(pin, mirror, dry_run=True)
    assert pin.read_text() == before
    assert follow_submissions(pin, mirror) == planned

    assert {name.split("/")[2]: change for name, change in planned.changes.items()} == {
        "Gemini": "changed",
        'Grok "9": new': "new",
        "Kimi": "removed",
        "O1 (N=1)": "removed",
        "O1": "new",
    }
    moved, names = PIN_FORMAT.load(pin), [f"{model}/{RESULTS}" for model in ('Grok "9": new', "O1", "Gemini")]
    assert moved.revision == head
    assert list(moved.files.items()) == [(name, git_blob_id(clone / name)) for name in names]
    assert pin.read_text().startswith("# A comment.\n")


def test_follow_never_leaves_an_empty_pin(clone, pin):
    before = pin.read_text()
    commit(clone, {"Apex-7": "e"})

    with pytest.raises(MultiLcbError, match="has none of the pinned models"):
        follow_submissions(pin, str(clone))
    assert pin.read_text() == before


def test_the_command_moves_both_pins_and_outlasts_a_missing_mirror(hub, tmp_path, clone, pin, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MULTI_LCB_CACHE", str(tmp_path / "cache"))
    hub.create("test/upstream", {"test.jsonl": b"{}\n"})
    write_files(tmp_path, {"hub/pin.yaml": "repo: test/upstream\nrevision: null\n"})
    commit(clone, {"O1 (N=1)": "a", "Gemini": "more", "Kimi": "c"})

    def follow(mirror):
        monkeypatch.setenv("MULTI_LCB_SUBMISSIONS_MIRROR", str(mirror))
        return CliRunner().invoke(app, ["follow"], catch_exceptions=False)

    without = follow(tmp_path / "nowhere")
    assert (without.exit_code, without.stdout) == (0, "new: test.jsonl\n")
    assert "hub/submissions.yaml stays as it is" in without.stderr
    assert follow(clone).stdout == f"changed: test/submissions/Gemini/{RESULTS}\n"


def test_a_build_reports_and_records_what_each_source_covers_or_that_it_is_missing(
    tmp_path, monkeypatch, caplog
):
    caplog.set_level(logging.INFO, "multi_lcb")
    monkeypatch.setattr(resources, "SUBMISSIONS_PIN", tmp_path / "pin.yaml")
    programs = {"9001": {"pass": True}, "9002": {"pass": False}}
    served = write_submissions(tmp_path / "served", tmp_path / "pin.yaml", programs)

    def source(folder, mirror):
        monkeypatch.setattr(submissions, "cache_folder", lambda: tmp_path / f"cache of {mirror.name}")
        monkeypatch.setattr("multi_lcb.stages.settings.BuildSettings.uses_submissions", True)
        rows = [sample_row("9001")], [sample_row("9002")]
        built = build_rows(folder, *rows, validate=False, submissions=Submissions(None, str(mirror)))
        return built.manifest.references[0]

    found = source(tmp_path, served)
    assert (found.name, found.commit, found.missing) == (f"{SUBMISSIONS}/Some Model", REVISION, False)
    assert found.tasks_by_release == {"v1": 1}
    levels = {
        each.message[12:43]: each.levelname for each in caplog.records if "with a candidate" in each.message
    }
    assert levels == {"v1 has 1 task: 1 with a candida": "INFO", "v2 has 1 task: 0 with a candida": "WARNING"}
    assert source(tmp_path, tmp_path / "down") == found  # the work folder still has its programs
    assert source(tmp_path / "fresh", tmp_path / "down").missing


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("https://user:token@example.org/a/b.git?key=1", "https://example.org/a/b.git"),
        ("/home/someone/archive", None),
        ("git@example.org:a/b.git", None),
    ],
)
def test_a_dataset_shows_no_token_and_no_local_path(address, shown):
    assert public_address(Repository(address, REVISION)) == shown
