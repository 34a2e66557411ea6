"""The defined names, by which the VBA, the formulas and scripts find their cells."""

from functools import cache

from tictactoe.workbook.layout import boards, conf, play, standings, state
from tictactoe.workbook.layout.sheets import ROWS, VISIBLE
from tictactoe.xlsx.addresses import Cell


@cache
def defined_names() -> dict[str, tuple[str, Cell, Cell]]:
    """Return the sheet, the first cell and the last cell of each name."""
    cells = {
        **{key: (state.NAME, (row, state.VALUE_COLUMN)) for key, row in ROWS.items()},
        **{name: (sheet.name, cell) for sheet in VISIBLE for name, cell in sheet.named.items()},
        **{key.replace(" ", "_"): (conf.NAME, conf.cell(key)) for key in conf.PER_COMPUTER},
    }
    frames = {board.name: board.frame for board in boards.ALL_BOARDS} | {"Boards": boards.BOARDS}
    frames |= {"ListedMoves": play.LIST, "LeadStrip": play.STRIP}
    log = (1, state.FAILURE_COLUMN), (state.MOST_FAILURES, state.FAILURE_COLUMN)
    return {
        **{f"{sheet.name}Area": (sheet.name, *sheet.area) for sheet in VISIBLE if sheet.protected},
        "Ladder": (standings.SHEET.name, *standings.LADDER),
        "Habits": (standings.SHEET.name, *standings.HABITS),
        "FailureLog": (state.NAME, *log),
        **{name: (sheet, cell, cell) for name, (sheet, cell) in cells.items()},
        **{name: (play.SHEET.name, *play.SHEET.corners(box)) for name, box in frames.items()},
    }
