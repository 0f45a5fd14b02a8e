import pytest

from multi_lcb import Judge
from tests.support.runner import doubling_dataset


@pytest.fixture(scope="session")
def doubling(tmp_path_factory):
    return doubling_dataset(tmp_path_factory.mktemp("doubling"))


@pytest.fixture(scope="module")
def judge():
    with Judge() as without_dataset:
        yield without_dataset
