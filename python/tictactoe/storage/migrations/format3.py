"""Format 3 had other captions on some buttons, and did not store the number of a puzzle."""

import json
from contextlib import suppress

from tictactoe.storage.migrations import Migration, SavedState
from tictactoe.xlsx.cell_io import text, whole


def convert_state(state: SavedState) -> None:
    values = state.values
    with suppress(ValueError, TypeError, KeyError):
        game = json.loads(text(values["KeptGame"]))
        number = (whole(values.get("KeptSolved")) or 0) + 1 if game["win_in"] else 0
        values["KeptGame"] = json.dumps({**game, "number": number})


MIGRATION = Migration(
    convert_state,
    retired="btnReport btnLookBack btnStepBack btnStepOn",
    new_modules="Failures",
    columns=12,
    standings_texts="B1 C3 I3 B4 I4 A5:N5 I6:N10",
    standings_table="A:H",
)
