"""Measures a player on 3x3, over every choice that the player and its opponent can make."""

from collections.abc import Callable, Container, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tictactoe.game.base import BasePosition, Side
from tictactoe.game.levels import candidates
from tictactoe.game.position import Position
from tictactoe.game.solver.traps import careful_replies

Moves = tuple[int, ...]
Choices = Callable[[BasePosition], Container[int]]
"""Gives the squares that may be chosen in an unfinished position."""

_candidates = cache(candidates)


class Audit(NamedTuple):
    """A level's shortest defeat, and its exact chances against one kind of opponent."""

    defeat: Moves | None
    wins: Fraction
    draws: Fraction
    losses: Fraction


def reachable(choices: Choices) -> dict[BasePosition, Moves]:
    """Return each position that those choices lead to, with its moves. Short games come first."""
    found: dict[BasePosition, Moves] = {Position.empty(): ()}
    for position in (queue := list(found)):
        for square, after in next_positions(position).items():
            if after not in found and square in choices(position):
                found[after] = (*found[position], square)
                queue.append(after)
    return found


@cache
def every_position() -> dict[BasePosition, Moves]:
    return reachable(next_positions)


def explore(side: Side, choices: Choices) -> tuple[set[BasePosition], Moves | None]:
    """Play every game in which `side` keeps to its choices, against every possible opponent.

    Return the positions in which it may have to move, and a shortest game that it may lose, if any.
    """
    games = reachable(lambda p: choices(p) if p.turn == side else next_positions(p))
    reached = {position for position in games if position.turn == side and next_positions(position)}
    return reached, next((games[each] for each in games if _has_lost(each, side)), None)


def audit(level: str, side: Side, is_careful: bool = False) -> Audit:
    """Measure a level against a player who picks any free square, or against a careful player.

    A careful player takes a win, blocks a loss, and otherwise picks any free square.
    """

    @cache
    def chances(position: Position) -> tuple[Fraction, ...]:
        if outcome := position.outcome():
            results = outcome.winner == side, outcome.winner is None, _has_lost(position, side)
            return tuple(map(Fraction, results))
        if position.turn == side:
            moves: Sequence[int] = _candidates(position, level)
        else:
            moves = careful_replies(position) if is_careful else position.free
        after_each = [chances(position.play(square)) for square in moves]
        return tuple(sum(each, Fraction()) / len(moves) for each in zip(*after_each, strict=True))

    _, defeat = explore(side, lambda position: _candidates(position, level))
    return Audit(defeat, *chances(Position.empty()))


@cache
def next_positions(position: BasePosition) -> dict[int, BasePosition]:
    """Return the position after each move. A finished game has no moves."""
    return {} if position.outcome() else {square: position.play(square) for square in position.free}


def _has_lost(position: BasePosition, side: Side) -> bool:
    outcome = position.outcome()
    return outcome is not None and outcome.winner not in (side, None)
