from unittest import mock

import pytest

from tictactoe import busy_excel


def com_error(hresult, inner=None):
    error = Exception()
    error.hresult, error.excepinfo = hresult, inner and (0, None, None, None, 0, inner)
    return error


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Time passes only in a pause."""
    pauses = []
    monkeypatch.setattr(
        busy_excel, "time", mock.Mock(sleep=pauses.append, monotonic=lambda: sum(pauses))
    )
    return pauses


@pytest.mark.parametrize("code", [0x80010001, 0x8001010A, 0x800AC472])
def test_a_call_is_repeated_while_excel_is_busy_but_not_for_ever(code, clock):
    answers = com_error(code - 2**32), com_error(-2147352567, code - 2**32)
    assert busy_excel.patient(mock.Mock(side_effect=[*answers, "done"]))() == "done"
    with pytest.raises(Exception) as raised:
        busy_excel.patient(mock.Mock(side_effect=answers[0]))()
    assert raised.value is answers[0] and 20 < sum(clock) < 21


def test_any_other_error_is_raised_at_once(clock):
    with pytest.raises(KeyError):
        busy_excel.patient(mock.Mock(side_effect=[KeyError, "done"]))()
    assert clock == []
