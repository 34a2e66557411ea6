"""How good a level is on 3x3, worked out over every choice that it and its opponent can make."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tictactoe.game.base import Side
from tictactoe.game.levels import candidates
from tictactoe.game.position import Position
from tictactoe.game.solver.traps import careful_replies


class Audit(NamedTuple):
    defeat: tuple[int, ...] | None
    """A shortest game that the level loses, if it can be beaten."""
    wins: Fraction
    draws: Fraction
    losses: Fraction
    """The three chances are against a player who picks any free square, or a careful one."""


def audit(level: str, side: Side, is_careful: bool = False) -> Audit:
    @cache
    def visit(position: Position) -> Audit:
        if outcome := position.outcome():
            won, drawn = outcome.winner == side, outcome.winner is None
            lost = not won and not drawn
            return Audit(() if lost else None, Fraction(won), Fraction(drawn), Fraction(lost))
        if position.turn == side:
            moves = candidates(position, level)
        else:
            moves = careful_replies(position) if is_careful else list(position.free)
        after = {square: visit(position.play(square)) for square in moves}
        defeats = [(s, *found.defeat) for s, found in after.items() if found.defeat is not None]
        _, wins, draws, losses = zip(*after.values(), strict=True)
        return Audit(min(defeats, key=len, default=None), _mean(wins), _mean(draws), _mean(losses))

    return visit(Position.empty())


def _mean(chances: Sequence[Fraction]) -> Fraction:
    return sum(chances, Fraction()) / len(chances)
