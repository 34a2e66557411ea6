"""The table of rules. The Board box, the commands and the layout all follow from it."""

from typing import NamedTuple

from tictactoe.game.base import BadBoard, BasePosition
from tictactoe.game.position import Position
from tictactoe.game.ultimate.position import UltimatePosition
from tictactoe.game.vanishing.position import VanishingPosition


class Rules(NamedTuple):
    name: str
    """As the Board box and Games show it."""
    sentence: str
    first: BasePosition
    engine: str = ""
    """As "module:Class", if the rules bring one. It is imported when it is first used."""
    is_slow: bool = True
    """Whether its searches take time that a player notices."""
    unbeaten: tuple[str, ...] = ()
    """The levels that are proved never to lose."""


SOLVER = "tictactoe.game.solver.engine:Solver"
VANISHING = "tictactoe.game.vanishing.engine:VanishingEngine"
ULTIMATE = "tictactoe.game.ultimate.engine:UltimateEngine"
PERFECT = ("advanced", "expert")

TABLE = (
    Rules("3x3", "Three in a row", Position.empty(3), SOLVER, is_slow=False, unbeaten=PERFECT),
    Rules("4x4", "Four in a row", Position.empty(4), SOLVER, is_slow=False, unbeaten=PERFECT),
    Rules("5x5", "Four in a row", Position.empty(5), SOLVER, unbeaten=PERFECT),
    Rules("Vanishing", "Three in a row; marks fade", VanishingPosition(), VANISHING, is_slow=False),
    Rules("Ultimate", "Three small boards in a row", UltimatePosition(), ULTIMATE),
)
RULES = {rules.name: rules for rules in TABLE}


def rules_named(name: str) -> Rules:
    for rules in RULES.values():
        if rules.name.lower() == str(name).strip().lower():
            return rules
    raise BadBoard(f"There is no board {name!r}. Choose one of {', '.join(RULES)}.")


def rules_of(position: BasePosition) -> Rules | None:
    """The rules with that kind of position: those on its grid, or else the first."""
    alike = [rules for rules in RULES.values() if type(rules.first) is type(position)]
    same = [rules for rules in alike if rules.first.grid == position.grid]
    return next(iter(same + alike), None)


def start(name: str) -> BasePosition:
    """The first position of any board in the Board box, such as "4x4"."""
    return rules_named(name).first
