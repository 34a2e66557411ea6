"""Format 1 stored the match and each waiting game as JSON lists."""

import json
from contextlib import suppress

from tictactoe.storage.migrations import Migration, SavedState
from tictactoe.xlsx.cell_io import text, whole

MATCH = ("KeptSide", "KeptLastFirst", "KeptStatus", "KeptValues", "KeptHint")
"""The keys that replace the items of KeptMatch, in order."""
CURSOR = {"number": "Record", "row": "RecordRow", "step": "ReplayStep"}
RECORD = "number date player1 player2 winner total_moves level board started moves"


def convert_state(state: SavedState) -> None:
    values = state.values
    with suppress(ValueError, TypeError):
        items = json.loads(text(values.get("KeptMatch")))
        values.update(zip(MATCH, map(json.dumps, items), strict=False))
    cursor = {field: number for field, key in CURSOR.items() if (number := whole(values.get(key)))}
    values["KeptCursor"] = json.dumps(cursor)
    for place, game in enumerate(state.column_c):
        with suppress(ValueError, TypeError):
            fields = zip(RECORD.split(), json.loads(game), strict=False)
            state.column_c[place] = json.dumps(dict(fields))


MIGRATION = Migration(
    convert_state,
    retired="Presses",
    new_modules="ButtonMacros Geometry",
    columns=10,
    standings_texts="B2 B4:F4",
    standings_table="B:F",
)
