"""The report as one HTML file that needs no network. Its scripts work out the figures for any view."""

import base64
import hashlib
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from multi_lcb.evaluate.report.notes import input_notes, setup_warnings
from multi_lcb.evaluate.report.page.data import page_data
from multi_lcb.evaluate.report.page.failures import MOST_BYTES, as_script_text
from multi_lcb.evaluate.report.scores import Report
from multi_lcb.evaluate.report.setups import settings
from multi_lcb.evaluate.report.tables import board, terminal
from multi_lcb.support import resources

_FOLDER = Path(__file__).parent
# They share one scope. As they load, those of one folder use nothing of each other, so their order is free.
_SCRIPTS = ("data.js", "figures/*.js", "views/*.js", "address.js", "controls.js", "steps.js", "main.js")
_STYLES = (
    "styles/base.css",
    "styles/controls.css",
    "styles/tables.css",
    "styles/charts.css",
    "styles/failures.css",
)


def as_html(report: Report) -> str:
    """Render the report as a page. It shows failures only if the report was read with them."""
    script = '"use strict";\n' + _joined(*_SCRIPTS)
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(_joined("page.html"))
    page = template.render(
        models=[results.model for results in report.models],
        baseline=report.baseline_title,
        warnings=setup_warnings(report),
        settings=settings(report),
        notes=input_notes(report),
        plain=terminal.as_text(board.boards(report)),
        version=resources.version(),
        filters=report.settings.filters,
        most_megabytes=MOST_BYTES // 10**6,
        style=_joined(*_STYLES),
        script=script,
        script_sha256=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=as_script_text(page_data(report)),
    )
    return page.encode(errors="replace").decode()  # JSON can spell half a surrogate pair; UTF-8 cannot


def _joined(*patterns: str) -> str:
    paths = [path for pattern in patterns for path in sorted(_FOLDER.glob(pattern))]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
