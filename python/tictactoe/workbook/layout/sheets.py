"""All the sheets, in the order of their tabs, and all the keys on State."""

from tictactoe.match.effects import Orders
from tictactoe.workbook.layout import conf, games, play, standings, state, tree, welcome
from tictactoe.xlsx.addresses import reference

VISIBLE = (welcome.SHEET, play.SHEET, tree.SHEET, games.SHEET, standings.SHEET)
SHEET_NAMES = (*(sheet.name for sheet in VISIBLE), state.NAME, conf.NAME)

# An event writes one block, from the first key that it needs to the end. So the sheets that are
# drawn at every event come last.
KEYS = (
    "StateFormat",
    *state.INPUTS,
    "FirstSheet",
    *(key for sheet in (*reversed(VISIBLE[2:]), *VISIBLE[:2]) for key in sheet.state_keys),
    *map(state.order_key, (*state.PlayOrders._fields, *Orders._fields)),
    *("WaitingGames", "Seed", "Answered"),
    *state.MATCH_KEYS,
)
ROWS = {key: row for row, key in enumerate(KEYS, 1)}
assert len(ROWS) == len(KEYS) <= state.MOST_KEYS, "State has a key twice, or too many keys"


def on_state(*keys: str) -> str:
    """Return a reference to the values of those keys, which follow one another on State."""
    first, last = ((ROWS[key], state.VALUE_COLUMN) for key in (keys[0], keys[-1]))
    return reference(state.NAME, first, last)
