"""Lets a total beneath the games take in the next one, as Excel does when a row is typed."""

import re

from tictactoe.workbook.games_parser import GamesTable

TEXT = r'"[^"]*"'
COLUMN = r"\$?[A-Z]+\$?"
ON_THIS_SHEET = r"(?<![\w!.$])"
RANGE = re.compile(rf"{TEXT}|{ON_THIS_SHEET}{COLUMN}(?P<top>\d+):{COLUMN}(?P<bottom>\d+)\b")
"""Such as F9:F11. Text in quotes is matched too, so that nothing is found inside it."""


def is_total(typed: str, table: GamesTable) -> bool:
    """Whether it is a formula with a range from the first game to the last."""
    return bool(_ranges_of_all_games(typed, table))


def grown(typed: str, table: GamesTable) -> str:
    """Return a total with its ranges one row longer, and anything else as it is.

    A total that calculates with its range may be an array formula, which xlwings would turn
    into an ordinary one. That is left alone too.
    """
    ranges = _ranges_of_all_games(typed, table)
    if typed.startswith("=") and all(map(_is_whole_argument, ranges)):
        for found in reversed(ranges):  # So that those before it stay where they were found.
            start, end = found.span("bottom")
            typed = f"{typed[:start]}{table.next_row}{typed[end:]}"
    return typed


def is_formula(typed: str) -> bool:
    return typed.startswith(("=", "{="))


def _ranges_of_all_games(typed: str, table: GamesTable) -> list[re.Match[str]]:
    if not is_formula(typed) or not table.rows:
        return []
    tops = range(table.header_row, min(table.rows) + 1)
    ranges = [found for found in RANGE.finditer(typed) if found["top"]]
    return [r for r in ranges if int(r["top"]) in tops and int(r["bottom"]) == table.next_row - 1]


def _is_whole_argument(found: re.Match[str]) -> bool:
    """As in SUM(F9:F11), and not as in SUM(F9:F11*2). LibreOffice has ; between arguments."""
    before, after = found.string[: found.start()].rstrip(), found.string[found.end() :].lstrip()
    return before.endswith(("(", ",", ";")) and after.startswith((")", ",", ";"))
