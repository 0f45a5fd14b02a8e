"""Runs that start quick and grow, and the paper's preset."""

import csv
import json
from collections import Counter

import pytest

import multi_lcb
from multi_lcb.evaluate.selection import Selection
from multi_lcb.judge.toolchains.runtime import load_runtimes
from multi_lcb.model.tests import Example, Test
from tests.support.model_server import MODEL, Http, in_turn
from tests.support.runner import (
    IDS,
    RIGHT,
    asked_id,
    asking,
    cli,
    fenced,
    read_lines,
    results,
    score,
    verdicts,
)
from tests.support.small_build import entry, write_build

FAILS_FROM_4 = "n = int(input())\nprint(2 * n if n < 4 else 0)\n"


@pytest.fixture
def five_tests(tmp_path):
    tests = [Test(n, f"{n}\n", f"{2 * n}\n", group="hidden" if n else "public") for n in range(5)]
    return write_build(tmp_path / "set", [entry("a", tests, public_tests=(Example("0\n", "0\n"),))])


def record(run):
    return json.loads((run / "run.json").read_text())


def formats_that_say_partial(path):
    shown = {
        form: cli("report", path, "--format", form, "--by", "all").stdout
        for form in ("table", "json", "csv", "html")
    }
    marked = {
        "table": "(partial)" in shown["table"],
        "json": all(row.get("partial") for row in json.loads(shown["json"])),
        "csv": all(row.get("partial") for row in csv.DictReader(shown["csv"].splitlines())),
        "html": "partial, and not comparable" in shown["html"],
    }
    return sum(marked.values())


def test_more_samples_tasks_and_languages_ask_only_for_what_is_missing(server, doubling, tmp_path):
    def grow(*options):
        server.requests.clear()
        assert cli("generate", *asking(server, doubling, tmp_path), *options).status == 0
        return len(server.requests), record(tmp_path)["expected"]

    assert grow("--limit", 2) == (2, 2)
    assert grow("--limit", 2, "-n", 10) == (18, 20)
    assert grow("-n", 10) == (20, 40)
    assert grow("--languages", "ruby") == (4, 44)
    assert grow("--languages", "ruby,python", "--ids", "d") == (0, 44)
    assert len(read_lines(tmp_path / "completions.jsonl")) == 44
    assert (record(tmp_path)["samples"], len(record(tmp_path)["steps"])) == (10, 4)
    assert (
        "started with sampling.top_p"
        in cli("generate", *asking(server, doubling, tmp_path), "--top-p", 1).stderr
    )


def test_a_grown_run_is_the_run_that_one_command_makes_and_its_copy_grows_too(server, doubling, tmp_path):
    grown, copy = tmp_path / "grown", tmp_path / "copy"
    for options in (["--ids", "d"], ["-n", 2]):
        done = cli("eval", *asking(server, doubling, grown), *options)
        assert (done.status, cli("judge", grown, "--out", copy).status) == (0, 0)
    assert "1 verdict already" in done.stderr
    assert verdicts(grown) == verdicts(copy) == [(name, n, "accepted") for name in IDS for n in (0, 1)]


def test_a_smaller_command_does_not_make_a_stopped_run_look_finished(server, doubling, tmp_path):
    server.answer = lambda body: fenced(RIGHT) if asked_id(body) == "a" else Http(402, headers={})
    cli("eval", *asking(server, doubling, tmp_path), "--concurrency", 1)
    done = cli("eval", *asking(server, doubling, tmp_path), "--ids", "a")
    assert (done.status, "1 of 4 results" in " ".join(done.stdout.split())) == (1, True)


def test_judging_a_run_of_some_tasks_misses_no_others(server, doubling, tmp_path):
    cli("generate", *asking(server, doubling, tmp_path), "--limit", 2)
    done = cli("judge", tmp_path)
    assert (done.status, "warning" in done.stderr, record(tmp_path)["without_completion"]) == (0, False, {})


def test_a_quick_run_on_few_tests_is_partial_until_it_is_judged_on_all(server, five_tests, tmp_path):
    run, server.answer = tmp_path / "run", in_turn(fenced(FAILS_FROM_4))
    command = ["eval", *asking(server, five_tests, run)]
    assert cli(*command, "--max-tests", 2).status == 0
    assert (score(run), results(run)[0]["tests_run"], formats_that_say_partial(run)) == (100, 3, 4)
    (tmp_path / "bare.jsonl").write_bytes((run / "results.jsonl").read_bytes())
    assert "partial run" in cli("export", "leaderboard", run, "--out", tmp_path / "board").stderr
    assert (
        formats_that_say_partial(tmp_path / "bare.jsonl") == formats_that_say_partial(tmp_path / "board") == 4
    )

    assert "the rules have changed: --max-tests" in cli(*command).stderr
    assert (score(run), formats_that_say_partial(run), len(server.requests)) == (0, 0, 1)
    assert "started with max_tests = null" in cli(*command, "--max-tests", 2).stderr


def test_a_verdict_that_had_all_its_tests_stands_when_the_run_becomes_a_full_one(
    server, five_tests, tmp_path
):
    cli("eval", *asking(server, five_tests, tmp_path / "run"), "--max-tests", 4)
    assert "1 verdict already" in cli("judge", tmp_path / "run").stderr
    assert formats_that_say_partial(tmp_path / "run") == 0


@pytest.mark.slow
def test_a_sample_of_tasks_is_partial_until_the_run_has_them_all(server, doubling, tmp_path):
    run = tmp_path / "run"
    done = cli("eval", *asking(server, doubling, run), "--sample-tasks", 2)
    assert (done.status, "a sample of 2 of 4 tasks" in " ".join(done.stdout.split())) == (0, True)
    cli("judge", run, "--out", tmp_path / "copy")
    assert formats_that_say_partial(run) == formats_that_say_partial(tmp_path / "copy") == 4

    cli("eval", *asking(server, doubling, run))
    assert (formats_that_say_partial(run), len(server.requests)) == (0, 4)

    (tmp_path / "all.jsonl").write_bytes((run / "completions.jsonl").read_bytes())
    cli(
        "judge",
        tmp_path / "all.jsonl",
        "--dataset",
        doubling,
        "--sample-tasks",
        2,
        "--out",
        tmp_path / "file",
    )
    assert verdicts(tmp_path / "file") == verdicts(tmp_path / "copy")
    assert formats_that_say_partial(tmp_path / "file") == 4
    assert record(tmp_path / "file")["without_completion"] == {"python": ["untested"]}


def test_a_sample_is_spread_in_proportion_and_holds_every_smaller_one():
    sizes = {
        ("atcoder", "easy"): 50,
        ("atcoder", "hard"): 30,
        ("leetcode", "easy"): 10,
        ("leetcode", "hard"): 10,
    }
    tasks = [
        entry(f"{platform}{difficulty}{n}", platform=platform, difficulty=difficulty)[0]
        for (platform, difficulty), size in sizes.items()
        for n in range(size)
    ]

    def drawn(count, seed=0, among=tasks):
        return {
            task.question_id: task for task in Selection(sample_tasks=count, task_seed=seed).drawn_from(among)
        }

    shares = Counter((task.platform, task.difficulty) for task in drawn(10).values())
    assert shares == {group: size // 10 for group, size in sizes.items()}
    assert all(drawn(count).keys() < drawn(count + 1).keys() for count in range(1, 100))
    assert drawn(10) == drawn(10, among=tasks[::-1]) != drawn(10, seed=1)
    assert len(drawn(500)) == 100


def test_the_papers_preset_and_options_that_override_it(server, doubling, tmp_path):
    cli("generate", *asking(server, doubling, tmp_path / "a"), "--preset", "paper", "--languages", "cpp")
    assert Counter(map(asked_id, server.requests)) == {"b": 10, "3291": 10}
    body = server.requests[0]
    assert (body["temperature"], body["top_p"]) == (0.2, 0.95)
    assert body["messages"][1]["content"].startswith("### Question\n")
    assert load_runtimes().get("cpp").prompt_note.strip() not in body["messages"][1]["content"]

    server.requests.clear()
    cli(
        "generate",
        *asking(server, doubling, tmp_path / "b"),
        "--preset",
        "paper",
        "-n",
        1,
        "--to",
        "2025-04-05",
    )
    assert list(map(asked_id, server.requests)) == ["b"]
    assert "choose from paper" in cli("generate", *asking(server, doubling, tmp_path), "--preset", "x").stderr


def test_run_eval_does_what_eval_does(server, doubling, tmp_path):
    done = multi_lcb.run_eval(
        MODEL, server.url, doubling, tmp_path, languages=["python"], ids="a,b", samples=2
    )
    assert (done.folder, done.complete, len(server.requests)) == (tmp_path, True, 4)
    assert {(row.score, row.k, row.value) for row in done.scores} == {
        (name, k, 100) for name in ("corrected", "paper") for k in (1, 2)
    }
    assert (
        "4 verdicts already"
        in cli("eval", *asking(server, doubling, tmp_path), "--ids", "a,b", "-n", 2).stderr
    )

    server.answer = in_turn(Http(500))
    grown = multi_lcb.run_eval(MODEL, server.url, multi_lcb.open_dataset(doubling), tmp_path, retries=0)
    assert (grown.complete, "2 model_error rows" in " ".join(grown.notes)) == (False, True)


@pytest.mark.parametrize(
    "wrong",
    [
        {"samples": 0},
        {"limit": 0},
        {"concurrency": 0},
        {"max_tests": -1},
        {"timeout": 0},
        {"k": [0]},
        {"top_p": 2},
    ],
)
def test_run_eval_refuses_what_the_command_line_refuses(server, doubling, tmp_path, wrong):
    with pytest.raises(multi_lcb.MultiLcbError, match=next(iter(wrong))):
        multi_lcb.run_eval(MODEL, server.url, doubling, tmp_path, **wrong)
    assert not server.requests
