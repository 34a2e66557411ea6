"""Minimax for any game, as deep as a budget allows. It uses only `free`, `play` and `outcome`."""

from functools import cache

from tictactoe.game.base import BasePosition, Outcome, Side
from tictactoe.game.values import Estimate, Evaluation, Verdict, best_of

BUDGET = 20_000
"""How many moves a search may make. Searching all of 3x3 takes 16,167."""


def analyse(top: BasePosition, budget: float = BUDGET) -> dict[int, Evaluation]:
    """Return the value of each move. Where the search cannot see the end, it estimates 0."""

    def value(position: BasePosition, square: int, depth: int) -> Evaluation:
        after = position.play(square)
        if outcome := after.outcome():
            return ending(outcome, position.turn)
        return (best(after, depth - 1) if depth > 1 else Estimate(0, 0)).one_ply_earlier()

    @cache
    def best(position: BasePosition, depth: int) -> Evaluation:
        return best_of([value(position, square, depth) for square in position.free])

    depth = _plies_within(top, budget)
    return {square: value(top, square, depth) for square in top.free}


def wins_within(position: BasePosition, square: int, moves: int) -> bool:
    """Return whether the move forces a win within that many own moves, counting this one."""
    me, after = position.turn, position.play(square)
    if outcome := after.outcome():
        return outcome.winner == me

    def is_won(answered: BasePosition) -> bool:
        if outcome := answered.outcome():
            return outcome.winner == me
        return moves > 1 and any(wins_within(answered, then, moves - 1) for then in answered.free)

    return all(is_won(after.play(reply)) for reply in after.free)


def ending(outcome: Outcome, mover: Side) -> Verdict:
    """Return the value of a move that ends the game."""
    if outcome.winner is None:
        return Verdict("draw", None)
    return Verdict("win" if outcome.winner == mover else "loss", 1)


def _plies_within(top: BasePosition, budget: float) -> int:
    """Return how many plies can be searched in full within the budget. It is at least 1."""
    layer, depth = {top}, 0
    while layer and (budget := budget - sum(len(each.free) for each in layer)) >= 0:
        reached = {position.play(square) for position in layer for square in position.free}
        layer, depth = {position for position in reached if not position.outcome()}, depth + 1
    return max(depth, 1)
