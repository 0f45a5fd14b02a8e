import re

from typer.testing import CliRunner

from multi_lcb.cli.app import app
from tests.support.shared import ROOT

SURFACE = (ROOT / "tests/released/surface.txt").read_text()
OPTIONS = re.findall(r"^multi-lcb ([a-z][a-z -]*?) (--[\w-]+)$", SURFACE, re.MULTILINE)


def help_of(command):
    return CliRunner().invoke(app, [*command.split(), "--help"], env={"COLUMNS": "80"}).stdout


def test_help_shows_whole_options_and_no_python_types():
    texts = {command: help_of(command) for command in dict(OPTIONS)}

    assert [option for command, option in OPTIONS if option not in texts[command]] == []
    assert re.findall(r"(?i)<(?:str|int|float|bool|path|list).*|…", "".join(texts.values())) == []


def test_help_names_values_and_keeps_sections_and_whole_summaries():
    assert "--base-url URL " in help_of("build")
    assert "\nJudging:\n  --workers N " in help_of("serve")
    assert "--format table|json" in help_of("libraries")
    assert "..." not in help_of("").partition("Commands:")[2]
