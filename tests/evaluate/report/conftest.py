import pytest

from tests.support.boards import write_board
from tests.support.pages import browser_fixture, open_page_fixture, page_fixture  # noqa: F401


@pytest.fixture(scope="session")
def board(tmp_path_factory):
    return write_board(tmp_path_factory.mktemp("board"))
