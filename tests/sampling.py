"""Splits the cases of a slow test between the usual run and the long one."""

import pytest


def sampled(cases, usual=1):
    """Return the cases for `parametrize`, with all but the first `usual` of them marked long."""
    return [
        pytest.param(case, marks=() if place < usual else pytest.mark.long)
        for place, case in enumerate(cases)
    ]
