"""All that `update` knows besides the match. It is handed in, so `update` looks at nothing."""

from collections.abc import Callable
from datetime import datetime
from random import Random
from typing import NamedTuple

from tictactoe.game.levels import Choice
from tictactoe.game.position import Position
from tictactoe.match.records import Rows
from tictactoe.match.settings import Settings


class World(NamedTuple):
    picked: Settings
    """What the controls and the name boxes hold now."""
    rng: Random
    now: datetime
    games: Rows
    """Filled in only for an action that `needs_games`."""
    players: Callable[[], tuple[str, ...]]
    """Lists the players that pupils have written."""
    ask_player: Callable[[str, Position, Random], Choice]
