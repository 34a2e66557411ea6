"""Makes a person's text safe to show in a terminal, a cell or a message."""

import re

UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
"""Control characters, line separators, overrides of the writing direction, and what XML forbids."""


def printable(text: str) -> str:
    """Replace the characters that a terminal or a workbook cannot take, such as lone surrogates."""
    return re.sub(UNPRINTABLE, "\ufffd", re.sub(r"\s", " ", text))


def one_line(text: str) -> str:
    """Make text printable, with single spaces between its words."""
    return " ".join(printable(text).split())
