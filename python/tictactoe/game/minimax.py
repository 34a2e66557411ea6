"""Minimax as the textbook has it, and alpha-beta beside it. solver/ has the fast way."""

from math import inf
from typing import NamedTuple

from tictactoe.game.base import Side
from tictactoe.game.position import Position

MOST_FREE = 9


class Search(NamedTuple):
    score: int  # 1, 0 or -1: a win, a draw or a loss for the side that asked
    square: int | None  # the move to make, or None at the end of a game
    visited: int  # how many positions were looked at


def minimax(position: Position, prune: bool = False) -> Search:
    """Search every game from here. With `prune`, skip those that cannot change the answer."""
    if not isinstance(position, Position):
        raise ValueError("This game is too long for minimax. Use analyse.")
    if len(position.free) > MOST_FREE and not position.outcome():
        raise ValueError(f"Over {MOST_FREE} free squares are too many for minimax. Use analyse.")
    return alpha_beta(position, position.turn) if prune else plain(position, position.turn)


def plain(position: Position, me: Side) -> Search:
    if end := position.outcome():  # 2. Score the ends.
        return Search({me: 1, None: 0}.get(end.winner, -1), None, 1)
    pick = max if position.turn == me else min  # 3. The highest on my turn, the lowest on yours.
    scores, visited = {}, 1
    for square in position.free:  # 1. Make the tree of moves, down to the ends of the game.
        below = plain(position.play(square), me)
        scores[square], visited = below.score, visited + below.visited
    best = pick(scores, key=scores.__getitem__)  # 4. Choose the move with the best score.
    return Search(scores[best], best, visited)


def alpha_beta(position: Position, me: Side, alpha: float = -inf, beta: float = inf) -> Search:
    """Higher up the tree I can already get `alpha`, and you can already hold me to `beta`."""
    if end := position.outcome():
        return Search({me: 1, None: 0}.get(end.winner, -1), None, 1)
    pick = max if position.turn == me else min
    scores, visited = {}, 1
    for square in position.free:
        below = alpha_beta(position.play(square), me, alpha, beta)
        scores[square], visited = below.score, visited + below.visited
        alpha, beta = (
            (max(alpha, below.score), beta) if pick is max else (alpha, min(beta, below.score))
        )
        if alpha >= beta:  # One of us will never let the game come here, so look no further.
            break
    best = pick(scores, key=scores.__getitem__)
    return Search(scores[best], best, visited)
