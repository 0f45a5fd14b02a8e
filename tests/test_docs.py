import re

import pytest

from tests.support.shared import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
SURFACE = (ROOT / "tests/released/surface.txt").read_text().splitlines()
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


@pytest.mark.parametrize("page", [*PAGES, ROOT / "hf_card/runner.md.j2"], ids=lambda page: page.name)
def test_commands_have_the_options_that_are_shown(page):
    shown = re.findall(
        r"(?:^|`|\$ )(multi-lcb (?:export [\w-]+|\w+))([^`|#\n]*)", page.read_text(), re.MULTILINE
    )
    for command, rest in shown:
        assert any(line.startswith(f"{command} ") for line in SURFACE), command
        assert {f"{command} {option}" for option in re.findall(r"--[\w-]+", rest)} <= set(SURFACE), rest
