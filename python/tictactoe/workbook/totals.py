"""Lets a total beneath the games take in the next one, as Excel does when a row is typed."""

import re

from tictactoe.workbook.games_parser import GamesTable

RANGE = re.compile(r'"[^"]*"|(?<![\w!.])(\$?[A-Z]+\$?(\d+):\$?[A-Z]+\$?)(\d+)\b')


def grown(formula: str, table: GamesTable) -> str:
    """Return the formula with its ranges of all the games one row longer, or "" if it has none.

    A formula that calculates with such a range may be an array formula, which xlwings would turn
    into an ordinary one. That is left alone.
    """
    if not formula.startswith("=") or not table.rows:
        return ""
    is_grown = False
    first, last = min(table.rows), max(table.rows)
    for found in reversed(list(RANGE.finditer(formula))):
        if found[1] and table.header_row <= int(found[2]) <= first and int(found[3]) == last:
            before, after = formula[: found.start()], formula[found.end() :]
            if not re.search(r"[(,;]\s*$", before) or not re.match(r"\s*[),;]", after):
                return ""
            formula, is_grown = f"{before}{found[1]}{last + 1}{after}", True
    return formula if is_grown else ""
