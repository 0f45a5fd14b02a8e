"""Which models are compared, on boards of many shapes. The command and the page must agree on each."""

import pytest

from tests.support.pages import cells, models_in
from tests.support.reports import board_line, notes_of, outcomes, report_rows, write_run
from tests.support.runner import write_lines

LONG, RECENT = range(300), range(270, 300)

# Each model's tasks, the models that are ranked, and the number of tasks that they are ranked on.
BOARDS = {
    "one model": ({"a": LONG}, "a", 300),
    "one has very few tasks": ({"a": LONG, "b": LONG, "c": range(5)}, "ab", 300),
    "two have very few": ({"a": LONG, "b": LONG, "c": range(5), "d": range(5)}, "ab", 300),
    "one has fewer, but enough": ({"a": LONG, "b": LONG, "c": range(100)}, "abc", 100),
    "many have only recent tasks": (
        {"a": LONG, "b": LONG, "c": LONG, "d": RECENT, "e": RECENT, "f": RECENT[1:]},
        "abcdef",
        29,
    ),
    "a large one is disjoint": ({"a": range(270), "b": RECENT, "c": RECENT[2:]}, "bc", 28),
    "one barely overlaps": ({"a": range(150), "b": range(140), "c": range(135, 300)}, "ab", 140),
    "there is no other comparison": ({"a": LONG, "b": range(5)}, "ab", 5),
    "all are disjoint": ({"a": range(10), "b": RECENT}, "b", 30),
}
every_board = pytest.mark.parametrize(("tasks", "ranked", "count"), BOARDS.values(), ids=BOARDS)


def write_models(folder, tasks, **facts):
    for model, own in tasks.items():
        write_lines(folder / model / "python.jsonl", [board_line(f"t{task}", **facts) for task in own])
    return folder


def counts_wanted(tasks, ranked, count):
    return {model: count if model in ranked else len(own) for model, own in tasks.items()}


@every_board
def test_the_command(tmp_path, tasks, ranked, count):
    rows = report_rows(write_models(tmp_path, tasks))
    assert "".join(row["model"] for row in rows if "apart" not in row) == ranked
    assert {row["model"]: row["tasks"] for row in rows} == counts_wanted(tasks, ranked, count)


def test_the_page(open_page, page, tmp_path):
    for name, (tasks, ranked, count) in BOARDS.items():
        page.goto("about:blank")
        open_page(write_models(tmp_path / name, tasks))
        counts = {model: int(figure.split()[-2]) for (model, _), figure in cells(page, "board").items()}
        assert ("".join(models_in(page)), counts) == (ranked, counts_wanted(tasks, ranked, count)), name
        assert page.locator("#unranked li").count() == (len(ranked) < len(tasks)), name
        assert any(page.locator(".rank").all_text_contents()) == (len(ranked) > 1), name


def test_an_unfinished_run_takes_no_tasks_from_the_others(open_page, tmp_path):
    runs = [write_run(tmp_path / name, outcomes("+++-", contest_date=None)) for name in "ab"]
    runs.append(write_run(tmp_path / "c", outcomes("+++", contest_date=None), finished=False, expected=4))
    assert {row["model"]: row["tasks"] for row in report_rows(*runs)} == {"a": 4, "b": 4, "c": 3}
    assert {row["model"]: row["tasks"] for row in report_rows(*runs[1:])} == {"b": 4, "c": 3}
    page = open_page(*runs)
    assert page.inner_text("#summary").startswith("2 models ranked in Python, on the same 4 tasks. ")
    assert "(a quick or unfinished run): c." in page.inner_text("#unranked")


def test_where_the_average_ranks_nobody_the_page_opens_on_a_language(open_page, tmp_path):
    both = write_run(tmp_path / "both", outcomes("+-") + outcomes("+-", "go"))
    page = open_page(both, write_run(tmp_path / "go-only", outcomes("++", "go")))
    assert (page.text_content("[aria-sort] button"), models_in(page)) == ("Go", ["go-only", "both"])


def test_warnings_about_many_runs_are_folded(open_page, tmp_path):
    for number in range(6):
        write_run(tmp_path / "runs" / f"m{number}", outcomes("+"), finished=False, expected=2 + number)
    page = open_page(tmp_path / "runs")
    assert page.locator("#warnings li").all_inner_texts()[4:] == ["2 more warnings"]
    page.click("#warnings summary")
    assert page.inner_text("#warnings details > div").endswith("m5: unfinished: it has 1 of 7 results.")


def test_the_terminal_names_the_cause_of_a_missing_comparison(tmp_path):
    folder = write_models(tmp_path, {"a": range(20), "b": range(20), "c": RECENT, "d": range(2)})
    said = notes_of(folder, "--by", "flip")
    assert "c: no task in common in Python with the other models" in said
    assert "d: too few tasks in common in Python with the other models" in said
    assert "From a to b, d: no common task flipped" in said
    assert "From a to c: there is no common task to compare" in said
