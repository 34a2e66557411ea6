"""The moves on Play: a list in two columns, and a strip that shows who led after each move."""

from collections.abc import Hashable
from math import ceil

from tictactoe.match.match_state import Match
from tictactoe.workbook.layout.palette import (
    BLUE,
    GOLD,
    HAIRLINE,
    RED,
    RULE,
    Paint,
    Style,
)

LIST_ROWS, STRIP_LINES, STRIP_COLUMNS = 6, 3, 28
ENTRIES = [f"Listed{number}" for number in range(1, 2 * LIST_ROWS + 1)]
"""The defined names of the list's cells, in reading order."""
LIST_STYLES: dict[Hashable, Style] = {
    "current": Style(GOLD, bold=True),
    "mistake": Paint.BEHIND.style,
}
STRIP_STYLES: dict[Hashable, Style] = {
    "current": Style(GOLD),
    # The player who leads, or 0 for neither, and whether that is proved.
    (1, True): Style(RED, ""),
    (2, True): Style(BLUE, ""),
    (0, True): Style(RULE, ""),
    (1, False): Paint.ONE_TAKEN.style,
    (2, False): Paint.TWO_TAKEN.style,
    (0, False): Style(HAIRLINE),
}


def listed(match: Match) -> range:
    """Return the numbers of the moves in the list. The move on the board is always among them."""
    game = match.whole_game
    unlisted = game.set_up if game.win_in else 0
    rows = ceil((len(game.moves) - unlisted) / 2)
    current_row = ceil((len(match.shown.moves) - unlisted) / 2)
    first = unlisted + 2 * max(min(current_row - LIST_ROWS // 2, rows - LIST_ROWS), 0)
    return range(first + 1, min(first + len(ENTRIES), len(game.moves)) + 1)


def blocks(match: Match) -> dict[int, list[tuple[int, int]]]:
    """Return the lines and columns of the strip that stand for each move of a review.

    A short game fills the whole height. A long one gets a cell for each move, line after line.
    """
    count = len(match.review.game.moves) if match.review else 0
    if count > STRIP_COLUMNS:
        return {index + 1: [divmod(index, STRIP_COLUMNS)] for index in range(count)}
    found: dict[int, list[tuple[int, int]]] = {}
    for line in range(STRIP_LINES if count else 0):
        for column in range(STRIP_COLUMNS):
            found.setdefault(column * count // STRIP_COLUMNS + 1, []).append((line, column))
    return found
