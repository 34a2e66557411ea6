"""Players' names: which are allowed, and when two are the same."""

import re
import unicodedata
from functools import lru_cache

from tictactoe.printable import UNPRINTABLE

COMPUTER = "Computer"
DRAW = "Draw"
LONGEST = 40
HEADING_ROOM = 14


@lru_cache(4096)
def key(name: str) -> str:
    """Return a form of the name for comparing, which ignores letter case and outer spaces."""
    return unicodedata.normalize("NFC", name.strip()).casefold()


def default(player: int) -> str:
    """Return the name of a player whose name box is empty."""
    return f"Player {player}"


def other(player: int) -> int:
    return 2 if player == 1 else 1


def short(name: str) -> str:
    """Return as much of a name as fits in a heading."""
    return name if len(name) <= HEADING_ROOM else f"{name[: HEADING_ROOM - 1].rstrip()}…"


def objection(name: str, player: int, taken: str) -> str:
    """Return why the player cannot have that name, or "". `taken` is the other player's name."""
    if name and re.search(UNPRINTABLE, name):
        return "A name cannot have line breaks or control characters. Type it again without them."
    if len(name) > LONGEST:
        return f"That name has {len(name)} characters. Use at most {LONGEST} characters."
    if key(name) in (key(COMPUTER), key(DRAW)):
        return f'"{name}" has its own meaning on the Games sheet. Pick another name.'
    if name and key(name) in (key(taken), key(default(other(player)))):
        return f'"{name}" is the other player\'s name. Pick another name.'
    return ""
