"""Opens whatever a user may name as a dataset: a built one, or problems of their own."""

import os
from pathlib import Path

from multi_lcb.judge.settings import JudgeSettings
from multi_lcb.store.dataset import Dataset, open_dataset
from multi_lcb.store.manifest import MANIFEST


def open_any_dataset(location: str | os.PathLike[str], judge: JudgeSettings | None = None) -> Dataset:
    """Open a dataset's folder, `org/name@tag`, a file of problem rows, or a folder of problem packages."""
    return open_own_problems(Path(location), judge) or open_dataset(location)


def open_own_problems(
    path: Path, judge: JudgeSettings | None, *, statements_only: bool = False
) -> Dataset | None:
    """Open the rows or packages at a path, or return None if it has none. `judge` runs their solutions."""
    if not path.exists() or (path / MANIFEST).exists():
        return None
    # The conversion is slow to import, and a built dataset does not need it.
    from multi_lcb.benchmarks.own.source import find_source
    from multi_lcb.benchmarks.own.unbuilt import open_source, read_statements

    source = find_source(path)
    if not source.holds_problems:
        return None
    return read_statements(source) if statements_only else open_source(source, judge or JudgeSettings())
