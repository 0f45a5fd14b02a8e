import re
import subprocess

import pytest

from tests.support.shared import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
SURFACE = (ROOT / "tests/released/surface.txt").read_text().splitlines()
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchor_of(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {anchor_of(heading) for heading in headings}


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


def test_pages_and_headings_that_other_files_name_exist():
    """Covers help texts, messages and comments, which name a heading as: "Heading" in PATH."""
    # An edit of the supervisor's sources makes every user's machine compile it again.
    command = ["git", "grep", "-hoE", r'("[^"]+" in )?docs/[a-z/-]+\.md', "--", ".", ":!*/supervisor/*.h"]
    for mention in subprocess.check_output(command, cwd=ROOT, text=True).splitlines():
        heading, _, path = mention.rpartition(" in ")
        assert (ROOT / path).is_file(), mention
        assert not heading or anchor_of(heading) in anchors(ROOT / path), mention


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    listed = {index.parent / path for path in re.findall(r"\]\(([^)#]+)", index.read_text())}

    assert set(index.parent.rglob("*.md")) - listed == {index}
