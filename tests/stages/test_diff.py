import json
import shutil
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from multi_lcb.cli.release import app
from multi_lcb.model.graders import Checker, TestsGrader
from multi_lcb.model.limits import TaskLimits
from multi_lcb.model.tests import Test
from multi_lcb.stages.release.publish import publish
from multi_lcb.stages.release.wheel import write_runner_wheel
from multi_lcb.support import resources
from tests.support import schemas
from tests.support.small_build import FINGERPRINT, TESTS, TOOLCHAIN, entry, write_build
from tests.support.upstreams import write_files

EXCLUDED = (TESTS[0], replace(TESTS[1], excluded="n is above its limit"))


def run_diff(old, new, *options):
    return CliRunner().invoke(app, ["diff", str(old), str(new), *options], catch_exceptions=False).stdout


@pytest.fixture
def compare(tmp_path):
    """Diffs two builds that share task `a`. Gives the changes, and the corrected and paper verdicts."""

    def run(old, new, **new_build):
        before = write_build(tmp_path / "old", [entry("a"), *old])
        after = write_build(tmp_path / "new", [entry("a"), *new], **new_build)
        found = json.loads(run_diff(before, after, "--format", "json"))
        schemas.check(found, "diff")
        changes = [(c["kind"], c["question_id"] or c["language"], c["detail"]) for c in found["changes"]]
        return changes, [score["comparable"] for score in found["scores"]]

    return run


@pytest.mark.parametrize(
    ("edit", "kind", "detail", "comparable"),
    [
        ({"tests": EXCLUDED}, "tests excluded", "test 1: n is above its limit", [False, True]),
        ({"tests": TESTS[:1]}, "tests changed", "removed test 1", [False, False]),
        ({"tests": (*TESTS, Test(2, "3", "6"))}, "tests changed", "added test 2", [False, False]),
        (
            {"tests": (TESTS[0], replace(TESTS[1], output="5"))},
            "tests changed",
            "edited test 1",
            [False, False],
        ),
        (
            {"grader": TestsGrader(Checker(tolerance=0.5))},
            "checkers changed",
            "tolerance None -> 0.5",
            [False, True],
        ),
        (
            {"grader": TestsGrader(Checker(tolerance=0.5)), "own_checker": True},
            "graders changed",
            "tolerance None -> 0.5",
            [False, False],
        ),
        ({"limits": TaskLimits(cpu_seconds=2)}, "graders changed", "cpu_seconds 6.0 -> 2.0", [False, False]),
        ({"libraries": ("python:six",)}, "graders changed", "its libraries", [False, False]),
        ({"statement": "Triple it."}, "statements changed", "its text", [False, False]),
        ({"system": "Think first."}, "prompts changed", "in python", [False, False]),
        ({"difficulty": "hard"}, "details changed", "difficulty easy -> hard", [True, True]),
        ({"status": "readable"}, "validation changed", "solved -> readable", [True, True]),
        (
            {"gradable": False, "ungradable_reason": "interactive"},
            "gradability changed",
            "no longer gradable: interactive",
            [False, True],
        ),
    ],
)
def test_each_change_to_a_task_is_named_and_moves_the_right_scores(compare, edit, kind, detail, comparable):
    assert compare([entry("b")], [entry("b", **edit)]) == ([(kind, "b", detail)], comparable)


def test_a_restored_test_moves_the_corrected_score(compare):
    assert compare([entry("b", EXCLUDED)], [entry("b")]) == (
        [("tests restored", "b", "test 1")],
        [False, True],
    )


def test_a_reworded_reason_moves_no_score(compare):
    reworded = (TESTS[0], replace(TESTS[1], excluded="n > 1"))
    changes, comparable = compare([entry("b", EXCLUDED)], [entry("b", reworded)])
    assert changes == [("details changed", "b", "test 1 is now excluded because: n > 1")]
    assert comparable == [True, True]


def test_a_change_to_a_task_that_a_score_leaves_out_does_not_move_it(compare):
    old, new = entry("b", gradable=False), entry("b", TESTS[:1], gradable=False)
    assert compare([old], [new])[1] == [True, False]


def test_toolchains_languages_and_the_runner_are_compared(compare):
    toolchains = {"python": TOOLCHAIN | {"version": "3.13"}}
    changes, comparable = compare([], [], runner=b"other", languages=["python", "go"], toolchains=toolchains)
    assert changes[:2] == [
        ("languages changed", "go", "added"),
        ("toolchains changed", "python", "version 3.12 -> 3.13"),
    ]
    assert changes[2][0] == "runner changed"
    assert comparable == [False, False]


@pytest.mark.parametrize(("file", "kinds"), [("hub/pin.yaml", []), ("hf_card/new.j2", ["runner changed"])])
def test_a_moved_pin_is_no_change_of_the_runner(tmp_path, monkeypatch, file, kinds):
    data = write_files(tmp_path / "data", {"hub/pin.yaml": "revision: old"})
    for name in ("pyproject.toml", "LICENSE"):
        shutil.copy(resources.DATA / name, data)
    monkeypatch.setattr(resources, "DATA", data)
    before = write_runner_wheel(tmp_path).read_bytes()
    write_files(data, {file: "revision: new"})
    after = write_runner_wheel(tmp_path).read_bytes()

    old = write_build(tmp_path / "old", [entry("a")], runner=before)
    new = write_build(tmp_path / "new", [entry("a")], runner=after)

    assert before != after
    assert [each["kind"] for each in json.loads(run_diff(old, new, "--format", "json"))["changes"]] == kinds


@pytest.mark.parametrize(
    ("part", "change", "comparable"),
    [
        ({"judge": "1"}, ("judge changed", None, "its code or fixed limits"), [False, False]),
        (
            {"toolchains": {"python": "1"}},
            ("toolchains changed", "python", "its packages, commands or files"),
            [False, False],
        ),
        ({"checkers": {"abc343_a": "1"}}, ("checkers changed", "b", "the code of abc343_a"), [False, True]),
    ],
)
def test_each_part_of_the_fingerprint_is_compared(compare, part, change, comparable):
    checked = [entry("b", grader=TestsGrader(Checker(built_in="abc343_a")))]
    assert compare(checked, checked, fingerprint=replace(FINGERPRINT, **part)) == ([change], comparable)


def test_two_tags_are_compared_downloading_only_the_tests_that_differ(hub, tmp_path):
    old = write_build(tmp_path / "old", [entry("a"), entry("b"), entry("c")])
    new = write_build(tmp_path / "new", [entry("a"), entry("b", EXCLUDED), entry("d", release="v2")])
    publish(old, "org/set", "v1.0")
    publish(new, "org/set", "v2.0", refuse=())
    assert run_diff("org/set@v1.0", "org/set@v2.0").splitlines() == [
        "tasks added (1)",
        "  d: v2",
        "tasks removed (1)",
        "  c: v1",
        "tests excluded (1)",
        "  b: test 1: n is above its limit",
        "corrected scores: comparable only on the 1 unchanged tasks (of 3 and 3)",
        "paper scores: comparable only on the 2 unchanged tasks (of 3 and 3)",
    ]
    assert {name for name, _ in hub.sent if name.startswith("tests/")} == {"tests/b.parquet"}
    assert (
        run_diff(old, "org/set@v1.0")
        == "no changes\ncorrected scores: comparable\npaper scores: comparable\n"
    )


def test_a_long_list_is_cut_and_builds_with_no_common_task_are_not_comparable(tmp_path):
    old = write_build(tmp_path / "old", [entry("a")])
    new = write_build(tmp_path / "new", [entry(f"n{number}") for number in range(23)])
    text = run_diff(old, new)
    assert "  n19: v1\n  and 3 more" in text
    assert "paper scores: not comparable" in text
