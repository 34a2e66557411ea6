"""These tests call `update`, with no workbook."""

import pytest

from tests.sitting import Sitting
from tests.workbooks import play_some_games


@pytest.fixture
def book():
    return Sitting()


@pytest.fixture
def veteran():
    play_some_games(sitting := Sitting()).messages.clear()
    return sitting
