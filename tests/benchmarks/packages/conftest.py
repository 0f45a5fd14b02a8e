from itertools import count

import pytest

from multi_lcb.judge.engine import Engine
from multi_lcb.judge.settings import JudgeSettings
from tests.support.packages import double, read_only_package, write_folder


@pytest.fixture(scope="module")
def engine():
    """It starts no container until a package has a program to run."""
    with Engine(JudgeSettings(workers=1)) as started:
        yield started


@pytest.fixture
def read(tmp_path, engine):
    """Reads the package `double` with some of its files changed."""
    numbers = count()
    return lambda changes=None: read_only_package(
        write_folder(tmp_path / str(next(numbers)) / "double", double(changes)), engine
    )
