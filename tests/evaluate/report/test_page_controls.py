"""The page's controls, by keyboard and on a phone, and what each section makes of them."""

import pytest

from tests.support.pages import PHONE, cells, in_view, models_in
from tests.support.reports import TWELVE, report, result, write_run

LONG_NAME = "a-model-with-a-rather-long-name-32B-Instruct"
FAINTEST_TEXT = """() => {
    const canvas = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
    const luminance = (colour) => {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(part => part / 255)
            .map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const texts = [...document.querySelectorAll("td small, td span")].map(text => {
        const {color, fontSize, opacity} = getComputedStyle(text);
        const {backgroundColor} = getComputedStyle(text.closest(".heat, .card"));
        const ratio = luminance(color) / luminance(backgroundColor);
        return [parseFloat(fontSize), Math.max(ratio, 1 / ratio) * opacity];
    });
    return [0, 1].map(place => Math.min(...texts.map(text => text[place])));
}"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """Write five runs. `glm-big` passes everything, `glm-small` lacks t0, and `other` shares no task."""

    def rows(tasks, passes, languages=TWELVE):
        for task in tasks:
            verdict = "accepted" if passes(task) else "wrong_answer"
            facts = {"contest_date": f"2025-01-{task + 10}", "difficulty": ("easy", "hard")[task % 2]}
            yield from (result(f"t{task}", language, verdict=verdict, **facts) for language in languages)

    folder = tmp_path_factory.mktemp("controls")
    write_run(folder / LONG_NAME, rows(range(6), lambda task: False))
    write_run(folder / "glm-big", rows(range(6), lambda task: True))
    write_run(folder / "glm-small", rows(range(1, 6), lambda task: task < 3))
    write_run(folder / "other", rows(range(6, 9), lambda task: True))
    write_run(folder / "with-lua", rows(range(6), lambda task: task < 2, [*TWELVE, "lua"]))
    report(folder, "--out", folder / "page.html")
    return (folder / "page.html").as_uri()


@pytest.fixture
def visit(page, address):
    def visited(view="", size=None):
        if size:
            page.set_viewport_size(size)
        page.goto(f"{address}#{view}")
        return page

    return visited


def view_of(page):
    return page.evaluate("location.hash.slice(1)")


def go_back(page):
    page.evaluate("new Promise(done => (addEventListener('hashchange', () => done()), history.back()))")
    return view_of(page)


def test_the_flips_are_on_the_tasks_of_the_difference_or_say_why_there_are_none(visit):
    page = visit(f"model=glm-big&rival={LONG_NAME}")
    for common, tasks in ((True, 5), (False, 6)):
        page.set_checked("[name=common]", common)
        assert cells(page, "difference")["go", "run"].endswith(f"on {tasks} tasks")
        assert page.inner_text("#flips .good >> nth=0") == f"{tasks} gained"
    page.select_option("[name=rival]", "other")
    for part in ("#difference", "#flips"):
        assert page.inner_text(part) == "glm-big and other have no task in common."


@pytest.mark.every_browser
def test_an_erased_date_stays_erased_and_reset_clears_everything(visit):
    page = visit("from=2025-01-11&to=2025-01-14&cutoff=2025-01-12")
    for name in ("cutoff", "from", "to"):
        page.locator(f"[name={name}]").press("Backspace")
        page.focus("[name=ids]")
        assert page.locator(f"[name={name}]").evaluate("date => [date.value, date.validity.badInput]") == [
            "",
            False,
        ]
    assert (view_of(page), page.inner_text("#cutoff-figures")) == ("", "")
    page.fill("[name=cutoff]", "2025-01-12")
    page.click("#board thead >> text=Rust")
    page.click("#reset")
    assert (view_of(page), page.input_value("[name=cutoff]")) == ("", "")


def test_every_section_follows_the_search_and_the_languages(visit):
    page = visit("model=with-lua&rival=other&curve=rust&failureLanguage=rust")
    page.fill("[name=find]", "glm")
    assert page.locator("[name=model] option").all_text_contents() == ["glm-big", "glm-small"]
    assert page.text_content("#scatter .label.picked") == "glm-big 0.0"
    assert not any(name in page.inner_text("#details") for name in ("with-lua", "has no dot", " minus "))
    page.fill("[name=find]", "")
    assert (page.input_value("[name=model]"), page.input_value("[name=rival]")) == ("with-lua", "other")
    page.check("[name=languages][value=go]")
    assert "Rust" not in page.inner_text("#details")
    assert page.inner_text("#failure-count") == "4"


def test_a_model_with_more_languages_is_ranked_in_one_click(visit):
    page = visit()
    page.click("text=Compare in the ranked models' languages")
    assert models_in(page) == ["glm-big", "glm-small", "with-lua", LONG_NAME]


def test_each_drag_search_and_typed_date_is_one_step_back(visit):
    page = visit()
    track = page.locator("#range").bounding_box()
    for start, end in ((0, 2), (2, 5)):
        x_of = [track["x"] + 7 + (track["width"] - 14) * day / 8 for day in (start, end)]
        page.mouse.move(x_of[0], track["y"] + 12)
        page.mouse.down()
        page.mouse.move(x_of[1], track["y"] + 12, steps=3)
        page.mouse.up()
    assert [view_of(page), go_back(page), go_back(page)] == ["from=2025-01-15", "from=2025-01-12", ""]

    page.locator("[name=find]").press_sequentially("glm")
    for key in ["Backspace"] * 3 + ["o", "t", "Control+a", "l", "u"]:
        page.keyboard.press(key)
    assert [view_of(page), *(go_back(page) for _ in range(3))] == ["find=lu", "find=ot", "find=glm", ""]

    page.locator("[name=to]").press_sequentially("01122025")
    for key in ("ArrowLeft", "1", "4"):
        page.keyboard.press(key)
    assert [view_of(page), go_back(page), go_back(page)] == ["to=2025-01-14", "to=2025-01-12", ""]


def test_a_phone_has_the_sorted_language_the_focus_and_the_difference_in_view(visit):
    page = visit(f"sort=-rust&model=glm-big&rival={LONG_NAME}", PHONE)
    assert in_view(page.locator("[data-model=glm-big] [data-column=rust]"))
    page.locator("#board thead button").last.focus()
    for _ in range(16):
        page.keyboard.press("Shift+Tab")
        assert in_view(page.locator("#board thead :focus"))
    page.evaluate("document.getElementById('versus').scrollIntoView()")
    assert all(map(in_view, page.locator("#difference [data-language=python] td").all()))
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_arrow_keys_in_model_leave_against_alone(visit):
    page = visit(f"model={LONG_NAME}&rival=glm-big")
    seen = []
    for _ in range(2):
        page.locator("[name=model]").press("ArrowDown")
        seen.append((page.input_value("[name=rival]"), page.is_visible("#same-model")))
    assert seen == [("glm-big", True), ("glm-big", False)]
    page.click("#swap")
    assert page.inner_text("#difference-section h2") == "glm-big minus glm-small"


def test_an_empty_choice_names_its_cause_and_nothing_else(visit):
    causes = {
        "from=2025-01-14&to=2025-01-11": (
            "“From” (2025-01-14) is after “To” (2025-01-11), so no task is chosen."
        ),
        "ids=t99": "No task has the id t99.",
        "find=gpt": "No model has “gpt” in its name.",
        "ids=t1&difficulty=easy": "No task of these models meets all of the filters at once.",
        "from=2026-01-01": (
            "No task lies within the chosen dates. "
            "The tasks of these models are dated 2025-01-10 to 2025-01-18."
        ),
    }
    page = visit()
    for view, cause in causes.items():
        visit(view).get_by_text(cause).wait_for(timeout=5000)
        assert (page.inner_text("#warnings"), page.is_hidden("#details")) == (cause, True)
    page.click("#reset")
    assert page.locator("#months .curve").count() == 5


def test_a_reload_keeps_the_open_failure(visit):
    page = visit(f"model={LONG_NAME}")
    page.click("#more-failures")
    for place in (0, 40):
        page.locator("#failures summary").nth(place).click()
    page.reload()
    opened = page.locator("#failures [open] .task")
    assert (opened.all_inner_texts(), in_view(opened)) == (["t3"], True)
    assert "Rust" in page.inner_text("#failures [open] summary")
    page.select_option("[name=failureLanguage]", "go")
    assert opened.all_inner_texts() == ["t0"]


def test_intervals_are_readable_in_light_and_dark(visit):
    page = visit(f"intervals=true&model=glm-big&rival={LONG_NAME}")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        pixels, contrast = page.evaluate(FAINTEST_TEXT)
        assert (pixels >= 12, contrast >= 4.5) == (True, True), (scheme, pixels, contrast)
