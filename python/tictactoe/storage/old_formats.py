"""What older formats had, and how it is put as today's code reads it."""

import json
import re
from contextlib import suppress

from tictactoe.match.records import Record
from tictactoe.workbook.cell_io import Block, Value, text, whole

RETIRED_SHAPES = re.compile(r"Line\d_\d+_\d+|Close")
"""Those on Play, up to format 2."""
WIDTHS = {"#": 56, "Date": 140, "Player 1": 120, "Player 2": 120, "Winner": 120, "Total moves": 120}
WIDTHS |= {"Level": 84, "Board": 72, "Started": 110, "Moves": 180, "Helped": 84}
"""Those of the columns of Games, in pixels, up to format 2."""
FONT_SIZE = "11"
"""That of every column of Games, up to format 2."""
NEW_NAMES = {
    1: r"""
        Badge\d Banner Board[345] Boards INTERPRETER_(MAC|WIN) Kept(Game|Match|Name\d|Settings)
        Lost Moves\d MovesLeft Name\d NextPlayer Parking PlayPaint Played ReplayStep Seed Small\d+
        Order(Ask|Board|Close|Flash|FlashPoints|Hide|Open|OtherBoards|Row|Save|Say|Show)
        (Colour|Level|Mark\d|Mode|Side|Size|Starter)Pick Record(|Note|Row|Text) StateFormat Status
        TallyTitle Tied Title\d TotalMoves TreePaint WaitingGames Won lblSquare\w+
    """,
    2: r"""
        About MacrosOn MoveList Pressed RESIDENT_FAULT ReplayPaint Rule Score(\d|Tied) SelectedRow
        Kept(Cursor|Hint|LastFirst|Players|Pruning|RecentPuzzles|Score|Side|Solved|Status|Tally)
        Kept(TreePath|Values) Order(DefaultNo|FirstSquare|Levels|Lines|Reveal) Solved Streak
        (Moves|Streak|Turn)Title Tile[XO] Tree(Fit|Hide|Moves) (Play|Tree|Welcome)Area
        USE_UDF_SERVER
    """,
}
"""The defined names that each format brought, as patterns."""
KEPT_MATCH = ("KeptSide", "KeptLastFirst", "KeptStatus", "KeptValues", "KeptHint")


def had_name(format: int, name: str) -> bool:
    """Whether it is one of ours in that format. A workbook with no mark counts as the first."""
    patterns = " ".join(NEW_NAMES[older] for older in range(1, max(format, 1) + 1)).split()
    return any(re.fullmatch(pattern, name, re.IGNORECASE) for pattern in patterns)


def from_format_1(values: dict[str, Value], waiting: Block) -> tuple[dict[str, Value], Block]:
    """It kept some values, and each waiting game, as lists with no names."""
    values, games = dict(values), []
    with suppress(ValueError, TypeError):
        parts = json.loads(text(values.get("KeptMatch")))
        values |= dict(zip(KEPT_MATCH, map(json.dumps, parts), strict=False))
    cursor = {"number": "Record", "row": "RecordRow", "step": "ReplayStep"}
    values["KeptCursor"] = json.dumps(
        {field: number for field, key in cursor.items() if (number := whole(values.get(key)))}
    )
    for [cell] in waiting:
        with suppress(ValueError, TypeError):
            fields = zip(Record._fields, json.loads(text(cell)), strict=False)
            games.append(json.dumps(dict(fields)))
    return values, [[game] for game in games]


def from_format_2(values: dict[str, Value]) -> dict[str, Value]:
    """A game had a size, where it now names its rules. A Side waited for OK before it counted."""
    values = dict(values)
    with suppress(ValueError, TypeError, KeyError):
        game = json.loads(text(values["KeptGame"]))
        values["KeptGame"] = json.dumps({**game, "rules": f"{game['size']}x{game['size']}"})
    with suppress(ValueError, TypeError, KeyError):
        settings, side = (json.loads(text(values[key])) for key in ("KeptSettings", "KeptSide"))
        values["KeptSettings"] = json.dumps({**settings, "side": side})
    return values
