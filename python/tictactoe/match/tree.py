"""Three levels of the minimax tree: a position, each move, and the replies to the chosen move.

Every score is that of the player who moves at the top.
"""

from functools import cache
from typing import NamedTuple

from tictactoe.game.base import BasePosition
from tictactoe.game.minimax import minimax
from tictactoe.game.position import Position
from tictactoe.game.symmetry import canonical
from tictactoe.game.verdicts import score_of
from tictactoe.match.game_state import Game

COUNTED = 7
"""Beyond 3x3, the searches are counted only with up to this many free squares."""


class Branch(NamedTuple):
    square: int
    score: int
    is_pruned: bool = False


class Tree(NamedTuple):
    moves: tuple[int, ...]
    """The moves that lead to the top."""
    player: int
    score: int
    branches: tuple[Branch, ...]
    """In the order of their squares, as alpha-beta tries them. None follow the end of a game."""
    chosen: int | None
    played: int | None
    """The move that the computer made here, in the game on Play."""
    replies: tuple[Branch, ...]
    alpha: int | None
    """The best score among the moves before the chosen one."""
    visited: tuple[int, ...] = ()
    """With Prune on, the counts of the two searches, unless they are too large."""

    def moves_above(self, level: int) -> tuple[int, ...]:
        """Those that lead to the branches, which are level 0, or to the replies."""
        return (*self.moves, self.chosen) if level and self.chosen is not None else self.moves


def top(game: Game, path: tuple[int, ...]) -> tuple[int, ...]:
    """The tree opens before the computer's last move, or else on the board that Play shows."""
    last = max(game.plies(by_computer=True), default=len(game.moves))
    return game.moves[:last] + path


def position_at_top(game: Game, path: tuple[int, ...]) -> BasePosition:
    return game.start.after(top(game, path))


def grow(game: Game, path: tuple[int, ...], pruning: bool) -> Tree:
    moves, position = top(game, path), position_at_top(game, path)
    counts = (visited(position) or ()) if pruning else ()
    player = game.player(len(moves))
    if outcome := position.outcome():
        return Tree(moves, player, -1 if outcome.winner else 0, (), None, None, (), None, counts)
    branches = [Branch(square, score_of(position, square)) for square in position.free]
    score = max(branch.score for branch in branches)
    is_on_course = len(moves) < len(game.moves) and game.moves[: len(moves)] == moves
    played = game.moves[len(moves)] if is_on_course else None
    chosen = next(b.square for b in branches if b.score == score) if played is None else played
    if pruning:
        chosen = _first_cut(position, branches, chosen)
    alpha = max((branch.score for branch in branches if branch.square < chosen), default=None)
    replies, is_cut = [], False
    after = position.play(chosen)
    for square in () if after.outcome() else after.free:
        replies.append(Branch(square, -score_of(after, square), is_cut))
        is_cut |= pruning and alpha is not None and replies[-1].score <= alpha
    return Tree(
        moves, player, score, tuple(branches), chosen, played, tuple(replies), alpha, counts
    )


def visited(position: Position) -> tuple[int, int] | None:
    """How many positions plain minimax and alpha-beta look at, or None if they are too many."""
    if position.size > 3 and len(position.free) > COUNTED and not position.outcome():
        return None
    return _size(canonical(position)[0]), minimax(position, prune=True).visited


@cache
def _size(position: Position) -> int:
    """Plain minimax looks at the whole tree, and like positions have trees of one size."""
    below = () if position.outcome() else position.free
    return 1 + sum(_size(canonical(position.play(square))[0]) for square in below)


def _first_cut(position: Position, branches: list[Branch], chosen: int) -> int:
    """Find a move whose replies alpha-beta cuts short. The first best move's never are."""
    cut = [
        branch.square
        for place, branch in enumerate(branches)
        if place
        and branch.score <= max(earlier.score for earlier in branches[:place])
        and not position.play(branch.square).outcome()
    ]
    return chosen if chosen in cut else next(iter(cut), chosen)
