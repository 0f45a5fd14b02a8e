"""Every format says how its runs were made, and which runs are one model."""

import pytest

from tests.support.boards import write_model
from tests.support.reports import notes_of, outcomes, pick, report, report_rows, write_run
from tests.support.runner import cli, write_lines
from tests.support.small_build import entry, write_build

CHOSEN = {"languages": ["python"], "from": None, "to": None, "limit": None}
SETUP = {
    "dataset": {"location": f"org/set@{'c' * 40}", "content_sha256": "1" * 64, "tag": "v1.2"},
    "prompt": {"template": "mine.jinja", "sha256": "a" * 64},
    "selection": CHOSEN | {"release": [], "platform": [], "difficulty": [], "ids": []},
    "sampling": {"temperature": 0.6, "top_p": 0.95, "extra_body": {"seed": 7}},
    "limits": {"cpu_seconds": 2.5},
    "toolchains": {"python": {"version": "python 3.11.9", "sha256": "b" * 64, "libraries": []}},
}


def run(folder, rows=None, model=None, **changes):
    return write_run(folder, rows or outcomes("+-"), model, **SETUP | changes)


@pytest.mark.parametrize("form", ["table", "markdown", "latex", "json", "csv", "html"])
def test_every_format_shows_the_setup_and_warns_of_a_difference(tmp_path, form):
    def said(*runs):
        return " ".join(report(*runs, "--format", form).stdout.split())

    first, same = run(tmp_path / "a"), run(tmp_path / "b")
    facts = [
        "org/set@v1.2 (commit cccccccc",
        "mine.jinja",
        "seed 7, temperature 0.6",
        "2.5 s,",
        "python 3.11.9",
    ]
    assert [fact for fact in facts if fact not in said(first)] == []
    warning = "differs" if form in ("json", "csv") else "They differ in: sampling."
    assert warning not in said(first, same)
    assert warning in said(first, run(tmp_path / "c", sampling={"temperature": 1.0}))


@pytest.mark.parametrize(
    ("changes", "differs"),
    [
        ({"dataset": SETUP["dataset"] | {"content_sha256": "2" * 64}}, ["dataset"]),
        ({"dataset": {"location": "/home/me/copy", "content_sha256": "1" * 64}}, None),
        ({"prompt": {"template": None, "sha256": "d" * 64}}, ["prompt"]),
        ({"prompt": SETUP["prompt"] | {"sha256": "d" * 64}}, ["prompt"]),
        (
            {
                "prompt": SETUP["prompt"] | {"sha256": "d" * 64},
                "selection": SETUP["selection"] | {"limit": 2},
            },
            None,
        ),
        ({"sampling": SETUP["sampling"] | {"max_tokens": 100}}, ["sampling"]),
        ({"sampling": None, "prompt": None}, None),
        ({"limits": {"cpu_seconds": 6}}, ["limits"]),
        (
            {"toolchains": {"python": SETUP["toolchains"]["python"] | {"sha256": "e" * 64}}},
            ["Python toolchain"],
        ),
    ],
)
def test_only_real_differences_are_warned_of(tmp_path, changes, differs):
    runs = run(tmp_path / "a"), run(tmp_path / "b", **changes)
    assert report_rows(*runs)[0].get("differs") == differs
    assert "/home/me" not in notes_of(*runs)


def test_a_leaderboard_folder_has_its_sampling_compared(tmp_path):
    mine = run(tmp_path / "mine", sampling={"temperature": 0.2, "top_p": 0.95})
    alike, hot = (
        write_model(tmp_path / f"t{t}", lambda *_: 1, range(2), ["python"], temperature=t) for t in (0.2, 1)
    )
    assert "differ" not in notes_of(mine, alike)
    assert "sampling (differs): temperature 1.0, top_p 0.95 [t1]" in notes_of(mine, hot)


def test_a_run_on_the_sample_is_not_taken_for_the_benchmark(tmp_path):
    sample = write_build(tmp_path / "set", [entry("a")], sample=True)
    file = write_lines(tmp_path / "m.jsonl", [{"question_id": "a", "language": "python", "response": "No."}])
    cli("judge", file, "--dataset", sample, "--out", tmp_path / "run")
    assert "m ran on the sample problems, which are not the benchmark." in notes_of(tmp_path / "run")
    assert report_rows(tmp_path / "run")[0]["dataset"].startswith("set (the sample problems, ")


def test_two_runs_of_one_model_in_different_languages_are_one_model(tmp_path):
    runs = run(tmp_path / "a", outcomes("++"), "m"), run(tmp_path / "b", outcomes("+-", "go"), "m")
    rows = report_rows(*runs, "--by", "gap")
    assert {row["model"] for row in rows} == {"m"}
    assert (pick(rows, "average")["value"], pick(rows, "go", by="gap")["value"]) == (75, -50)
    assert "m: joined from 2 runs in different languages." in notes_of(*runs)


def test_joined_runs_that_were_not_made_alike_say_so(tmp_path):
    hot = run(tmp_path / "b", outcomes("+-", "go"), "m", sampling={"temperature": 1.0, "top_p": None})
    assert "sampling (differs): temperature 1.0 [m in Go]" in notes_of(run(tmp_path / "a", model="m"), hot)


def test_where_a_language_comes_twice_the_settings_pair_the_runs(tmp_path):
    for temperature, pattern in ((0.2, "++"), (1.0, "--")):
        for language in ("go", "python"):
            rows = outcomes(pattern, language)
            run(tmp_path / f"{language}-{temperature}", rows, "m", sampling={"temperature": temperature})
    averages = [
        row for row in report_rows(tmp_path) if (row["language"], row["score"]) == ("average", "paper")
    ]
    assert [(row["model"], row["value"]) for row in averages] == [("m (go-0.2)", 100), ("m (go-1.0)", 0)]


def test_runs_on_two_benchmarks_are_not_averaged(tmp_path):
    other = write_run(tmp_path / "b", outcomes("  +", "go"), "m", build="2" * 64)
    assert {row["model"] for row in report_rows(run(tmp_path / "a", model="m"), other)} == {"m (a)", "m (b)"}
