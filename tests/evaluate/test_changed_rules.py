"""A run never holds verdicts of two sets of rules."""

import json

import pytest

from multi_lcb.benchmarks.lcb.checkers import ANSWER_CHECKS
from multi_lcb.judge import fingerprint
from multi_lcb.judge.engine import Engine
from multi_lcb.judge.worker import Worker
from multi_lcb.model.graders import Checker, TestsGrader
from multi_lcb.model.tests import Test
from tests.support.model_server import MODEL, ModelServer, in_turn
from tests.support.runner import RIGHT, cli, fenced, results, verdicts, write_lines
from tests.support.small_build import entry, write_build
from tests.support.upstreams import REFERENCES, build_rows, sample_row, write_files

ODD = "print(2 * int(input()) + 1)"


def takes_any_number(given, answer):
    answer.integer()


def takes_an_even_number(given, answer):
    answer.require(answer.integer() % 2 == 0, "it is odd")


@pytest.fixture
def judge(tmp_path, monkeypatch):
    monkeypatch.setitem(ANSWER_CHECKS, "mine", takes_any_number)
    write_build(tmp_path / "set", [entry("a", grader=TestsGrader(Checker(built_in="mine"))), entry("b")])
    rows = [{"question_id": name, "language": "python", "code": ODD} for name in "ab"]
    file = write_lines(tmp_path / "mine.jsonl", [*rows, rows[1] | {"code": ""}])

    def run(*options, dataset="set"):
        return cli("judge", file, "--dataset", tmp_path / dataset, "--out", tmp_path / "run", *options)

    run()
    assert [verdict for *_, verdict in verdicts(tmp_path / "run")] == ["accepted", "wrong_answer", "no_code"]
    return run


@pytest.mark.parametrize("options", [[], ["--ids", "b"]], ids=["chosen", "not chosen"])
def test_a_mended_checker_has_its_tasks_judged_again_and_no_other(judge, tmp_path, monkeypatch, options):
    untouched = [row for row in results(tmp_path / "run") if row["question_id"] == "b"]
    monkeypatch.setitem(ANSWER_CHECKS, "mine", takes_an_even_number)

    done = judge(*options)

    assert done.status == 0
    assert "judging 1 result again, as the rules have changed: the checker mine" in done.stderr
    (mended,) = (row for row in results(tmp_path / "run") if row not in untouched)
    assert (mended["question_id"], mended["verdict"], mended["detail"]) == ("a", "wrong_answer", "it is odd")
    assert "again" not in judge(*options).stderr


def test_a_rebuild_with_other_tests_is_judged_again_and_one_with_other_statements_is_refused(judge, tmp_path):
    a = entry("a", grader=TestsGrader(Checker(built_in="mine")))
    write_build(tmp_path / "mended", [a, entry("b", [Test(0, "1\n", "3\n")])])
    write_build(tmp_path / "reworded", [a, entry("b", statement="Triple it.")])

    assert "earlier statements of b" in judge(dataset="reworded").stderr
    assert "judging 2 results again" in judge(dataset="mended").stderr
    assert ("b", 0, "accepted") in verdicts(tmp_path / "run")


def test_a_stop_while_judging_again_leaves_no_old_verdict_and_loses_no_program(judge, tmp_path, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    before = verdicts(tmp_path / "run")
    monkeypatch.setattr(fingerprint, "_judge_digest", lambda: "another")
    with monkeypatch.context() as stopping:
        stopping.setattr(Engine, "submit", interrupted)
        assert "the rules have changed: the judge" in judge().stderr

    report = cli("report", tmp_path / "run")
    assert (report.status, "2 harness_error rows" in report.stdout) == (1, True)
    assert judge("--ids", "a").status == 0
    assert verdicts(tmp_path / "run") == before
    assert json.loads((tmp_path / "run/run.json").read_text())["fingerprint"]["judge"] == "another"


def test_results_that_cannot_be_judged_again_stop_a_command_with_other_rules(judge, tmp_path, monkeypatch):
    snake = write_files(tmp_path / "snake", {"runtime.yaml": "{extends: python, title: Snake}"})
    file = write_lines(tmp_path / "snake.jsonl", [{"question_id": "b", "language": "snake", "code": RIGHT}])
    cli(
        "judge",
        file,
        "--model",
        "mine",
        "--runtime",
        snake,
        "--dataset",
        tmp_path / "set",
        "--out",
        tmp_path / "run",
    )
    assert judge().status == 0
    monkeypatch.setattr(fingerprint, "_judge_digest", lambda: "another")

    refused = judge()

    assert (refused.status, "b (snake, sample 0) cannot be judged again" in refused.stderr) == (2, True)
    assert "judging 4 results again" in judge("--runtime", snake).stderr


def test_a_language_added_to_a_dataset_redoes_nothing_and_its_runs_go_on(tmp_path, monkeypatch):
    def build(*languages):
        return build_rows(tmp_path, [sample_row("9001")], languages=languages, references={"s": REFERENCES})

    dataset = build("python")
    with ModelServer(in_turn(fenced(RIGHT))) as server:
        command = ["eval", "--model", MODEL, "--base-url", server.url, "--dataset", dataset.location]
        assert cli(*command, "--out", tmp_path / "run").status == 0
        prepared, prepare = set(), Worker.prepare
        monkeypatch.setattr(
            Worker, "prepare", lambda *given: prepared.add(given[1].runtime.name) or prepare(*given)
        )
        assert [row.status for row in build("python", "ruby").validation()] == ["solved", "solved"]
        done = cli(*command, "--out", tmp_path / "run")

    assert (done.status, len(server.requests), prepared) == (0, 1, {"ruby"})
    assert "1 verdict already" in done.stderr
