"""The table of rules. The Board box, the commands and the layout all follow from it."""

from typing import NamedTuple

from tictactoe.game.base import BadBoard, BasePosition
from tictactoe.game.position import Position


class Rules(NamedTuple):
    name: str
    """As the Board box and Games show it."""
    sentence: str
    first: BasePosition
    engine: str = ""
    """The module whose ENGINE plays these rules, if they bring one. It is imported when used."""
    is_slow: bool = True
    """Whether its searches take time that a player notices."""


TABLE = (
    Rules("3x3", "Three in a row", Position.empty(3), is_slow=False),
    Rules("4x4", "Four in a row", Position.empty(4)),
    Rules("5x5", "Four in a row", Position.empty(5)),
)
RULES = {rules.name: rules for rules in TABLE}


def rules_named(name: str) -> Rules:
    for rules in RULES.values():
        if rules.name.lower() == str(name).strip().lower():
            return rules
    raise BadBoard(f"There is no board {name!r}. Choose one of {', '.join(RULES)}.")


def start(name: str) -> BasePosition:
    """The first position of any board in the Board box, such as "4x4"."""
    return rules_named(name).first
