"""All that `update` knows besides the match. These are plain values, so it looks at nothing."""

from datetime import datetime
from typing import NamedTuple

from tictactoe.match.settings import Settings


class World(NamedTuple):
    picked: Settings
    """What the controls and the name boxes hold now."""
    now: datetime
    coin: int
    """1 or 2, by chance: who starts, if that is left to chance."""
