"""What workbooks of older formats contain, and how to convert their State to today's.

These lists describe released files, so they never follow today's layout.
"""

import json
import re
from contextlib import suppress

from tictactoe.match.records import Record
from tictactoe.xlsx.cell_io import Block, CellValue, text, whole

ADDED_NAMES = {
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
    3: r"""
        Board9 (|Games|Standings|Tree|Welcome)Command FirstSheet Greeting Ladder(Paint|Title)
        Kept(Labels|PopUps|Review|ToTry|Tree) Order(BackUp|Covers|NameBoxes|Spoken) TiedTitle
        TreeBusy Typed(|On) WelcomeEnter WinsTitle\d
    """,
}
"""The defined names that each format added, as regular expressions."""
ADDED_MODULES = {
    1: r"Bridge Dictionary Orders Platform Setup Timers xlwings ThisWorkbook \w+Sheet",
    2: "ButtonMacros Geometry",
    3: "Keyboard Locks Scene",
}
"""The VBA modules that each format added, as regular expressions."""
SHAPES = r"""
    btn(Back|Clear|Delete|First|Hint|Last|LookBack|NewGame|Next|NextLevel|NextMistake|Ok|PopUps)
    btn(Previous|Prune|Quit|Replay|Report|Review|Standings|StepBack|StepOn|Tree|Undo|Up|Values)
    Close Cover\d_\d Flash Line(\d_\d+_\d+|Across|Down|Falling|Rising) Logo PlayAgain PopUpsOff
    PruneOn ValuesOn Colour Level Mark\d Mode Side(Group|O|X) Size Starter
"""
"""The names of the game's shapes and controls in any older format, as regular expressions."""

LIST_COLUMNS = {
    setting: column
    for column, setting in enumerate(
        ("Side", "Mark1", "Mark2", "Mode", "Level", "Starter", "Size", "Colour"), 4
    )
}
"""The column of State that holds each control's list."""
FORMAT_1_MATCH = ("KeptSide", "KeptLastFirst", "KeptStatus", "KeptValues", "KeptHint")
"""The keys that replace the items of format 1's KeptMatch, in order."""

COLUMN_COUNTS = {1: 10, 2: 11, 3: 12}
"""How many columns the Games sheet has."""
EARLY_WIDTHS = {"#": 56, "Date": 140, "Player 1": 120, "Player 2": 120, "Winner": 120, "Level": 84}
EARLY_WIDTHS |= {"Total moves": 120, "Board": 72, "Started": 110, "Moves": 180, "Helped": 84}
LATER_WIDTHS = {"#": 64, "Date": 140, "Player 1": 108, "Player 2": 108, "Winner": 108, "Level": 88}
LATER_WIDTHS |= {"Total moves": 112, "Board": 88, "Started": 108, "Moves": 208, "Helped": 88}
WIDTHS = {1: EARLY_WIDTHS, 2: EARLY_WIDTHS, 3: LATER_WIDTHS | {"Note": 72}}
"""The width of each column of Games, in pixels."""
EARLY_FONT_SIZE = "11"
"""The size of all text in the table on Games, in formats 1 and 2."""
PAGE_FILL, BAND_FILL = "F3F0E8", "1E2340"
"""The colours of the head of Games: its background, and its title band and headers."""
BOX_HINT = "Press a button, or type its word in the box, and Enter."
"""The text above the command box on Games, in format 3."""


def had_name(format: int, name: str) -> bool:
    """Return whether the game used this defined name in that format."""
    return any(_matches(ADDED_NAMES[older], name, re.IGNORECASE) for older in range(1, format + 1))


def had_module(format: int, name: str) -> bool:
    """Return whether the game had a VBA module of this name in that format."""
    added = (ADDED_MODULES[older] for older in range(1, format + 1))
    return _matches(" ".join(added), name, re.IGNORECASE)


def had_shape(name: str) -> bool:
    """Return whether the game had a shape or a control of this name in any older format."""
    return _matches(SHAPES, name)


def _matches(patterns: str, name: str, flags: int = 0) -> bool:
    return any(re.fullmatch(pattern, name, flags) for pattern in patterns.split())


def from_format_1(
    values: dict[str, CellValue], waiting: Block
) -> tuple[dict[str, CellValue], Block]:
    """Convert State's values and the waiting games, which format 1 stored as JSON lists."""
    values, games = dict(values), []
    with suppress(ValueError, TypeError):
        items = json.loads(text(values.get("KeptMatch")))
        values |= dict(zip(FORMAT_1_MATCH, map(json.dumps, items), strict=False))
    cursor = {"number": "Record", "row": "RecordRow", "step": "ReplayStep"}
    values["KeptCursor"] = json.dumps(
        {field: number for field, key in cursor.items() if (number := whole(values.get(key)))}
    )
    for [cell] in waiting:
        with suppress(ValueError, TypeError):
            fields = zip(Record._fields, json.loads(text(cell)), strict=False)
            games.append(json.dumps(dict(fields)))
    return values, [[game] for game in games]


def from_format_2(values: dict[str, CellValue]) -> dict[str, CellValue]:
    """Convert a game's size to the name of its rules, and apply a Side that waited for OK."""
    values = dict(values)
    with suppress(ValueError, TypeError, KeyError):
        game = json.loads(text(values["KeptGame"]))
        values["KeptGame"] = json.dumps({**game, "rules": f"{game['size']}x{game['size']}"})
    with suppress(ValueError, TypeError, KeyError):
        settings, side = (json.loads(text(values[key])) for key in ("KeptSettings", "KeptSide"))
        values["KeptSettings"] = json.dumps({**settings, "side": side})
    return values
