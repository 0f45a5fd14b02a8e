import pytest

from tests.support.model_server import ModelServer, in_turn
from tests.support.runner import RIGHT, doubling_dataset, fenced


@pytest.fixture(scope="session")
def doubling(tmp_path_factory):
    return doubling_dataset(tmp_path_factory.mktemp("doubling"))


@pytest.fixture
def server():
    with ModelServer(in_turn(fenced(RIGHT))) as running:
        yield running
