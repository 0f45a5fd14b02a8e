"""The report's page in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.reports import report

# The headless shell is the same engine without the browser around it, and takes half the time.
_COMMANDS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _COMMANDS)), None)
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module", name="browser")
def browser_fixture():
    if not CHROMIUM:
        pytest.skip("no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture(name="page")
def page_fixture(browser):
    """Any script error, and any request but for a page itself, fails the test."""
    faults = []
    page = browser.new_page(offline=True, locale="en-US", viewport={"width": 1400, "height": 800})
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture(name="open_page")
def open_page_fixture(page, tmp_path):
    def opened(*arguments, view=""):
        report(*arguments, "--out", tmp_path / "report.html")
        page.goto(f"{(tmp_path / 'report.html').as_uri()}#{view}")
        return page

    return opened


def cells(page, table):
    """By (line, column): the figure, its interval and its tasks, after checking that the cell shows it."""
    found = page.eval_on_selector_all(
        f"#{table} td[title]",
        """cells => cells.map(({parentNode: {dataset: line}, dataset, title, firstChild}) =>
            [line.model ?? line.language, dataset.column, title, firstChild.textContent])""",
    )
    assert all(title.startswith(f"{text} [") for _, _, title, text in found)
    return {(line, column): title for line, column, title, _ in found}


def on_fewest(figure):
    """Without the upper end of a span of task counts, and the noun."""
    return figure.rpartition(" ")[0].partition("\N{EN DASH}")[0]


def models_in(page, apart=""):
    rows = f'#board tbody[data-apart="{apart}"] [data-model]'
    return page.eval_on_selector_all(rows, "rows => rows.map(row => row.dataset.model)")
