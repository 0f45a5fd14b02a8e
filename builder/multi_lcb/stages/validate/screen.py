"""The stage that judges the collected references, which tells the next one what is left to translate."""

import logging

from multi_lcb.judge.engine import Engine
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.validate.evidence import SCREENED, cells_of, try_candidates
from multi_lcb.stages.validate.ledger import Ledger

log = logging.getLogger(__name__)


def screen(settings: BuildSettings) -> None:
    path = settings.work_folder / SCREENED
    path.parent.mkdir(exist_ok=True)
    if not settings.validate:
        path.touch()
        return
    cells = cells_of(settings)
    with Engine(settings.judge) as engine:
        ledger = Ledger(engine, path)
        try_candidates(ledger, cells)
    ledger.save()
    log.info(
        "screen: %d of %d candidates tried, and %d passed",
        sum(len(cell.tried) for cell in cells),
        sum(len(cell.candidates) for cell in cells),
        sum(cell.solution is not None for cell in cells),
    )
