import json
import re
import shutil
import threading

import pytest
from typer.testing import CliRunner

from multi_lcb.authoring.settings import Authoring
from multi_lcb.cli.build import app
from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.model.limits import Limits
from tests.support.model_server import MODEL, ModelServer, in_turn
from tests.support.upstreams import REFERENCES, build_rows, sample_row, write_files

PYTHON, RUBY = ((REFERENCES / "sample1_a" / name).read_text() for name in ("solution.py", "solution.rb"))
FAILS_A_HIDDEN_TEST = "input()\nline = input()\nassert line == '4 10 7', line\nprint(6)"


@pytest.fixture(autouse=True)
def _own_reply_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("multi_lcb.authoring.replies.cache_folder", lambda: tmp_path / "cache")


def fenced(*programs):
    return in_turn(*(f"```\n{program}\n```" for program in programs))


def author(tmp_path, server, languages=("python",), references=None, cpu_seconds=None, **budget):
    settings = {"languages": languages, "authoring": Authoring(server.url, MODEL, **budget)}
    if cpu_seconds:
        settings["judge"] = JudgeSettings(limits=Limits(cpu_seconds=cpu_seconds))
    settings["generated_tests"] = 0  # or the model is asked for a brute force too
    return build_rows(
        tmp_path, [sample_row("sample1_a")], references=references or {}, **settings
    ).validation()


def test_a_task_is_solved_repaired_and_translated_and_then_costs_nothing(tmp_path):
    with ModelServer(fenced("print(", "print(0)", PYTHON, RUBY)) as server:
        rows = author(tmp_path, server, ["python", "ruby"])
        assert author(tmp_path, server, ["python", "ruby"], max_requests=0) == rows

    assert [(row.status, row.reference_model) for row in rows] == [("solved", MODEL)] * 2
    _, compile_error, failed_sample, translation = (
        body["messages"][-1]["content"] for body in server.requests
    )
    assert "SyntaxError" in compile_error
    assert "Expected:\n6" in failed_sample
    assert PYTHON.strip() in translation
    assert json.loads((tmp_path / ".multi-lcb.work/translate/failed.json").read_text()) == []


def test_a_passing_reference_is_translated(tmp_path):
    references = {"mine": write_files(tmp_path / "mine", {"sample1_a/a.py": PYTHON})}
    with ModelServer(fenced(RUBY)) as server:
        python, ruby = author(tmp_path, server, ["python", "ruby"], references)

    assert (python.reference_model, len(server.requests)) == (None, 1)
    assert ruby.reference_source == "translated from mine/sample1_a/a.py"
    assert "is correct" not in server.requests[0]["messages"][-1]["content"]  # it may pass the samples alone


@pytest.mark.slow
def test_a_translation_does_not_keep_its_original_from_being_checked_by_a_brute_force(tmp_path):
    original = """#include <stdio.h>
    int main() {
        long long count, post, low = 1LL << 62, high = -low;
        for (scanf("%lld", &count); count-- && scanf("%lld", &post); high = post > high ? post : high)
            low = post < low ? post : low;
        printf("%lld", high - low);
    }"""
    references = {"mine": write_files(tmp_path / "mine", {"sample1_a/a.cpp": original})}
    with ModelServer(in_turn(f"```\n{RUBY}\n```", "I cannot.")) as server:
        how = {"languages": ["cpp", "ruby"], "authoring": Authoring(server.url, MODEL, repairs=0)}
        build_rows(tmp_path, [sample_row("sample1_a")], references=references, **how)

    _, brute_force = server.requests
    assert "brute-force" in brute_force["messages"][-1]["content"]


@pytest.mark.extra_languages
def test_a_reference_that_passes_only_under_pypy_is_translated(tmp_path):
    slow = 'import sys\nwhile sys.implementation.name == "cpython": pass\n' + PYTHON
    references = {"mine": write_files(tmp_path / "mine", {"sample1_a/a.py": slow})}
    with ModelServer(fenced(PYTHON, RUBY)) as server:
        rows = author(tmp_path, server, ["python", "ruby"], references, cpu_seconds=1, concurrency=1)

    assert [row.reference_source for row in rows] == ["translated from mine/sample1_a/a.py"] * 2
    for_python, for_ruby = (body["messages"][-1]["content"] for body in server.requests)
    assert "Rewrite it as a faster, whole Python program" in for_python
    assert "Translate it into a whole Ruby program" in for_ruby
    assert slow in for_ruby


@pytest.mark.slow
def test_a_task_that_is_too_slow_in_the_first_language_is_solved_in_the_second(tmp_path):
    how = {"languages": ["python", "ruby", "php"], "cpu_seconds": 0.5, "repairs": 0}
    with ModelServer(fenced("while True: pass", RUBY, PYTHON, "<?php echo 0;")) as server:
        rows = author(tmp_path, server, **how)
        assert author(tmp_path, server, **how) == rows

    assert [row.reference_source for row in rows] == ["translated from model-written", "model-written", None]
    assert len(server.requests) == 4


def test_a_failed_hidden_test_is_told_to_the_maintainer_and_not_to_the_model(tmp_path, caplog):
    with ModelServer(fenced(FAILS_A_HIDDEN_TEST, PYTHON)) as server:
        (row,) = author(tmp_path, server)

    assert (row.status, len(server.requests)) == ("readable", 1)
    assert "5 5" not in json.dumps(server.requests)
    assert "1 program failed. By verdict: runtime_error 1. By language: python 1." in caplog.text
    (failed,) = json.loads((tmp_path / ".multi-lcb.work/translate/failed.json").read_text())
    assert (failed["question_id"], failed["code"].strip()) == ("sample1_a", FAILS_A_HIDDEN_TEST)


@pytest.mark.parametrize(
    ("budget", "requests"), [({"repairs": 3}, 4), ({"max_requests": 2}, 2), ({"max_tokens": 8192}, 0)]
)
def test_repairs_requests_and_tokens_are_bounded(tmp_path, budget, requests):
    with ModelServer(fenced("print(0)")) as server:
        (row,) = author(tmp_path, server, **budget)

    assert (row.status, len(server.requests)) == ("readable", requests)


def three_months(tmp_path, server, **budget):
    """One task under three ids and dates, each solved in Python and missing in Ruby."""
    rows = [
        sample_row("sample1_a", question_id=f"m{month}", contest_date=f"2025-0{month}-01T00:00:00")
        | {"question_content": f"Month {month}."}
        for month in (2, 3, 1)
    ]
    archive = write_files(tmp_path / "r", {f"{row['question_id']}/a.py": PYTHON for row in rows})
    authoring = Authoring(server.url, MODEL, **budget) if server else Authoring()
    settings = {"languages": ["python", "ruby"], "references": {"r": archive}, "authoring": authoring}
    rows = build_rows(tmp_path, rows, **settings).validation()
    return sorted(row.question_id for row in rows if (row.language, row.status) == ("ruby", "solved"))


def test_the_newest_tasks_go_first_and_a_larger_budget_goes_on_from_there(tmp_path, caplog):
    with ModelServer(fenced(RUBY)) as server:
        assert three_months(tmp_path, server, max_requests=1, concurrency=1) == ["m3"]
        assert "the budget is spent, and 2 requests were not sent" in caplog.text
        assert three_months(tmp_path, server, max_requests=1, concurrency=1) == ["m2", "m3"]

    assert len(server.requests) == 2


def test_requests_are_sent_at_once(tmp_path):
    all_three = threading.Barrier(3, timeout=60)

    def answer(_):
        all_three.wait()
        return f"```\n{RUBY}\n```"

    with ModelServer(answer) as server:
        assert three_months(tmp_path, server) == ["m1", "m2", "m3"]


def test_the_programs_are_files_that_outlive_the_model_and_the_cache_and_can_be_edited(tmp_path):
    with ModelServer(fenced(RUBY)) as server:
        three_months(tmp_path, server)
    shutil.rmtree(tmp_path / "cache")
    program = tmp_path / ".multi-lcb.work/translations/m1/ruby.rb"
    assert program.read_text().strip() == RUBY.strip()

    assert three_months(tmp_path, None) == ["m1", "m2", "m3"]
    program.write_text("puts 0")
    assert three_months(tmp_path, None) == ["m2", "m3"]
    assert program.read_text() == "puts 0"


def test_a_dry_run_estimates_the_missing_cells_and_asks_nothing(tmp_path):
    with ModelServer(fenced(RUBY)) as server:
        three_months(tmp_path, server, max_requests=1, concurrency=1)
        folders = ["--source", tmp_path / "upstream", "--references", tmp_path / "r"]
        model = ["--base-url", server.url, "--model", MODEL, "--languages", "python,ruby"]
        words = ["build", *folders, *model, "--out", tmp_path / "multi-lcb", "--dry-run"]
        printed = CliRunner().invoke(app, list(map(str, words))).stdout

    (sent,) = server.requests
    assert printed.startswith("ruby             2 missing\n2 requests, and up to 6 with repairs\n")
    words_sent = sum(len(message["content"].split()) for message in sent["messages"])
    assert 2 * words_sent < int(re.search(r"about (\d+) prompt", printed)[1]) < 8 * words_sent
