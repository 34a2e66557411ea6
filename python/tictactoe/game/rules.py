"""The table of games. The Board box, the commands and the layout are all built from it."""

from typing import NamedTuple

from tictactoe.game.base import BadBoard, BasePosition
from tictactoe.game.position import Position
from tictactoe.game.ultimate_position import UltimatePosition
from tictactoe.game.vanishing_position import VanishingPosition


class Rules(NamedTuple):
    """One game that can be chosen in the Board box."""

    name: str
    """The name that the Board box and the Games sheet show."""
    sentence: str
    """How to win, in a few words."""
    first: BasePosition
    """The position before the first move."""
    engine: str = ""
    """The game's own engine, if it has one, as "module:Class". It is imported on first use."""
    is_slow: bool = True
    """Whether a search takes long enough for a player to notice."""
    unbeaten: tuple[str, ...] = ()
    """The levels that are proved never to lose."""

    @property
    def explanation(self) -> str:
        """A few sentences that teach the rules to a new player."""
        return EXPLANATIONS.get(self.name, f"{self.sentence}.")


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

IN_A_ROW = (
    "Take turns to mark an empty square. The first player with {} marks in a row wins: across, "
    "down or diagonally. If the board fills up first, the game is a draw."
)
EXPLANATIONS = {
    "3x3": IN_A_ROW.format("three"),
    "4x4": IN_A_ROW.format("four"),
    "5x5": IN_A_ROW.format("four"),
    "Vanishing": (
        "Three in a row wins, but you keep only three marks. When you play a fourth, your oldest "
        "mark vanishes and does not count for a line. The mark that goes next is in brackets. "
        "After 60 moves, the game is a draw."
    ),
    "Ultimate": (
        "Three in a row wins a small board, and three small boards in a row win the game. Your "
        "square picks the next board: a top left square sends the other player to the top left "
        "board. If that board is won or full, they may play in any open board."
    ),
}


def rules_named(name: str) -> Rules:
    """Return the rules with that name, in any letter case, or raise BadBoard."""
    for rules in RULES.values():
        if rules.name.lower() == str(name).strip().lower():
            return rules
    raise BadBoard(f"There is no board {name!r}. Choose one of {', '.join(RULES)}.")


def rules_of(position: BasePosition) -> Rules | None:
    """Return the rules that the position belongs to.

    A board of an unusual size gets the first rules that use its class, and so shares their engine.
    """
    alike = [rules for rules in RULES.values() if type(rules.first) is type(position)]
    same = [rules for rules in alike if rules.first.grid == position.grid]
    return next(iter(same + alike), None)


def start(name: str) -> BasePosition:
    """Return the first position of any board in the Board box, such as "4x4"."""
    return rules_named(name).first
