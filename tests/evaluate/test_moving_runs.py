"""A run moves between releases of its dataset, and pays for no prompt twice."""

import json
import shutil
from dataclasses import replace

import pytest

import multi_lcb
from multi_lcb.evaluate.runs.folder import Run
from multi_lcb.model.tests import Test
from multi_lcb.store.journal import Journal
from tests.support.model_server import MODEL, chat, in_turn
from tests.support.runner import (
    RIGHT,
    WRONG,
    asked_id,
    asking,
    cli,
    fenced,
    read_lines,
    results,
    score,
    verdicts,
    write_lines,
)
from tests.support.small_build import TESTS, entry, write_build

BAD_TEST = Test(2, "3\n", "7\n")
NEW_FIELDS = ("prompt_digest", "statement_digest")


def task(name, note="", **fields):
    return entry(name, statement=f"Double it ({name}).{note}", **fields)


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    tasks = [task("kept"), task("reworded"), task("mended", tests=(*TESTS, BAD_TEST)), task("removed")]
    return write_build(tmp_path_factory.mktemp("old"), tasks)


@pytest.fixture(scope="module")
def new(tmp_path_factory):
    tasks = [
        task("kept", difficulty="hard"),
        task("reworded", " Clearly."),
        task("mended", tests=(*TESTS, replace(BAD_TEST, excluded="its answer is wrong"))),
        task("added", release="v2"),
    ]
    return write_build(tmp_path_factory.mktemp("new"), tasks)


def answer(body):
    unclear = asked_id(body) == "reworded" and "Clearly" not in body["messages"][-1]["content"]
    return fenced(WRONG if unclear else RIGHT)


@pytest.fixture
def ask(server, tmp_path):
    """Run a command that must succeed, and return the ids that it asked for."""
    server.answer = answer

    def run(command, dataset, *options, out="run"):
        server.requests.clear()
        run.done = cli(command, *asking(server, dataset, tmp_path / out), *options)
        assert run.done.status == 0, run.done.stderr
        return sorted(map(asked_id, server.requests))

    return run


def outcome(run):
    kept = ("question_id", "language", "sample", "verdict", "passed_paper", "difficulty", "code")
    return [[row[key] for key in kept] for row in results(run)]


def files(run):
    return {path.name: path.read_bytes() for path in run.iterdir()}


def as_an_earlier_version_saved_it(run):
    for path in run.glob("*.jsonl"):
        write_lines(path, [{k: v for k, v in row.items() if k not in NEW_FIELDS} for row in read_lines(path)])
    record = json.loads((run / "run.json").read_text())
    del record["dataset"]["benchmark"]
    (record["prompt"] or {}).pop("dataset_sha256", None)
    (run / "run.json").write_text(json.dumps(record))


def test_a_run_moves_for_two_requests_scores_as_a_fresh_one_and_goes_back_for_none(ask, old, new, tmp_path):
    run = tmp_path / "run"
    ask("eval", old)
    before = outcome(run)
    assert score(run) == 50

    assert ask("eval", new) == ["added", "reworded"]
    assert "1 completion for changed prompts, kept in replaced.jsonl: reworded" in ask.done.stderr
    assert "judging 1 result again" in ask.done.stderr
    assert [line["question_id"] for line in read_lines(run / "replaced.jsonl")] == ["reworded", "removed"]
    ask("eval", new, out="fresh")
    assert (outcome(run), score(run)) == (outcome(tmp_path / "fresh"), 100)
    assert "differ" not in cli("report", run, tmp_path / "fresh").stdout

    assert (ask("eval", old), outcome(run)) == ([], before)
    assert (ask("eval", new), score(run)) == ([], 100)


@pytest.mark.parametrize(
    ("options", "asked"),
    [
        ("-n 2 --languages python,ruby", 4 * ["added"] + 4 * ["reworded"]),
        ("--ids reworded,removed", ["reworded"]),
        ("--difficulty easy", ["added", "reworded"]),
        ("--release v1", ["reworded"]),
        ("--limit 1", []),
        ("--from 2025-01-01", ["added", "reworded"]),
    ],
)
def test_the_same_choice_on_the_next_release_gives_a_fresh_runs_replies(
    ask, old, new, tmp_path, options, asked
):
    ask("generate", old, *options.split())
    assert ask("generate", new, *options.split()) == asked
    ask("generate", new, *options.replace(",removed", "").split(), out="fresh")
    moved, fresh = (Run(tmp_path / name) for name in ("run", "fresh"))
    assert (moved.completions.keys, moved.record.expected) == (fresh.completions.keys, fresh.record.expected)
    assert ask("generate", old, *options.split()) == []


def test_an_earlier_commands_choice_may_name_what_the_release_lacks(ask, old, new):
    ask("generate", new, "--release", "v2")
    ask("generate", new, "--ids", "kept")
    assert ask("generate", old, "--ids", "kept") == ask("generate", new, "--release", "v2") == []


def test_a_smaller_command_leaves_the_moved_run_unfinished_and_says_so(ask, server, old, new, tmp_path):
    ask("eval", old)
    done = cli("eval", *asking(server, new, tmp_path / "run"), "--ids", "kept")
    assert (done.status, "(added, reworded in python)" in done.stderr) == (1, True)
    assert verdicts(tmp_path / "run") == [("kept", 0, "accepted"), ("mended", 0, "accepted")]


def test_a_run_that_generate_moved_is_unfinished_until_it_is_judged(ask, old, new, tmp_path):
    ask("eval", old, "--ids", "mended")
    ask("generate", new, "--ids", "mended")
    report = cli("report", tmp_path / "run")
    assert (report.status, "its dataset has changed" in " ".join(report.stdout.split())) == (1, True)
    assert (cli("judge", tmp_path / "run").status, score(tmp_path / "run")) == (0, 100)


@pytest.mark.parametrize("then", ["on", "back"])
def test_a_stop_after_any_write_of_a_move_loses_no_reply(ask, server, old, new, tmp_path, monkeypatch, then):
    ask("generate", old, out="start")
    writes_left = [0]

    def stopping(write):
        def counted(journal, *arguments):
            write(journal, *arguments)
            writes_left[0] -= 1
            if writes_left[0] == 0:
                raise KeyboardInterrupt

        return counted

    for name in ("append", "drop"):
        monkeypatch.setattr(Journal, name, stopping(getattr(Journal, name)))
    for writes in range(1, 5):
        shutil.copytree(tmp_path / "start", tmp_path / str(writes))
        writes_left[0] = writes
        assert "stopped" in cli("generate", *asking(server, new, tmp_path / str(writes))).stderr
        if then == "on":
            assert ask("generate", new, out=str(writes)) == ["added", "reworded"]
        assert ask("generate", old, out=str(writes)) == []


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--model other", "model"),
        ("--temperature 1", "sampling.temperature"),
        ("--preset paper -n 1 --from 2020-01-01", "prompt.template"),
        ("--library python:six", "prompt.libraries"),
    ],
)
def test_a_move_does_not_hide_a_changed_setting(ask, server, old, new, tmp_path, options, named):
    ask("generate", old)
    before = files(tmp_path / "run")
    done = cli("generate", *asking(server, new, tmp_path / "run"), *options.split())
    assert (done.status, f"started with {named} =" in done.stderr, files(tmp_path / "run")) == (
        2,
        True,
        before,
    )


def test_replaced_replies_still_tie_the_run_to_its_model(ask, server, old, new, tmp_path):
    ask("generate", old, "--ids", "reworded")
    server.answer = in_turn(chat(fenced(RIGHT)) | {"model": "other-weights"})
    done = cli("generate", *asking(server, new, tmp_path / "run"), "--ids", "reworded")
    assert (done.status, "serves another model" in done.stderr) == (2, True)
    assert cli("generate", *asking(server, old, tmp_path / "run"), "--temperature", 1).status == 2
    assert ask("generate", old, "--ids", "reworded") == []


@pytest.mark.parametrize(
    ("first", "second", "entries", "reason"),
    [
        ("lcb", "lcb-pro", [task("a"), task("b")], "its benchmark is lcb-pro"),
        ("lcb", "lcb", [task("b")], "none of the run's tasks"),
        ("own", "own", [task("a", " Or triple it.")], "another statement"),
    ],
)
def test_another_benchmark_is_refused(ask, server, tmp_path, first, second, entries, reason):
    ask("generate", write_build(tmp_path / "one", [task("a")], benchmark=first))
    other, before = write_build(tmp_path / "other", entries, benchmark=second), files(tmp_path / "run")
    for done in (
        cli("generate", *asking(server, other, tmp_path / "run")),
        cli("judge", tmp_path / "run", "--dataset", other),
    ):
        assert (done.status, reason in done.stderr, files(tmp_path / "run")) == (2, True, before)


def test_judge_leaves_out_replies_to_other_statements_and_finds_replaced_ones(ask, old, new, tmp_path):
    run, copy = tmp_path / "run", tmp_path / "copy"
    ask("eval", old)
    before = outcome(run)
    for out in (copy, run):
        done = cli("judge", run, "--dataset", new, "--out", out)
        assert (done.status, "it lacks 2 completions" in done.stderr, cli("report", out).status) == (
            1,
            True,
            1,
        )
        assert verdicts(out) == [("kept", 0, "accepted"), ("mended", 0, "accepted")]

    assert ask("eval", new) == ["added", "reworded"]
    assert (cli("judge", run, "--out", copy).status, outcome(copy)) == (0, outcome(run))
    for out in (copy, run):
        assert (cli("judge", run, "--dataset", old, "--out", out).status, outcome(out)) == (0, before)


def test_a_changed_statement_that_the_template_does_not_show_costs_nothing(ask, old, new, tmp_path):
    (tmp_path / "mine.jinja").write_text("{{ original }}")
    options = ["--template", tmp_path / "mine.jinja", "--ids", "reworded"]
    ask("generate", old, *options)
    assert (ask("generate", new, *options), cli("judge", tmp_path / "run").status) == ([], 0)


def test_a_run_of_batches_moves_too(old, new, tmp_path):
    def batch(dataset, *options):
        requests, output = tmp_path / "requests.jsonl", tmp_path / f"{dataset.name}.jsonl"
        cli("export", "openai-batch", "--model", MODEL, "--dataset", dataset, "--out", requests, *options)
        rows = [
            {
                "custom_id": row["custom_id"],
                "response": {"status_code": 200, "body": chat(answer(row["body"]))},
            }
            for row in read_lines(requests)
        ]
        return write_lines(output, rows)

    def judge(file, dataset):
        return cli("judge", file, "--dataset", dataset, "--model", MODEL, "--out", tmp_path / "run")

    first = batch(old)
    assert (judge(first, old).status, score(tmp_path / "run")) == (0, 50)
    assert "earlier statements of reworded" in judge(first, new).stderr
    second = batch(new, "--run", tmp_path / "run")
    assert [row["custom_id"] for row in read_lines(second)] == ["reworded__python__0", "added__python__0"]
    assert (judge(second, new).status, Run(tmp_path / "run").record.without_completion) == (0, {})
    assert sorted(verdicts(tmp_path / "run")) == [
        (name, 0, "accepted") for name in ("added", "kept", "mended", "reworded")
    ]


def test_a_run_of_an_earlier_version_learns_its_prompts_from_its_dataset(ask, old, new, tmp_path):
    ask("generate", old)
    as_an_earlier_version_saved_it(tmp_path / "run")
    assert "only `eval` or `generate` can move it" in cli("judge", tmp_path / "run", "--dataset", new).stderr
    assert (ask("generate", new), ask("generate", old)) == (["added", "reworded"], [])


def test_a_run_of_an_earlier_version_whose_dataset_was_built_again_in_place(ask, server, tmp_path):
    def rebuilt(*entries):
        shutil.rmtree(tmp_path / "set", ignore_errors=True)
        return write_build(tmp_path / "set", list(entries))

    ask("generate", rebuilt(task("a")))
    as_an_earlier_version_saved_it(tmp_path / "run")
    done = cli("generate", *asking(server, rebuilt(task("a", " Clearly.")), tmp_path / "run"))
    assert (done.status, "the dataset as it was then" in done.stderr) == (2, True)
    assert ask("generate", rebuilt(task("a"), task("b"))) == ["b"]
    assert ask("generate", rebuilt(task("a", " Clearly."), task("b"))) == ["a"]


def test_run_eval_follows_the_edits_of_a_file_of_problems(server, tmp_path):
    def evaluate(**statements):
        tests = [{"input": "2\n", "output": "4\n"}]
        rows = [{"question_id": name, "statement": text, "tests": tests} for name, text in statements.items()]
        file = write_lines(tmp_path / "problems.jsonl", rows)
        server.requests.clear()
        done = multi_lcb.run_eval(MODEL, server.url, file, tmp_path / "run", languages="python")
        return len(server.requests), done.complete, done.scores[0].tasks

    assert evaluate(a="Double it.", b="Twice.") == (2, True, 2)
    assert evaluate(a="Double the number.") == (1, True, 1)
    assert evaluate(a="Double it.", b="Twice.") == (0, True, 2)


def test_a_file_of_suites_moves_and_its_replies_get_the_new_scripts(ask, tmp_path):
    def suites(prompt, script):
        rows = [("a", "Double it (a).", script), ("b", f"Double it (b).{prompt}", "pass")]
        keys = ("task_id", "prompt", "test_suite")
        return write_lines(tmp_path / "suites.jsonl", [dict(zip(keys, row, strict=True)) for row in rows])

    ask("generate", suites("", "pass"))
    assert ask("generate", suites(" Clearly.", "pass")) == ["b"]
    assert ask("generate", suites(" Clearly.", "assert 1")) == []
    assert [line["test_suite"] for line in read_lines(tmp_path / "run/completions.jsonl")] == [
        "assert 1",
        "pass",
    ]
