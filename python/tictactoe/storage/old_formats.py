"""What State held in older formats, put as today's code reads it."""

import json
from contextlib import suppress

from tictactoe.match.records import Record
from tictactoe.workbook.cell_io import Block, Value, text, whole

KEPT_MATCH = ("KeptSide", "KeptLastFirst", "KeptStatus", "KeptValues", "KeptHint")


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
