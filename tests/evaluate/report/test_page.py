"""The HTML page, driven in headless Chromium as a reader would."""

import re

import pytest

from tests.support.pages import cells, on_fewest
from tests.support.reports import (
    TWELVE,
    board_line,
    outcomes,
    pick,
    report,
    report_rows,
    result,
    shown,
    strict_results,
    varied_results,
    write_run,
)
from tests.support.runner import write_lines


@pytest.fixture
def runs(tmp_path):
    board = [board_line(row["question_id"], date=row["contest_date"]) for row in varied_results(3, range(50))]
    return [
        write_run(tmp_path / "a", varied_results(1, range(60), TWELVE[:3])),
        write_run(tmp_path / "b", varied_results(2, range(15, 70), TWELVE[:4])),
        write_lines(tmp_path / "board" / "java.jsonl", board),
    ]


def figures(page, table):
    return {key: on_fewest(figure) for key, figure in cells(page, table).items()}


@pytest.mark.parametrize(
    ("start", "end", "score", "k", "common"),
    [
        ("", "", "corrected", 1, True),
        ("2025-02-11", "2025-05-14", "paper", 3, True),
        ("2025-03-03", "", "corrected", 3, False),
        ("2025-03-09", "2025-03-09", "paper", 1, False),
    ],
)
def test_the_controls_give_the_figures_of_the_command(open_page, runs, start, end, score, k, common):
    page = open_page(*runs, "--k", "1,3", "--cutoff", "2025-03-21")
    page.fill("[name=from]", start)
    page.fill("[name=to]", end)
    page.select_option("[name=score]", score)
    page.select_option("[name=k]", str(k))
    page.set_checked("[name=common]", common)
    page.select_option("[name=model]", "b")
    page.select_option("[name=rival]", "a")
    options = ["--from", start] * bool(start) + ["--to", end] * bool(end) + ["--own-tasks"] * (not common)
    every_row = report_rows(*runs, *options, "--k", k, "--by", "all", "--cutoff", "2025-03-21")
    rows = [row for row in every_row if row.get("score") == score]
    of_b = [row for row in rows if row["model"] == "b"]

    board = {key: figure for key, figure in figures(page, "board").items() if key[1] != "gap"}
    assert board == {(r["model"], r["language"]): shown(r) for r in rows if "by" not in r}
    detail = {(r["language"], r["score"]): shown(r) for r in every_row if r["model"] == "b" and "by" not in r}
    detail |= {(r["language"], r["by"]): shown(r) for r in of_b if r.get("by") == "gap"}
    assert figures(page, "detail") == detail
    difference = {key: figure for key, figure in figures(page, "difference").items() if key[1] == "run"}
    assert difference == {(r["language"], "run"): shown(r) for r in of_b if r.get("by") == "run"}

    def grouped(by):
        return {(r["language"], r["group"]): shown(r) for r in of_b if r.get("by") == by}

    for by in ("difficulty", "platform", "month", "release"):
        page.select_option("[name=by]", by)
        assert figures(page, "groups") == grouped(by)
    assert figures(page, "cutoff-figures .picked") == grouped("cutoff")
    assert {key: figure for key, figure in figures(page, "causes").items() if key[1] != "gap"} == grouped(
        "cause"
    )
    counts = [str(row["samples"]) for row in every_row if (row["model"], row.get("by")) == ("b", "verdict")]
    assert page.locator("#verdicts [data-column]:not([data-column^=fails])").all_text_contents() == counts


def test_the_monthly_curve_draws_the_figures_of_the_command(open_page, runs):
    page = open_page(*runs, view="score=corrected&curve=cpp&model=b")
    rows = report_rows(*runs, "--own-tasks", "--by", "month")
    wanted = ("b", "cpp", "corrected", "month")
    months = [row for row in rows if (row["model"], row["language"], row["score"], row.get("by")) == wanted]
    tips = page.locator("#months .picked circle title").all_text_contents()
    assert tips == [f"b, {row['group']}: {shown(row)} tasks" for row in months]
    heights = page.eval_on_selector_all(
        "#months .picked circle", "dots => dots.map(dot => dot.cy.baseVal.value)"
    )
    values = [row["value"] for row in months]
    assert heights.index(min(heights)) == values.index(max(values))


@pytest.mark.parametrize("view", ["", "common=false"])
def test_the_scatter_shows_the_paired_gap_beside_a_python_run(open_page, tmp_path, view):
    """Go is 25 points below Python on the run's four tasks, and on all eight. Unpaired, it is 62.5."""
    both = write_run(tmp_path / "both", outcomes("+++++---") + outcomes("+++-----", "go"))
    page = open_page(both, write_run(tmp_path / "python", outcomes("+---")), view=view)
    python, go = ("62.5", "37.5") if view else ("100.0", "75.0")
    assert page.text_content("#scatter .dot title").startswith(f"both\nGo {go}, Python {python}\nGap -25.0 [")
    assert page.text_content("#scatter .label text") == "both -25.0"


def test_the_sliders_move_the_window_and_reset_restores_it(open_page, tmp_path):
    rows = (
        outcomes("++")
        + outcomes("  +-", contest_date="2025-03-01T09:00:00")
        + outcomes("    -", contest_date=None)
    )
    page = open_page(write_run(tmp_path / "m", rows))
    score = page.locator("#board td[title]")
    page.locator("#from-slider").press("ArrowRight")
    assert (page.input_value("[name=from]"), score.inner_text()) == ("2025-03-01", "50.0")
    page.click("#reset")
    assert score.inner_text() == "60.0"
    page.locator("#to-slider").press("ArrowLeft")
    assert (page.input_value("[name=to]"), score.inner_text()) == ("2025-01-15", "100.0")
    assert page.inner_text("#warnings") == "The chosen dates leave out 1 task without a date."


def test_a_run_of_errors_gives_a_page_that_says_so(open_page, tmp_path):
    page = open_page(write_run(tmp_path / "m", [result(verdict="model_error")]))
    assert page.inner_text("#board") == "No scores for this choice."
    assert "the scores leave out 1 sample (model_error)" in page.inner_text("#warnings")


def test_a_tie_rounds_as_in_the_terminal(open_page, tmp_path):
    run = write_run(tmp_path / "m", outcomes("+" + "-" * 15))
    assert open_page(run).inner_text("#board td[title]") == "6.2"
    assert re.search(r"Python +16 +6\.2 ", report(run).stdout)


@pytest.mark.every_browser
def test_what_a_model_wrote_stays_text(open_page, tmp_path):
    markup = (
        "</script><!--<script></pre></noscript><img id=made src=x><script>document.title='ran'</script>&lt;"
    )
    row = result(
        markup,
        markup,
        verdict="wrong_answer",
        code=markup + "\ud83d",
        detail=markup,
        question_title=markup,
        difficulty=markup,
    )
    row["failure"] |= {"input": markup, "actual": markup}
    page = open_page(write_run(tmp_path / "m", [row, result(verdict="model_error")], model=markup))
    assert page.locator("#made").count() == 0
    assert page.title() == f"Multi-LCB report: {markup}"
    assert page.locator("[data-part=actual]").text_content() == markup


def test_the_page_says_what_it_cannot_show(open_page, tmp_path):
    write_lines(tmp_path / "board" / "python.jsonl", [board_line("t0")])
    run = write_run(
        tmp_path / "m", [*outcomes("+"), result(verdict="model_error")], finished=False, expected=9
    )
    page = open_page(run, tmp_path / "board", "--k", "1,5")
    assert page.input_value("[name=score]") == "paper"
    assert "Not ranked: partial or unfinished" in page.inner_text("#board")
    page.select_option("[name=k]", "5")
    assert page.locator("#warnings li").all_text_contents() == [
        "m: unfinished: it has 2 of 9 results.",
        "m: incomplete: the scores leave out 1 sample (model_error).",
        "m: pass@5 needs 5 samples of every task, and is not computed for Python.",
        "board: a leaderboard folder holds the paper score at pass@1 only.",
    ]


def test_averages_name_their_languages(open_page, runs):
    said = open_page(*runs).inner_text("#averages")
    assert said == "The average covers Python, C++, C#, Java. The average of a covers Python, C++, C#."


def test_strict_has_its_figures_and_its_failures(open_page, tmp_path):
    run = write_run(tmp_path / "new", strict_results())
    page = open_page(run, write_run(tmp_path / "old", outcomes("+++-")))

    assert page.input_value("[name=score]") == "corrected"
    assert figures(page, "detail")["python", "strict"] == shown(pick(report_rows(run), score="strict"))
    first = page.locator("#failures details").first.inner_text()
    assert "fails strict" in first
    assert "Input of generated test 12" in first
    page.select_option("[name=score]", "strict")
    assert "old: no strict score" in page.inner_text("#warnings")
