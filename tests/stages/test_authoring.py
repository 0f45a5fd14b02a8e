import json

import pytest

from multi_lcb.stages.settings import Authoring
from multi_lcb.stages.validate import authoring
from tests.support.model_server import MODEL, ModelServer, in_turn
from tests.support.upstreams import REFERENCES, build_rows, sample_row, write_files

PYTHON, RUBY = ((REFERENCES / "sample1_a" / name).read_text() for name in ("solution.py", "solution.rb"))
FAILS_A_HIDDEN_TEST = "input()\nline = input()\nassert line == '4 10 7', line\nprint(6)"


@pytest.fixture(autouse=True)
def _own_reply_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(authoring, "cache_folder", lambda: tmp_path / "cache")


def fenced(*programs):
    return in_turn(*(f"```\n{program}\n```" for program in programs))


def author(tmp_path, server, languages=("python",), references=None, **budget):
    settings = {"languages": languages, "authoring": Authoring(server.url, MODEL, **budget)}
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


def test_a_passing_reference_is_translated(tmp_path):
    references = {"mine": write_files(tmp_path / "mine", {"sample1_a/a.py": PYTHON})}
    with ModelServer(fenced(RUBY)) as server:
        python, ruby = author(tmp_path, server, ["python", "ruby"], references)

    assert (python.reference_model, len(server.requests)) == (None, 1)
    assert ruby.reference_source == "translated from mine/sample1_a/a.py"


def test_nothing_of_a_hidden_test_reaches_the_model(tmp_path):
    with ModelServer(fenced(FAILS_A_HIDDEN_TEST, PYTHON)) as server:
        (row,) = author(tmp_path, server)

    assert (row.status, len(server.requests)) == ("unchecked", 1)
    assert "5 5" not in json.dumps(server.requests)


@pytest.mark.parametrize(
    ("budget", "requests"), [({"repairs": 3}, 4), ({"max_requests": 2}, 2), ({"max_tokens": 8192}, 0)]
)
def test_repairs_requests_and_tokens_are_bounded(tmp_path, budget, requests):
    with ModelServer(fenced("print(0)")) as server:
        (row,) = author(tmp_path, server, **budget)

    assert (row.status, len(server.requests)) == ("unchecked", requests)
