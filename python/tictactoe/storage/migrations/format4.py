"""Format 4 had a key on State for each field of the match, and a review changed the boxes."""

import json
from contextlib import suppress
from typing import Any

from tictactoe.storage.migrations import Migration, SavedState
from tictactoe.workbook.state import codec
from tictactoe.xlsx.cell_io import CellValue, text, whole

FIELDS = """settings game set_aside last_first status values labels hint solved pop_ups speaks
    players tree_path tree pruning review recent_puzzles cursor asked"""
SWITCHES = {"pop_ups": "POP_UPS", "pruning": "PRUNE", "speaks": "SPEAK", "values": "VALUES"}


def convert_state(state: SavedState) -> None:
    values = state.values
    match: dict[str, Any] = {"pop_ups": True, "waiting": []}
    for field in FIELDS.split():
        with suppress(ValueError):
            match[field] = json.loads(text(values.get(f"Kept{field.title().replace('_', '')}")))
    for game in state.column_c[: whole(values.get("WaitingGames")) or 0]:
        with suppress(ValueError):
            match["waiting"].append(json.loads(game))
    match["switches"] = [switch for field, switch in SWITCHES.items() if match.get(field)]
    with suppress(TypeError, KeyError, AttributeError):
        _convert_review(match, values)
    values.update(codec.pieces(match))


def _convert_review(match: dict[str, Any], values: dict[str, CellValue]) -> None:
    """Give the boxes and Status back to the player's own game. The review stays open."""
    review, settings = match["review"], match["settings"]
    match["status"], review["status"] = review["status"], match["status"]
    if review["game"]["first"] == 2:  # The player who started was named first.
        review["names"].reverse()
    values.update(SizePick=0, Name1Copy=settings["name1"], Name2Copy=settings["name2"])


MIGRATION = Migration(
    convert_state,
    retired="btnReviewRecord PopUpsOff PruneOn PuzzlesOn ValuesOn Cosmetics Parking "
    "MoveList MoverName1 MoverName2",
    columns=12,
    widths={"#": 64, "Date": 140, "Player 1": 108, "Player 2": 108, "Winner": 108, "Level": 88}
    | {"Total moves": 112, "Board": 88, "Started": 108, "Moves": 208, "Helped": 88, "Note": 72},
    font_sizes=(12, 17),
    standings_texts="B1 J2:J4 D3:D4 A5:O5 J6:O10 J11",
    standings_table="A:I",
)
