"""Writes a dataset as its upstream's rows. See docs/reference/file-formats.md."""

import logging
from pathlib import Path

from multi_lcb.benchmarks.catalog import benchmark_named
from multi_lcb.evaluate.outputs import Outputs
from multi_lcb.store.dataset import Dataset
from multi_lcb.support.wording import counted

log = logging.getLogger(__name__)


def export_upstream(dataset: Dataset, out: Path, *, valid_only: bool, force: bool = False) -> None:
    exports = benchmark_named(dataset.manifest.benchmark).exports(dataset, valid_only)
    outputs = Outputs("export upstream", dataset.location, force)
    outputs.check(out / name for name in exports)
    for name, write in exports.items():
        rows = write(out / name)
        outputs.remember(out / name)
        log.info("%s: %s", out / name, counted(rows, "row"))
