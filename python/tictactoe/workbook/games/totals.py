"""Extends a total under the games to include the next game, as Excel does when a row is typed."""

import re

from tictactoe.workbook.games.parser import GamesTable

TEXT = r'"[^"]*"'
COLUMN = r"\$?[A-Z]+\$?"
ON_THIS_SHEET = r"(?<![\w!.$])"
RANGE = re.compile(rf"{TEXT}|{ON_THIS_SHEET}{COLUMN}(?P<top>\d+):{COLUMN}(?P<bottom>\d+)\b")
"""A range such as F9:F11. Text in quotes is matched too, so that no range is found inside it."""


def is_formula(content: str) -> bool:
    return content.startswith(("=", "{="))


def is_total(content: str, table: GamesTable, row: int) -> bool:
    """Return whether a cell holds a formula with a range of all the games above that row."""
    return bool(_ranges_of_all_games(content, table, row))


def extended(content: str, table: GamesTable, row: int) -> str:
    """Return a total with its ranges extended to that row, and any other content unchanged.

    A total that calculates with its range may be an array formula, which xlwings would turn
    into an ordinary formula. Such a total is left unchanged too.
    """
    ranges = _ranges_of_all_games(content, table, row)
    if content.startswith("=") and all(map(_is_whole_argument, ranges)):
        for found in reversed(ranges):  # From the end, so that earlier positions stay valid.
            start, end = found.span("bottom")
            content = f"{content[:start]}{row}{content[end:]}"
    return content


def _ranges_of_all_games(content: str, table: GamesTable, row: int) -> list[re.Match[str]]:
    if not is_formula(content) or not table.rows:
        return []
    tops = range(table.header_row, min(table.rows) + 1)
    ranges = [found for found in RANGE.finditer(content) if found["top"]]
    return [r for r in ranges if int(r["top"]) in tops and int(r["bottom"]) == row - 1]


def _is_whole_argument(found: re.Match[str]) -> bool:
    """Accept the range in SUM(F9:F11), but not in SUM(F9:F11*2). LibreOffice separates with ;."""
    before, after = found.string[: found.start()].rstrip(), found.string[found.end() :].lstrip()
    return before.endswith(("(", ",", ";")) and after.startswith((")", ",", ";"))
