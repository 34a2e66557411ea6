import pytest

from tests.xlsx.books import blank
from tictactoe.hosts.headless import open_book


@pytest.fixture
def path(tmp_path):
    """A workbook with two empty sheets, Games and Mine."""
    (path := tmp_path / "book.xlsx").write_bytes(blank())
    return path


@pytest.fixture
def sheet(path):
    with open_book(path) as book:
        yield book.sheets[0]
