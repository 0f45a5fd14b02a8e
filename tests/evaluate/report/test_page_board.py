"""The page as a leaderboard: forty made-up models, and the real ones where they are at hand."""

from itertools import product

import pytest

from tests.support.boards import REAL, WHOLE_BOARD, needs_whole_board
from tests.support.pages import PHONE, cells, in_view, models_in
from tests.support.reports import TWELVE, report, result, write_run
from tests.support.runner import read_lines
from tests.support.shared import needs_real_data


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


@pytest.mark.every_browser
def test_it_opens_on_the_common_tasks_and_names_the_unranked_above_the_table(opened):
    figures = cells(opened, "board")
    assert brief(figures["steady", "kotlin"]) == "51.1 on 47 tasks"
    assert opened.inner_text("#summary").startswith(
        "37 models ranked by the average, on the same 47\N{EN DASH}48 tasks, dated 2024-02-01 to 2025-05-19."
    )
    assert opened.locator("#unranked li").all_inner_texts() == [
        "Not ranked (too few tasks in common with the others): late (12 tasks). Show",
        "Not ranked (a different set of languages): nine-languages, python-only. Show",
    ]
    assert opened.inner_text("#board th:has-text('Kotlin')").split() == ["Kotlin", "n=47"]
    assert opened.inner_text("[data-model=late] [data-column=go] .count") == "n=12"
    assert opened.inner_text("[data-model=nine-languages] [data-column=average] .count") == "9 languages"
    assert opened.locator("[data-model=late] :is(strong, .heat)").count() == 0
    assert opened.inner_text("[data-model=python-only] strong") == "100.0"
    opened.click("#unranked button >> nth=0")
    assert in_view(opened.locator("[data-model=late] th"))


def test_on_their_own_tasks_only_models_with_the_same_ones_are_ranked(opened):
    opened.uncheck("[name=common]")
    assert brief(cells(opened, "board")["steady", "kotlin"]) == "50.0 on 48 tasks"
    assert opened.inner_text("[data-model=holed] [data-column=kotlin]").split() == ["50.0", "n=47"]
    assert models_in(opened, "other tasks") == ["late", "holed"]
    opened.click("text=Compare on the common tasks")
    assert models_in(opened, "other tasks") == ["late"]
    opened.fill("[name=from]", "2025-02-01")
    assert (models_in(opened)[0], models_in(opened, "other tasks")) == ("late", [])


def test_a_wider_window_never_holds_fewer_tasks(opened):
    counts = []
    for end in ("2025-01-31", "2025-02-01"):
        opened.fill("[name=to]", end)
        counts.append(opened.inner_text("#summary b >> nth=0"))
    assert counts == ["36 tasks", "37 tasks"]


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


def test_a_language_ranks_all_models_that_have_it_and_another_heading_keeps_the_ranks(opened):
    def sort_by(heading):
        opened.locator("#board thead").get_by_role("button", name=heading, exact=True).click()
        figures = cells(opened, "board")
        return [float(figures[model, heading.lower()].split()[0]) for model in models_in(opened)]

    rank = opened.inner_text("[data-model=steady] .rank")
    gaps = sort_by("Gap")
    assert gaps == sorted(gaps, reverse=True) == sort_by("Gap")[::-1]
    assert opened.text_content("[aria-sort=ascending]") == "Gap"
    assert opened.inner_text("[data-model=steady] .rank") == rank

    opened.locator("[data-model=python-only]").scroll_into_view_if_needed()
    scores = sort_by("Go")
    assert (len(scores), scores) == (38, sorted(scores, reverse=True))
    best = opened.locator("[data-model] th").first
    assert (best.inner_text().split(), in_view(best)) == (["1", "nine-languages"], True)
    assert "Not ranked (no Go score): python-only." in opened.inner_text("#unranked")


@pytest.mark.every_browser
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


def test_back_undoes_a_step_and_returns_from_another_page(opened, tmp_path, request):
    if "firefox" in request.node.name:
        pytest.skip("Playwright's go_back times out in Firefox on this way back from another page")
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
    opened.uncheck("[name=common]")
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


def test_a_cutoff_gives_the_change_of_both_models_in_the_charts_language_or_says_why_not(opened):
    opened.fill("[name=cutoff]", "2024-02-05")
    opened.select_option("[name=model]", "steady")
    opened.select_option("[name=rival]", "late")
    opened.select_option("[name=curve]", "go")
    assert opened.locator("#cutoff-figures h3").all_inner_texts() == [
        f"{model} in Go, before and after 2024-02-05" for model in ("steady", "late")
    ]
    assert list(cells(opened, "cutoff-figures .rival")) == [("go", "after")]
    figures = cells(opened, "cutoff-figures .picked")
    assert [brief(figures["go", side]) for side in ("before", "after", "change")] == [
        "100.0 on 1 task",
        "48.9 on 47 tasks",
        "-51.1 on 48 tasks",
    ]
    assert "late has no chosen task dated on or before 2024-02-05" in opened.inner_text("#cutoff-figures")


def test_headings_stay_while_the_page_scrolls(opened):
    opened.locator("[data-model=python-only]").scroll_into_view_if_needed()
    assert opened.locator("#board thead th").last.bounding_box()["y"] == pytest.approx(0, abs=1)


@pytest.mark.every_browser
def test_on_a_phone_names_and_headings_stay_beside_the_scores(page, address):
    page.set_viewport_size(PHONE)
    page.goto(address)
    page.click("#filters summary")
    page.check("[name=intervals]")
    cell = page.locator("[data-model=model-3] [data-column=scala]")
    cell.evaluate("cell => cell.scrollIntoView({block: 'center', inline: 'end'})")
    name, score = page.locator("[data-model=model-3] th").bounding_box(), cell.bounding_box()
    assert 0 <= name["x"] < name["x"] + name["width"] <= score["x"] <= PHONE["width"] - score["width"]
    heading = page.locator("#board thead th").last.bounding_box()
    assert heading["y"] == pytest.approx(page.locator("#board").bounding_box()["y"], abs=1)
    assert cell.inner_text().split()[1].startswith("[")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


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


def best_of_real_board(language):
    """Return the five best models with their scores, straight from the files, on the tasks that all have."""
    files = WHOLE_BOARD.glob(f"*/{language}.jsonl")
    models = {
        file.parent.name: {line["task_id"]: line["pass"] for line in read_lines(file)} for file in files
    }
    common = set.intersection(*map(set, models.values()))
    scores = {model: 100 * sum(own[task] for task in common) / len(common) for model, own in models.items()}
    return dict(sorted(scores.items(), key=lambda pair: -pair[1])[:5])


@needs_whole_board
def test_the_best_real_models_are_on_the_first_screen_in_every_language(open_page):
    page = open_page(WHOLE_BOARD)
    address = page.url
    assert page.inner_text("#summary .window") == "2025-02-01 to 2025-04-06"
    for size, language in product([page.viewport_size, PHONE], TWELVE):
        page.set_viewport_size(size)
        page.goto("about:blank")
        page.goto(f"{address.rstrip('#')}#sort=-{language}")
        best = best_of_real_board(language)
        assert set(models_in(page)[:5]) == best.keys()
        for model, score in best.items():
            cell = page.locator(f'[data-model="{model}"] [data-column={language}]')
            assert (float(cell.inner_text()), in_view(cell)) == (pytest.approx(score, abs=0.051), True)

    page.evaluate("location.hash = 'from=2025-02-01&common=false'")
    page.wait_for_selector("[name=common]:not(:checked)")
    assert brief(cells(page, "board")["DeepSeek-R1-0528", "kotlin"]) == "66.0 on 131 tasks"
