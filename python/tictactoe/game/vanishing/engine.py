"""Vanishing's engine. It looks each move up in a table, so its answers are exact."""

from tictactoe.game.engine import Engine
from tictactoe.game.values import Evaluation, Verdict
from tictactoe.game.vanishing.endings import plies_left
from tictactoe.game.vanishing_position import VanishingPosition

ABOUT = {
    "advanced": "Perfect, but you can beat this level if you start.",
    "expert": "Sets traps. You can beat this level if you start.",
}


class VanishingEngine(Engine[VanishingPosition]):
    about = ABOUT

    def analyse(self, position: VanishingPosition) -> dict[int, Evaluation]:
        return {square: _verdict(position.play(square)) for square in position.free}


def _verdict(after: VanishingPosition) -> Verdict:
    """Return the verdict on the move that led to this position."""
    plies = plies_left(after)
    if plies is None:
        return Verdict("draw", None)
    return Verdict("loss" if plies % 2 else "win", plies + 1)
