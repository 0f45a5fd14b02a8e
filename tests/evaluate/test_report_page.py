"""The HTML page, driven in headless Chromium as a reader would."""

import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

from multi_lcb.evaluate.report.text import percent
from tests.support.reports import (
    TWELVE,
    board_line,
    outcomes,
    pick,
    report,
    report_rows,
    result,
    strict_results,
    varied_results,
    write_run,
)
from tests.support.runner import write_lines

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def open_page(browser, tmp_path):
    """Any script error, and any request but for the file itself, fails the test."""
    path, faults = tmp_path / "report.html", []
    page = browser.new_page(offline=True)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url != path.as_uri() and faults.append(request.url))

    def opened(*arguments):
        report(*arguments, "--out", path)
        page.goto(path.as_uri())
        return page

    yield opened
    page.close()
    assert faults == []


@pytest.fixture
def runs(tmp_path):
    board = [board_line(row["question_id"], date=row["contest_date"]) for row in varied_results(3, range(50))]
    return [
        write_run(tmp_path / "a", varied_results(1, range(60), TWELVE[:3])),
        write_run(tmp_path / "b", varied_results(2, range(15, 70), TWELVE[:4])),
        write_lines(tmp_path / "board" / "java.jsonl", board),
    ]


def shown(row):
    signed = row.get("by") in ("gap", "run") or row.get("group") == "change"
    value, low, high = (percent(row[name] / 100, signed) for name in ("value", "low", "high"))
    return f"{value} [{low}, {high}] on {row['tasks']} task{'s' * (row['tasks'] != 1)}"


def cells(page, table):
    """By (line, column): the figure with its tasks, after checking that the cell shows the same."""
    found = page.eval_on_selector_all(
        f"#{table} td[title]",
        """cells => cells.map(({parentNode: {dataset: line}, dataset, title, textContent}) =>
            [line.model ?? line.language, dataset.language ?? dataset.column, title, textContent])""",
    )
    assert all(title.startswith(text) for _, _, title, text in found)
    return {(line, column): title.split("\n")[0] for line, column, title, _ in found}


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
    page.fill("#from", start)
    page.fill("#to", end)
    page.select_option("#score", score)
    page.select_option("#k", str(k))
    page.set_checked("#common", common)
    page.select_option("#model", label="b")
    page.select_option("#rival", label="a")
    options = ["--from", start] * bool(start) + ["--to", end] * bool(end) + ["--own-tasks"] * (not common)
    every_row = report_rows(*runs, *options, "--k", k, "--by", "all", "--cutoff", "2025-03-21")
    rows = [row for row in every_row if row.get("score") == score]
    of_b = [row for row in rows if row["model"] == "b"]

    assert cells(page, "heat") == {(r["model"], r["language"]): shown(r) for r in rows if "by" not in r}
    detail = {(r["language"], r["score"]): shown(r) for r in every_row if r["model"] == "b" and "by" not in r}
    detail |= {(r["language"], r["by"]): shown(r) for r in of_b if r.get("by") in ("gap", "run")}
    assert cells(page, "detail") == detail
    for by in ("difficulty", "platform", "month", "release", "cutoff"):
        page.select_option("#by", by)
        assert cells(page, "groups") == {
            (r["language"], r["group"]): shown(r) for r in of_b if r.get("by") == by
        }
    counts = [str(row["samples"]) for row in every_row if row["model"] == "b" and "samples" in row]
    assert page.locator("#verdicts td[title]").all_text_contents() == counts


def test_the_charts_draw_the_figures_of_the_command(open_page, runs):
    page = open_page(*runs, "--own-tasks")
    rows = report_rows(*runs, "--own-tasks", "--by", "month")
    page.select_option("#score", "corrected")
    page.select_option("#curve-language", "cpp")
    months = [r for r in rows if (r["language"], r["score"], r.get("by")) == ("cpp", "corrected", "month")]
    tips = page.locator("#months circle title").all_text_contents()
    assert tips == [f"{row['model']}, {row['group']}: {shown(row)}" for row in months]
    heights = page.eval_on_selector_all("#months circle", "dots => dots.map(dot => dot.cy.baseVal.value)")
    values = [row["value"] for row in months]
    assert heights.index(min(heights)) == values.index(max(values))
    python, cpp = (shown(pick(rows, language, model="a")) for language in ("python", "cpp"))
    assert f"a\nPython: {python}\nC++: {cpp}" in page.locator("#scatter circle title").all_text_contents()


def test_the_sliders_move_the_window_and_the_button_restores_it(open_page, tmp_path):
    rows = (
        outcomes("++")
        + outcomes("  +-", contest_date="2025-03-01T09:00:00")
        + outcomes("    -", contest_date=None)
    )
    page = open_page(write_run(tmp_path / "m", rows))
    heat = page.locator("#heat td[title]")
    page.locator("#from-slider").press("ArrowRight")
    assert (page.input_value("#from"), heat.inner_text()) == ("2025-03-01", "50.0")
    page.click("#all-dates")
    assert heat.inner_text() == "60.0"
    page.locator("#to-slider").press("ArrowLeft")
    assert (page.input_value("#to"), heat.inner_text()) == ("2025-01-15", "100.0")
    page.fill("#from", "2026-01-01")
    assert (heat.count(), page.inner_text("#warnings")) == (0, "m has no scored task in this window.")


def test_a_tie_rounds_as_in_the_terminal(open_page, tmp_path):
    run = write_run(tmp_path / "m", outcomes("+" + "-" * 15))
    assert open_page(run).inner_text("#heat td[title]") == "6.2"
    assert re.search(r"Python +16 +6\.2 ", report(run).stdout)


def test_a_failure_shows_code_test_and_both_outputs(open_page, tmp_path):
    broken = result("x", "go", verdict="compile_error", detail="undefined: n", code="package main")
    page = open_page(write_run(tmp_path / "m", [*outcomes("+" + "-" * 40), broken]))
    first = page.locator("#failures details").first
    assert first.locator("pre").all_text_contents() == ["print(12, 1)\n", "2\n5 7\n", "12 0\n", "12 1\n"]
    assert first.locator("mark").all_text_contents() == ["0", "1"]
    expected, actual = (
        first.locator(f"[data-part={part}]").bounding_box() for part in ("expected", "actual")
    )
    assert expected["y"] == actual["y"]
    page.click("#more-failures")
    assert page.locator("#failures details").count() == 41
    page.click("#verdicts [data-column=compile_error] button")
    assert page.locator("#failures pre").all_text_contents() == ["package main", "undefined: n"]


def test_what_a_model_wrote_stays_text(open_page, tmp_path):
    markup = (
        "</script><!--<script></pre></noscript><img id=made src=x><script>document.title='ran'</script>&lt;"
    )
    row = result(
        markup, markup, verdict="wrong_answer", code=markup + "\ud83d", detail=markup, difficulty=markup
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
    assert page.input_value("#score") == "paper"
    page.select_option("#k", "5")
    assert page.locator("#warnings li").all_text_contents() == [
        "m is unfinished: it has 2 of 9 results.",
        "m is incomplete: the scores leave out 1 sample (model_error).",
        "m: pass@5 needs 5 samples of every task, and is not computed for Python.",
        "board is a leaderboard folder, which holds the paper score at pass@1 only.",
    ]


def test_averages_name_their_languages_and_a_phone_needs_no_sideways_scroll(open_page, runs):
    page = open_page(*runs)
    assert page.locator("#heat .caption").count() == 2
    assert "The average (a) covers Python, C++, C#." in page.inner_text("#heat")
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_strict_has_its_figures_and_its_failures(open_page, tmp_path):
    run = write_run(tmp_path / "new", strict_results())
    page = open_page(run, write_run(tmp_path / "old", outcomes("+++-")))

    assert page.input_value("#score") == "corrected"
    assert cells(page, "detail")["python", "strict"] == shown(pick(report_rows(run), score="strict"))
    first = page.locator("#failures details").first.inner_text()
    assert "fails strict only" in first
    assert "input of generated test 12" in first.lower()
    page.select_option("#score", "strict")
    assert "old has no strict score" in page.inner_text("#warnings")
