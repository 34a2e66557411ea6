"""Players' names: which are allowed, and when two are the same."""

import re
import unicodedata
from functools import lru_cache

COMPUTER = "Computer"
DRAW = "Draw"
LONGEST = 40
HEADING_ROOM = 14

# Control characters, line separators, overrides of the writing direction, and what XML forbids.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@lru_cache(4096)
def key(name: str) -> str:
    """Equal for two spellings of one name, whatever their letter case and outer spaces."""
    return unicodedata.normalize("NFC", name.strip()).casefold()


def default(player: int) -> str:
    return f"Player {player}"


def other(player: int) -> int:
    return 2 if player == 1 else 1


def short(name: str) -> str:
    """As much of a name as fits in a heading."""
    return name if len(name) <= HEADING_ROOM else f"{name[: HEADING_ROOM - 1].rstrip()}…"


def objection(name: str, player: int, taken: str) -> str:
    """Why that player cannot take the name while the other has `taken`, or "" if they can."""
    if UNPRINTABLE.search(name):
        return "A name cannot hold line breaks or control characters. Type it again without them."
    if len(name) > LONGEST:
        return f"A name can have {LONGEST} characters, and that has {len(name)}. Use a shorter one."
    if key(name) in (key(COMPUTER), key(DRAW)):
        return f'"{name}" has its own meaning on the Games sheet. Pick another name.'
    if name and key(name) in (key(taken), key(default(other(player)))):
        return f'"{name}" is the other player\'s name. Pick another.'
    return ""
