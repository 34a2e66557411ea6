"""Reads a date that a player has typed on Games, and that Excel has left as text."""

import re
from datetime import datetime
from functools import lru_cache

from dateutil import parser


@lru_cache(4096)
def typed_date(typed: str) -> datetime | str:
    """Return the date. Text that could be two dates, such as 01/02/2026, stays as it was typed."""
    # dateutil fills a missing part from `default`, so two defaults show whether one is missing.
    defaults = datetime(2000, 1, 1), datetime(2004, 3, 3)
    is_year_first = bool(re.match(r"\d{4}", typed))
    try:
        readings = {
            parser.parse(typed, default=default, dayfirst=is_day_first, ignoretz=True)
            for default, is_day_first in zip(defaults, (False, not is_year_first), strict=True)
        }
    except (ValueError, OverflowError):
        return typed
    return readings.pop() if len(readings) == 1 else typed
