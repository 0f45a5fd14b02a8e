"""The report's page in headless Chromium and Firefox."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.reports import report

# The headless shell is the same engine without the browser around it, and takes half the time.
_COMMANDS = {
    "chromium": ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
_CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]
_FIREFOX_SETTINGS = {
    "network.dns.disabled": True,  # so that it cannot call Mozilla's services
    # The rest keep it from starting a process for each page.
    "fission.autostart": False,
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "dom.ipc.keepProcessesAlive.file": 1,
    "dom.ipc.keepProcessesAlive.web": 1,
}
_LAUNCH_OPTIONS = {
    "chromium": {"args": _CHROMIUM_FLAGS},
    # This channel drives an ordinary Firefox through WebDriver BiDi, and not Playwright's own build.
    "firefox": {"channel": "moz-firefox", "firefox_user_prefs": _FIREFOX_SETTINGS},
}
PHONE = {"width": 390, "height": 800}
_ALL_IN_FIREFOX = os.environ.get("MULTI_LCB_TEST_FIREFOX") == "all"


# Not for the session: Playwright keeps an event loop running, and later tests could not start their own.
@pytest.fixture(scope="package", name="browser", params=_COMMANDS)
def browser_fixture(request):
    name = request.param
    path = next(filter(None, map(shutil.which, _COMMANDS[name])), None)
    if not path:
        pytest.skip(f"no {name} on PATH")
    with sync_playwright() as playwright:
        yield playwright[name].launch(executable_path=path, **_LAUNCH_OPTIONS[name])


@pytest.fixture(name="page")
def page_fixture(browser, request):
    """Open an empty tab. Any script error, and any request but for a page itself, fails the test."""
    wanted = _ALL_IN_FIREFOX or request.node.get_closest_marker("every_browser")
    if browser.browser_type.name == "firefox" and not wanted:
        pytest.skip("Firefox is slow to drive: set MULTI_LCB_TEST_FIREFOX=all to run every page test in it")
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


def in_view(locator):
    """Whether both ends of an element are in the window, with nothing over them."""
    return locator.evaluate(
        """element => {
            const {left, right, top, bottom} = element.getBoundingClientRect();
            return [left + 3, right - 3].every(
                x => element.contains(document.elementFromPoint(x, (top + bottom) / 2)));
        }"""
    )


def on_fewest(figure):
    """Without the upper end of a span of task counts, and the noun."""
    return figure.rpartition(" ")[0].partition("\N{EN DASH}")[0]


def models_in(page, apart=""):
    rows = f'#board tbody[data-apart="{apart}"] [data-model]'
    return page.eval_on_selector_all(rows, "rows => rows.map(row => row.dataset.model)")
