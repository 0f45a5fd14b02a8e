import pytest

from tests.support.runner import doubling_dataset
from tests.support.serving import serving


@pytest.fixture(scope="session")
def doubling(tmp_path_factory):
    return doubling_dataset(tmp_path_factory.mktemp("doubling"))


@pytest.fixture(scope="session")
def server(doubling):
    """It has one worker, so that a program that it should have stopped holds up the next."""
    limits = ["--max-time-limit", 600, "--max-request-mb", 2, "--max-queue", 8]
    with serving("--languages", "python,cpp", "--workers", 1, "--dataset", doubling, *limits) as running:
        yield running
        assert "Traceback" not in running.logged()
