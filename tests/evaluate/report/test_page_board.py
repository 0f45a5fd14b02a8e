"""The page as a leaderboard: forty made-up models, and the real ones where they are at hand."""

import pytest

from tests.support.boards import REAL, WHOLE_BOARD, needs_whole_board
from tests.support.pages import cells, models_in
from tests.support.reports import report, result, write_run
from tests.support.runner import read_lines
from tests.support.shared import needs_real_data

PHONE = {"width": 390, "height": 800}


@pytest.fixture(scope="module")
def address(board, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "board.html"
    report(board, "--out", path)
    return path.as_uri()


@pytest.fixture
def opened(page, address):
    page.goto(address)
    return page


def brief(figure):
    """Without its interval."""
    return f"{figure.partition(' [')[0]}{figure.partition(']')[2]}"


def all_on_show(page):
    """Every control's state, and every figure."""
    controls = page.eval_on_selector_all("input, select", "all => all.map(one => [one.value, one.checked])")
    return controls, page.inner_text("#app")


def choose_several(page):
    page.fill("[name=from]", "2025-02-01")
    page.check("[name=difficulty][value=hard]")
    page.check("[name=platform][value=atcoder]")
    page.check("[name=languages][value=python]")
    page.check("[name=languages][value=go]")


def test_it_opens_on_each_models_own_tasks_and_ranks_only_those_alike(opened):
    figures = cells(opened, "board")
    assert brief(figures["steady", "kotlin"]) == "50.0 on 48 tasks"
    assert brief(figures["holed", "kotlin"]) == "50.0 on 47 tasks"
    assert opened.inner_text("[data-model=holed] [data-column=kotlin]").split() == ["50.0", "(47)"]
    assert len(models_in(opened)) == 36
    assert models_in(opened, "other tasks") == ["late", "holed"]
    assert models_in(opened, "other languages") == ["nine-languages", "python-only"]
    assert opened.locator('tbody:not([data-apart=""]) strong').count() == 0
    best = max(float(figures[model, "go"].split()[0]) for model in models_in(opened))
    assert {float(text) for text in opened.locator("[data-column=go] strong").all_text_contents()} == {best}


def test_the_cut_to_common_tasks_shows_in_the_table(opened):
    opened.check("[name=common]")
    assert opened.inner_text("[data-model=steady] .tasks") == "11\N{EN DASH}12 of 48"
    assert brief(cells(opened, "board")["steady", "kotlin"]) == "54.5 on 11 tasks"
    assert "late" in models_in(opened)


def test_a_wider_window_never_holds_fewer_tasks(opened):
    counts = []
    for end in ("2025-01-31", "2025-02-01"):
        opened.fill("[name=to]", end)
        counts.append(opened.inner_text("[data-model=steady] .tasks"))
    assert counts == ["36", "37"]


def test_one_click_gives_the_dates_on_which_late_models_are_ranked(opened):
    opened.click("text=Use the dates that all have")
    assert (opened.input_value("[name=from]"), models_in(opened, "other tasks")) == ("2025-02-01", ["holed"])


def test_filters_combine(opened):
    choose_several(opened)
    steady = {
        column: brief(figure)
        for (model, column), figure in cells(opened, "board").items()
        if model == "steady"
    }
    assert steady == {
        "average": "10.0 on 2 tasks",
        "gap": "-20.0 on 2 tasks",
        "python": "20.0 on 2 tasks",
        "go": "0.0 on 2 tasks",
    }
    opened.fill("[name=ids]", "t38, t39 typo")
    opened.fill("[name=find]", "STEADY holed")
    assert (models_in(opened), opened.inner_text("[data-model=steady] .tasks")) == (["holed", "steady"], "1")
    assert opened.inner_text("#warnings") == "No task has the id typo."
    opened.click("#reset")
    opened.select_option("[name=reasoning]", "no")
    assert sorted(models_in(opened)) == sorted(f"model-{number}" for number in range(1, 35, 2))


@pytest.mark.parametrize(("heading", "column"), [("Go", "go"), ("Gap", "gap")])
def test_a_heading_sorts_each_group_and_keeps_the_ranks(opened, heading, column):
    def values():
        figures = cells(opened, "board")
        return [float(figures[model, column].split()[0]) for model in models_in(opened)]

    before, rank = values(), opened.inner_text("[data-model=steady] .rank")
    button = opened.locator("#board thead").get_by_role("button", name=heading, exact=True)
    button.click()
    assert values() == sorted(before, reverse=True) != before
    button.click()
    assert values() == sorted(before)
    assert opened.text_content("[aria-sort=ascending]") == heading
    assert opened.inner_text("[data-model=steady] .rank") == rank
    assert models_in(opened, "other languages") == ["nine-languages", "python-only"]


def test_reload_and_a_sent_address_give_the_same_view(opened, browser):
    choose_several(opened)
    opened.click("#board thead >> text=Gap")
    opened.click("[data-model=steady] button")
    opened.select_option("[name=rival]", "late")
    opened.fill("[name=cutoff]", "2025-03-31")
    chosen = all_on_show(opened)
    opened.reload()
    assert all_on_show(opened) == chosen
    elsewhere = browser.new_page(offline=True, viewport=opened.viewport_size)
    elsewhere.goto(opened.url)
    assert all_on_show(elsewhere) == chosen
    elsewhere.close()


def test_back_undoes_a_step_and_returns_from_another_page(opened, tmp_path):
    at_first = all_on_show(opened)
    opened.locator("[name=from]").press_sequentially("02112025")
    typed = all_on_show(opened)
    assert opened.url.endswith("#from=2025-02-11")
    opened.check("[name=difficulty][value=hard]")
    last = all_on_show(opened)
    assert at_first != typed != last
    (tmp_path / "other.html").write_text("Another page")
    opened.goto((tmp_path / "other.html").as_uri())
    for view in (last, typed, at_first):
        opened.go_back()
        assert all_on_show(opened) == view
    opened.go_forward()
    assert all_on_show(opened) == typed


def test_an_address_with_nonsense_gives_the_first_view(opened, address):
    at_first = all_on_show(opened)
    opened.goto(f"{address}#from=2025-02-31&model=gone&languages=cobol&sort=-&k=9&by=constructor&%")
    opened.reload()
    assert all_on_show(opened) == at_first


def test_one_model_is_picked_out_in_every_chart_and_dots_have_labels(opened):
    opened.click("[data-model=steady] button")
    assert opened.inner_text("#board [aria-current=true] button") == "steady"
    assert opened.text_content("#scatter .label.picked") == "steady -6.7"
    assert opened.locator("#months .curve.picked").count() == 1
    assert opened.text_content("#months .curve.picked title") == "steady"
    widths = "lines => lines.map(line => parseFloat(getComputedStyle(line).strokeWidth))"
    *others, picked = opened.eval_on_selector_all("#months polyline", widths)
    assert (len(others), picked > 2 * max(others)) == (37, True)
    boxes = opened.eval_on_selector_all(
        "#scatter .label text", "all => all.map(one => one.getBBox()).map(({x, y, width}) => [x, y, width])"
    )
    assert len(boxes) > 30
    for place, (x, y, width) in enumerate(boxes):
        assert not any(abs(y - v) < 11 and u < x + width - 1 and x < u + w - 1 for u, v, w in boxes[:place])


@pytest.mark.parametrize("common", [False, True])
def test_a_cutoff_gives_before_after_and_change_or_says_why_not(opened, common):
    opened.set_checked("[name=common]", common)
    opened.fill("[name=cutoff]", "2024-02-05")
    opened.select_option("[name=model]", "steady")
    figures = cells(opened, "cutoff-figures")
    assert [brief(figures["go", side]) for side in ("before", "after", "change")] == [
        "100.0 on 1 task",
        "48.9 on 47 tasks",
        "-51.1 on 48 tasks",
    ]
    opened.select_option("[name=model]", "late")
    assert "late has no chosen task dated on or before 2024-02-05" in opened.inner_text("#cutoff-figures")


def test_headings_stay_while_the_page_scrolls(opened):
    opened.locator("[data-model=python-only]").scroll_into_view_if_needed()
    assert opened.locator("#board thead th").last.bounding_box()["y"] == pytest.approx(0, abs=1)


def test_on_a_phone_names_and_headings_stay_beside_the_scores(page, address):
    page.set_viewport_size(PHONE)
    page.goto(address)
    page.click("#filters summary")
    page.check("[name=intervals]")
    cell = page.locator("[data-model=model-3] [data-column=scala]")
    cell.scroll_into_view_if_needed()
    name, score = page.locator("[data-model=model-3] th").bounding_box(), cell.bounding_box()
    assert 0 <= name["x"] < name["x"] + name["width"] <= score["x"] <= PHONE["width"] - score["width"]
    heading = page.locator("#board thead th").last.bounding_box()
    assert heading["y"] == pytest.approx(page.locator("#board").bounding_box()["y"], abs=1)
    assert cell.inner_text().split()[1].startswith("[")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_window_of_any_width_can_be_drawn(opened):
    opened.set_viewport_size({"width": 20, "height": 800})
    opened.wait_for_selector("#months svg[viewBox^='0 0 280 ']", state="attached")
    assert opened.locator("#months .curve").count() == 38


def test_the_keyboard_filters_sorts_picks_and_shows_intervals(opened):
    def tab_to(selector):
        for _ in range(80):
            if opened.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            opened.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {selector}")

    for selector, key in [
        ("[value=hard]", "Space"),
        ("[name=intervals]", "Space"),
        ("#board thead button", "Enter"),
    ]:
        tab_to(selector)
        opened.keyboard.press(key)
    opened.keyboard.press("Enter")  # the heading has kept the focus
    tab_to("[data-model] button")
    opened.keyboard.press("Enter")
    assert opened.url.endswith("#difficulty=hard&sort=-model&model=steady&intervals=true")
    assert opened.inner_text("[data-model=steady] [data-column=python]").split() == [
        "20.0",
        "[14.8,",
        "36.8]",
    ]


@needs_real_data
def test_a_real_model_keeps_its_figures_beside_a_python_run(open_page, tmp_path):
    lines = read_lines(REAL / "DeepSeek-R1-0528" / "python.jsonl")[:10]
    run = write_run(tmp_path / "mine", [result(line["task_id"], contest_date=line["date"]) for line in lines])
    page = open_page(run, REAL / "DeepSeek-R1-0528", REAL / "Qwen3-8B", view="from=2025-02-01&model=Qwen3-8B")
    assert brief(cells(page, "board")["DeepSeek-R1-0528", "average"]) == "63.1 on 131 tasks"
    assert models_in(page, "other languages") == ["mine"]
    assert page.text_content("#scatter .label.picked") == "Qwen3-8B -11.7"
    page.check("[name=difficulty][value=hard]")
    page.check("[name=platform][value=atcoder]")
    assert brief(cells(page, "board")["DeepSeek-R1-0528", "python"]) == "41.6 on 45 tasks"


@needs_whole_board
def test_the_real_board(open_page):
    page = open_page(WHOLE_BOARD, view="from=2025-02-01")
    assert brief(cells(page, "board")["DeepSeek-R1-0528", "kotlin"]) == "66.0 on 131 tasks"
    assert models_in(page, "other tasks") == ["gemini-2.5-flash"]
    assert models_in(page, "other languages")[-2:] == ["GLM-5-FP8", "O4-Mini"]
    page.click("#reset")
    for end, tasks in (("2025-01-31", "924"), ("2025-02-01", "936")):
        page.fill("[name=to]", end)
        assert page.inner_text("[data-model=Qwen3-8B] .tasks") == tasks
