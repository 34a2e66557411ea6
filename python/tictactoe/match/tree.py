"""The top of the minimax tree: a position, each move from it, and the best replies to each."""

from itertools import islice
from typing import NamedTuple

from tictactoe.game.position import Position
from tictactoe.game.verdicts import Verdict, analyse, is_best
from tictactoe.match.match_state import Match

LARGE_BOARD_BRANCHES = 6


class Branch(NamedTuple):
    square: int
    verdict: Verdict
    replies: list[int]
    """All the best replies on 3x3, and one of them on larger boards."""
    played: bool


class Tree(NamedTuple):
    moves: tuple[int, ...]
    """The moves that lead to the root."""
    player: int
    """Who moves at the root. Every score is this player's."""
    branches: list[Branch]
    """The best first. There are none if the game is over at the root."""
    choices: int


def tree(match: Match) -> Tree:
    game = match.game
    ply = max(game.plies(by_computer=True), default=len(game.moves))
    moves, played = game.moves[:ply], game.moves[ply : ply + 1]
    root = Position.empty(game.size).after(moves)
    verdicts = {} if root.outcome() else analyse(root)
    squares = sorted(verdicts, key=lambda s: (-verdicts[s].rank, s not in played))
    if game.size > 3:
        others = [square for square in squares if square not in played]
        kept = {*played, *others[: LARGE_BOARD_BRANCHES - len(played)]}
        squares = [square for square in squares if square in kept]
    branches = [Branch(s, verdicts[s], _replies(root.play(s)), s in played) for s in squares]
    return Tree(moves, game.player(ply), branches, len(verdicts))


def _replies(position: Position) -> list[int]:
    if position.outcome():
        return []
    best = (square for square in position.free if is_best(position, square))
    return list(islice(best, None if position.size == 3 else 1))
