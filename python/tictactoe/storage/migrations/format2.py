"""Format 2 stored a game's size in place of its rules, and a Side that was waiting for OK."""

import json
from contextlib import suppress

from tictactoe.storage.migrations import Migration, SavedState
from tictactoe.xlsx.cell_io import text


def convert_state(state: SavedState) -> None:
    values = state.values
    with suppress(ValueError, TypeError, KeyError):
        game = json.loads(text(values["KeptGame"]))
        values["KeptGame"] = json.dumps({**game, "rules": f"{game['size']}x{game['size']}"})
    with suppress(ValueError, TypeError, KeyError):
        settings, side = (json.loads(text(values[key])) for key in ("KeptSettings", "KeptSide"))
        values["KeptSettings"] = json.dumps({**settings, "side": side})


MIGRATION = Migration(
    convert_state,
    retired="Close Line?_*_*",
    new_modules="Keyboard Locks Scene",
    columns=11,
    widths={"#": 56, "Date": 140, "Player 1": 120, "Player 2": 120, "Winner": 120, "Level": 84}
    | {"Total moves": 120, "Board": 72, "Started": 110, "Moves": 180, "Helped": 84},
    font_sizes=(11,),
    standings_texts="B2 A4:G4",
    standings_table="A:H",
)
