from datetime import UTC, datetime
from decimal import Decimal
from unittest import mock

import pytest

from tictactoe.xlsx import cell_io

NOON = datetime(2026, 12, 25, 12)


@pytest.mark.parametrize(
    "raw",
    [
        (("a", 1.0, None, NOON.replace(tzinfo=UTC), -2146826246, Decimal("2.5")),),
        ["a", 1.0, "", NOON, object(), 2.5],
    ],
    ids=["Windows", "Mac"],
)
def test_a_row_reads_the_same_on_both_platforms(raw):
    sheet = mock.Mock(**{"range.return_value.raw_value": raw})
    assert cell_io.read(sheet, (1, 1), (1, 6)) == [["a", 1.0, None, NOON, None, 2.5]]
