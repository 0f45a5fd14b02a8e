import logging
from dataclasses import replace

import pytest

from multi_lcb.stages.release.gate import USUAL_CONCERNS
from multi_lcb.stages.release.publish import publish
from multi_lcb.support.errors import InputError
from tests.support.small_build import entry, write_build
from tests.support.upstreams import REFERENCES, build_rows, sample_row

REPO = "org/multi-lcb"
ALL = USUAL_CONCERNS
UNGRADABLE = {"gradable": False, "ungradable_reason": "Interactive."}


@pytest.fixture
def released(hub, tmp_path):
    publish(write_build(tmp_path / "first", [entry("a"), entry("b")]), REPO, "v1.0", refuse=ALL)
    return hub.repos[REPO]


@pytest.mark.parametrize(
    ("concern", "entries", "message"),
    [
        ("failed", [entry("a"), entry("b", status="failed")], "1 row of the validation failed: b in python"),
        ("unproven", [entry(name, status="readable") for name in "ab"], "No task is solved in python"),
        ("dropped", [entry("a")], "The build drops 1 task of v1.0: b"),
        ("dropped", [entry("a"), entry("b", **UNGRADABLE)], "The build drops 1 task of v1.0: b"),
    ],
    ids=range(4),
)
def test_a_concern_is_a_refusal_if_asked_and_else_a_warning(
    released, tmp_path, caplog, concern, entries, message
):
    second, head = write_build(tmp_path / "second", entries), released.head

    with pytest.raises(InputError, match=f"nothing was published:\n- {message}.* other than `{concern}`"):
        publish(second, REPO, "v1.1", refuse=ALL)
    assert (released.head, list(released.tags)) == (head, ["v1.0"])

    publish(second, REPO, "v1.1", refuse=set(ALL) - {concern})
    assert message in caplog.text
    assert "v1.1" in released.tags


def test_a_language_without_a_solved_task_is_refused_only_on_request(hub, tmp_path, caplog):
    built = write_build(tmp_path, [entry("a")], languages=["python", "ruby"])

    with pytest.raises(InputError, match="No task is solved in ruby"):
        publish(built, REPO, "v1.0", refuse=["unsolved"])

    publish(built, REPO, "v1.0")
    assert "No task is solved in ruby, and the card says so" in caplog.text


@pytest.mark.parametrize("kept", [[], [entry("b", **UNGRADABLE)]], ids=["removed", "not gradable"])
def test_an_erratum_with_a_reason_lets_its_own_task_be_dropped(released, tmp_path, kept):
    withdrawn = {"b": "Its tests are for another problem."}
    both = write_build(tmp_path / "both", [entry("c"), *kept], withdrawn=withdrawn)
    with pytest.raises(InputError, match=r"The build drops 1 task of v1\.0: a\."):
        publish(both, REPO, "v1.1", refuse=ALL)

    publish(write_build(tmp_path / "one", [entry("a"), *kept], withdrawn=withdrawn), REPO, "v1.1", refuse=ALL)
    assert "v1.1" in released.tags


def test_every_unsettled_task_is_listed_with_its_reason(hub, tmp_path):
    unsettled = {name: f"It seems to allow several answers: {name}" for name in "bcdefgh"}
    entries = [entry("a"), *(entry(name, **UNGRADABLE) for name in unsettled)]

    with pytest.raises(InputError, match="cannot tell how to grade 7 tasks") as refusal:
        publish(write_build(tmp_path, entries, unsettled=unsettled), REPO, "v1.0")

    assert all(f"  {name}: {reason}\n" in str(refusal.value) for name, reason in unsettled.items())


def test_a_dropped_language_is_refused(hub, tmp_path):
    rows, references = [sample_row("9001")], {"sample": REFERENCES}
    build_rows(tmp_path, rows, languages=["python", "ruby"], references=references)
    publish(tmp_path / "multi-lcb", REPO, "v1.0", refuse=ALL)
    build_rows(tmp_path, rows, references=references)

    with pytest.raises(InputError, match=r"The build drops 1 language of v1\.0: ruby\. Check `languages`"):
        publish(tmp_path / "multi-lcb", REPO, "v1.1", refuse=ALL)


def test_the_coverage_and_the_changes_are_shown(released, tmp_path, caplog):
    caplog.set_level(logging.INFO, "multi_lcb")
    task, tests, row, messages = entry("c")
    on_samples = task, tests, replace(row, rests_on="samples", time_share=0.7), messages

    publish(
        write_build(tmp_path / "second", [entry("a"), entry("b"), on_samples]), REPO, "v1.1", dry_run=True
    )

    _, coverage, *changes = caplog.messages
    assert coverage.split() == ["python", "3", "1", "0", "0", "0", "70%", "of", "the", "limit"]
    assert changes[:3] == ["Since v1.0:", "tasks added (1)", "  c: v1"]
